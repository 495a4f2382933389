"""Finding the segments of transcribed words in one participant's recordings.

No model is brought along. The first alignment rests on what each broad class of sounds is like in any language; then
the participant's own sounds are learned, each leaning on its class for as long as it is rare.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from isolect.analysis.arrays import Floats, Ints
from isolect.analysis.phonetics.features import Phoneme
from isolect.analysis.phonetics.symbols import bare_letters
from isolect.analysis.sound.audio import frames
from isolect.analysis.sound.model.hmm import Frames, Model, Sums, best_path, states_along, sums_of
from isolect.analysis.sound.model.network import START, Graph, Network, units_along
from isolect.analysis.sound.model.sound_classes import CLASSES, class_of, usual_seconds

ROUNDS = 3
# Neighbouring frames, and features, say much the same. So the sound counts for this much against the durations:
# before anything is learned, and after.
_FIRST_SCALE, _SCALE = 0.4, 0.08
_LOG_DURATION_SD = 0.4
_INNER_PAUSE = -12.0  # the log probability of a pause within a word
# In frames: how firmly a class keeps to phonetics, a sound to its class, and a variance to either.
_CLASS_PRIOR, _SOUND_PRIOR, _VARIANCE_PRIOR = 20, 10, 200

_N_CUES = len(frames.Cues._fields)
_PAUSE = -1
_NAMES = list(CLASSES)


class Heard(NamedTuple):
    """A word: its segments, tones left out, and its sound."""

    segments: tuple[str, ...]
    frames: Frames
    has_speech: bool

    @property
    def loudness(self) -> Frames:
        return np.asarray(self.frames[0])


def hear(segments: Sequence[str], samples: Floats) -> Heard:
    cues, cepstra = np.array(frames.cues(samples)), frames.cepstra(samples)
    # Noise is not periodic, and never much louder than itself.
    has_speech = bool((cues[3] * (cues[0] > 0.7)).max() > 0.7 or np.ptp(cepstra[0]) > 4)
    cepstra[0] -= cepstra[0].max()
    features = frames.with_slopes(np.concatenate([cues, cepstra]), 1)
    return Heard(tuple(segments), np.ascontiguousarray(features, np.float32), has_speech)


class ForcedAligner:
    """State 0 is the pause. Each sound has three: its onset, its middle and its offset."""

    def __init__(self, phonemes: Mapping[str, Phoneme], words: Sequence[Heard]) -> None:
        """`phonemes` has every segment that will be aligned, and `words` are those to learn from."""
        self._phonemes = phonemes
        sounds = sorted({self._sound(segment) for segment in phonemes})
        self._first_state = {sound: 1 + 3 * place for place, sound in enumerate(sounds)}
        self._class = np.array([0, *(_NAMES.index(name) for name, _ in sounds for _ in range(3))])
        self._graphs: dict[tuple[str, ...], Graph] = {}
        means, variances = self._expected(len(words[0].frames))
        self._model, self._scale = Model.of(means[self._class], variances[self._class], self._ones), _FIRST_SCALE
        for _ in range(ROUNDS):
            self._learn(words)

    def boundaries(self, word: Heard) -> Floats | None:
        """The start and end of each segment in seconds, or None if the sound is too short for them."""
        graph, path = self._path(word)
        if path is None:
            return None
        labels, edges = units_along(graph, path)
        return np.asarray(np.column_stack([edges[:-1], edges[1:]])[labels != _PAUSE] * frames.STEP)

    @property
    def _ones(self) -> Floats:
        return np.ones((len(self._class), 1))

    def _sound(self, segment: str) -> tuple[str, str]:
        """Length, tone and other marks would only split the few examples."""
        return class_of(self._phonemes[segment]), bare_letters(segment)

    def _expected(self, n_features: int) -> tuple[Floats, Floats]:
        means, variances = np.zeros((len(CLASSES), 1, n_features)), np.full((len(CLASSES), 1, n_features), np.inf)
        means[:, 0, :_N_CUES] = [known.means for known in CLASSES.values()]
        variances[:, 0, :_N_CUES] = np.square([known.spreads for known in CLASSES.values()])
        return means, variances

    def _path(self, word: Heard) -> tuple[Graph, Ints | None]:
        if word.segments not in self._graphs:
            self._graphs[word.segments] = self._graph(word.segments)
        graph = self._graphs[word.segments]
        return graph, best_path(self._model, graph, word.frames, self._scale)

    def _graph(self, segments: tuple[str, ...]) -> Graph:
        network = Network()
        ways = [(START, 0.0), *network.chain([0], _PAUSE, [(START, 0.0)])]
        for place, segment in enumerate(segments):
            first = self._first_state[self._sound(segment)]
            usual = usual_seconds(self._phonemes[segment]) / frames.STEP
            lengths = np.arange(3, max(3 * usual, 6))
            ways = network.timed(
                range(first, first + 3), place, ways, -((np.log(lengths / usual) / _LOG_DURATION_SD) ** 2) / 2
            )
            rest = 0.0 if place == len(segments) - 1 else _INNER_PAUSE
            ways = ways + network.chain([0], _PAUSE, [(node, rest) for node, _ in ways])
        return network.graph(ways)

    def _learn(self, words: Sequence[Heard]) -> None:
        found = [
            (word.frames, states_along(graph, path))
            for word in words
            for graph, path in [self._path(word)]
            if path is not None
        ]
        if not found:
            return
        sums = sums_of(self._model, *zip(*found, strict=True))
        overall = np.concatenate([own for own, _ in found], axis=1)
        means, variances = self._expected(len(overall))
        means[:, 0, _N_CUES:], variances[:, 0, _N_CUES:] = (
            overall.mean(axis=1)[_N_CUES:],
            overall.var(axis=1)[_N_CUES:] + 1e-6,
        )
        sound = (np.arange(len(self._class)) + 2) // 3
        # Each class leans on phonetics, each sound on its class, and each state on its sound.
        for own, parent, prior in (
            (_pooled(sums, self._class, len(CLASSES)), np.arange(len(CLASSES)), _CLASS_PRIOR),
            (_pooled(sums, sound, sound[-1] + 1), self._class[::3], _SOUND_PRIOR),
            (sums, sound, _SOUND_PRIOR),
        ):
            means, variances = own.towards(means[parent], variances[parent], prior, _VARIANCE_PRIOR)
        # Pure silence varies so little that every breath and echo would otherwise be taken for speech.
        variances[0] = np.maximum(variances[0], np.average(variances[1:], 0, sums.counts[1:, 0] + 1e-9))
        self._model = Model.of(means, variances, self._ones)
        self._scale = _SCALE


def _pooled(sums: Sums, group: Ints, n_groups: int) -> Sums:
    pooled = Sums(*(np.zeros((n_groups, *part.shape[1:])) for part in sums))
    for total, part in zip(pooled, sums, strict=True):
        np.add.at(total, group, part)
    return pooled
