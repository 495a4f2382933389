"""Feature tables as sheets: varieties along one side and features along the other, or a row for each value."""

import re
from collections import Counter
from itertools import zip_longest

import polars as pl

from isolect.loaders.contents import FEATURE_VALUES, Contents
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

Cell = tuple[str, str, str, str, str]  # variety, feature, variant, group, and what was typed


def are_ratings(cells: set[str]) -> bool:
    return {cell.upper() for cell in cells} <= {*UNKNOWN, *PRESENT, *ABSENT}


def rating(cell: str) -> bool | None:
    return None if cell.upper() in UNKNOWN else cell.upper() in PRESENT


def read_feature_sheet(grid: Grid, options: Options, varieties_known: set[str]) -> Contents:
    rows = [row for row in grid.rows if not (row[0].startswith("#") and not any(row[1:]))]
    rows = [list(row) for row in zip(*zip_longest(*rows, fillvalue=""), strict=True)]
    keys = ["variety" if key in HEADINGS["variety"] else key for key in map(heading_key, rows[0])]
    if {"variety", "feature", "value"} <= set(keys):
        layout, found = "a row per value", [dict(zip(keys, row, strict=True)) for row in rows[1:]]
        cells = [
            (one["variety"], one["feature"], one.get("variant", ""), one.get("group", ""), one["value"])
            for one in found
        ]
    elif _rows_are_varieties(grid, rows, options, varieties_known):
        layout, cells = "a row per variety", _cells(rows)
    else:
        layout, cells = "a row per feature", _cells([list(line) for line in zip(*rows, strict=True)])
    cells = [
        (tidy_name(a), tidy_name(b), tidy_name(c), tidy_name(d), typed)
        for a, b, c, d, typed in cells
        if typed or (a and b)
    ]
    _check(grid, cells, layout)
    varieties = pl.DataFrame({"variety": list(dict.fromkeys(cell[0] for cell in cells))}).with_columns(
        source_row=pl.lit(1)
    )
    for role in ("latitude", "longitude"):
        place = {cell[0]: cell[4] or None for cell in cells if heading_key(cell[1]) in HEADINGS[role]}
        varieties = varieties.with_columns(
            pl.Series(role, [place.get(name) for name in varieties["variety"]], pl.String)
        )
        cells = [cell for cell in cells if heading_key(cell[1]) not in HEADINGS[role]]

    typed = {cell[4] for cell in cells}
    ratings = options.cells == "ratings" or (options.cells is None and are_ratings(typed))
    odd = sorted(cell for cell in typed if not are_ratings({cell}))
    # One stray mark must not turn every 0 into a variant that varieties share.
    mostly = options.cells is None and 5 * sum(cell[4] in odd for cell in cells) < sum(bool(cell[4]) for cell in cells)
    if odd and (ratings or mostly or any(cell[2] for cell in cells)):
        raise IsolectError(
            f"{grid.place}: {listed(odd)} is no rating. Use A, B, C, D, X, 1, 0, yes, no, +, - or ?; or, if the cells "
            "name variants, give --cells variants."
        )
    values = [
        (variety, feature, group or None, *had, cell)
        for variety, feature, variant, group, cell in cells
        for had in ([(variant or "present", rating(cell))] if ratings else _variants_in(cell))
    ]
    return Contents(
        grid.place,
        f"feature table ({layout})",
        varieties=with_numbers(varieties, grid.place),
        feature_values=pl.DataFrame(values, FEATURE_VALUES, orient="row"),
        notes=[RATINGS_NOTE if ratings else _VARIANTS_NOTE],
    )


def _check(grid: Grid, cells: list[Cell], layout: str) -> None:
    if not cells:
        raise IsolectError(f"{grid.place} holds no values.")
    for variety, feature, *_, typed in cells:
        if not (variety and feature):
            raise IsolectError(
                f'{grid.place}: "{typed}", for "{variety or feature}", has no {"feature" if variety else "variety"}.'
            )
    for (variety, feature, *_), count in Counter(
        cell[:3] if layout != "a row per value" else cell for cell in cells
    ).items():
        if count > 1:
            raise IsolectError(
                f'{grid.place}: "{variety}" has "{feature}" twice. Give each variety and feature its own name.'
            )


def _rows_are_varieties(grid: Grid, rows: list[list[str]], options: Options, known: set[str]) -> bool:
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
    """A line is a variety, or labels the features: the first, one that is so headed, or an unheaded second."""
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
    return [(line[0], *cell) for line in varieties for cell in zip(features, variants, groups, line[1:], strict=True)]


def _variants_in(cell: str) -> list[tuple[str | None, bool | None]]:
    if cell in ("", *UNKNOWN):
        return [(None, None)]
    if cell in ("-", "–", "—"):
        return [(None, False)]
    return [(tidy_name(variant), True) for variant in re.split(r"\s+/\s+|[,;]\s*", cell) if variant]
