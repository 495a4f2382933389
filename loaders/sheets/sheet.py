"""A wide sheet as a rectangle of cells: finding its headings under any titles and comments."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate

from isolect.analysis.phonetics.letters import PHONETIC_LETTER
from isolect.loaders.names import tidy_name
from isolect.loaders.sheets.grid import Grid
from isolect.loaders.sheets.headers import CONCEPT_LABELS, NUMBER_LABELS, ROWS_ABOVE_HEADER, VARIETY_LABELS, heading_key
from isolect.schema.errors import IsolectError

# Cognate codes, as in 3, 2a, B1 or "1, 2", and marks for none.
CODE = re.compile(r"(?:(?:-?\d+(?:\.0+)?[a-z]?|[A-Z]{1,2}\d*|[a-z]|[?*–—-]+)(?:\s*[,;/]\s*|\s+or\s+|$))+")
_LABELS = {*NUMBER_LABELS, *CONCEPT_LABELS, *VARIETY_LABELS}
_CELLS_TO_JUDGE_BY = 200
_ROWS_TO_JUDGE_BY = 20
_LEAST_SHARE_OF_CODES = 0.8
# A column with fewer of its cells filled is a margin for remarks, and the headings need not reach it.
_LEAST_SHARE_FILLED = 0.2
# Headings fill this share of the table's width, give or take the corner: columns of codes may have none.
_LEAST_SHARE_HEADED = Fraction(2, 5)
_ALLOWANCE_FOR_CORNER = Fraction(3, 5)
_ROWS_ABOVE_NUMBER_SIGN = 5  # Further down, a row that opens with a lone # is a comment.
_LONGEST_QUOTATION = 80

Line = tuple[int, list[str]]  # a row's number in the file, and its cells


@dataclass(frozen=True)
class Sheet:
    """A rectangle whose first row holds the headings, with the numbers of its rows and columns in the file."""

    cells: list[list[str]]
    rows: list[int]
    columns: list[int]
    turned: bool = False  # whether its rows are the file's columns

    def transposed(self) -> "Sheet":
        return Sheet([list(line) for line in zip(*self.cells, strict=True)], self.columns, self.rows, not self.turned)

    def with_first(self, column: int) -> "Sheet":
        """The sheet with this column moved to the front."""
        order = [column, *(place for place in range(len(self.columns)) if place != column)]
        cells = [[row[place] for place in order] for row in self.cells]
        return Sheet(cells, self.rows, [self.columns[place] for place in order], self.turned)

    def column(self, place: int) -> list[str]:
        return [row[place] for row in self.cells]

    def in_file(self, row: int, column: int) -> tuple[int, int]:
        """The numbers of a cell's row and column in the file."""
        numbers = (self.rows[row], self.columns[column])
        return numbers[::-1] if self.turned else numbers


def sheet_of(grid: Grid, notes: list[str]) -> Sheet:
    """Cut the table out of a grid, without its comments, titles and empty columns."""
    lines = _without_comments(grid, notes)
    if len(lines) > 1:
        number, first = lines[0]
        if first[0] and all(len(row) == len(first) + 1 for _, row in lines[1:]):
            lines[0] = (number, ["", *first])  # R and Gabmap may leave out the corner.
    width = max((len(row) for _, row in lines), default=0)
    cells = [row + [""] * (width - len(row)) for _, row in lines]
    n_filled = [len(column) - column.count("") for column in zip(*cells, strict=True)]
    used = [place for place, count in enumerate(n_filled) if count]
    if len(used) < 2 or len(cells) < 2:
        raise IsolectError(f"{grid.place} holds no table: it has fewer than two rows or columns.")
    if len(used) < width:
        cells = [[row[place] for place in used] for row in cells]
    well_filled = [i for i, place in enumerate(used) if n_filled[place] / len(cells) >= _LEAST_SHARE_FILLED]
    top = _settle_headings(cells, last=max(well_filled, default=1))
    if above := [tidy_name(" ".join(filter(None, row))) for row in cells[:top] if any(row)]:
        notes.append(f"Above the table, and not loaded: {'; '.join(above)[:_LONGEST_QUOTATION]}.")
    return _glosses_first(Sheet(cells[top:], [number for number, _ in lines[top:]], [place + 1 for place in used]))


def _without_comments(grid: Grid, notes: list[str]) -> list[Line]:
    """Drop the rows that open with #, unless that is the heading of a column of numbers."""
    lines: list[Line] = []
    commented_out = []
    for place, (number, row) in enumerate(zip(grid.numbers, grid.rows, strict=True)):
        is_heading = row[0] == "#" and len(set(row)) > 2 and place < _ROWS_ABOVE_NUMBER_SIGN
        if is_heading or not row[0].startswith("#"):
            lines.append((number, row))
        elif lines and any(row[1:]):
            commented_out.append(number)
    if commented_out:
        notes.append(f"Left out: rows commented out with # (the first is row {commented_out[0]}).")
    return lines


def _settle_headings(cells: list[list[str]], last: int) -> int:
    """Find the row of headings, and move into it the parts of them that stand above. Returns its place.

    It is the first row that reaches across the table, whose `last` column is the last that is well filled.
    """
    candidates = range(min(len(cells) - 1, ROWS_ABOVE_HEADER))
    top = next((place for place in candidates if _reaches_across(cells, place, last)), 0)
    width = len(cells[top])
    if _only_groups_headings(cells[top], cells[top + 1], last):
        top += 1
    elif top and len(set(cells[top][1:])) < width / 2 and _n_filled(cells[top - 1][1:]) > 1:
        # "sg" and "pl" under each variety: neither row alone names a column.
        groups: Iterable[str] = accumulate(cells[top - 1], lambda last_named, cell: cell or last_named)
        cells[top] = [f"{group} {cell}".strip() for group, cell in zip(groups, cells[top], strict=True)]
        cells[top - 1] = [""] * width
    for row in reversed(cells[:top]):  # Such as "No." and "English", a line or two above the varieties.
        for place, cell in enumerate(row):
            if not cells[top][place] and heading_key(cell) in _LABELS:
                cells[top][place] = cell
                row[place] = ""
    return top


def _reaches_across(cells: list[list[str]], place: int, last: int) -> bool:
    """Whether a row spans the table as headings do, and as a title does not."""
    row = cells[place]
    ends_in_unheaded_codes = not row[last] and are_codes(
        [below[last] for below in cells[place + 1 : place + _ROWS_TO_JUDGE_BY]]
    )
    last_headed = last - 1 if ends_in_unheaded_codes else last
    is_full_enough = _n_filled(row) >= _LEAST_SHARE_HEADED * (last + 1) - _ALLOWANCE_FOR_CORNER
    return any(row[max(last_headed, 1) :]) and is_full_enough


def _only_groups_headings(row: list[str], below: list[str], last: int) -> bool:
    """Whether a row only groups the headings below it, as by region."""
    is_fuller_below = _n_filled(below) > _n_filled(row) + 1
    return is_fuller_below and not row[0] and heading_key(below[0]) in _LABELS and all(below[: last + 1])


def _n_filled(row: list[str]) -> int:
    return len(row) - row.count("")


def _glosses_first(sheet: Sheet) -> Sheet:
    """Move the glosses to the first column, if the forms stand to their left."""
    keys = [heading_key(heading) for heading in sheet.cells[0]]
    glosses = next((place for place, key in enumerate(keys) if key in ("gloss", "concept")), 0)
    opens_with_forms = keys[0] not in {"", *VARIETY_LABELS} and any(map(PHONETIC_LETTER.search, sheet.column(0)[1:]))
    return sheet.with_first(glosses) if glosses and opens_with_forms else sheet


def are_codes(cells: Sequence[str]) -> bool:
    """Whether most of these cells, leaving aside those with only marks, look like cognate codes."""
    filled = [cell for cell in cells[:_CELLS_TO_JUDGE_BY] if any(letter.isalnum() for letter in cell)]
    n_codes = sum(bool(CODE.fullmatch(cell)) for cell in filled)
    return bool(filled) and n_codes / len(filled) >= _LEAST_SHARE_OF_CODES
