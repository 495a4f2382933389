"""The shape of a wide sheet: where its headings are, and which way round it is."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache
from importlib.resources import files
from itertools import accumulate
from random import Random
from statistics import fmean, pvariance

from isolect.loaders.names import tidy_name
from isolect.loaders.sheets.grid import Grid
from isolect.loaders.sheets.headers import CONCEPT_LABELS, NUMBER_LABELS, ROWS_ABOVE_HEADER, VARIETY_LABELS, heading_key
from isolect.schema.errors import IsolectError

_CODE = re.compile(r"(?:(?:-?\d+(?:\.0+)?[a-z]?|[A-Z]{1,2}\d*|[a-z]|[?*–—-]+)(?:\s*[,;/]\s*|\s+or\s+|$))+")
IPA_LETTER = re.compile("[\u0250-\u02ffŋθðħ]")
_SAMPLE = 400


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
        order = [column, *(place for place in range(len(self.columns)) if place != column)]
        cells = [[row[place] for place in order] for row in self.cells]
        return Sheet(cells, self.rows, [self.columns[place] for place in order], self.turned)

    def column(self, place: int) -> list[str]:
        return [row[place] for row in self.cells]

    def in_file(self, row: int, column: int) -> tuple[int, int]:
        numbers = (self.rows[row], self.columns[column])
        return numbers[::-1] if self.turned else numbers


def sheet_of(grid: Grid, notes: list[str]) -> Sheet:
    """Without comments, titles and empty columns. The headings are the first row that reaches across the table."""
    lines = [(number, row) for number, row in zip(grid.numbers, grid.rows, strict=True)]
    is_heading = [row[0] == "#" and len(set(row)) > 2 and place < 5 for place, (_, row) in enumerate(lines)]
    comments = [
        line for line, heading in zip(lines, is_heading, strict=True) if line[1][0].startswith("#") and not heading
    ]
    lines = [line for line, heading in zip(lines, is_heading, strict=True) if heading or not line[1][0].startswith("#")]
    if commented_out := [number for number, row in comments if lines and number > lines[0][0] and any(row[1:])]:
        notes.append(f"Left out: rows commented out with # (the first is row {commented_out[0]}).")
    if len(lines) > 1 and lines[0][1][0] and all(len(row) == len(lines[0][1]) + 1 for _, row in lines[1:]):
        lines[0] = (lines[0][0], ["", *lines[0][1]])  # R and Gabmap may leave out the corner.
    width = max((len(row) for _, row in lines), default=0)
    cells = [row + [""] * (width - len(row)) for _, row in lines]
    filled = [len(column) - column.count("") for column in zip(*cells, strict=True)]
    used = [place for place, count in enumerate(filled) if count]
    if len(used) < 2 or len(cells) < 2:
        raise IsolectError(f"{grid.place} holds no table: it has fewer than two rows or columns.")
    cells = [[row[place] for place in used] for row in cells] if len(used) < width else cells
    last = max((i for i, place in enumerate(used) if 5 * filled[place] >= len(cells)), default=1)

    def reaches(place: int) -> bool:
        row, below = cells[place], cells[place + 1 : place + 20]
        codes_last = not row[last] and are_codes([other[last] for other in below])
        return any(row[max(last - codes_last, 1) :]) and 5 * sum(map(bool, row)) >= 2 * (last + 1) - 3

    top = next((place for place in range(min(len(cells) - 1, ROWS_ABOVE_HEADER)) if reaches(place)), 0)
    labels = {*NUMBER_LABELS, *CONCEPT_LABELS, *VARIETY_LABELS}
    fuller = sum(map(bool, cells[top + 1])) > sum(map(bool, cells[top])) + 1
    if fuller and not cells[top][0] and heading_key(cells[top + 1][0]) in labels and all(cells[top + 1][: last + 1]):
        top += 1  # That row only groups the headings, as by region.
    elif top and len(set(cells[top][1:])) < len(used) / 2 and sum(map(bool, cells[top - 1][1:])) > 1:
        # "sg" and "pl" under each variety: neither row alone names a column.
        groups: Iterable[str] = accumulate(cells[top - 1], lambda last_named, cell: cell or last_named)
        cells[top] = [f"{group} {cell}".strip() for group, cell in zip(groups, cells[top], strict=True)]
        cells[top - 1] = [""] * len(used)
    for row in reversed(cells[:top]):  # Such as "No." and "English", a line or two above the varieties.
        for place, cell in enumerate(row):
            if not cells[top][place] and heading_key(cell) in labels:
                cells[top][place], row[place] = cell, ""
    if above := [tidy_name(" ".join(filter(None, row))) for row in cells[:top] if any(row)]:
        notes.append(f"Above the table, and not loaded: {'; '.join(above)[:80]}.")
    return _glosses_first(Sheet(cells[top:], [number for number, _ in lines[top:]], [place + 1 for place in used]))


def _glosses_first(sheet: Sheet) -> Sheet:
    """Where the forms stand to the left of their glosses."""
    keys = [heading_key(heading) for heading in sheet.cells[0]]
    at = next((place for place, key in enumerate(keys) if key in ("gloss", "concept")), 0)
    opens_with_forms = keys[0] not in {"", *VARIETY_LABELS} and any(map(IPA_LETTER.search, sheet.column(0)[1:]))
    return sheet.with_first(at) if at and opens_with_forms else sheet


def are_codes(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells[:200] if any(letter.isalnum() for letter in cell)]
    return bool(filled) and 10 * sum(bool(_CODE.fullmatch(cell)) for cell in filled) >= 8 * len(filled)


def rows_are_concepts(sheet: Sheet, labels: int, known: set[str]) -> bool | None:
    """By headings, names and the forms themselves; None if they are silent, and an error if they disagree."""
    down = {tidy_name(cell) for row in sheet.cells[1:] for cell in row[:labels]}
    across = set(map(tidy_name, sheet.cells[0][labels:]))
    headings = set(map(heading_key, sheet.cells[0][:labels]))
    glosses = [len({re.sub(r"^to | ?\(.*", "", name.lower()) for name in side} & _glosses()) for side in (down, across)]
    varieties = [len(known & side) for side in (down, across)]
    signs = {
        "its first heading": _sign(bool(headings & set(CONCEPT_LABELS)), bool(headings & set(VARIETY_LABELS))),
        "the study's varieties": _sign(varieties[1] > 2 * varieties[0], varieties[0] > 2 * varieties[1]),
        "its glosses": _sign(glosses[0] > 3 * glosses[1] + 1, glosses[1] > 3 * glosses[0] + 1),
        "which forms are alike": _alike_along_rows([row[labels:] for row in sheet.cells[1:]]),
    }
    says = {value: reason for reason, value in signs.items() if value is not None}
    if len(says) == 2:
        raise IsolectError(f"by {says[True]} its rows are concepts, but by {says[False]} they are varieties")
    return next(iter(says), None)


def _sign(yes: bool, no: bool) -> bool | None:
    return None if yes == no else yes


@cache
def _glosses() -> set[str]:
    lines = (files("isolect.schema") / "reference" / "swadesh207.tsv").read_text(encoding="utf-8").splitlines()
    return {re.sub(r" ?\(.*", "", line.split("\t")[0]).lower() for line in lines[1:]}


def _alike_along_rows(body: list[list[str]]) -> bool | None:
    """The forms of one concept resemble each other more than those of one variety do."""
    random, likeness = Random(1), (list[float](), list[float]())
    height, width = len(body), len(body[0])
    seen = set()
    for _ in range(_SAMPLE * 4):
        row, column = random.randrange(height), random.randrange(width)
        for found, other in zip(
            likeness, ((row, random.randrange(width)), (random.randrange(height), column)), strict=True
        ):
            pair = (body[row][column][:30], body[other[0]][other[1]][:30])
            key = frozenset([(row, column), other])
            if (
                len(found) < _SAMPLE
                and len(key) == 2
                and key not in seen
                and all(cell and not _CODE.fullmatch(cell) for cell in pair)
            ):
                seen.add(key)
                found.append(SequenceMatcher(None, *pair).ratio())
    if min(map(len, likeness)) < 3:
        return None
    along, down = map(fmean, likeness)
    doubt = 4 * sum(max(pvariance(found), 0.01) / len(found) for found in likeness) ** 0.5
    return _sign(along > 1.3 * down + doubt, down > 1.3 * along + doubt)
