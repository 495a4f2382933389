"""Reading the sheets of an XLSX, XLS or ODS file as rows of text."""

import datetime
from pathlib import Path

import python_calamine

from isolect.loaders.sheets.grid import Grid
from isolect.schema.errors import IsolectError

ENDINGS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")


def read_workbook(path: Path, name: str) -> dict[str, Grid]:
    """Read the sheets that hold something, by title. `name` is what messages call the file."""
    try:
        with python_calamine.CalamineWorkbook.from_path(path) as workbook:
            reports_merges = path.suffix.lower() != ".ods"  # The library does not report them in ODS.
            sheets = {
                title: _rows(workbook.get_sheet_by_name(title, load_merged_cells=reports_merges), reports_merges)
                for title in workbook.sheet_names
            }
    except python_calamine.CalamineError as error:
        raise IsolectError(f"{name} cannot be read as a spreadsheet: {error}.") from None
    grids = {}
    for title, rows in sheets.items():
        if lines := [(number, row) for number, row in enumerate(rows, 1) if any(row)]:
            grids[title] = Grid(f'{name}, sheet "{title}"', [row for _, row in lines], [number for number, _ in lines])
    if not grids:
        raise IsolectError(f"{name} is empty.")
    return grids


def _rows(sheet: python_calamine.CalamineSheet, reports_merges: bool) -> list[list[str]]:
    """Read a sheet's cells as text.

    A merged cell holds for all that it spans, unless it opens its row, as titles and the names of rows do.
    """
    rows = [[_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
    for (top, left), (bottom, right) in sheet.merged_cell_ranges if reports_merges else []:
        if top < len(rows) and left < len(rows[top]) and any(map(str.isalpha, "".join(rows[top][:left]))):
            for row in rows[top : bottom + 1]:
                row[left : right + 1] = [rows[top][left]] * len(row[left : right + 1])
    return rows


def _text(cell: object) -> str:
    """Write a cell as a spreadsheet shows it, so that the number 3 is not 3.0."""
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, bool):
        return str(cell).upper()
    return cell.isoformat() if isinstance(cell, datetime.date) else str(cell).strip()
