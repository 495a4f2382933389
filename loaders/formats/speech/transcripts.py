"""The transcripts of a speech corpus, as CMU Sphinx keeps them: lines like `<s> ONE TWO </s> (an1-fash-b)`."""

import os
import re
from pathlib import Path

import polars as pl

from isolect.loaders.contents import Contents
from isolect.loaders.formats.format import Format, InputFile
from isolect.loaders.formats.speech.annotated import SOUND_ENDINGS
from isolect.schema.errors import IsolectError


def _is_transcript_file(file: InputFile) -> bool:
    return file.ending == ".transcription"


def _read(file: InputFile) -> Contents:
    """Read an utterance from each line. Its recording is named in brackets, and lies in its participant's folder."""
    folder = file.path.resolve().parent
    root = folder.parent if folder.name == "etc" else folder
    sounds = _sounds_by_name(root)
    rows = []
    for number, line in enumerate(file.text().splitlines(), 1):
        if not line.strip():
            continue
        place = f"{file.name}, row {number}"
        parts = re.fullmatch(r"(.*)\(([^()]+)\)\s*", line)
        if not parts:
            raise IsolectError(f"{place}: the line must end in the recording's name, in brackets.")
        transcript, name = parts.groups()
        namesakes = sounds.get(Path(name).name, [])
        matches = [sound for sound in namesakes if f"/{sound.with_suffix('').as_posix()}".endswith("/" + name)]
        if len({sound.parent for sound in matches}) != 1:
            raise IsolectError(f'{place}: {len(matches)} recordings under {root} are called "{name}", and one must be.')
        audio = Path(os.path.relpath(matches[0], folder)).as_posix()
        participant = file.options.participant or matches[0].parent.name
        rows.append((participant, audio, re.sub(r"\(\d+\)", "", transcript).strip()))
    if not rows:
        raise IsolectError(f"{file.name} is empty.")
    utterances = pl.DataFrame(rows, ["participant", "audio", "transcript"], orient="row")
    return Contents(file.name, "transcripts", utterances=utterances)


FORMAT = Format(_is_transcript_file, _read)


def _sounds_by_name(root: Path) -> dict[str, list[Path]]:
    sounds: dict[str, list[Path]] = {}
    for path in sorted(root.rglob("*")):
        if path.suffix.lower() in (*SOUND_ENDINGS, ".sph"):
            sounds.setdefault(path.stem, []).append(path)
    return sounds
