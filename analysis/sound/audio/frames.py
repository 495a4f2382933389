"""Sound as the acoustic model hears it: a column of numbers every 10 ms."""

from typing import NamedTuple

import numpy as np
import parselmouth
from numpy.lib.stride_tricks import sliding_window_view

from isolect.analysis.arrays import Floats
from isolect.analysis.sound.audio.samples import RATE

STEP = 0.01
N_CEPSTRA = 13
_HOP = round(STEP * RATE)
_WINDOW = np.hanning(480)
_FFT = 1024
_HERTZ = np.fft.rfftfreq(_FFT, 1 / RATE)
_LAGS = slice(RATE // 500, RATE // 65)
_WINDOW_CORRELATION = np.fft.irfft(np.abs(np.fft.rfft(_WINDOW, _FFT)) ** 2)


class Cues(NamedTuple):
    """What tells the broad classes of sounds apart in any voice and language. Levels run from noise, 0, to the peak."""

    loudness: Floats  # where vowels have their formants
    murmur: Floats  # below those, where nasals and voiced stops are loud too
    hiss: Floats  # the high frequencies against the formants, in tens of decibels
    voicing: Floats  # periodicity, from 0 to 1


def n_frames(samples: Floats) -> int:
    """Frame i lasts from i to i + 1 steps."""
    return len(samples) // _HOP


def cepstra(samples: Floats) -> Floats:
    """13 MFCCs by frame, the first being the level, in tens of decibels or so."""
    count = n_frames(samples)
    emphasised = np.diff(samples, prepend=samples[0]) + 0.03 * samples
    # Digital silence has no logarithm, and its stand-in would be far from any real pause.
    dither = np.random.default_rng(0).normal(0, np.abs(samples).max() * 1e-4 + 1e-9, count * _HOP)
    padded = np.pad(emphasised[: count * _HOP] + dither, 2 * _HOP, "reflect")
    found = parselmouth.Sound(padded, RATE).to_mfcc(N_CEPSTRA - 1, 0.02, STEP).to_array()
    first = (found.shape[1] - count) // 2
    return np.asarray(found[:, first : first + count] / 100)


def with_slopes(features: Floats, orders: int) -> Floats:
    """The features and their first derivatives, by regression over five frames."""
    parts = [features]
    for _ in range(orders):
        padded = np.pad(parts[-1], ((0, 0), (2, 2)), "edge")
        parts.append((2 * (padded[:, 4:] - padded[:, :-4]) + padded[:, 3:-1] - padded[:, 1:-3]) / 10)
    return np.concatenate(parts)


def cues(samples: Floats) -> Cues:
    padded = np.pad(samples, (len(_WINDOW) - _HOP) // 2, "reflect")
    power = np.abs(np.fft.rfft(sliding_window_view(padded, len(_WINDOW))[::_HOP] * _WINDOW, _FFT)) ** 2

    def level(low: float, high: float) -> Floats:
        return np.asarray(10 * np.log10(power[:, (low <= _HERTZ) & (high > _HERTZ)].sum(axis=1) + 1e-12))

    def scaled(decibels: Floats) -> Floats:
        peak = decibels.max()
        # A word that was cut closely has no pause to show the noise.
        depth = np.clip(peak - np.quantile(decibels, 0.08), 22, 45)
        return np.asarray(np.maximum(1 + (decibels - peak) / depth, 0))

    formants, floor = level(450, 3200), level(80, 8000).max() - 50
    hiss = np.maximum(level(3500, 8000), floor) - np.maximum(formants, floor)
    correlation = np.fft.irfft(power * ((_HERTZ > 70) & (_HERTZ < 2000))) / _WINDOW_CORRELATION.clip(min=1e-9)
    voicing = (correlation[:, _LAGS].max(axis=1) / (correlation[:, 0] + 1e-12)).clip(0, 1)
    return Cues(scaled(formants), scaled(level(100, 450)), hiss / 10, voicing)
