"""Formants that were measured elsewhere: NORM's and FAVE's tables, or any with vowel, F1 and F2."""

import re
from dataclasses import replace
from pathlib import Path

import polars as pl

from isolect.analysis.phonetics.features import phoneme_of
from isolect.analysis.phonetics.profiles import Profile, built_in_table
from isolect.loaders.contents import Contents, extra_of
from isolect.loaders.formats.format import Format, InputTable
from isolect.loaders.formats.words.long_table import read_long_table
from isolect.loaders.names import name_key, tidy_name, with_one_case
from isolect.loaders.options import NOTATIONS, Options
from isolect.loaders.sheets.columns import cells_under, column_labels, layout_naming_roles
from isolect.loaders.sheets.grid import Grid
from isolect.loaders.sheets.headers import HEADINGS, ROWS_ABOVE_HEADER, heading_key, mentions, roles_in
from isolect.loaders.sheets.values import refuse_rows, with_numbers
from isolect.schema.errors import IsolectError
from isolect.schema.wording import listed

_MEASUREMENTS = {
    "vowel": ("vowel", "vowel_frame", "label", "phone", "segment", "phoneme"),
    "position": ("position",),
    "time": ("time", "t"),
    "f0": ("f0", "pitch"),
    **{f"f{n}": (f"f{n}", f"formant{n}", f"formant_{n}", f"f{n}_50", f"f{n}_mid") for n in (1, 2, 3)},
    **{f"glide_f{n}": (f"gl_f{n}", f"f{n}_gl", f"f{n}_glide", f"glide_f{n}") for n in (1, 2, 3)},
}
_HEADINGS = _MEASUREMENTS | {
    "variety": HEADINGS["variety"],
    "participant": (*HEADINGS["participant"], "speaker_id", "name", "subject", "talker", "file_name"),
    "concept": (*HEADINGS["concept"], "word", "context"),
    "form": HEADINGS["form"][:3],
    "repetition": ("repetition",),
}
# The least and the greatest that a voice can have. A value outside is in another unit, or normalised.
_HERTZ = {"f0": (20, 2000), "f1": (50, 3000), "f2": (200, 6000), "f3": (500, 9000)}
_NOT_MEASURED = ("na", "nan", "n/a", "--undefined--", "?", "-", ".", "none")


def _columns_in(header: list[str]) -> dict[str, int]:
    """Find the column of each role, overlooking units as in "F1 (Hz)" and "F1@50%"."""
    keys = [re.sub(r"_?\(?hz\)?$|%$", "", re.sub(r"[./@]", "_", heading_key(name))) for name in header]
    candidates = {role: [keys.index(name) for name in names if name in keys] for role, names in _HEADINGS.items()}
    return {role: columns[0] for role, columns in candidates.items() if columns}


def _header_row(grid: Grid) -> int | None:
    """Find the first row with headings for the vowel, F1 and F2."""
    for top, row in enumerate(grid.rows[:ROWS_ABOVE_HEADER]):
        if mentions(row, _MEASUREMENTS["f1"]) and {"vowel", "f1", "f2"} <= _columns_in(row).keys():
            return top
    return None


def _is_formant_table(table: InputTable) -> bool:
    kind = table.options.kind
    return kind == "formants" or (kind is None and _header_row(table.grid) is not None)


def _read(table: InputTable) -> Contents:
    """Read the measured vowels and, if the table also has varieties, concepts and forms, its word list."""
    grid, options = table.grid, table.options
    top = _header_row(grid)
    if top is None:
        raise IsolectError(f"{grid.place}: a formant table has the columns vowel, F1 and F2.")
    header = grid.rows[top]
    notes: list[str] = []
    columns = _columns_in(header)
    cells = cells_under(grid, top, notes)
    if "form" in columns and not cells[f"c{columns['form']}"].count():
        del columns["form"]
    frame = with_numbers(_by_role(cells, header, columns, grid.place), grid.place)
    frame = _with_ipa(_with_hertz(frame, grid.place), options, notes)
    if "variety" not in columns:
        frame = frame.with_columns(variety=pl.lit(options.variety, pl.String))
    if "participant" not in columns and (options.participant or "variety" not in columns):
        frame = frame.with_columns(participant=pl.lit(options.participant or Path(grid.place).stem))
    layout = layout_naming_roles("formant table", header, columns)
    if not {"variety", "concept", "form"} <= columns.keys():
        frame = with_one_case(frame, notes, [("variety", "source_row")])
        return Contents(grid.place, layout, notes=notes, formants=frame)
    words = read_long_table(_words_in(grid, top, columns), 0)
    frame = _named_as_in(words.forms, frame)
    return replace(words, layout=layout + " with its word list", notes=notes + words.notes, formants=frame)


FORMAT = Format(_is_formant_table, _read)


def _by_role(cells: pl.DataFrame, header: list[str], columns: dict[str, int], place: str) -> pl.DataFrame:
    """Name the columns for their roles, gather the others in `extra`, and check and tidy the names."""
    labels = column_labels(header)
    others = {label: pl.col(f"c{i}") for i, label in enumerate(labels) if i not in columns.values()}
    frame = cells.select("source_row", extra=extra_of(others), **{role: f"c{i}" for role, i in columns.items()})
    if "speaker_num" in others and heading_key(header[columns.get("participant", 0)]) == "file_name":  # new-fave
        frame = frame.with_columns(participant=frame["participant"] + " " + cells[f"c{labels.index('speaker_num')}"])
    for role in {"vowel", "variety", "participant"} & columns.keys():
        refuse_rows(frame, pl.col(role).is_null(), place, f"a measurement has no {role}. Fill it in on every row.")
    for role in {"vowel", "variety", "participant", "concept"} & columns.keys():
        frame = frame.with_columns(
            pl.col(role).replace({name: tidy_name(name) for name in frame[role].drop_nulls().unique()})
        )
    return frame


def _named_as_in(forms: pl.DataFrame, formants: pl.DataFrame) -> pl.DataFrame:
    """Spell the formants' varieties and concepts in the case that the word list has settled on."""
    for role in ("variety", "concept"):
        settled = {name_key(name): name for name in forms[role].unique()}
        differing = set(formants[role].drop_nulls()) - set(forms[role])
        formants = formants.with_columns(
            pl.col(role).replace({name: settled.get(name_key(name), name) for name in differing})
        )
    return formants


def _words_in(grid: Grid, top: int, columns: dict[str, int]) -> Grid:
    """Make a long table of the columns that describe a word, with each word once."""
    header = grid.rows[top]
    settled = {role: columns[role] for role in ("participant", "concept") if role in columns}
    roles = {role: i for role, i in roles_in(header).items() if i not in settled.values()} | settled
    kept = {role: i for role, i in roles.items() if role not in ("audio", "start", "end", "textgrid")}
    first_rows: dict[tuple[str, ...], int] = {}
    for number, row in zip(grid.numbers[top + 1 :], grid.rows[top + 1 :], strict=True):
        first_rows.setdefault(tuple(row[i] if i < len(row) else "" for i in kept.values()), number)
    names = [role if role in settled else header[i] for role, i in kept.items()]
    return Grid(grid.place, [names, *map(list, first_rows)], [grid.numbers[top], *first_rows.values()])


def _with_hertz(frame: pl.DataFrame, place: str) -> pl.DataFrame:
    """Parse the pitch and the formants, and refuse values that cannot be in hertz. 0 means not measured."""
    for name in (name for name in frame.columns if name[-2:] in _HERTZ):
        least, most = _HERTZ[name[-2:]]
        text = pl.when(
            ~pl.col(name).str.to_lowercase().is_in(_NOT_MEASURED), ~pl.col(name).str.contains(r"^0([.,]0*)?$")
        ).then(pl.col(name))
        # No formant is below 10 Hz, so the mark in 1,250 is for thousands.
        number = text.str.replace(r"^(\d)[,\s](\d{3})\b", "$1$2").str.replace(",", ".").cast(pl.Float64, strict=False)
        wrong = text.is_not_null() & ~number.is_between(least, most).fill_null(False)
        refuse_rows(frame, wrong, place, f'{name} is "{{{name}}}", but must be from {least} to {most} Hz, as measured.')
        frame = frame.with_columns(number.alias(name))
    swapped = (pl.col("f2") < pl.col("f1")).fill_null(False)
    refuse_rows(frame, swapped, place, "F1 is {f1:g} Hz and F2 {f2:g}, but F2 is the higher of the two.")
    return frame


def _with_ipa(frame: pl.DataFrame, options: Options, notes: list[str]) -> pl.DataFrame:
    """Write the vowels' labels in IPA. One that is no vowel in the notation, such as FLEECE, stays as it is."""
    labels = frame["vowel"].unique().sort()
    is_arpabet = all(label.rstrip("012") in built_in_table("arpabet") and len(label) > 1 for label in labels)
    notation = next((name for name in options.profile or () if name in NOTATIONS), "arpabet" if is_arpabet else "ipa")
    ipa = {
        label: segments.replace(" ", "")
        for label, segments in zip(labels, Profile(notation).segments(labels, labels), strict=True)
        if segments and all(phoneme_of(segment).kind == "vowel" for segment in segments.split())
    }
    if notation != "ipa":
        notes.append(
            f"Vowels are read as {notation}: {listed((f'{label} = {vowel}' for label, vowel in ipa.items()), 3)}."
        )
    return frame.with_columns(pl.col("vowel").replace(ipa))
