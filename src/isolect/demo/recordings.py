"""The demo's word list with recordings of some of its words, which are synthesised on the spot."""

import io
from pathlib import Path

import numpy as np
import polars as pl
import soundfile

from isolect.analysis.phonetics.segmentation import segment_text
from isolect.analysis.sound.audio.samples import RATE
from isolect.demo.synthesis import Voice, speak
from isolect.schema.files import new_file

EVERY_NTH_CONCEPT, REPETITIONS = 16, 3
# Made up. Modern Standard has no recordings: nobody speaks it at home.
_ACCENTS = {"Gulf": (1.0, 0.93), "Levantine": (0.93, 1.1), "Egyptian": (0.98, 1.18), "Moroccan": (0.9, 1.0)}
_NOTE = "# The recordings are synthetic: isolect made them from the transcriptions, with invented accents.\n"


def write_with_recordings(text: str, word_list: Path) -> None:
    words = pl.read_csv(io.StringIO(text), separator="\t", comment_prefix="#", quote_char=None).with_row_index("row")
    chosen = words["concept"].unique(maintain_order=True).gather_every(EVERY_NTH_CONCEPT)
    recorded = words.filter(pl.col("concept").is_in(chosen.implode()), pl.col("variety").is_in(list(_ACCENTS)))
    rows = []
    for number, ((variety, participant), own) in enumerate(
        recorded.group_by("variety", "participant", maintain_order=True)
    ):
        random, audio = np.random.default_rng(number), f"synthetic/{participant}.flac"
        voice = Voice(*[(115, 1.0), (200, 1.15)][number % 2], _ACCENTS[str(variety)])
        pause, parts, start = np.zeros(RATE // 10), [], 0.0
        for row, segments in zip(own["row"], segment_text(own["form"]), strict=True):
            for repetition in range(1, REPETITIONS + 1):
                parts.append(np.concatenate([pause, speak(segments.split(), voice, random).samples, pause]))
                rows.append((row, repetition, audio, round(start, 3), round(start := start + len(parts[-1]) / RATE, 3)))
        samples = np.concatenate(parts)
        with new_file(word_list.parent / audio) as draft:
            soundfile.write(draft, samples + random.normal(0, 3e-4, len(samples)), RATE)
    times = pl.DataFrame(rows, ["row", "repetition", "audio", "start", "end"], orient="row")
    table = words.join(times, "row", "left", maintain_order="left_right").drop("row")
    comments = "".join(line for line in text.splitlines(keepends=True) if line.startswith("#"))
    with new_file(word_list) as draft:
        draft.write_text(comments + _NOTE + table.write_csv(separator="\t", quote_style="never"), encoding="utf-8")
