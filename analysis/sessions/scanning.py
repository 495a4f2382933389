"""One pass over a long recording, a block at a time: where there is speech, and where a beep may be."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile
import soxr
from numpy.lib.stride_tricks import sliding_window_view

from isolect.analysis.arrays import Flags, Floats, Ints
from isolect.analysis.sound.audio.samples import RATE, Unusable, open_sound
from isolect.schema.progress import progress

STEP = 0.01
BEEP_HERTZ, BEEP_SECONDS = 450, 1.0
LONGEST_HOURS = 12
_BLOCK_SECONDS = 20
_HOP = round(STEP * RATE)
_WINDOW = np.hanning(512).astype(np.float32)
_HERTZ = np.fft.rfftfreq(len(_WINDOW), 1 / RATE)
_BANDS = np.searchsorted(_HERTZ, [120, 350, 650, 1000, 1500, 2100, 2900, 4000, 5500, 7500])
# A small loudspeaker loses the first of a square wave's odd harmonics.
BEEP_HARMONICS = (1, 3, 5)
_COMB = np.abs(_HERTZ[:, None] - BEEP_HERTZ * np.array(BEEP_HARMONICS)).min(axis=1) < 40
_AROUND_BEEP = slice(_BANDS[1], _BANDS[6])  # from 350 to 2900 Hz, which holds those harmonics
_BEFORE_BEEP, _AFTER_BEEP = 0.05, 0.15  # seconds in which a beep and its echo are not taken for speech
# The noise may change in two hours, so each half minute has its own: the level of its quietest frames.
_NOISE_FRAMES = 3000
_NOISE_QUANTILE = 0.15
# Decibels above the noise, as a mean over the three loudest bands: to start speech, and to go on with it.
_LOUD, _AUDIBLE = 10.0, 5.5
# A long consonant's closure is shorter than the first, and a click than the second.
_PAUSE, _SHORTEST = 0.28, 0.09


@dataclass(frozen=True)
class Scan:
    """What one pass finds in each frame of a recording. Frame i is centred on i steps."""

    level: Floats  # in decibels
    over_noise: Floats  # in decibels, in the three bands that stand out most
    beep_share: Floats  # of the power

    @property
    def duration(self) -> float:
        return len(self.level) * STEP


def scan(path: Path) -> Scan:
    """Read a whole recording once, keeping only three numbers for each frame."""
    bands, shares = [], []
    with open_sound(path) as file, progress("reading the recording", file.frames // file.samplerate) as done:
        if file.frames > LONGEST_HOURS * 3600 * file.samplerate:
            raise Unusable("too long", f"it lasts over the limit of {LONGEST_HOURS} hours")
        for power in _spectra(file):
            bands.append(10 * np.log10(np.add.reduceat(power, _BANDS, axis=1)[:, :-1] + 1e-9))
            shares.append(power[:, _COMB].sum(axis=1) / (power[:, _AROUND_BEEP].sum(axis=1) + 1e-9))
            done(sum(map(len, shares)) // 100)
    if sum(map(len, shares)) < 2 * BEEP_SECONDS / STEP:
        raise Unusable("too short", "it is under two seconds long")
    decibels = np.concatenate(bands)
    parts = np.array_split(decibels, max(len(decibels) // _NOISE_FRAMES, 1))
    over = [_over_noise(part) for part in parts]
    level = 10 * np.log10((10 ** (decibels / 10)).sum(axis=1))
    return Scan(level, smoothed(np.concatenate(over), 3), np.concatenate(shares))


def _over_noise(decibels: Floats) -> Floats:
    """How far each frame's three most prominent bands lie above their noise, from levels by frame and band."""
    above = decibels - np.quantile(decibels, _NOISE_QUANTILE, axis=0)
    return np.asarray(np.sort(above, axis=1)[:, -3:].mean(axis=1))


def _spectra(file: soundfile.SoundFile) -> Iterator[Floats]:
    """Yield blocks of power spectra, of all channels together. A file that breaks off gives what it has."""
    resampler = soxr.ResampleStream(file.samplerate, RATE, file.channels, quality="LQ")
    waiting = np.zeros((len(_WINDOW) // 2, file.channels), np.float32)
    with suppress(soundfile.LibsndfileError):
        while len(block := file.read(_BLOCK_SECONDS * file.samplerate, "float32", always_2d=True)):
            waiting = np.concatenate([waiting, resampler.resample_chunk(np.nan_to_num(block))])
            if len(waiting) >= len(_WINDOW):
                frames = sliding_window_view(waiting, len(_WINDOW), axis=0)[::_HOP]
                yield (np.abs(np.fft.rfft(frames * _WINDOW)) ** 2).sum(axis=1)
                waiting = waiting[len(frames) * _HOP :]


def smoothed(values: Floats | Flags, width: int) -> Floats:
    """The moving average over `width` values."""
    return np.convolve(values, np.ones(width) / width, "same")


def runs_of(flags: Flags) -> Ints:
    """A row for each run of true flags: where it starts, and the place after its end."""
    return np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2)


def stretches_of(sound: Scan, beeps: Floats) -> Floats:
    """A row of start and end for each stretch of speech, in seconds."""
    over = sound.over_noise.copy()
    for beep in beeps:
        over[max(round((beep - _BEFORE_BEEP) / STEP), 0) : round((beep + BEEP_SECONDS + _AFTER_BEEP) / STEP)] = 0
    runs = runs_of(over > _AUDIBLE)
    # Keep the audible runs that have two loud frames, join those with no pause between, and drop the very short.
    loud = np.append(0, np.cumsum(over > _LOUD))
    runs = runs[loud[runs[:, 1]] - loud[runs[:, 0]] >= 2]
    if not len(runs):
        return np.zeros((0, 2))
    firsts = np.flatnonzero(np.append(True, runs[1:, 0] - runs[:-1, 1] > _PAUSE / STEP))
    merged = np.column_stack([runs[firsts, 0], runs[np.append(firsts[1:], len(runs)) - 1, 1]])
    return np.asarray(merged[np.add.reduceat(runs[:, 1] - runs[:, 0], firsts) >= _SHORTEST / STEP] * STEP)
