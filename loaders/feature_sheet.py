"""Feature tables as sheets: varieties along one side, and features or their variants along the other."""

import re
from itertools import zip_longest

import polars as pl

from isolect.loaders.contents import Contents
from isolect.loaders.grid import Grid
from isolect.loaders.headers import HEADINGS, heading_key
from isolect.loaders.names import tidy_name
from isolect.loaders.options import Options
from isolect.schema.errors import IsolectError
from isolect.schema.wording import listed

UNKNOWN = ("?", "NA", "N/A")
PRESENT = ("A", "1", "+", "YES", "TRUE")
# B is "in some circumstances", C and D "rarely" and "never", and X "not applicable".
ABSENT = ("", "B", "C", "D", "X", "0", "-", "–", "NO", "FALSE")
RATINGS_NOTE = "Cells are read as ratings: A (or 1, + or yes) is present, ? is unknown, and any other is absent."
_LABELS = ("feature", "variant", "group")


def are_ratings(cells: set[str]) -> bool:
    return {cell.upper() for cell in cells} <= {*UNKNOWN, *PRESENT, *ABSENT}


def rating(cell: str) -> bool | None:
    return None if cell.upper() in UNKNOWN else cell.upper() in PRESENT


def read_feature_sheet(grid: Grid, options: Options, varieties_known: set[str]) -> Contents:
    rows = [row for row in grid.rows if not (row[0].startswith("#") and not any(row[1:]))]
    by_variety = _rows_are_varieties(grid, rows, options, varieties_known)
    # From here on a line is a variety, after the lines that label the features.
    lines = [list(line) for line in zip_longest(*rows, fillvalue="")]
    lines = [list(line) for line in zip(*lines, strict=True)] if by_variety else lines
    labels, lines = _labels(lines)
    names = [tidy_name(line[0]) for line in lines]
    if "" in names or len(set(names)) < len(names):
        twice = sorted({name for name in names if names.count(name) > 1})
        raise IsolectError(
            f"{grid.place}: " + (f"{listed(twice)} stands twice." if "" not in names else "a variety has no name.")
        )
    cells = {cell for line in lines for cell in line[1:]}
    ratings = options.cells == "ratings" or (options.cells is None and are_ratings(cells))
    if not are_ratings(cells) and (ratings or any(variant for _, variant, _ in labels)):
        odd = sorted(cell for cell in cells if not are_ratings({cell}))
        raise IsolectError(f"{grid.place}: {listed(odd)} is no rating. Use A, B, C, D, X, 1, 0, yes, no, +, - or ?.")
    values = []
    for name, line in zip(names, lines, strict=True):
        for (feature, variant, group), cell in zip(labels, line[1:], strict=True):
            if not feature and cell:
                raise IsolectError(f'{grid.place}: "{name}" has the value "{cell}" for a feature without a name.')
            had = [(variant or "present", rating(cell))] if ratings else _variants_in(cell)
            values += [(name, feature, group or None, *one, cell) for one in had if feature]
    frame = pl.DataFrame(
        values,
        ["variety", "feature", "feature_group", "variant", "present", "typed"],
        orient="row",
        infer_schema_length=None,
    )
    note = (
        RATINGS_NOTE + " If they name variants, give --cells variants."
        if ratings
        else "Cells are read as the names of variants: - is none, and an empty cell or ? is unknown."
    )
    layout = f"feature table (a row per {'variety' if by_variety else 'feature'})"
    return Contents(grid.place, layout, varieties=pl.DataFrame({"variety": names}), feature_values=frame, notes=[note])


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


def _labels(lines: list[list[str]]) -> tuple[list[tuple[str, str, str]], list[list[str]]]:
    """The feature, variant and group of each place in a line, and the lines that are left."""
    found: dict[str, list[str]] = {}
    for place, line in enumerate(lines[:3]):
        key = heading_key(line[0])
        if key not in _LABELS and place and key not in ("", *HEADINGS["variety"]):
            break
        found[key if key in _LABELS and key not in found else next(k for k in _LABELS if k not in found)] = line[1:]
    features, variants, groups = (found.get(key, [""] * (len(lines[0]) - 1)) for key in _LABELS)
    labels: list[tuple[str, str, str]] = []
    for feature, variant, group in zip(features, variants, groups, strict=True):
        if variant and not feature and labels:  # A feature's name is written once, over all its variants.
            feature, group = labels[-1][0], group or labels[-1][2]
        labels.append((tidy_name(feature), tidy_name(variant), tidy_name(group)))
    return labels, lines[len(found) :]


def _variants_in(cell: str) -> list[tuple[str | None, bool | None]]:
    if cell in ("", *UNKNOWN):
        return [(None, None)]
    if cell in ("-", "–", "—"):
        return [(None, False)]
    return [(tidy_name(variant), True) for variant in re.split(r"\s+/\s+|[,;]\s*", cell) if variant]
