"""Feature tables as sheets: varieties along one side and features along the other, or a row for each value."""

import re
from collections import Counter
from itertools import zip_longest
from typing import NamedTuple

import polars as pl

from isolect.loaders.contents import FEATURE_VALUES, Contents
from isolect.loaders.formats.format import Format, InputTable
from isolect.loaders.names import tidy_name
from isolect.loaders.options import Options
from isolect.loaders.sheets.grid import Grid
from isolect.loaders.sheets.headers import HEADINGS, heading_key
from isolect.loaders.sheets.values import with_numbers
from isolect.schema.errors import IsolectError
from isolect.schema.wording import listed

UNKNOWN = ("?", "NA", "N/A")
PRESENT = ("A", "1", "1.0", "1,0", "+", "Y", "YES", "TRUE")
# B is "in some circumstances", C and D "rarely" and "never", and X "not applicable".
ABSENT = ("", "B", "C", "D", "X", "0", "0.0", "0,0", "-", "–", "N", "NO", "FALSE")
RATINGS_NOTE = (
    "Cells are read as ratings: A (or 1, + or yes) is present, ? is unknown, and any other is absent. "
    "If they name variants, give --cells variants."
)
_VARIANTS_NOTE = "Cells are read as the names of variants: - is none, and an empty cell or ? is unknown."
_LABELS = ("feature", "variant", "group")

_LONG_LAYOUT = "a row per value"


class Cell(NamedTuple):
    variety: str
    feature: str
    variant: str
    group: str
    typed: str


def are_ratings(cells: set[str]) -> bool:
    return {cell.upper() for cell in cells} <= {*UNKNOWN, *PRESENT, *ABSENT}


def rating(cell: str) -> bool | None:
    """Whether a rating says that the feature is present. None if it says that this is unknown."""
    return None if cell.upper() in UNKNOWN else cell.upper() in PRESENT


def _read(table: InputTable) -> Contents:
    """Read which variants of which features each variety has."""
    grid = table.grid
    layout, cells = _layout_and_cells(table)
    cells = [
        Cell(tidy_name(variety), tidy_name(feature), tidy_name(variant), tidy_name(group), typed)
        for variety, feature, variant, group, typed in cells
        if typed or (variety and feature)
    ]
    _check(grid, cells, layout)
    varieties, cells = _set_coordinates_apart(cells)
    as_ratings = _read_as_ratings(table, cells)
    values = []
    for cell in cells:
        variants = [(cell.variant or "present", rating(cell.typed))] if as_ratings else _variants_in(cell.typed)
        values += [(cell.variety, cell.feature, cell.group or None, *variant, cell.typed) for variant in variants]
    return Contents(
        grid.place,
        f"feature table ({layout})",
        varieties=with_numbers(varieties, grid.place),
        feature_values=pl.DataFrame(values, FEATURE_VALUES, orient="row"),
        notes=[RATINGS_NOTE if as_ratings else _VARIANTS_NOTE],
    )


# Nothing tells a feature table from a wide word list, so the user must say.
FORMAT: Format[InputTable] = Format(lambda table: table.options.kind == "features", _read)


def _layout_and_cells(table: InputTable) -> tuple[str, list[Cell]]:
    rows = [row for row in table.grid.rows if not (row[0].startswith("#") and not any(row[1:]))]
    columns = [list(column) for column in zip_longest(*rows, fillvalue="")]
    rows = [list(row) for row in zip(*columns, strict=True)]
    keys = ["variety" if key in HEADINGS["variety"] else key for key in map(heading_key, rows[0])]
    if {"variety", "feature", "value"} <= set(keys):
        records = [dict(zip(keys, row, strict=True)) for row in rows[1:]]
        return _LONG_LAYOUT, [
            Cell(row["variety"], row["feature"], row.get("variant", ""), row.get("group", ""), row["value"])
            for row in records
        ]
    if _rows_are_varieties(table.grid, rows, table.options, table.known_varieties):
        return "a row per variety", _cells(rows)
    return "a row per feature", _cells(columns)


def _set_coordinates_apart(cells: list[Cell]) -> tuple[pl.DataFrame, list[Cell]]:
    """Give the varieties with their latitude and longitude, and the cells of all other features."""
    names = list(dict.fromkeys(cell.variety for cell in cells))
    varieties = pl.DataFrame({"variety": names}).with_columns(source_row=pl.lit(1))
    for role in ("latitude", "longitude"):
        degrees = {cell.variety: cell.typed or None for cell in cells if heading_key(cell.feature) in HEADINGS[role]}
        varieties = varieties.with_columns(pl.Series(role, [degrees.get(name) for name in names], pl.String))
        cells = [cell for cell in cells if heading_key(cell.feature) not in HEADINGS[role]]
    return varieties, cells


def _read_as_ratings(table: InputTable, cells: list[Cell]) -> bool:
    """Decide whether the cells are ratings or the names of variants, and refuse a mixture."""
    said = table.options.cells
    odd = {typed for typed in {cell.typed for cell in cells} if not are_ratings({typed})}
    as_ratings = said == "ratings" or (said is None and not odd)
    # One stray mark must not turn every 0 into a variant that varieties share.
    n_odd = sum(cell.typed in odd for cell in cells)
    n_filled = sum(bool(cell.typed) for cell in cells)
    mostly_ratings = said is None and n_odd < n_filled / 5
    if odd and (as_ratings or mostly_ratings or any(cell.variant for cell in cells)):
        raise IsolectError(
            f"{table.grid.place}: {listed(sorted(odd))} is no rating. Use A, B, C, D, X, 1, 0, yes, no, +, - or ?; "
            "or, if the cells name variants, give --cells variants."
        )
    return as_ratings


def _check(grid: Grid, cells: list[Cell], layout: str) -> None:
    """Refuse an empty table, a value without its variety or feature, and a value that is given twice."""
    if not cells:
        raise IsolectError(f"{grid.place} holds no values.")
    for variety, feature, *_, typed in cells:
        if not (variety and feature):
            raise IsolectError(
                f'{grid.place}: "{typed}", for "{variety or feature}", has no {"feature" if variety else "variety"}.'
            )
    counts = Counter(cell if layout == _LONG_LAYOUT else (cell.variety, cell.feature, cell.variant) for cell in cells)
    for (variety, feature, *_), count in counts.items():
        if count > 1:
            raise IsolectError(
                f'{grid.place}: "{variety}" has "{feature}" twice. Give each variety and feature its own name.'
            )


def _rows_are_varieties(grid: Grid, rows: list[list[str]], options: Options, known: set[str]) -> bool:
    """Tell which way round the sheet is: as the user says, by the study's varieties, or by its first heading."""
    if options.rows:
        return options.rows == "varieties"
    down, across = (len(known & set(map(tidy_name, side))) for side in ([row[0] for row in rows], rows[0]))
    corners = {heading_key(row[0]) for row in rows[:3]}
    if down != across:
        return down > across
    if corners & {*HEADINGS["variety"], *_LABELS}:
        return bool(corners & set(HEADINGS["variety"]))
    raise IsolectError(
        f"{grid.place} does not show which way round it is. Give --rows varieties or --rows features, or head its "
        'first column "variety" or "feature".'
    )


def _cells(lines: list[list[str]]) -> list[Cell]:
    """Read the cells of a sheet whose lines are varieties, under lines that label the features.

    A line of labels is the first, one headed feature, variant or group, or an unheaded second.
    """
    labels: dict[str, list[str]] = {}
    varieties: list[list[str]] = []
    for line in lines:
        key = heading_key(line[0])
        if key in _LABELS and key not in labels:
            labels[key] = line[1:]
        elif not varieties and len(labels) < 2 and (not labels or key in ("", *HEADINGS["variety"])):
            labels["variant" if "feature" in labels else "feature"] = line[1:]
        else:
            varieties.append(line)
    features, variants, groups = (labels.get(key, [""] * (len(lines[0]) - 1)) for key in _LABELS)
    for place in range(1, len(features)):
        if variants[place] and not features[place]:  # A feature's name is written once, over all its variants.
            features[place], groups[place] = features[place - 1], groups[place] or groups[place - 1]
    return [
        Cell(line[0], *cell) for line in varieties for cell in zip(features, variants, groups, line[1:], strict=True)
    ]


def _variants_in(cell: str) -> list[tuple[str | None, bool | None]]:
    """List the variants that a cell names, each with whether it is present (None if unknown)."""
    if cell in ("", *UNKNOWN):
        return [(None, None)]
    if cell in ("-", "–", "—"):
        return [(None, False)]
    return [(tidy_name(variant), True) for variant in re.split(r"\s+/\s+|[,;]\s*", cell) if variant]
