"""Outside matrices of distances or scores: square, long, or in the .dif format of Gabmap and RuG/L04."""

import math
import re
from pathlib import Path

import polars as pl

from isolect.loaders.contents import Contents
from isolect.loaders.formats.format import Format, InputTable
from isolect.loaders.names import tidy_name
from isolect.loaders.sheets.grid import Grid
from isolect.loaders.sheets.headers import heading_key
from isolect.schema.errors import IsolectError
from isolect.schema.wording import listed

_EMPTY = ("", "NA", "NaN", "nan", "-", "–", "—", "?")
_SIDES = (("speaker", "hearer"), ("speaker", "listener"), ("a", "b"), ("from", "to"), ("variety1", "variety2"))
_ROWS_TO_JUDGE_BY = 20

Cell = tuple[int, str, str, str]  # row in the file, speaker, hearer, value as typed
Line = tuple[int, list[str]]  # a row's number in the file, and its cells
Values = dict[tuple[str, str], float]  # by speaker and hearer


def is_matrix(grid: Grid) -> bool:
    """Whether the cells look like a matrix in any of the three layouts."""
    rows = _uncommented(grid)
    return len(rows) > 1 and (_is_dif(grid) or _long_columns(rows[0][1]) is not None or _is_square(rows))


def _recognises(table: InputTable) -> bool:
    kind = table.options.kind
    return kind == "matrix" or (kind is None and table.long_header is None and is_matrix(table.grid))


def _read(table: InputTable) -> Contents:
    """Read a value for each speaker and hearer. The matrix is named for its file."""
    grid = table.grid
    rows = _uncommented(grid)
    notes: list[str] = []
    layout, cells = _layout_and_cells(grid, rows)
    names_its_sides = layout == "long matrix" and "hearer" in " ".join(map(heading_key, rows[0][1]))
    rows_are = "speakers" if names_its_sides else table.options.rows
    values = _without_half_of_zeros(_values(grid, cells, rows_are), cells, notes)
    if not any((b, a) in values for a, b in values):  # Half a matrix holds for both directions.
        values |= {(b, a): value for (a, b), value in values.items()}
    if not rows_are and any(values.get((b, a)) != value for (a, b), value in values.items()):
        notes.append("The first column is taken to name speakers. If it names hearers, give --rows hearers.")
    name = Path(grid.place.split(', sheet "')[0]).stem
    if name == "geography":  # That is the name of the distances that isolect computes from coordinates.
        name += " (file)"
    entries = [(name, *pair, value) for pair, value in values.items()]
    frame = pl.DataFrame(entries, ["matrix", "speaker", "hearer", "value"], orient="row")
    return Contents(grid.place, layout, matrix=frame, notes=notes)


FORMAT = Format(_recognises, _read)


def _layout_and_cells(grid: Grid, rows: list[Line]) -> tuple[str, list[Cell]]:
    if _is_dif(grid):
        return ".dif matrix", _dif_cells(grid)
    _, header = rows[0]
    if _is_square(rows) or not header[0] or (len(header) != 3 and not _long_columns(header)):
        return "square matrix", _square_cells(grid, rows)
    return "long matrix", _long_cells(grid, rows)


def _values(grid: Grid, cells: list[Cell], rows_are: str | None) -> Values:
    """Parse the cells off the diagonal, refusing any that is unclear or contradicts another."""
    with_commas = [(number, text) for number, *_, text in cells if "," in text]
    if with_commas and all(re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", text) for _, text in with_commas):
        number, text = with_commas[0]
        raise grid.error(number, f'"{text}" may have a decimal comma or a thousands comma. Write a point, or nothing.')
    values: Values = {}
    for number, speaker, hearer, text in cells:
        pair = (tidy_name(speaker), tidy_name(hearer))
        if text in _EMPTY or pair[0] == pair[1]:
            continue
        value = _number(text)
        if value is None:
            raise grid.error(number, f'"{text}" is not a number.')
        if values.setdefault(pair[::-1] if rows_are == "hearers" else pair, value) != value:
            raise grid.error(number, f"{listed(pair)} have two different values. Keep one.")
    if not values:
        raise IsolectError(f"{grid.place} holds no values between different varieties.")
    return values


def _without_half_of_zeros(values: Values, cells: list[Cell], notes: list[str]) -> Values:
    """Drop a triangle of the matrix that is all 0, as some programs write the half that they leave empty."""
    names = [tidy_name(name) for name in (*(cell[1] for cell in cells), *(cell[2] for cell in cells))]
    order = {name: place for place, name in enumerate(dict.fromkeys(names))}
    filled_halves = {order[a] < order[b] for (a, b), value in values.items() if value}
    if len(filled_halves) != 1 or len(order) <= 2:
        return values
    half = {(a, b): value for (a, b), value in values.items() if (order[a] < order[b]) in filled_halves}
    if half != values:
        notes.append("One half of the matrix is all 0, and is taken as empty.")
    return half


def _uncommented(grid: Grid) -> list[Line]:
    return [(number, row) for number, row in zip(grid.numbers, grid.rows, strict=True) if not row[0].startswith("#")]


def _number(text: str) -> float | None:
    """Parse a finite number, or give None."""
    try:
        value = float(text.replace(",", ".").replace("−", "-"))
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def _long_columns(header: list[str]) -> list[int] | None:
    """Order a long matrix's columns: the speaker's, the hearer's, then the others. None if it is not so headed."""
    keys = [heading_key(heading).removesuffix("_variety") for heading in header]
    for speaker, hearer in _SIDES:
        if speaker in keys and hearer in keys and (len(keys) == 3 or speaker == "speaker"):
            return list(dict.fromkeys([keys.index(speaker), keys.index(hearer), *range(len(keys))]))
    return None


def _long_cells(grid: Grid, rows: list[Line]) -> list[Cell]:
    top, header = rows[0]
    speaker, hearer, *others = _long_columns(header) or range(3)
    if len(others) != 1:
        raise grid.error(top, f"keep one column of values, not {listed(header[i] for i in others) or 'none'}.")
    body = rows if _number(header[others[0]]) is not None else rows[1:]  # It may have no headings.
    padded = [(number, [*row, "", ""]) for number, row in body]
    return [(number, row[speaker], row[hearer], row[others[0]]) for number, row in padded]


def _is_square(rows: list[Line]) -> bool:
    """Whether most labels stand on both sides, and most cells are numbers."""
    (_, header), *body = rows
    cells = [cell for _, row in body[:_ROWS_TO_JUDGE_BY] for cell in row[1:] if cell not in _EMPTY]
    numeric = 2 * sum(_number(cell) is not None for cell in cells) > len(cells)
    return numeric and 2 * len({row[0] for _, row in body} & set(header)) > len(body)


def _square_cells(grid: Grid, rows: list[Line]) -> list[Cell]:
    (_, header), *body = rows
    # R leaves out the corner.
    hearers = header if header[0] and all(len(row) == len(header) + 1 for _, row in body) else header[1:]
    for number, row in body:
        if any(row[len(hearers) + 1 :]):
            raise grid.error(number, f"there are {len(row) - 1} values under {len(hearers)} names.")
    return [(number, row[0], name, text) for number, row in body for name, text in zip(hearers, row[1:], strict=False)]


def _is_dif(grid: Grid) -> bool:
    """Whether the file opens with the number of its sites, as a .dif file does."""
    rows = _uncommented(grid)
    return len(rows[0][1]) == 1 and rows[0][1][0].isdecimal()


def _dif_cells(grid: Grid) -> list[Cell]:
    """Read a .dif file: the number of sites, their names, and then the lower triangle, all one to a line."""
    (first, size), *lines = [(number, grid.separator.join(row)) for number, row in _uncommented(grid)]
    n = int(size)
    n_expected = n + n * (n - 1) // 2
    if len(lines) != n_expected:
        raise grid.error(first, f"{n} sites take {n_expected:,} more lines, but there are {len(lines):,}.")
    pairs = [(a, b) for i, (_, a) in enumerate(lines[:n]) for _, b in lines[:i]]
    return [(number, *pair, text) for pair, (number, text) in zip(pairs, lines[n:], strict=True)]
