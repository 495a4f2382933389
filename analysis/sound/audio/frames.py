"""Sound as the acoustic model hears it: a column of numbers every 10 ms."""

from typing import NamedTuple

import numpy as np
import parselmouth
from numpy.lib.stride_tricks import sliding_window_view

from isolect.analysis.arrays import Floats
from isolect.analysis.sound.audio.samples import RATE

STEP = 0.01  # seconds from one frame to the next
N_CEPSTRA = 13
_HOP = round(STEP * RATE)
_WINDOW = np.hanning(480)  # 30 ms, about two periods of a low voice
_FFT = 1024
_HERTZ = np.fft.rfftfreq(_FFT, 1 / RATE)
_LAGS = slice(RATE // 500, RATE // 65)  # the periods, in samples, of voices from 500 down to 65 Hz
_WINDOW_CORRELATION = np.fft.irfft(np.abs(np.fft.rfft(_WINDOW, _FFT)) ** 2)
_PRE_EMPHASIS = 0.03  # 1 less the usual coefficient, 0.97
# The bands that the cues listen to, in Hz.
_MURMUR_BAND = (100, 450)
_FORMANT_BAND = (450, 3200)
_HISS_BAND = (3500, 8000)
_WHOLE_BAND = (80, 8000)
_VOICING_BAND = (70, 2000)
# The quietest frames stand for the noise. A closely cut word has no pause to show it, so its depth has limits, in dB.
_NOISE_QUANTILE = 0.08
_NOISE_DEPTHS = (22, 45)
_HISS_FLOOR = 50  # dB under the peak. Both bands are raised to this, so that silence does not hiss.


class Cues(NamedTuple):
    """What tells the broad classes of sounds apart in any voice and language. Levels run from noise, 0, to the peak."""

    loudness: Floats  # where vowels have their formants
    murmur: Floats  # below those, where nasals and voiced stops are loud too
    hiss: Floats  # the high frequencies against the formants, in tens of decibels
    voicing: Floats  # periodicity, from 0 to 1


def n_frames(samples: Floats) -> int:
    """How many whole frames the samples fill. Frame i lasts from i to i + 1 steps."""
    return len(samples) // _HOP


def cepstra(samples: Floats) -> Floats:
    """13 MFCCs by frame, the first being the level, in tens of decibels or so."""
    count = n_frames(samples)
    emphasised = np.diff(samples, prepend=samples[0]) + _PRE_EMPHASIS * samples
    # Digital silence has no logarithm, and its stand-in would be far from any real pause.
    dither = np.random.default_rng(0).normal(0, np.abs(samples).max() * 1e-4 + 1e-9, count * _HOP)
    padded = np.pad(emphasised[: count * _HOP] + dither, 2 * _HOP, "reflect")
    mfccs = parselmouth.Sound(padded, RATE).to_mfcc(N_CEPSTRA - 1, 0.02, STEP).to_array()
    first = (mfccs.shape[1] - count) // 2
    return np.asarray(mfccs[:, first : first + count] / 100)


def with_slopes(features: Floats, orders: int) -> Floats:
    """Append the features' derivatives up to this order, each by regression over five frames."""
    parts = [features]
    for _ in range(orders):
        padded = np.pad(parts[-1], ((0, 0), (2, 2)), "edge")
        parts.append((2 * (padded[:, 4:] - padded[:, :-4]) + padded[:, 3:-1] - padded[:, 1:-3]) / 10)
    return np.concatenate(parts)


def cues(samples: Floats) -> Cues:
    """Measure the loudness, murmur, hiss and voicing of each frame."""
    padded = np.pad(samples, (len(_WINDOW) - _HOP) // 2, "reflect")
    power = np.abs(np.fft.rfft(sliding_window_view(padded, len(_WINDOW))[::_HOP] * _WINDOW, _FFT)) ** 2

    def level(low: float, high: float) -> Floats:
        return np.asarray(10 * np.log10(power[:, (low <= _HERTZ) & (high > _HERTZ)].sum(axis=1) + 1e-12))

    def scaled(decibels: Floats) -> Floats:
        peak = decibels.max()
        depth = np.clip(peak - np.quantile(decibels, _NOISE_QUANTILE), *_NOISE_DEPTHS)
        return np.asarray(np.maximum(1 + (decibels - peak) / depth, 0))

    formants = level(*_FORMANT_BAND)
    floor = level(*_WHOLE_BAND).max() - _HISS_FLOOR
    hiss = np.maximum(level(*_HISS_BAND), floor) - np.maximum(formants, floor)
    return Cues(scaled(formants), scaled(level(*_MURMUR_BAND)), hiss / 10, _voicing(power))


def _voicing(power: Floats) -> Floats:
    """The highest autocorrelation of each frame at the period of a voice, from its power spectrum."""
    low, high = _VOICING_BAND
    in_band = (low < _HERTZ) & (high > _HERTZ)
    correlation = np.fft.irfft(power * in_band) / _WINDOW_CORRELATION.clip(min=1e-9)
    return np.asarray((correlation[:, _LAGS].max(axis=1) / (correlation[:, 0] + 1e-12)).clip(0, 1))
