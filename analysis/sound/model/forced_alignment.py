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
_LOG_DURATION_SD = 0.4  # how far a segment's length strays from the usual one
# Noise is not periodic, and never much louder than itself. So speech has a loud, voiced frame or a wide range of level.
_LOUD, _VOICED = 0.7, 0.7
_SPEECH_RANGE = 4  # of the first cepstrum, so about 40 dB
_STATES_PER_SOUND = 3
_INNER_PAUSE = -12.0  # the log probability of a pause within a word
# In frames: how firmly a class keeps to phonetics, a sound to its class, and a variance to either.
_CLASS_PRIOR, _SOUND_PRIOR, _VARIANCE_PRIOR = 20, 10, 200

_N_CUES = len(frames.Cues._fields)
_PAUSE = -1  # the label of a pause in a graph; a segment's is its place in the word
_CLASS_NAMES = list(CLASSES)


class Heard(NamedTuple):
    """A word: its segments, tones left out, and its sound."""

    segments: tuple[str, ...]
    frames: Frames
    has_speech: bool

    @property
    def loudness(self) -> Frames:
        return np.asarray(self.frames[0])


def hear(segments: Sequence[str], samples: Floats) -> Heard:
    """Turn a word's samples into the aligner's features: the cues, the cepstra, and the slopes of both."""
    cues = frames.cues(samples)
    cepstra = frames.cepstra(samples)
    is_voiced = cues.voicing[cues.loudness > _LOUD] > _VOICED
    has_speech = bool(is_voiced.any() or np.ptp(cepstra[0]) > _SPEECH_RANGE)
    cepstra[0] -= cepstra[0].max()
    features = frames.with_slopes(np.concatenate([np.array(cues), cepstra]), 1)
    return Heard(tuple(segments), np.ascontiguousarray(features, np.float32), has_speech)


class ForcedAligner:
    """Learns one participant's sounds, and finds them in that participant's words.

    State 0 is the pause. Each sound has three states: its onset, its middle and its offset.
    """

    def __init__(self, phonemes: Mapping[str, Phoneme], words: Sequence[Heard]) -> None:
        """Learn from `words`. `phonemes` must have every segment that will ever be aligned."""
        self._phonemes = phonemes
        sounds = sorted({self._sound(segment) for segment in phonemes})
        self._first_state = {sound: 1 + _STATES_PER_SOUND * place for place, sound in enumerate(sounds)}
        self._class_of_sound = np.array([0, *(_CLASS_NAMES.index(name) for name, _ in sounds)])
        self._sound_of_state = np.append(0, np.repeat(np.arange(1, len(sounds) + 1), _STATES_PER_SOUND))
        self._class_of_state = self._class_of_sound[self._sound_of_state]
        self._graphs: dict[tuple[str, ...], Graph] = {}
        means, variances = _class_priors(len(words[0].frames))
        self._model = _single_gaussians(means[self._class_of_state], variances[self._class_of_state])
        self._scale = _FIRST_SCALE
        for _ in range(ROUNDS):
            self._learn(words)

    def boundaries(self, word: Heard) -> Floats | None:
        """The start and end of each segment in seconds, or None if the sound is too short for them."""
        graph, path = self._path(word)
        if path is None:
            return None
        labels, edges = units_along(graph, path)
        return np.asarray(np.column_stack([edges[:-1], edges[1:]])[labels != _PAUSE] * frames.STEP)

    def _sound(self, segment: str) -> tuple[str, str]:
        """A segment's class and bare letters. Length, tone and other marks would only split the few examples."""
        return class_of(self._phonemes[segment]), bare_letters(segment)

    def _path(self, word: Heard) -> tuple[Graph, Ints | None]:
        if word.segments not in self._graphs:
            self._graphs[word.segments] = self._graph(word.segments)
        graph = self._graphs[word.segments]
        return graph, best_path(self._model, graph, word.frames, self._scale)

    def _graph(self, segments: tuple[str, ...]) -> Graph:
        """The segments in order, with an optional pause before and after each."""
        network = Network()
        ways = [(START, 0.0), *network.chain([0], _PAUSE, [(START, 0.0)])]
        for place, segment in enumerate(segments):
            first = self._first_state[self._sound(segment)]
            durations = _log_duration_chances(self._phonemes[segment])
            ways = network.timed(range(first, first + _STATES_PER_SOUND), place, ways, durations)
            pause_weight = 0.0 if place == len(segments) - 1 else _INNER_PAUSE
            ways = ways + network.chain([0], _PAUSE, [(node, pause_weight) for node, _ in ways])
        return network.graph(ways)

    def _learn(self, words: Sequence[Heard]) -> None:
        """Align the words with the present model, and estimate a new one from where their frames fell."""
        word_frames, word_states = [], []
        for word in words:
            graph, path = self._path(word)
            if path is not None:
                word_frames.append(word.frames)
                word_states.append(states_along(graph, path))
        if not word_frames:
            return
        by_state = sums_of(self._model, word_frames, word_states)
        by_sound = _pooled(by_state, self._sound_of_state, len(self._class_of_sound))
        by_class = _pooled(by_state, self._class_of_state, len(CLASSES))

        # Phonetics speaks only of the cues. The other features start as they are in all of this voice's sound.
        all_frames = np.concatenate(word_frames, axis=1)
        means, variances = _class_priors(len(all_frames))
        means[:, 0, _N_CUES:] = all_frames.mean(axis=1)[_N_CUES:]
        variances[:, 0, _N_CUES:] = all_frames.var(axis=1)[_N_CUES:] + 1e-6

        # Each class leans on phonetics, each sound on its class, and each state on its sound.
        means, variances = by_class.towards(means, variances, _CLASS_PRIOR, _VARIANCE_PRIOR)
        for sums, parent in ((by_sound, self._class_of_sound), (by_state, self._sound_of_state)):
            means, variances = sums.towards(means[parent], variances[parent], _SOUND_PRIOR, _VARIANCE_PRIOR)
        # Pure silence varies so little that every breath and echo would otherwise be taken for speech.
        variances[0] = np.maximum(variances[0], np.average(variances[1:], 0, by_state.counts[1:, 0] + 1e-9))
        self._model = _single_gaussians(means, variances)
        self._scale = _SCALE


def _class_priors(n_features: int) -> tuple[Floats, Floats]:
    """The means and variances that phonetics expects of each class. An infinite variance turns a feature off."""
    means = np.zeros((len(CLASSES), 1, n_features))
    variances = np.full((len(CLASSES), 1, n_features), np.inf)
    means[:, 0, :_N_CUES] = [known.means for known in CLASSES.values()]
    variances[:, 0, :_N_CUES] = np.square([known.spreads for known in CLASSES.values()])
    return means, variances


def _single_gaussians(means: Floats, variances: Floats) -> Model:
    return Model.of(means, variances, np.ones((len(means), 1)))


def _log_duration_chances(phoneme: Phoneme) -> Floats:
    """A log-normal score for each length of a segment, from one frame a state up to three times the usual length."""
    usual = usual_seconds(phoneme) / frames.STEP
    lengths = np.arange(_STATES_PER_SOUND, max(3 * usual, 2 * _STATES_PER_SOUND))
    return np.asarray(-((np.log(lengths / usual) / _LOG_DURATION_SD) ** 2) / 2)


def _pooled(sums: Sums, group: Ints, n_groups: int) -> Sums:
    """Add up the sums of the states in each group."""
    pooled = Sums(*(np.zeros((n_groups, *part.shape[1:])) for part in sums))
    for total, part in zip(pooled, sums, strict=True):
        np.add.at(total, group, part)
    return pooled
