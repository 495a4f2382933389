"""The demo's word list with recordings of some of its words, which are synthesised on the spot."""

import io
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl
import soundfile

from isolect.analysis.arrays import Floats
from isolect.analysis.phonetics.segmentation import segment_text
from isolect.analysis.sound.audio.samples import RATE
from isolect.demo.synthesis import Voice, speak
from isolect.schema.files import new_file

EVERY_NTH_CONCEPT = 16
REPETITIONS = 3
# Participants take turns at a man's and a woman's pitch and size, as in `Voice`.
_VOICES = ((115, 1.0), (200, 1.15))
_BACKGROUND_NOISE = 3e-4
# Made-up factors on F1 and F2. Modern Standard has no recordings: nobody speaks it at home.
_ACCENTS = {"Gulf": (1.0, 0.93), "Levantine": (0.93, 1.1), "Egyptian": (0.98, 1.18), "Moroccan": (0.9, 1.0)}
_NOTE = "# The recordings are synthetic: isolect made them from the transcriptions, with invented accents.\n"


def write_with_recordings(text: str, word_list: Path) -> None:
    """Write the word list `text` to a file, with a sound file for each participant in a folder beside it."""
    words = pl.read_csv(io.StringIO(text), separator="\t", comment_prefix="#", quote_char=None).with_row_index("row")
    chosen = words["concept"].unique(maintain_order=True).gather_every(EVERY_NTH_CONCEPT)
    recorded = words.filter(pl.col("concept").is_in(chosen.implode()), pl.col("variety").is_in(list(_ACCENTS)))
    by_participant = recorded.group_by("variety", "participant", maintain_order=True)
    rows = []
    for number, ((variety, participant), responses) in enumerate(by_participant):
        pitch, size = _VOICES[number % len(_VOICES)]
        voice = Voice(pitch, size, _ACCENTS[str(variety)])
        samples, spans = _record(responses, voice, np.random.default_rng(number))
        audio = f"synthetic/{participant}.flac"
        with new_file(word_list.parent / audio) as draft:
            soundfile.write(draft, samples, RATE)
        rows += [(span.row, span.repetition, audio, span.start, span.end) for span in spans]
    times = pl.DataFrame(rows, ["row", "repetition", "audio", "start", "end"], orient="row")
    table = words.join(times, "row", "left", maintain_order="left_right").drop("row")
    comments = "".join(line for line in text.splitlines(keepends=True) if line.startswith("#"))
    with new_file(word_list) as draft:
        draft.write_text(comments + _NOTE + table.write_csv(separator="\t", quote_style="never"), encoding="utf-8")


class _Span(NamedTuple):
    """Where one repetition of a row of the word list lies in its recording, in seconds."""

    row: int
    repetition: int
    start: float
    end: float


def _record(responses: pl.DataFrame, voice: Voice, random: np.random.Generator) -> tuple[Floats, list[_Span]]:
    """Speak one participant's responses, each several times between pauses. Returns the sound, and where each lies."""
    pause = np.zeros(RATE // 10)
    takes, spans = [], []
    start = 0.0
    for row, segments in zip(responses["row"], segment_text(responses["form"]), strict=True):
        for repetition in range(1, REPETITIONS + 1):
            take = np.concatenate([pause, speak(segments.split(), voice, random).samples, pause])
            end = start + len(take) / RATE
            takes.append(take)
            spans.append(_Span(row, repetition, round(start, 3), round(end, 3)))
            start = end
    samples = np.concatenate(takes)
    return samples + random.normal(0, _BACKGROUND_NOISE, len(samples)), spans
