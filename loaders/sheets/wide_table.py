"""Wide sheets, either way round: a cell for each variety and concept. Gabmap's table is one of them."""

import re
from dataclasses import dataclass, field
from itertools import chain

import numpy as np
import polars as pl

from isolect.loaders.contents import EXTRA, Contents
from isolect.loaders.names import numbered_in_order, tidy_name
from isolect.loaders.options import Options
from isolect.loaders.sheets.grid import Grid
from isolect.loaders.sheets.headers import (
    CONCEPT_LABELS,
    GLOSS_LANGUAGES,
    HEADINGS,
    NOTE_LABELS,
    NUMBER_LABELS,
    VARIETY_LABELS,
    heading_key,
)
from isolect.loaders.sheets.sheet import IPA_LETTER, Sheet, are_codes, rows_are_concepts, sheet_of
from isolect.loaders.sheets.values import with_numbers
from isolect.schema.errors import IsolectError
from isolect.schema.wording import listed

_CODE_HEADING = re.compile(r"(^|_)(cog\w*|codes?|sets?|class)(_|$|\d)")
_NUMBER = re.compile(r"\d+(\.0*)?[a-z.)]?")
_COUNT_OR_DATE = re.compile(r"\b(19|20)\d\d\b|\d ?%|^\d+ [a-z]+$")
_SURVEY_HEADING = re.compile(
    r"totals?|transcriber|recorder|\w+ed_by|speaker_\w+|gender|district|province|region|\w+_(notes?|comments?|remarks?)"
)
_DETAILS = {name: role for role in ("latitude", "longitude", "participant", "context") for name in HEADINGS[role]}


@dataclass
class _Side:
    """The columns of a sheet: those with forms, the cognate codes of each, and those that describe the rows."""

    forms: list[int] = field(default_factory=list)
    codes: dict[int, int] = field(default_factory=dict)
    details: list[int] = field(default_factory=list)


def read_wide_table(grid: Grid, options: Options, known: set[str], codes_grid: Grid | None = None) -> Contents:
    notes: list[str] = []
    sheet = sheet_of(grid, notes)
    labels = options.labels or _count_labels(sheet)
    if labels >= len(sheet.columns):
        raise IsolectError(f"{grid.place} has no column of forms after its {labels} of labels.")
    gabmap = grid.separator == "\t" and labels == 1 and not sheet.cells[0][0]
    by_concept = _orientation(grid, sheet, labels, options, known, gabmap)
    name_at = _name_column(grid, sheet, labels, by_concept, options)
    # From here on the names of the rows are in the first column, so that rows and columns can be treated alike.
    sheet = sheet.with_first(name_at) if name_at else sheet
    sheet = _without_second_headings(sheet, labels)
    if not options.rows:
        _refuse_if_long(grid, sheet)
    turned = sheet.transposed()
    across = _sort_columns(grid, sheet, labels, list(range(1, len(sheet.rows))), are_varieties=by_concept)
    down = _sort_columns(grid, turned, 1, across.forms, are_varieties=not by_concept)
    sheet, varieties, concepts = (sheet, across, down) if by_concept else (turned, down, across)

    people = next(
        (place for place in concepts.details if _DETAILS.get(heading_key(sheet.cells[place][0])) == "participant"), None
    )
    variety_names = _names(sheet, varieties.forms, unique=people is None)
    concept_names = _names(sheet.transposed(), concepts.forms)
    forms = _forms(sheet, varieties, concepts).with_columns(
        variety=pl.lit(pl.Series(variety_names, dtype=pl.String)).gather("across"),
        concept=pl.lit(pl.Series(concept_names, dtype=pl.String)).gather("down"),
    )
    if people is not None:
        names = pl.Series([tidy_name(sheet.cells[people][place]) or None for place in varieties.forms], dtype=pl.String)
        forms = forms.with_columns(participant=pl.lit(names).gather("across"))
    if codes_grid:
        forms = _with_codes_from(
            codes_grid, forms, Options(labels=options.labels, rows="concepts" if by_concept else "varieties")
        )
    for row in forms.filter(
        pl.col("form").is_null(), pl.col("codes").str.contains(r"[1-9A-Za-z]"), pl.col("codes") != "NA"
    ).iter_rows(named=True):
        problem = f'"{row["variety"]}" has a cognate code but no form. Add the form or clear the code.'
        raise grid.error(row["source_row"], problem, row["source_column"])

    gabmap = gabmap and not by_concept and bool(forms["form"].str.contains(" / ", literal=True).any())
    layout = (
        "Gabmap table (a row per site)"
        if gabmap
        else f"wide sheet (a row per {'concept' if by_concept else 'variety'})"
    )
    coded = (
        "a second sheet"
        if codes_grid
        else "alternate columns"
        if across.codes
        else "alternate rows"
        if down.codes
        else ""
    )
    layout += f", with cognate codes in {coded}" * bool(coded)
    notes.append(f"Varieties: {listed(dict.fromkeys(variety_names), 12)}. Concepts: {listed(concept_names, 4)}.")
    if spelled := _without_phonetic_letters(forms):
        notes.append(
            f"No phonetic letter in {listed(spelled)}, unlike the rest. If that is no variety, "
            f'give --without "{spelled[0]}".'
        )
    if kept := [
        heading
        for one, side in ((sheet, varieties), (sheet.transposed(), concepts))
        for i in side.details
        if (heading := one.cells[0][i])
    ]:
        notes.append(f"Kept as descriptions, not as forms: {listed(kept)}.")
    described = _details(sheet.transposed(), concepts.details, varieties.forms, variety=variety_names)
    return Contents(
        grid.place,
        layout,
        forms.filter(pl.col("form").is_not_null()),
        varieties=with_numbers(described, grid.place).unique("variety", keep="first", maintain_order=True),
        concepts=_details(sheet, varieties.details, concepts.forms, concept=concept_names),
        notes=notes,
        punctuated=not gabmap,
    )


def _without_phonetic_letters(forms: pl.DataFrame) -> list[str]:
    """The varieties that may be glosses or remarks under a heading that isolect does not know."""
    phonetic = pl.col("form").str.contains(IPA_LETTER.pattern)
    shares = forms.filter(pl.col("down") < 100).group_by("variety", maintain_order=True).agg(share=phonetic.mean())
    return shares.filter(pl.col("share") == 0, pl.col("share").median() > 0.4)["variety"].to_list()


def _count_labels(sheet: Sheet) -> int:
    """The leading columns: numbering, the names of the rows, and further glosses."""
    named = False
    for place, heading in enumerate(sheet.cells[0]):
        key, cells = heading_key(heading), [cell for cell in sheet.column(place)[1:] if cell]
        numbered = key in NUMBER_LABELS or (not key and all(map(_NUMBER.fullmatch, cells)))
        if not named:
            following = heading_key(sheet.cells[0][min(place + 1, len(sheet.columns) - 1)])
            # Numbers under no heading may themselves be the names of the rows.
            named = not numbered or (
                not key and following not in {"", *NUMBER_LABELS, *CONCEPT_LABELS, *VARIETY_LABELS}
            )
        elif not sheet.cells[0][0] and place == 1:
            return place  # After an empty corner, even "name" or "language" is a concept.
        elif key in GLOSS_LANGUAGES:
            in_ipa = any(IPA_LETTER.search(cell) for row in sheet.cells[1:30] for cell in row[place + 1 :])
            if not in_ipa or any(map(IPA_LETTER.search, cells)):
                return place
        elif not (numbered and key) and key not in {*CONCEPT_LABELS, *NOTE_LABELS, *_DETAILS}:
            return place
    return len(sheet.columns)


def _orientation(grid: Grid, sheet: Sheet, labels: int, options: Options, known: set[str], gabmap: bool) -> bool:
    if options.rows in ("concepts", "varieties"):
        return options.rows == "concepts"
    try:
        found, why = rows_are_concepts(sheet, labels, known), "nothing shows which way round it is"
    except IsolectError as conflict:
        found, why, gabmap = None, str(conflict), False
    if found is None and not gabmap:
        raise IsolectError(
            f"{grid.place} has the headings {listed(filter(None, sheet.cells[0]))}. As a long table it lacks the "
            f"columns variety, concept and form; as a wide sheet, {why}. Give --rows concepts or --rows varieties."
        )
    return bool(found)


def _refuse_if_long(grid: Grid, sheet: Sheet) -> None:
    """The rows of a wide sheet have a name each, or a participant each."""
    who = [place for place, heading in enumerate(sheet.cells[0]) if heading_key(heading) in HEADINGS["participant"]]
    names = [(row[0], *(row[place] for place in who)) for row in sheet.cells[1:] if row[0]]
    if len(names) >= 6 and 3 * len(set(names)) <= len(names):
        raise IsolectError(
            f'{grid.place}: "{names[0][0]}" and the other names come back row after row. If it has a row per form, '
            "head its columns variety, concept and form; if it is wide, give --rows concepts or --rows varieties."
        )


def _name_column(grid: Grid, sheet: Sheet, labels: int, by_concept: bool, options: Options) -> int:
    keys = [heading_key(heading) for heading in sheet.cells[0][:labels]]
    worded = [i for i in range(labels) if not all(_NUMBER.fullmatch(cell) for cell in sheet.column(i)[1:] if cell)]
    if not worded and by_concept and not options.labels and not keys[0]:
        raise IsolectError(
            f'{grid.place}: the first column has only numbers. If "{sheet.cells[0][1]}" holds the glosses, give '
            "--labels 2; if it is a variety, give --labels 1."
        )
    fitting = [i for i in worded if keys[i] in (CONCEPT_LABELS if by_concept else VARIETY_LABELS)]
    return next(iter(fitting + [i for i in worded if keys[i] not in NUMBER_LABELS] + worded), labels - 1)


def _without_second_headings(sheet: Sheet, labels: int) -> Sheet:
    """A row that says "form, cognate, form, cognate" under the varieties, and headings repeated further down."""
    keys = [heading_key(cell) for cell in sheet.cells[1][labels:] if cell]
    second = bool(keys) and all(key in HEADINGS["form"] or _CODE_HEADING.search(key) for key in keys)
    kept = [i for i, row in enumerate(sheet.cells) if i == 0 or not (row == sheet.cells[0] or (i == 1 and second))]
    header = [
        name or (below if second and _CODE_HEADING.search(heading_key(below)) else "")
        for name, below in zip(*sheet.cells[:2], strict=True)
    ]
    return Sheet([header, *(sheet.cells[i] for i in kept[1:])], [sheet.rows[i] for i in kept], sheet.columns)


def _sort_columns(grid: Grid, sheet: Sheet, labels: int, rows: list[int], are_varieties: bool) -> _Side:
    """Only the cells in `rows` are looked at."""
    side, header = _Side(details=list(range(1, labels))), sheet.cells[0]
    in_ipa = any(IPA_LETTER.search(cell) for row in sheet.cells[1:30] for cell in row[labels:])
    columns = list(zip(*(sheet.cells[row] for row in rows), strict=True)) or [()] * len(header)
    for place in range(labels, len(header)):
        key, cells = heading_key(header[place]), list(columns[place])
        follows_forms = place - 1 in side.forms[-1:]
        headed_as_codes = not key or header[place] == header[place - 1] or (key != "set" and _CODE_HEADING.search(key))
        if follows_forms and (
            (headed_as_codes and are_codes(cells)) or re.search(r"(^|_)cog(nate|nacy|id)?s?(_|$)", key)
        ):
            side.codes[place - 1] = place
        elif not key and any(any(map(str.isalnum, cell)) for cell in cells):
            first = next(i for i, cell in enumerate(cells) if cell)
            row, column = sheet.in_file(rows[first], place)
            what = "variety" if are_varieties else "concept"
            problem = (
                f'"{cells[first]}" has no {what}. If it is a form, name its {what}, or put synonyms in one cell with / '
                "between them. If it is a heading or a remark, clear it."
            )
            raise grid.error(row, problem, column)
        elif not key:
            continue
        elif _describes(key, cells, are_varieties) or (in_ipa and _is_remark(key, cells, are_varieties)):
            side.details.append(place)
        else:
            side.forms.append(place)
    return side


def _describes(key: str, cells: list[str], are_varieties: bool) -> bool:
    """Among concepts, "note" and "source" may well be concepts; among varieties they are not."""
    numbers = any(cells) and all(re.fullmatch(r"-?[\d.,]*\d|", cell) for cell in cells)
    if key in _DETAILS:
        return (
            numbers
            or key in ("latitude", "longitude", "participant", "informant")
            or (are_varieties and key == "context")
        )
    return numbers or (key in {*NOTE_LABELS, "gloss"} if are_varieties else key in ("notes", "comments", "remarks"))


def _is_remark(key: str, cells: list[str], are_varieties: bool) -> bool:
    """In a sheet of phonetic forms: a line without a phonetic letter, of glosses, totals or facts about the survey."""
    if any(map(IPA_LETTER.search, cells)) or not (filled := [cell for cell in cells if cell]):
        return False
    counts = 2 * sum(bool(_COUNT_OR_DATE.search(cell)) for cell in filled) > len(filled)
    glosses = are_varieties and key in ("english", "french", "spanish", "portuguese", "russian")
    return counts or glosses or bool(_SURVEY_HEADING.fullmatch(key)) or set(filled) <= {"M", "F", "male", "female"}


def _names(sheet: Sheet, columns: list[int], unique: bool = True) -> list[str]:
    names = [tidy_name(sheet.cells[0][place]) for place in columns]
    return numbered_in_order(names) if unique else names


def _forms(sheet: Sheet, varieties: _Side, concepts: _Side) -> pl.DataFrame:
    """Every cell, by its place among the concepts (down) and the varieties (across)."""
    width, place = max(len(varieties.forms), 1), pl.int_range(pl.len())
    grid = pl.Series(list(chain.from_iterable(sheet.cells)), dtype=pl.String)
    wanted = np.add.outer(np.array(concepts.forms, int) * len(sheet.columns), np.array(varieties.forms, int))
    cells: dict[str, pl.Series | list[str]] = {"form": grid.gather(wanted.ravel())}
    if varieties.codes or concepts.codes:
        cells["codes"] = [
            sheet.cells[row][varieties.codes[column]]
            if column in varieties.codes
            else sheet.cells[concepts.codes[row]][column]
            if row in concepts.codes
            else ""
            for row in concepts.forms
            for column in varieties.forms
        ]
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


def _with_codes_from(grid: Grid, forms: pl.DataFrame, options: Options) -> pl.DataFrame:
    """The second sheet is laid out like the first, with codes for forms."""
    sheet = sheet_of(grid, [])
    labels, by_concept = options.labels or _count_labels(sheet), options.rows == "concepts"
    down = _names(
        Sheet([sheet.column(_name_column(grid, sheet, labels, by_concept, options))], [], sheet.rows, True),
        list(range(1, len(sheet.rows))),
    )
    across = _names(sheet, list(range(labels, len(sheet.columns))))
    codes = [
        (a, b, code)
        for a, row in zip(down, sheet.cells[1:], strict=True)
        for b, code in zip(across, row[labels:], strict=True)
        if code
    ]
    frame = pl.DataFrame(
        codes, ["concept", "variety", "codes"] if by_concept else ["variety", "concept", "codes"], orient="row"
    )
    for role in ("variety", "concept"):
        if strangers := sorted(set(frame[role]) - set(forms[role])):
            raise IsolectError(
                f"{grid.place} has codes for {listed(strangers)}, which is no {role} of the sheet of forms."
            )
    return forms.drop("codes").join(frame, ["variety", "concept"], "left", maintain_order="left")


def _details(sheet: Sheet, columns: list[int], rows: list[int], **names: list[str]) -> pl.DataFrame:
    """What these columns say about these rows."""
    frame = pl.DataFrame(names, dict.fromkeys(names, pl.String)).with_columns(
        source_row=pl.Series([sheet.in_file(row, 0)[0] for row in rows], dtype=pl.Int32)
    )
    others = {}
    for place in columns:
        heading, cells = sheet.cells[0][place], [sheet.cells[row][place] or None for row in rows]
        if role := _DETAILS.get(heading_key(heading)):
            frame = frame.with_columns(pl.Series(role, cells, pl.String))
        else:
            others[heading or "number"] = cells
    extra = [
        [{"key": key, "value": cells[i]} for key, cells in others.items() if cells[i]] or None for i in range(len(rows))
    ]
    return frame.with_columns(pl.Series("extra", extra, EXTRA))
