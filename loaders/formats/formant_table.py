"""Formants that were measured elsewhere: NORM's and FAVE's tables, or any with vowel, F1 and F2."""

import re
from dataclasses import replace
from pathlib import Path

import polars as pl

from isolect.analysis.phonetics.features import phoneme_of
from isolect.analysis.phonetics.profiles import Profile, built_in_table
from isolect.loaders.contents import Contents, extra_of
from isolect.loaders.names import made_unique, name_key, tidy_name, with_one_case
from isolect.loaders.options import NOTATIONS, Options
from isolect.loaders.sheets.grid import Grid
from isolect.loaders.sheets.headers import HEADINGS, ROWS_ABOVE_HEADER, heading_key, mentions, roles_in
from isolect.loaders.sheets.long_table import cells_under, read_long_table
from isolect.loaders.sheets.values import refuse_rows, with_numbers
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
_HERTZ = {"f0": (20, 2000), "f1": (50, 3000), "f2": (200, 6000), "f3": (500, 9000)}
_NOT_MEASURED = ("na", "nan", "n/a", "--undefined--", "?", "-", ".", "none")


def _columns_in(header: list[str]) -> dict[str, int]:
    keys = [re.sub(r"_?\(?hz\)?$|%$", "", re.sub(r"[./@]", "_", heading_key(name))) for name in header]
    found = {role: [keys.index(name) for name in names if name in keys] for role, names in _HEADINGS.items()}
    return {role: columns[0] for role, columns in found.items() if columns}


def formant_header(grid: Grid) -> int | None:
    rows = enumerate(grid.rows[:ROWS_ABOVE_HEADER])
    return next(
        (
            top
            for top, row in rows
            if mentions(row, _MEASUREMENTS["f1"]) and {"vowel", "f1", "f2"} <= _columns_in(row).keys()
        ),
        None,
    )


def read_formant_table(grid: Grid, top: int, options: Options) -> Contents:
    header, notes = grid.rows[top], list[str]()
    columns, cells = _columns_in(header), cells_under(grid, top, notes)
    if "form" in columns and not cells[f"c{columns['form']}"].count():
        del columns["form"]
    labels = made_unique([name or "unnamed" for name in header], [f"column {i + 1}" for i in range(len(header))])
    others = {label: pl.col(f"c{i}") for i, label in enumerate(labels) if i not in columns.values()}
    frame = cells.select("source_row", extra=extra_of(others), **{role: f"c{i}" for role, i in columns.items()})
    if "speaker_num" in others and heading_key(header[columns.get("participant", 0)]) == "file_name":  # new-fave
        frame = frame.with_columns(participant=frame["participant"] + " " + cells[f"c{labels.index('speaker_num')}"])
    for role in {"vowel", "variety", "participant"} & columns.keys():
        refuse_rows(frame, pl.col(role).is_null(), grid.place, f"a measurement has no {role}. Fill it in on every row.")
    for role in {"vowel", "variety", "participant", "concept"} & columns.keys():
        frame = frame.with_columns(
            pl.col(role).replace({name: tidy_name(name) for name in frame[role].drop_nulls().unique()})
        )
    frame = _with_ipa(_with_hertz(with_numbers(frame, grid.place), grid.place), options, notes)
    if "variety" not in columns:
        frame = frame.with_columns(variety=pl.lit(options.variety, pl.String))
    if "participant" not in columns and (options.participant or "variety" not in columns):
        frame = frame.with_columns(participant=pl.lit(options.participant or Path(grid.place).stem))
    read_as = [f"{header[i]} as {role}" for role, i in columns.items() if heading_key(header[i]) != role]
    layout = "formant table" + (f" ({', '.join(read_as)})" if read_as else "")
    if not {"variety", "concept", "form"} <= columns.keys():
        frame = with_one_case(frame, notes, [("variety", "source_row")])
        return Contents(grid.place, layout, notes=notes, formants=frame)
    words = read_long_table(_words_in(grid, top, columns), 0)
    for role in ("variety", "concept"):  # As the word list has settled their case.
        kept = {name_key(name): name for name in words.forms[role].unique()}
        others_typed = set(frame[role].drop_nulls()) - set(words.forms[role])
        frame = frame.with_columns(
            pl.col(role).replace({name: kept.get(name_key(name), name) for name in others_typed})
        )
    return replace(words, layout=layout + " with its word list", notes=notes + words.notes, formants=frame)


def _words_in(grid: Grid, top: int, columns: dict[str, int]) -> Grid:
    """The table as a long table: its columns that describe a word, and each word once."""
    header, own = grid.rows[top], {role: columns[role] for role in ("participant", "concept") if role in columns}
    roles = {role: i for role, i in roles_in(header).items() if i not in own.values()} | own
    kept = {role: i for role, i in roles.items() if role not in ("audio", "start", "end", "textgrid")}
    first: dict[tuple[str, ...], int] = {}
    for number, row in zip(grid.numbers[top + 1 :], grid.rows[top + 1 :], strict=True):
        first.setdefault(tuple(row[i] if i < len(row) else "" for i in kept.values()), number)
    names = [role if role in own else header[i] for role, i in kept.items()]
    return Grid(grid.place, [names, *map(list, first)], [grid.numbers[top], *first.values()])


def _with_hertz(frame: pl.DataFrame, place: str) -> pl.DataFrame:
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
    """A label that is no vowel in the notation, such as FLEECE, stays as it is."""
    labels = frame["vowel"].unique().sort()
    is_arpabet = all(label.rstrip("012") in built_in_table("arpabet") and len(label) > 1 for label in labels)
    notation = next((name for name in options.profile or () if name in NOTATIONS), "arpabet" if is_arpabet else "ipa")
    ipa = {
        label: segments.replace(" ", "")
        for label, segments in zip(labels, Profile(notation).segments(labels, labels), strict=True)
        if segments and all(phoneme_of(segment).kind == "vowel" for segment in segments.split())
    }
    if notation != "ipa":
        notes.append(f"Vowels are read as {notation}: {listed((f'{a} = {b}' for a, b in ipa.items()), 3)}.")
    return frame.with_columns(pl.col("vowel").replace(ipa))
