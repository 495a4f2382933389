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
_INSTANTS_PER_PART = 3
_LENGTH_COPIES = 4  # Repeating a feature weighs it more.
_COARSE_CEPSTRA = 5  # Only these first few get slopes.
_SHORTEST = round(3 * frames.STEP * RATE)
_CONTEXT = 0.1  # seconds read to each side of a word


class TokenTimes(NamedTuple):
    """Where a token and its neighbours in the word lie, in seconds into the file."""

    previous_start: float
    start: float
    end: float
    next_end: float


class WordTokens(NamedTuple):
    """A recorded word, and those of its tokens that are to be described."""

    path: Path
    start: float | None
    end: float | None
    tokens: Sequence[TokenTimes]


def track_of(samples: Floats) -> Floats:
    """Features by frame: the cepstra, the cues twice over, and the slopes of the cues and the first cepstra."""
    cues = np.array(frames.cues(samples))
    cepstra = frames.cepstra(samples)
    cepstra[0] -= cepstra[0].max()
    coarse = np.concatenate([cues, cepstra[:_COARSE_CEPSTRA]])
    return np.concatenate([cepstra, cues, cues, frames.with_slopes(coarse, 1)[len(coarse) :]])


def cues_in(track: Floats) -> frames.Cues:
    """The rows of a track that are its cues."""
    return frames.Cues(*track[frames.N_CEPSTRA : frames.N_CEPSTRA + len(frames.Cues._fields)])


def pooled(track: Floats, start: float, end: float) -> Floats:
    """One vector for a token of any length: the track's means over its five parts, and its log length."""
    last_frame = track.shape[1] - 1
    instants = np.linspace(start - _MARGIN, end + _MARGIN, _INSTANTS_PER_PART * _PARTS)
    at = np.clip(instants / frames.STEP - 0.5, 0, last_frame)
    below = at.astype(int)
    interpolated = track[:, below] * (1 - at % 1) + track[:, np.minimum(below + 1, last_frame)] * (at % 1)
    means = interpolated.reshape(-1, _PARTS, _INSTANTS_PER_PART).mean(axis=2).ravel()
    return np.concatenate([means, [np.log(end - start)] * _LENGTH_COPIES])


def lpc_of(samples: Floats) -> Floats:
    """The linear prediction coefficients of a whole token, by autocorrelation, as MATLAB's lpc gives them."""
    correlation = np.fft.irfft(np.abs(np.fft.rfft(samples, 2 * len(samples) + 2 * LPC_ORDER)) ** 2)[: LPC_ORDER + 1]
    correlation[0] = correlation[0] * (1 + 1e-9) + 1e-12
    lags = np.abs(np.subtract.outer(np.arange(LPC_ORDER), np.arange(LPC_ORDER)))
    return np.asarray(np.linalg.solve(correlation[lags], correlation[1:]))


class Described(NamedTuple):
    """The features of a token. Stacked, with a row for each token, they are those of many."""

    lpc: Floats
    in_word: Floats
    # Levels are relative to a clip's peak, so a token in a clip of two phones is another thing than in its word.
    as_first: Floats
    as_second: Floats


def describe(words: Sequence[WordTokens]) -> list[Described | None]:
    """The features of each token of these words; None where the recording cannot be used."""
    described: list[Described | None] = []
    for word in words:
        try:
            clip = read_clip(word.path, word.start, word.end, _CONTEXT)
        except Unusable:
            described += [None] * len(word.tokens)
            continue
        track = track_of(clip.samples)
        for before, start, end, after in np.array(word.tokens) - clip.start:
            features = Described(
                lpc=lpc_of(_part(clip.samples, start, end)),
                in_word=pooled(track, start, end),
                as_first=pooled(track_of(_part(clip.samples, start, after)), 0, end - start),
                as_second=pooled(track_of(_part(clip.samples, before, end)), start - before, end - before),
            )
            described.append(features)
    return described


def _part(samples: Floats, start: float, end: float) -> Floats:
    """The samples between two times, extended to three frames if they are fewer."""
    first = min(max(round(start * RATE), 0), len(samples) - _SHORTEST)
    return samples[first : max(round(end * RATE), first + _SHORTEST)]
