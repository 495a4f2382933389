"""What the phone classifiers are given: the sound of one token, and no label of its word or its neighbours."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from isolect.analysis.arrays import Floats
from isolect.analysis.speech import frames
from isolect.analysis.speech.audio import RATE, Unusable, read_clip

LPC_ORDER = 16
# A stop is mostly silence, and shows its place in the instants around it.
_MARGIN = 0.02
_PARTS = 5

# A word: its file, start and end, and the starts and ends of the tokens that are wanted.
Span = tuple[Path, float | None, float | None, Sequence[tuple[float, float]]]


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


def describe(spans: Sequence[Span]) -> list[tuple[Floats, Floats] | None]:
    """For each token, its LPC coefficients and its pooled track; None if its recording cannot be used."""
    found: list[tuple[Floats, Floats] | None] = []
    for path, start, end, tokens in spans:
        try:
            clip = read_clip(path, start, end, 0.1)
        except Unusable:
            found += [None] * len(tokens)
            continue
        track = track_of(clip.samples)
        for first, last in np.array(tokens) - clip.start:
            found.append(
                (lpc_of(clip.samples[max(round(first * RATE), 0) : round(last * RATE)]), pooled(track, first, last))
            )
    return found
