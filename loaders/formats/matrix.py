"""Outside matrices of distances or scores: square, long, or in the .dif format of Gabmap and RuG/L04."""

import math
import re
from pathlib import Path

import polars as pl

from isolect.loaders.contents import Contents
from isolect.loaders.names import tidy_name
from isolect.loaders.sheets.grid import Grid
from isolect.loaders.sheets.headers import heading_key
from isolect.schema.errors import IsolectError
from isolect.schema.wording import listed

_EMPTY = ("", "NA", "NaN", "nan", "-", "–", "—", "?")
_SIDES = (("speaker", "hearer"), ("speaker", "listener"), ("a", "b"), ("from", "to"), ("variety1", "variety2"))

Cell = tuple[int, str, str, str]  # row in the file, speaker, hearer, value as typed


def is_matrix(grid: Grid) -> bool:
    rows = _uncommented(grid)
    return len(rows) > 1 and (_is_dif(grid) or _long_columns(rows[0][1]) is not None or _is_square(rows))


def read_matrix(grid: Grid, rows_are: str | None) -> Contents:
    rows, notes = _uncommented(grid), []
    if _is_dif(grid):
        layout, cells = ".dif matrix", _dif_cells(grid)
    elif _is_square(rows) or not rows[0][1][0] or (len(rows[0][1]) != 3 and not _long_columns(rows[0][1])):
        layout, cells = "square matrix", _square_cells(grid, rows)
    else:
        layout, cells = "long matrix", _long_cells(grid, rows)
    is_headed = layout == "long matrix" and "hearer" in " ".join(map(heading_key, rows[0][1]))
    rows_are = "speakers" if is_headed else rows_are
    commas = [(number, text) for number, *_, text in cells if "," in text]
    if commas and all(re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", text) for _, text in commas):
        raise grid.error(
            commas[0][0], f'"{commas[0][1]}" may have a decimal comma or a thousands comma. Write a point, or nothing.'
        )
    values: dict[tuple[str, str], float] = {}
    for number, speaker, hearer, text in cells:
        pair = (tidy_name(speaker), tidy_name(hearer))
        if text not in _EMPTY and pair[0] != pair[1]:
            if (value := _number(text)) is None:
                raise grid.error(number, f'"{text}" is not a number.')
            if values.setdefault(pair[::-1] if rows_are == "hearers" else pair, value) != value:
                raise grid.error(number, f"{listed(pair)} have two different values. Keep one.")
    if not values:
        raise IsolectError(f"{grid.place} holds no values between different varieties.")
    names = [tidy_name(name) for name in (*(cell[1] for cell in cells), *(cell[2] for cell in cells))]
    order = {name: place for place, name in enumerate(dict.fromkeys(names))}
    filled = {order[a] < order[b] for (a, b), value in values.items() if value}
    if (
        len(filled) == 1
        and len(order) > 2
        and (half := {pair: v for pair, v in values.items() if (order[pair[0]] < order[pair[1]]) in filled}) != values
    ):
        notes.append("One half of the matrix is all 0, and is taken as empty.")
        values = half
    if not any((b, a) in values for a, b in values):  # Half a matrix holds for both directions.
        values |= {(b, a): value for (a, b), value in values.items()}
    if not rows_are and any(values.get((b, a)) != value for (a, b), value in values.items()):
        notes.append("The first column is taken to name speakers. If it names hearers, give --rows hearers.")
    name = Path(grid.place.split(', sheet "')[0]).stem
    name += " (file)" * (name == "geography")
    frame = pl.DataFrame(
        [(name, *pair, v) for pair, v in values.items()], ["matrix", "speaker", "hearer", "value"], orient="row"
    )
    return Contents(grid.place, layout, matrix=frame, notes=notes)


def _uncommented(grid: Grid) -> list[tuple[int, list[str]]]:
    return [(number, row) for number, row in zip(grid.numbers, grid.rows, strict=True) if not row[0].startswith("#")]


def _number(text: str) -> float | None:
    try:
        value = float(text.replace(",", ".").replace("−", "-"))
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def _long_columns(header: list[str]) -> list[int] | None:
    """Those of the speaker and the hearer, and then the others."""
    keys = [heading_key(heading).removesuffix("_variety") for heading in header]
    for one, other in _SIDES:
        if one in keys and other in keys and (len(keys) == 3 or one == "speaker"):
            return list(dict.fromkeys([keys.index(one), keys.index(other), *range(len(keys))]))
    return None


def _long_cells(grid: Grid, rows: list[tuple[int, list[str]]]) -> list[Cell]:
    top, header = rows[0]
    a, b, *others = _long_columns(header) or range(3)
    if len(others) != 1:
        raise grid.error(top, f"keep one column of values, not {listed(header[i] for i in others) or 'none'}.")
    body = rows if _number(header[others[0]]) is not None else rows[1:]  # It may have no headings.
    return [(number, row[a], row[b], row[others[0]]) for number, row in ((n, [*r, "", ""]) for n, r in body)]


def _is_square(rows: list[tuple[int, list[str]]]) -> bool:
    """Most labels stand on both sides, and most cells are numbers."""
    (_, header), *body = rows
    cells = [cell for _, row in body[:20] for cell in row[1:] if cell not in _EMPTY]
    numeric = 2 * sum(_number(cell) is not None for cell in cells) > len(cells)
    return numeric and 2 * len({row[0] for _, row in body} & set(header)) > len(body)


def _square_cells(grid: Grid, rows: list[tuple[int, list[str]]]) -> list[Cell]:
    (_, header), *body = rows
    # R leaves out the corner.
    hearers = header if header[0] and all(len(row) == len(header) + 1 for _, row in body) else header[1:]
    for number, row in body:
        if any(row[len(hearers) + 1 :]):
            raise grid.error(number, f"there are {len(row) - 1} values under {len(hearers)} names.")
    return [(number, row[0], name, text) for number, row in body for name, text in zip(hearers, row[1:], strict=False)]


def _is_dif(grid: Grid) -> bool:
    rows = _uncommented(grid)
    return len(rows[0][1]) == 1 and rows[0][1][0].isdecimal()


def _dif_cells(grid: Grid) -> list[Cell]:
    """The number of sites, their names, and then the lower triangle, all one to a line."""
    (first, size), *lines = [(number, grid.separator.join(row)) for number, row in _uncommented(grid)]
    n = int(size)
    if len(lines) != n + n * (n - 1) // 2:
        raise grid.error(first, f"{n} sites take {n + n * (n - 1) // 2:,} more lines, but there are {len(lines):,}.")
    pairs = [(a, b) for i, (_, a) in enumerate(lines[:n]) for _, b in lines[:i]]
    return [(number, *pair, text) for pair, (number, text) in zip(pairs, lines[n:], strict=True)]
