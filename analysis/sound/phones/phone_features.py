"""What the phone classifiers are given: the sound of one token, and no label of its word or its neighbours."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from isolect.analysis.arrays import Floats
from isolect.analysis.sound.audio import frames
from isolect.analysis.sound.audio.samples import RATE, Unusable, read_clip

LPC_ORDER = 16
# A stop is mostly silence, and shows its place in the instants around it.
_MARGIN = 0.02
_PARTS = 5
_SHORTEST = round(3 * frames.STEP * RATE)

# A word: its file, start and end, and for each token where the one before starts, its own times, and the next's end.
Span = tuple[Path, float | None, float | None, Sequence[Sequence[float]]]


def track_of(samples: Floats) -> Floats:
    cues, cepstra = np.array(frames.cues(samples)), frames.cepstra(samples)
    cepstra[0] -= cepstra[0].max()
    coarse = np.concatenate([cues, cepstra[:5]])
    return np.concatenate([cepstra, cues, cues, frames.with_slopes(coarse, 1)[len(coarse) :]])


def pooled(track: Floats, start: float, end: float) -> Floats:
    """The means over five parts of a token, and its length. Repeating a feature weighs it more."""
    at = np.clip(np.linspace(start - _MARGIN, end + _MARGIN, 3 * _PARTS) / frames.STEP - 0.5, 0, track.shape[1] - 1)
    below = at.astype(int)
    values = track[:, below] * (1 - at % 1) + track[:, np.minimum(below + 1, track.shape[1] - 1)] * (at % 1)
    return np.concatenate([values.reshape(-1, _PARTS, 3).mean(axis=2).ravel(), [np.log(end - start)] * 4])


def lpc_of(samples: Floats) -> Floats:
    """Of the whole token, by autocorrelation, as MATLAB's lpc has them in the paper."""
    correlation = np.fft.irfft(np.abs(np.fft.rfft(samples, 2 * len(samples) + 2 * LPC_ORDER)) ** 2)[: LPC_ORDER + 1]
    correlation[0] = correlation[0] * (1 + 1e-9) + 1e-12
    lags = np.abs(np.subtract.outer(np.arange(LPC_ORDER), np.arange(LPC_ORDER)))
    return np.asarray(np.linalg.solve(correlation[lags], correlation[1:]))


class Described(NamedTuple):
    lpc: Floats
    in_word: Floats
    # Levels are relative to a clip's peak, so a token in a clip of two phones is another thing than in its word.
    as_first: Floats
    as_second: Floats


def describe(spans: Sequence[Span]) -> list[Described | None]:
    """For each token; None if its recording cannot be used."""
    found: list[Described | None] = []
    for path, start, end, tokens in spans:
        try:
            clip = read_clip(path, start, end, 0.1)
        except Unusable:
            found += [None] * len(tokens)
            continue
        track = track_of(clip.samples)
        for before, first, last, after in np.array(tokens) - clip.start:
            as_first = pooled(track_of(_part(clip.samples, first, after)), 0, last - first)
            as_second = pooled(track_of(_part(clip.samples, before, last)), first - before, last - before)
            found.append(
                Described(lpc_of(_part(clip.samples, first, last)), pooled(track, first, last), as_first, as_second)
            )
    return found


def _part(samples: Floats, start: float, end: float) -> Floats:
    """At least three frames."""
    first = min(max(round(start * RATE), 0), len(samples) - _SHORTEST)
    return samples[first : max(round(end * RATE), first + _SHORTEST)]
