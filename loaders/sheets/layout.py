"""Guessing the layout of a wide sheet: which of its rows and columns hold names, forms, codes and descriptions."""

import re
from dataclasses import dataclass, field

from isolect.analysis.phonetics.letters import PHONETIC_LETTER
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
from isolect.loaders.sheets.orientation import rows_are_concepts
from isolect.loaders.sheets.sheet import Sheet, are_codes, sheet_of
from isolect.schema.errors import IsolectError

_CODE_HEADING = re.compile(r"(^|_)(cog\w*|codes?|sets?|class)(_|$|\d)")
_NUMBER = re.compile(r"\d+(\.0*)?[a-z.)]?")
_COUNT_OR_DATE = re.compile(r"\b(19|20)\d\d\b|\d ?%|^\d+ [a-z]+$")
_SURVEY_HEADING = re.compile(
    r"totals?|transcriber|recorder|\w+ed_by|speaker_\w+|gender|district|province|region|\w+_(notes?|comments?|remarks?)"
)
DETAILS = {name: role for role in ("latitude", "longitude", "participant", "context") for name in HEADINGS[role]}
_COGNATE_HEADING = re.compile(r"(^|_)cog(nate|nacy|id)?s?(_|$)")
_ROWS_TO_JUDGE_BY = 30
# A table is suspected of being long if it has this many rows, and its names come back this often on average.
_FEWEST_ROWS_IF_LONG = 6
_FEWEST_REPEATS_IF_LONG = 3


@dataclass
class Side:
    """The columns of a sheet: those with forms, the cognate codes of each, and those that describe the rows."""

    forms: list[int] = field(default_factory=list)
    codes: dict[int, int] = field(default_factory=dict)
    details: list[int] = field(default_factory=list)


@dataclass(frozen=True)
class Layout:
    """A wide sheet, turned if need be so that its columns are varieties and its rows concepts."""

    sheet: Sheet
    varieties: Side  # its columns
    concepts: Side  # its rows
    by_concept: bool  # whether the file, too, has a row per concept
    may_be_gabmap: bool  # whether it has tabs and an empty corner, as Gabmap's tables do


def guess_layout(grid: Grid, options: Options, known_varieties: set[str], notes: list[str]) -> Layout:
    """Find how a wide sheet is laid out, as far as the options do not say."""
    sheet = sheet_of(grid, notes)
    labels = options.labels or count_labels(sheet)
    if labels >= len(sheet.columns):
        raise IsolectError(f"{grid.place} has no column of forms after its {labels} of labels.")
    may_be_gabmap = grid.separator == "\t" and labels == 1 and not sheet.cells[0][0]
    if options.rows in ("concepts", "varieties"):
        by_concept = options.rows == "concepts"
    else:
        by_concept = rows_are_concepts(grid.place, sheet, labels, known_varieties, may_be_gabmap)
    # From here on the names of the rows are in the first column, so that rows and columns can be treated alike.
    if names_at := name_column(grid, sheet, labels, by_concept, options):
        sheet = sheet.with_first(names_at)
    sheet = _without_second_headings(sheet, labels)
    if not options.rows:
        _refuse_if_long(grid, sheet)
    turned = sheet.transposed()
    across = _sort_columns(grid, sheet, labels, list(range(1, len(sheet.rows))), are_varieties=by_concept)
    down = _sort_columns(grid, turned, 1, across.forms, are_varieties=not by_concept)
    if by_concept:
        return Layout(sheet, across, down, by_concept, may_be_gabmap)
    return Layout(turned, down, across, by_concept, may_be_gabmap)


def count_labels(sheet: Sheet) -> int:
    """Count the columns before the forms: numbering, the names of the rows, and further glosses."""
    has_passed_names = False
    for place, heading in enumerate(sheet.cells[0]):
        key = heading_key(heading)
        cells = [cell for cell in sheet.column(place)[1:] if cell]
        is_numbering = key in NUMBER_LABELS or (not key and all(map(_NUMBER.fullmatch, cells)))
        if not has_passed_names:
            following = heading_key(sheet.cells[0][min(place + 1, len(sheet.columns) - 1)])
            # Numbers under no heading may themselves be the names of the rows.
            has_passed_names = not is_numbering or (
                not key and following not in {"", *NUMBER_LABELS, *CONCEPT_LABELS, *VARIETY_LABELS}
            )
        elif not sheet.cells[0][0] and place == 1:
            return place  # After an empty corner, even "name" or "language" is a concept.
        elif key in GLOSS_LANGUAGES:
            forms_are_phonetic = _is_phonetic(sheet, place + 1)
            if not forms_are_phonetic or any(map(PHONETIC_LETTER.search, cells)):
                return place
        elif not (is_numbering and key) and key not in {*CONCEPT_LABELS, *NOTE_LABELS, *DETAILS}:
            return place
    return len(sheet.columns)


def _is_phonetic(sheet: Sheet, first_column: int) -> bool:
    """Whether the top rows have any phonetic letter, from this column on."""
    return any(PHONETIC_LETTER.search(cell) for row in sheet.cells[1:_ROWS_TO_JUDGE_BY] for cell in row[first_column:])


def _refuse_if_long(grid: Grid, sheet: Sheet) -> None:
    """Refuse what looks like a long table under unknown headings.

    The rows of a wide sheet have a name each, or a participant each.
    """
    participant_columns = [
        place for place, heading in enumerate(sheet.cells[0]) if heading_key(heading) in HEADINGS["participant"]
    ]
    names = [(row[0], *(row[place] for place in participant_columns)) for row in sheet.cells[1:] if row[0]]
    if len(names) >= _FEWEST_ROWS_IF_LONG and _FEWEST_REPEATS_IF_LONG * len(set(names)) <= len(names):
        raise IsolectError(
            f'{grid.place}: "{names[0][0]}" and the other names come back row after row. If it has a row per form, '
            "head its columns variety, concept and form; if it is wide, give --rows concepts or --rows varieties."
        )


def name_column(grid: Grid, sheet: Sheet, labels: int, by_concept: bool, options: Options) -> int:
    """Choose which of the leading columns names the rows: one headed so, or else the first with words in it."""
    keys = [heading_key(heading) for heading in sheet.cells[0][:labels]]
    worded = [i for i in range(labels) if not all(_NUMBER.fullmatch(cell) for cell in sheet.column(i)[1:] if cell)]
    if not worded and by_concept and not options.labels and not keys[0]:
        raise IsolectError(
            f'{grid.place}: the first column has only numbers. If "{sheet.cells[0][1]}" holds the glosses, give '
            "--labels 2; if it is a variety, give --labels 1."
        )
    fitting = [i for i in worded if keys[i] in (CONCEPT_LABELS if by_concept else VARIETY_LABELS)]
    unnumbered = [i for i in worded if keys[i] not in NUMBER_LABELS]
    return (fitting or unnumbered or worded or [labels - 1])[0]


def _without_second_headings(sheet: Sheet, labels: int) -> Sheet:
    """Drop a row that says "form, cognate, form, cognate" under the varieties, and headings repeated further down."""
    keys = [heading_key(cell) for cell in sheet.cells[1][labels:] if cell]
    has_second = bool(keys) and all(key in HEADINGS["form"] or _CODE_HEADING.search(key) for key in keys)
    kept = [i for i, row in enumerate(sheet.cells) if i == 0 or not (row == sheet.cells[0] or (i == 1 and has_second))]
    header = [
        name or (below if has_second and _CODE_HEADING.search(heading_key(below)) else "")
        for name, below in zip(*sheet.cells[:2], strict=True)
    ]
    return Sheet([header, *(sheet.cells[i] for i in kept[1:])], [sheet.rows[i] for i in kept], sheet.columns)


def _sort_columns(grid: Grid, sheet: Sheet, labels: int, rows: list[int], are_varieties: bool) -> Side:
    """Sort the columns after the labels into forms, cognate codes and descriptions, judging by the cells in `rows`."""
    side = Side(details=list(range(1, labels)))
    header = sheet.cells[0]
    is_phonetic = _is_phonetic(sheet, labels)
    columns = list(zip(*(sheet.cells[row] for row in rows), strict=True)) or [()] * len(header)
    for place in range(labels, len(header)):
        key = heading_key(header[place])
        cells = list(columns[place])
        follows_forms = place - 1 in side.forms[-1:]
        headed_as_codes = not key or header[place] == header[place - 1] or (key != "set" and _CODE_HEADING.search(key))
        if follows_forms and ((headed_as_codes and are_codes(cells)) or _COGNATE_HEADING.search(key)):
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
        elif _describes(key, cells, are_varieties) or (is_phonetic and _is_remark(key, cells, are_varieties)):
            side.details.append(place)
        else:
            side.forms.append(place)
    return side


def _describes(key: str, cells: list[str], are_varieties: bool) -> bool:
    """Whether a column describes its rows, as coordinates and notes do, and holds no forms.

    Among concepts, "note" and "source" may well be concepts; among varieties they are not.
    """
    are_numbers = any(cells) and all(re.fullmatch(r"-?[\d.,]*\d|", cell) for cell in cells)
    if key in DETAILS:
        return (
            are_numbers
            or key in ("latitude", "longitude", "participant", "informant")
            or (are_varieties and key == "context")
        )
    note_headings = (*NOTE_LABELS, "gloss") if are_varieties else ("notes", "comments", "remarks")
    return are_numbers or key in note_headings


def _is_remark(key: str, cells: list[str], are_varieties: bool) -> bool:
    """Whether a column of a phonetic sheet has no phonetic letter, and holds glosses, totals or survey facts."""
    filled = [cell for cell in cells if cell]
    if not filled or any(map(PHONETIC_LETTER.search, filled)):
        return False
    are_counts = 2 * sum(bool(_COUNT_OR_DATE.search(cell)) for cell in filled) > len(filled)
    are_glosses = are_varieties and key in ("english", "french", "spanish", "portuguese", "russian")
    return (
        are_counts or are_glosses or bool(_SURVEY_HEADING.fullmatch(key)) or set(filled) <= {"M", "F", "male", "female"}
    )
