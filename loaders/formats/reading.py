"""Opening a file, folder or URL, and handing it to the first format that recognises it."""

from pathlib import Path

from isolect.loaders.contents import Contents
from isolect.loaders.formats import archives, registry
from isolect.loaders.formats.format import InputFile, InputTable
from isolect.loaders.formats.lists import read_list
from isolect.loaders.formats.workbook_parts import choose_sheets
from isolect.loaders.options import Options
from isolect.loaders.sheets import workbook
from isolect.loaders.sheets.grid import read_grid
from isolect.loaders.sheets.hemispheres import with_hemispheres
from isolect.schema.database import is_database
from isolect.schema.errors import IsolectError
from isolect.schema.wording import listed


def read_source(source: str, options: Options, known_varieties: set[str], scratch: Path) -> list[Contents]:
    """Read what a file, folder or URL holds, which for a workbook may be several things.

    Downloads and the members of a zip are put in the folder `scratch`.
    """
    path = archives.downloaded(source, scratch) if archives.is_url(source) else Path(source)
    if not path.exists():
        raise IsolectError(f"{source}: there is no such file.")
    try:
        if path.suffix.lower() == ".zip":
            path = archives.unpacked(path, source, scratch)
        return _read_file(InputFile(path, source, options, known_varieties))
    except OSError as error:
        raise IsolectError(f"{source} cannot be read: {error.strerror}.") from None


def _read_file(file: InputFile) -> list[Contents]:
    for file_format in registry.BY_PATH:
        if file_format.recognises(file):
            return [file_format.read(file)]
    if is_database(file.path):
        raise IsolectError(f"{file.name} is a database, not a word list. The order is: load STUDY FILE.")
    archives.check_size(file.path, file.name)
    if file.ending in workbook.ENDINGS:
        return _read_workbook(file)
    grid = with_hemispheres(read_grid(file.path, file.name, file.options.encoding or "utf-8"))
    return [_read_table(InputTable(grid, file.options, file.known_varieties))]


def _read_table(table: InputTable) -> Contents:
    table_format = next(candidate for candidate in registry.BY_GRID if candidate.recognises(table))
    return table_format.read(table)


def _read_workbook(file: InputFile) -> list[Contents]:
    """Read a workbook's main sheet with its sheet of cognate codes, and then any lists beside it."""
    grids = {title: with_hemispheres(grid) for title, grid in workbook.read_workbook(file.path, file.name).items()}
    sheets = choose_sheets(grids, file.name, file.options.sheet)
    codes = grids[sheets.codes] if sheets.codes is not None else None
    main = _read_table(InputTable(grids[sheets.main], file.options, file.known_varieties, codes))
    main.sheet = file.options.sheet
    parts = [main]
    for title, header in sheets.lists.items():
        contents = read_list(grids[title], header)
        contents.sheet = title
        parts.append(contents)
    if unread := [title for title in grids if title not in (sheets.main, sheets.codes, *sheets.lists)]:
        main.notes.append(f"Not loaded: the sheets {listed(unread)}.")
    return parts
