"""Synthetic recordings whose boundaries and formants are known."""

import numpy as np
import soundfile
from praatio import textgrid

from isolect.analysis.sound.audio.samples import RATE
from isolect.demo.synthesis import Voice, speak

WORDS = ["s a m i", "t u n a", "m i s u", "k aː l", "b i r a", "ʃ u m s", "n a t u", "l i n a", "s u k", "m a r a t i"]
PAUSE = 0.2


def say(segments, voice=None, seed=0):
    """The samples, between two pauses, and the truth about them."""
    random = np.random.default_rng(seed)
    spoken = speak(segments.split(), voice or Voice(), random)
    samples = np.pad(spoken.samples, round(PAUSE * RATE))
    return samples + random.normal(0, 3e-4, len(samples)), spoken.edges + PAUSE, spoken.formants


def record(folder, participant="p", variety="A", voice=None, words=WORDS, seed=0):
    """A file per word. Returns the rows of a long table, and the truth by file."""
    rows, truth = [], {}
    (folder / "audio").mkdir(parents=True, exist_ok=True)
    for number, segments in enumerate(words):
        audio = f"audio/{participant}{number}.wav"
        samples, *truth[audio] = say(segments, voice, seed + number)
        soundfile.write(folder / audio, samples, RATE)
        row = {"variety": variety, "participant": participant, "concept": f"c{number}"}
        rows.append(row | {"form": segments.replace(" ", ""), "audio": audio})
    return rows, truth


def write_grid(path, duration, **tiers):
    """Write a TextGrid with an interval tier for each keyword."""
    grid = textgrid.Textgrid(0, duration)
    for name, intervals in tiers.items():
        grid.addTier(textgrid.IntervalTier(name, intervals, 0, duration))
    grid.save(str(path), "short_textgrid", includeBlankSpaces=True)
