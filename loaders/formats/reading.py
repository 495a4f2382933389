"""Choosing the loader for a file."""

import re
from pathlib import Path

from isolect.analysis.sound.audio.annotations import ENDINGS as ANNOTATION_ENDINGS
from isolect.loaders.cognate_review import read_review, review_header
from isolect.loaders.contents import Contents
from isolect.loaders.formats import archives, speech_corpus
from isolect.loaders.formats.feature_sheet import read_feature_sheet
from isolect.loaders.formats.formant_table import formant_header, read_formant_table
from isolect.loaders.formats.geography import is_geography, read_geography
from isolect.loaders.formats.lists import kind_of_list, read_list
from isolect.loaders.formats.matrix import is_matrix, read_matrix
from isolect.loaders.options import Options
from isolect.loaders.sheets import workbook
from isolect.loaders.sheets.grid import Grid, read_grid
from isolect.loaders.sheets.headers import missing_roles, roles_in
from isolect.loaders.sheets.hemispheres import with_hemispheres
from isolect.loaders.sheets.long_table import header_row, read_long_table
from isolect.loaders.sheets.sheet import are_codes
from isolect.loaders.sheets.wide_table import read_wide_table
from isolect.schema.database import is_database
from isolect.schema.errors import IsolectError
from isolect.schema.wording import listed, suggestion


def read_source(source: str, options: Options, known: set[str], scratch: Path) -> list[Contents]:
    """What a file, folder or URL holds; a workbook may hold several things. `known` are the study's varieties."""
    path = archives.downloaded(source, scratch) if archives.is_url(source) else Path(source)
    if not path.exists():
        raise IsolectError(f"{source}: there is no such file.")
    try:
        if path.suffix.lower() == ".zip":
            path = archives.unpacked(path, source, scratch)
        if path.is_file() and is_geography(path):
            return [read_geography(path, known)]
        if path.suffix.lower() in speech_corpus.DICTIONARY_ENDINGS or options.kind == "dictionary":
            return [speech_corpus.read_dictionary(path, source, options)]
        if path.suffix.lower() in speech_corpus.TRANSCRIPT_ENDINGS:
            return [speech_corpus.read_transcripts(path, source, options)]
        if path.suffix.lower() in ANNOTATION_ENDINGS:
            from isolect.loaders.formats.annotated import read_annotated

            return [read_annotated(path, source, options)]
        if path.is_dir() or path.suffix.lower() == ".json":
            from isolect.loaders.formats.cldf import read_cldf

            return [read_cldf(path, source, options)]
        if is_database(path):
            raise IsolectError(f"{source} is a database, not a word list. The order is: load STUDY FILE.")
        if path.suffix.lower() in workbook.ENDINGS:
            grids = {title: with_hemispheres(grid) for title, grid in workbook.read_workbook(path, source).items()}
            return _read_sheets(grids, source, options, known)
        archives.check_size(path, source)
        return [_read_grid(with_hemispheres(read_grid(path, source, options.encoding or "utf-8")), options, known)]
    except OSError as error:
        raise IsolectError(f"{source} cannot be read: {error.strerror}.") from None


def _read_grid(grid: Grid, options: Options, known: set[str], codes: Grid | None = None) -> Contents:
    if (top := review_header(grid)) is not None:
        return read_review(grid, top)
    if options.kind == "features":
        return read_feature_sheet(grid, options, known)
    if options.kind in (None, "formants") and (top := formant_header(grid)) is not None:
        return read_formant_table(grid, top, options)
    if options.kind == "formants":
        raise IsolectError(f"{grid.place}: a formant table has the columns vowel, F1 and F2.")
    if options.kind is None and (speech := speech_corpus.read_speech_table(grid, options)):
        return speech
    top, a_list = header_row(grid), kind_of_list(grid)
    if options.kind in ("sites", "participants", "concepts"):
        return read_list(grid, options.kind, a_list[1] if a_list else 0)
    if options.kind == "matrix" or (options.kind is None and top is None and is_matrix(grid)):
        return read_matrix(grid, options.rows)
    if options.rows not in ("concepts", "varieties") and top is not None:
        header = grid.rows[top]
        # Some of a wide sheet's many concepts may well be "language" and "form".
        if not missing_roles(roles_in(header)) or len(header) <= 20:
            if codes:
                raise IsolectError(f"{codes.place} seems to hold cognate codes. In a long table, they go in a column.")
            return read_long_table(grid, top)
    if options.kind is None and a_list:
        return read_list(grid, *a_list)
    return read_wide_table(grid, options, known, codes)


def _read_sheets(grids: dict[str, Grid], name: str, options: Options, known: set[str]) -> list[Contents]:
    """One sheet of words, with its sheet of cognate codes and any lists beside it."""
    if options.sheet and options.sheet not in grids:
        raise IsolectError(
            f'{name} has no sheet "{options.sheet}" with anything in it. {suggestion(options.sheet, grids)}'
        )
    lists = {title: kind for title, grid in grids.items() if header_row(grid) is None and (kind := kind_of_list(grid))}
    # A sheet of notes has one column, or says what it is.
    tables = [
        title
        for title, grid in grids.items()
        if title not in lists
        and sum(sum(map(bool, row)) > 1 for row in grid.rows) > 1
        and not re.search("(?i)read ?me|^notes?$|about|legend|metadata|^columns$", title)
    ]
    coded = [
        title
        for title in tables
        if header_row(grids[title]) is None
        and not is_matrix(grids[title])
        and (re.search("(?i)cog", title) or are_codes([cell for row in grids[title].rows[2:] for cell in row[2:]]))
    ]
    words = (
        [options.sheet]
        if options.sheet
        else [title for title in tables if title not in coded] or tables or list(grids)[:1]
    )
    if len(words) > 1:
        raise IsolectError(f"{name} has several tables: {listed(words)}. Load them one at a time, with --sheet.")
    [title] = words
    coded = (
        [other for other in coded if other != title] if len(set(tables) - set(coded)) == 1 and len(coded) == 1 else []
    )
    main = _read_grid(grids[title], options, known, grids[coded[0]] if coded else None)
    main.sheet, found = options.sheet, [main]
    for other, a_list in lists.items():
        if other != title and not options.sheet:
            found.append(read_list(grids[other], *a_list))
            found[-1].sheet = other
    if unread := [other for other in grids if other not in (title, *coded, *(one.sheet for one in found))]:
        main.notes.append(f"Not loaded: the sheets {listed(unread)}.")
    return found
