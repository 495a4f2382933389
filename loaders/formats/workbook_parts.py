"""Which sheets of a workbook are read, and as what."""

import re
from dataclasses import dataclass

from isolect.loaders.formats.lists import ListHeader, list_header
from isolect.loaders.formats.matrix import is_matrix
from isolect.loaders.sheets.columns import long_header_row
from isolect.loaders.sheets.grid import Grid
from isolect.loaders.sheets.sheet import are_codes
from isolect.schema.errors import IsolectError
from isolect.schema.wording import listed, suggestion

_TITLE_OF_NOTES = re.compile("(?i)read ?me|^notes?$|about|legend|metadata|^columns$")


@dataclass(frozen=True)
class ChosenSheets:
    """The titles of the sheets to read."""

    main: str
    codes: str | None  # the cognate codes of the main sheet's forms
    lists: dict[str, ListHeader]  # of sites, participants or concepts


def choose_sheets(grids: dict[str, Grid], name: str, wanted: str | None) -> ChosenSheets:
    """Find the one main sheet, and those that go with it. A sheet that is `wanted` by title is read without lists."""
    if wanted and wanted not in grids:
        raise IsolectError(f'{name} has no sheet "{wanted}" with anything in it. {suggestion(wanted, grids)}')
    lists = {}
    for title, grid in grids.items():
        header = list_header(grid) if long_header_row(grid) is None else None
        if header:
            lists[title] = header
    tables = [title for title, grid in grids.items() if title not in lists and not _holds_notes(title, grid)]
    of_codes = [title for title in tables if _holds_codes(title, grids[title])]
    of_words = [title for title in tables if title not in of_codes]
    candidates = [wanted] if wanted else of_words or tables or list(grids)[:1]
    if len(candidates) > 1:
        raise IsolectError(f"{name} has several tables: {listed(candidates)}. Load them one at a time, with --sheet.")
    [main] = candidates
    has_codes = len(of_words) == len(of_codes) == 1 and of_codes[0] != main
    lists_beside = {} if wanted else {title: header for title, header in lists.items() if title != main}
    return ChosenSheets(main, of_codes[0] if has_codes else None, lists_beside)


def _holds_notes(title: str, grid: Grid) -> bool:
    """Whether a sheet is for people to read: it has hardly more than one column, or its title says so."""
    n_wide_rows = sum(sum(map(bool, row)) > 1 for row in grid.rows)
    return n_wide_rows <= 1 or bool(_TITLE_OF_NOTES.search(title))


def _holds_codes(title: str, grid: Grid) -> bool:
    """Whether a sheet is a wide table of cognate codes, by its title or by the cells clear of its labels."""
    if long_header_row(grid) is not None or is_matrix(grid):
        return False
    return bool(re.search("(?i)cog", title)) or are_codes([cell for row in grid.rows[2:] for cell in row[2:]])
