"""Utterances and pronouncing dictionaries: as tables, or as CMU Sphinx keeps them."""

import os
import re
from pathlib import Path

import polars as pl

from isolect.analysis.phonetics.segmentation import segment_text
from isolect.loaders.contents import Contents
from isolect.loaders.formats.annotated import SOUND_ENDINGS
from isolect.loaders.names import tidy_name
from isolect.loaders.options import Options
from isolect.loaders.sheets.grid import Grid, read_text
from isolect.loaders.sheets.headers import HEADINGS, heading_key
from isolect.loaders.sheets.long_table import cells_under
from isolect.loaders.sheets.times import time_columns
from isolect.loaders.sheets.values import refuse_rows, with_numbers
from isolect.schema.errors import IsolectError

DICTIONARY_ENDINGS, TRANSCRIPT_ENDINGS = (".dic", ".dict", ".lex"), (".transcription",)
_TRANSCRIPT = ("transcript", "transcription", "text", "sentence", "words", "utterance")
_PRONUNCIATION = ("pronunciation", "phones")


def read_dictionary(path: Path, name: str, options: Options) -> Contents:
    """A word and its phones on each line; a further pronunciation may be numbered, as in THE(2)."""
    rows = []
    for number, line in enumerate(read_text(path, name, options.encoding or "utf-8").splitlines(), 1):
        if (line := re.sub(r"^;;;.*|^# .*|\s#\s.*", "", line).strip()) and not re.match(r"<|\+\+|\[", line):
            word, *rest = line.split("\t" if "\t" in line else None)
            # The Montreal Forced Aligner puts probabilities between the two.
            phones = [one for one in " ".join(rest).split() if not re.fullmatch(r"[\d.]+", one)]
            rows.append((number, re.sub(r"\(\d+\)$", "", word.strip()), " ".join(phones) or None))
    schema = {"source_row": pl.Int32, "word": pl.String, "phones": pl.String}
    return _dictionary(pl.DataFrame(rows, schema, orient="row"), name, [])


def _dictionary(frame: pl.DataFrame, place: str, notes: list[str]) -> Contents:
    if frame.is_empty():
        raise IsolectError(f"{place} holds no pronunciation.")
    refuse_rows(frame, pl.col("word").is_null() | pl.col("phones").is_null(), place, "give both a word and its phones.")
    phones = frame["phones"].str.replace_all(r"[\s/]+", " ").str.strip_chars()
    if not phones.str.contains(" ").any() and not phones.str.contains("[A-Z]").any():
        notes.append("The phones are not spaced, so a diphthong counts as one only if it has a tie bar.")
        phones = segment_text(phones).fill_null(phones)
    frame = frame.select(
        pl.col("word").str.normalize("NFC"), variant=pl.int_range(1, pl.len() + 1).over("word"), phones=phones
    )
    return Contents(place, "pronouncing dictionary", notes=notes, pronunciations=frame)


def read_transcripts(path: Path, name: str, options: Options) -> Contents:
    """Lines like `<s> ONE TWO </s> (an1-fash-b)`. The recording has that name, and its folder names the participant."""
    root = path.resolve().parent
    root = root.parent if root.name == "etc" else root
    sounds: dict[str, list[Path]] = {}
    for one in sorted(root.rglob("*")):
        if one.suffix.lower() in (*SOUND_ENDINGS, ".sph"):
            sounds.setdefault(one.stem, []).append(one)
    rows = []
    for number, line in enumerate(read_text(path, name, options.encoding or "utf-8").splitlines(), 1):
        if not line.strip():
            continue
        if not (parts := re.fullmatch(r"(.*)\(([^()]+)\)\s*", line)):
            raise IsolectError(f"{name}, row {number}: the line must end in the recording's name, in brackets.")
        found = [
            one
            for one in sounds.get(Path(parts[2]).name, [])
            if f"/{one.with_suffix('').as_posix()}".endswith("/" + parts[2])
        ]
        if len({one.parent for one in found}) != 1:
            raise IsolectError(
                f'{name}, row {number}: {len(found)} recordings under {root} are called "{parts[2]}", and one must be.'
            )
        audio = Path(os.path.relpath(found[0], path.resolve().parent)).as_posix()
        rows.append((options.participant or found[0].parent.name, audio, re.sub(r"\(\d+\)", "", parts[1]).strip()))
    if not rows:
        raise IsolectError(f"{name} is empty.")
    return Contents(
        name, "transcripts", utterances=pl.DataFrame(rows, ["participant", "audio", "transcript"], orient="row")
    )


def read_speech_table(grid: Grid, options: Options) -> Contents | None:
    """None if the table is neither utterances nor a dictionary. A word list names its concepts."""
    keys = [heading_key(heading) for heading in grid.rows[0]]

    def column(names: tuple[str, ...]) -> pl.Expr | None:
        return next((pl.col(f"c{keys.index(name)}") for name in names if name in keys), None)

    notes, transcript, phones = list[str](), column(_TRANSCRIPT), column(_PRONUNCIATION)
    if column(HEADINGS["concept"]) is not None:
        return None
    if "word" in keys and phones is not None and column(HEADINGS["variety"]) is None:
        frame = cells_under(grid, 0, notes).select("source_row", word=column(("word",)), phones=phones)
        return _dictionary(frame, grid.place, notes)
    if "audio" not in keys or transcript is None:
        return None
    who = column((*HEADINGS["participant"], "speaker_id"))
    if who is None and not options.participant:
        raise grid.error(
            grid.numbers[0], "utterances need a participant column, since a recogniser is tested on others' speech."
        )
    frame = cells_under(grid, 0, notes).select(
        "source_row",
        participant=pl.lit(options.participant) if who is None else who.map_elements(tidy_name, pl.String),
        audio=column(("audio",)),
        transcript=transcript.str.normalize("NFC"),
        **time_columns(grid.rows[0], notes),
    )
    lacking = pl.any_horizontal(pl.col("participant", "audio", "transcript").is_null())
    refuse_rows(frame, lacking, grid.place, "an utterance needs its participant, audio and transcript.")
    return Contents(grid.place, "utterances", notes=notes, utterances=with_numbers(frame, grid.place))
