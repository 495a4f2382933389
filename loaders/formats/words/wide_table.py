"""Wide sheets, either way round: a cell for each variety and concept. Gabmap's table is one of them."""

from itertools import chain

import numpy as np
import polars as pl

from isolect.analysis.phonetics.letters import PHONETIC_LETTER
from isolect.loaders.contents import EXTRA, Contents
from isolect.loaders.formats.format import Format, InputTable
from isolect.loaders.names import numbered_in_order, tidy_name
from isolect.loaders.options import Options
from isolect.loaders.sheets.grid import Grid
from isolect.loaders.sheets.headers import (
    heading_key,
)
from isolect.loaders.sheets.layout import DETAILS, Layout, Side, count_labels, guess_layout, name_column
from isolect.loaders.sheets.sheet import Sheet, sheet_of
from isolect.loaders.sheets.values import with_numbers
from isolect.schema.errors import IsolectError
from isolect.schema.wording import listed

# A variety without phonetic letters is pointed out if the others have them in over this share of their forms.
_USUAL_SHARE_PHONETIC = 0.4
_CONCEPTS_TO_JUDGE_BY = 100


def _read(table: InputTable) -> Contents:
    """Read a form from each cell, and what the sheet's other rows and columns say of its varieties and concepts."""
    grid = table.grid
    notes: list[str] = []
    layout = guess_layout(grid, table.options, table.known_varieties, notes)
    sheet, varieties, concepts = layout.sheet, layout.varieties, layout.concepts
    turned = sheet.transposed()
    participants = _participants(layout)
    # With a row of participants, a variety's name may well be repeated.
    variety_names = _names(sheet, varieties.forms, unique=participants is None)
    concept_names = _names(turned, concepts.forms)
    forms = _forms(sheet, varieties, concepts).with_columns(
        variety=pl.lit(pl.Series(variety_names, dtype=pl.String)).gather("across"),
        concept=pl.lit(pl.Series(concept_names, dtype=pl.String)).gather("down"),
    )
    if participants is not None:
        forms = forms.with_columns(participant=pl.lit(participants).gather("across"))
    if table.codes:
        forms = _with_codes_from(table.codes, forms, table.options.labels, layout.by_concept)
    _refuse_codes_without_forms(grid, forms)
    has_slashes = bool(forms["form"].str.contains(" / ", literal=True).any())
    is_gabmap = layout.may_be_gabmap and not layout.by_concept and has_slashes

    notes.append(f"Varieties: {listed(dict.fromkeys(variety_names), 12)}. Concepts: {listed(concept_names, 4)}.")
    if spelled := _without_phonetic_letters(forms):
        notes.append(
            f"No phonetic letter in {listed(spelled)}, unlike the rest. If that is no variety, "
            f'give --without "{spelled[0]}".'
        )
    detail_headings = [sheet.cells[0][i] for i in varieties.details] + [turned.cells[0][i] for i in concepts.details]
    if any(detail_headings):
        notes.append(f"Kept as descriptions, not as forms: {listed(filter(None, detail_headings))}.")
    described = _details(turned, concepts.details, varieties.forms, variety=variety_names)
    return Contents(
        grid.place,
        _layout_name(layout, is_gabmap, table.codes),
        forms.filter(pl.col("form").is_not_null()),
        varieties=with_numbers(described, grid.place).unique("variety", keep="first", maintain_order=True),
        concepts=_details(sheet, varieties.details, concepts.forms, concept=concept_names),
        notes=notes,
        punctuated=not is_gabmap,
    )


# Any table may be a wide sheet. Reading says what is wrong with one that is not.
FORMAT: Format[InputTable] = Format(lambda table: True, _read)


def _participants(layout: Layout) -> pl.Series | None:
    """Name the participant of each column of forms, if a row of the sheet does."""
    for place in layout.concepts.details:
        row = layout.sheet.cells[place]
        if DETAILS.get(heading_key(row[0])) == "participant":
            return pl.Series([tidy_name(row[column]) or None for column in layout.varieties.forms], dtype=pl.String)
    return None


def _refuse_codes_without_forms(grid: Grid, forms: pl.DataFrame) -> None:
    has_code = pl.col("codes").str.contains(r"[1-9A-Za-z]") & (pl.col("codes") != "NA")
    formless = forms.filter(pl.col("form").is_null(), has_code)
    if formless.height:
        row = formless.row(0, named=True)
        problem = f'"{row["variety"]}" has a cognate code but no form. Add the form or clear the code.'
        raise grid.error(row["source_row"], problem, row["source_column"])


def _layout_name(layout: Layout, is_gabmap: bool, codes_sheet: Grid | None) -> str:
    """Describe the sheet for the user, as it lies in the file."""
    if layout.by_concept:
        name = "wide sheet (a row per concept)"
        columns, rows = layout.varieties, layout.concepts
    else:
        name = "Gabmap table (a row per site)" if is_gabmap else "wide sheet (a row per variety)"
        columns, rows = layout.concepts, layout.varieties
    if codes_sheet:
        return f"{name}, with cognate codes in a second sheet"
    if columns.codes:
        return f"{name}, with cognate codes in alternate columns"
    if rows.codes:
        return f"{name}, with cognate codes in alternate rows"
    return name


def _without_phonetic_letters(forms: pl.DataFrame) -> list[str]:
    """List the varieties that alone have no phonetic letter: they may be glosses under an unknown heading."""
    phonetic = pl.col("form").str.contains(PHONETIC_LETTER.pattern)
    shares = (
        forms.filter(pl.col("down") < _CONCEPTS_TO_JUDGE_BY)
        .group_by("variety", maintain_order=True)
        .agg(share=phonetic.mean())
    )
    return shares.filter(pl.col("share") == 0, pl.col("share").median() > _USUAL_SHARE_PHONETIC)["variety"].to_list()


def _names(sheet: Sheet, columns: list[int], unique: bool = True) -> list[str]:
    """Tidy the headings of these columns. If they must be `unique`, repeated ones are numbered."""
    names = [tidy_name(sheet.cells[0][place]) for place in columns]
    return numbered_in_order(names) if unique else names


def _forms(sheet: Sheet, varieties: Side, concepts: Side) -> pl.DataFrame:
    """Make a row for every cell of forms, with its place among the concepts (`down`) and varieties (`across`)."""

    def code_of(row: int, column: int) -> str:
        if column in varieties.codes:
            return sheet.cells[row][varieties.codes[column]]
        return sheet.cells[concepts.codes[row]][column] if row in concepts.codes else ""

    width = max(len(varieties.forms), 1)
    place = pl.int_range(pl.len())
    all_cells = pl.Series(list(chain.from_iterable(sheet.cells)), dtype=pl.String)
    wanted = np.add.outer(np.array(concepts.forms, int) * len(sheet.columns), np.array(varieties.forms, int))
    cells: dict[str, pl.Series | list[str]] = {"form": all_cells.gather(wanted.ravel())}
    if varieties.codes or concepts.codes:
        cells["codes"] = [code_of(row, column) for row in concepts.forms for column in varieties.forms]
    frame = pl.DataFrame({name: pl.Series(values, dtype=pl.String) for name, values in cells.items()}).select(
        pl.all().replace("", None)
    )
    numbers = [
        pl.lit(pl.Series([sheet.rows[i] for i in concepts.forms], dtype=pl.Int32)).gather(place // width),
        pl.lit(pl.Series([sheet.columns[i] for i in varieties.forms], dtype=pl.Int32)).gather(place % width),
    ]
    row, column = numbers[::-1] if sheet.turned else numbers
    frame = frame.with_columns(down=place // width, across=place % width, source_row=row, source_column=column)
    return frame if "codes" in cells else frame.with_columns(codes=pl.lit(None, pl.String))


def _with_codes_from(grid: Grid, forms: pl.DataFrame, given_labels: int | None, by_concept: bool) -> pl.DataFrame:
    """Take the forms' cognate codes from a second sheet, which is laid out like the first with codes for forms."""
    sheet = sheet_of(grid, [])
    labels = given_labels or count_labels(sheet)
    names_at = name_column(grid, sheet, labels, by_concept, Options(labels=given_labels))
    down = numbered_in_order([tidy_name(name) for name in sheet.column(names_at)[1:]])
    across = _names(sheet, list(range(labels, len(sheet.columns))))
    codes = [
        (row_name, column_name, code)
        for row_name, row in zip(down, sheet.cells[1:], strict=True)
        for column_name, code in zip(across, row[labels:], strict=True)
        if code
    ]
    frame = pl.DataFrame(
        codes, ["concept", "variety", "codes"] if by_concept else ["variety", "concept", "codes"], orient="row"
    )
    for role in ("variety", "concept"):
        if unknown := sorted(set(frame[role]) - set(forms[role])):
            raise IsolectError(
                f"{grid.place} has codes for {listed(unknown)}, which is no {role} of the sheet of forms."
            )
    return forms.drop("codes").join(frame, ["variety", "concept"], "left", maintain_order="left")


def _details(sheet: Sheet, columns: list[int], rows: list[int], **names: list[str]) -> pl.DataFrame:
    """Read what these columns say about these rows. The keyword gives the rows' role and their names."""
    frame = pl.DataFrame(names, dict.fromkeys(names, pl.String)).with_columns(
        source_row=pl.Series([sheet.in_file(row, 0)[0] for row in rows], dtype=pl.Int32)
    )
    others = {}
    for place in columns:
        heading, cells = sheet.cells[0][place], [sheet.cells[row][place] or None for row in rows]
        if role := DETAILS.get(heading_key(heading)):
            frame = frame.with_columns(pl.Series(role, cells, pl.String))
        else:
            others[heading or "number"] = cells
    extra = [
        [{"key": key, "value": cells[i]} for key, cells in others.items() if cells[i]] or None for i in range(len(rows))
    ]
    return frame.with_columns(pl.Series("extra", extra, EXTRA))
