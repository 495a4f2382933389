"""A monophone recogniser: three states a phone, trained from transcripts and a pronouncing dictionary."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np

from isolect.analysis.arrays import Floats, Ints
from isolect.analysis.sound.audio import frames
from isolect.analysis.sound.model.hmm import Frames, Model, Sums, best_path, states_along, sums_of
from isolect.analysis.sound.model.network import START, Graph, Network, Ways, units_along

SILENCE = "SIL"
COMPONENTS = 8
# Log probabilities of entering a word or a phone, which keep noise from being heard as short ones.
_WORD_PENALTY, _PHONE_PENALTY = -40.0, -25.0
_FEWEST_FRAMES = 25  # of a component
_STATES_PER_PHONE = 3
_N_FEATURES = 3 * frames.N_CEPSTRA  # with two derivatives
_NO_CHOICE = -1  # the number of every place that has just one choice
# Rounds of training: of a flat start; after a split, on the old alignment; and with a new one, early and at the end.
_FLAT_ROUNDS = 8
_ROUNDS_AFTER_SPLIT = 2
_EARLY_ALIGNMENTS, _FINAL_ALIGNMENTS = 1, 4
# In frames: how firmly a component's mean, and its variance, keep to those of speech as a whole.
_MEAN_PRIOR, _VARIANCE_PRIOR = 0.1, 8
_SPLIT_NUDGE = 0.2  # standard deviations to each side

# A place in a pronunciation has its choices, each of one phone or more. Most have one choice.
Place = tuple[tuple[str, ...], ...]
Dictionary = Mapping[str, Sequence[tuple[Place, ...]]]


class Utterance(NamedTuple):
    """A transcript and the features of its sound."""

    participant: str
    words: tuple[str, ...]
    frames: Frames


class Loop(NamedTuple):
    """A graph in which any word or phone may follow any other. Its labels are places in `names`; silence is beyond."""

    graph: Graph
    names: list[str]


class Said(NamedTuple):
    """What a forced alignment found."""

    states: Ints  # by frame
    phones: list[str]
    choices: list[tuple[str, ...]]  # at the places that had more than one


def features_of(samples: Floats) -> Frames:
    """39 mean-normalised MFCCs: 13 with their first and second derivatives."""
    cepstra = frames.cepstra(samples)
    return np.ascontiguousarray(frames.with_slopes(cepstra - cepstra.mean(axis=1, keepdims=True), 2), np.float32)


def with_equal_spread(utterances: Sequence[Utterance]) -> list[Utterance]:
    """Scale each participant's features to a variance of 1, which evens out microphones and voices."""
    squares: dict[str, list[Floats]] = {}
    for utterance in utterances:
        squares.setdefault(utterance.participant, []).append(np.square(utterance.frames, dtype=np.float64).mean(axis=1))
    spread = {
        name: np.sqrt(np.mean(means, axis=0) + 1e-9).astype(np.float32)[:, None] for name, means in squares.items()
    }
    return [utterance._replace(frames=utterance.frames / spread[utterance.participant]) for utterance in utterances]


class Grammar:
    """Builds the graphs of one dictionary. `phones` starts with SILENCE, and numbers the model's states."""

    def __init__(self, phones: Sequence[str], dictionary: Dictionary) -> None:
        self.phones, self.dictionary = list(phones), dictionary
        self._number = {phone: number for number, phone in enumerate(phones)}
        self._graphs: dict[tuple[str, ...], tuple[Graph, list[tuple[str, int]]]] = {}
        self._words = sorted(dictionary)

    def states_of(self, phones: Sequence[str]) -> list[int]:
        """The model's states for these phones, in order."""
        return [_STATES_PER_PHONE * self._number[phone] + part for phone in phones for part in range(_STATES_PER_PHONE)]

    def first_phones(self, words: Sequence[str]) -> list[str]:
        """The phones of these words, by the first pronunciation of each and the first choice at every place."""
        return [phone for word in words for place in self.dictionary[word][0] for phone in place[0]]

    def align(self, model: Model, utterance: Utterance) -> Said | None:
        """Force an utterance through its transcript. Returns None if the sound is too short for that."""
        if utterance.words not in self._graphs:
            self._graphs[utterance.words] = self._transcript(utterance.words)
        graph, units = self._graphs[utterance.words]
        path = best_path(model, graph, utterance.frames)
        if path is None:
            return None
        passed = [units[label] for label in units_along(graph, path)[0].tolist()]
        chosen: dict[int, tuple[str, ...]] = {}
        for phone, place in passed:
            chosen[place] = (*chosen.get(place, ()), phone)
        phones = [phone for phone, _ in passed if phone != SILENCE]
        return Said(
            states_along(graph, path), phones, [choice for place, choice in chosen.items() if place != _NO_CHOICE]
        )

    def _transcript(self, words: Sequence[str]) -> tuple[Graph, list[tuple[str, int]]]:
        """The graph of all ways to say these words, with an optional silence around each.

        With it come each unit's phone and, if that is one of several choices, the number of its place.
        """
        network = Network()
        units: list[tuple[str, int]] = []

        def add(place: int, phone: str, ways: Ways) -> Ways:
            units.append((phone, place))
            return network.chain(self.states_of([phone]), len(units) - 1, ways)

        ways = [(START, 0.0), *add(_NO_CHOICE, SILENCE, [(START, 0.0)])]
        for word in words:
            ends: Ways = []
            for pronunciation in self.dictionary[word]:
                onward = ways
                for place in pronunciation:
                    number = len(units) if len(place) > 1 else _NO_CHOICE
                    onward = _choices(place, onward, partial(add, number))
                ends += onward
            ways = ends + add(_NO_CHOICE, SILENCE, ends)
        return network.graph(ways), units

    def word_loop(self) -> Loop:
        """The loop for recognising words: any may follow any other, as in Martirosian and Davel's paper."""
        entries = [
            (word, [phone for choice in choices for phone in choice])
            for word in self._words
            for pronunciation in self.dictionary[word]
            for choices in product(*pronunciation)
        ]
        return self._loop(entries, _WORD_PENALTY)

    def phone_loop(self) -> Loop:
        """The loop for recognising phones, of all those that the dictionary uses."""
        pronunciations = [pronunciation for variants in self.dictionary.values() for pronunciation in variants]
        places = [place for pronunciation in pronunciations for place in pronunciation]
        used = {phone for place in places for choice in place for phone in choice}
        return self._loop([(phone, [phone]) for phone in sorted(used)], _PHONE_PENALTY)

    def _loop(self, entries: list[tuple[str, list[str]]], penalty: float) -> Loop:
        """A loop through silence and the entries, each a name and its phones. Entering one costs `penalty`."""
        network = Network()
        ways = network.junction([(START, 0.0)])
        ends = network.chain(self.states_of([SILENCE]), len(entries), ways)
        for label, (_, phones) in enumerate(entries):
            ends += network.chain(self.states_of(phones), label, [(node, penalty) for node, _ in ways])
        network.lead_to(ways[0][0], ends)
        return Loop(network.graph(ends), [name for name, _ in entries])


def _choices(place: Place, ways: Ways, add: Callable[[str, Ways], Ways]) -> Ways:
    """Add the choices of one place side by side, and return the ways out of them.

    Choices share their first phone, or all the rest: so every pair of n vowels takes only 2n units.
    """
    firsts = {phone: add(phone, ways) for phone in dict.fromkeys(choice[0] for choice in place)}
    ends = [way for choice in place if len(choice) == 1 for way in firsts[choice[0]]]
    longer: dict[tuple[str, ...], Ways] = {}
    for choice in place:
        if len(choice) > 1:
            longer.setdefault(choice[1:], []).extend(firsts[choice[0]])
    for rest, onward in longer.items():
        for phone in rest:
            onward = add(phone, onward)
        ends += onward
    return ends


def recognise(model: Model, loop: Loop, utterance: Utterance) -> list[str]:
    """The words or phones of a loop that the model hears in an utterance, without the silences."""
    path = best_path(model, loop.graph, utterance.frames)
    if path is None:
        return []
    labels, _ = units_along(loop.graph, path)
    return [loop.names[label] for label in labels.tolist() if label < len(loop.names)]


def flat_start(grammar: Grammar, utterances: Sequence[Utterance]) -> Model:
    """Train a first model, of one Gaussian a state, from nothing but the transcripts."""
    model = _single_gaussians(grammar, utterances, [_even_states(grammar, utterance) for utterance in utterances])
    for _ in range(_FLAT_ROUNDS):
        model = _single_gaussians(grammar, *_aligned(grammar, model, utterances))
    return model


def _even_states(grammar: Grammar, utterance: Utterance) -> Ints:
    """A guess at each frame's state: phones of equal length from the first loud frame to the last, amid silence."""
    level = utterance.frames[0]
    first, last = np.flatnonzero(level >= (np.quantile(level, 0.05) + level.max()) / 2)[[0, -1]]
    spoken = np.array(grammar.states_of(grammar.first_phones(utterance.words)))
    states = np.arange(len(level)) % _STATES_PER_PHONE  # Silence has the first states.
    states[first : last + 1] = spoken[np.linspace(0, len(spoken), last + 1 - first, endpoint=False).astype(int)]
    return states


def train(grammar: Grammar, utterances: Sequence[Utterance], start: Model) -> Model:
    """Train a new model, doubling its mixtures until they are full. `start` only makes the first alignment."""
    used, states = _aligned(grammar, start, utterances)
    model = _single_gaussians(grammar, used, states)
    while model.weights.shape[1] < COMPONENTS:
        model = _split(model)
        for _ in range(_ROUNDS_AFTER_SPLIT):
            model = _estimated(sums_of(model, [utterance.frames for utterance in used], states))
        for _ in range(_EARLY_ALIGNMENTS if model.weights.shape[1] < COMPONENTS else _FINAL_ALIGNMENTS):
            used, states = _aligned(grammar, model, utterances)
            model = _estimated(sums_of(model, [utterance.frames for utterance in used], states))
    return model


def _aligned(grammar: Grammar, model: Model, utterances: Sequence[Utterance]) -> tuple[list[Utterance], list[Ints]]:
    """The utterances that can be aligned, and the state of each of their frames."""
    used, states = [], []
    for utterance in utterances:
        if said := grammar.align(model, utterance):
            used.append(utterance)
            states.append(said.states)
    return used, states


def _single_gaussians(grammar: Grammar, utterances: Sequence[Utterance], states: Sequence[Ints]) -> Model:
    """A model of one Gaussian a state, from aligned utterances."""
    shape = (_STATES_PER_PHONE * len(grammar.phones), 1, _N_FEATURES)
    blank = Model.of(np.zeros(shape), np.ones(shape), np.ones(shape[:2]))
    return _estimated(sums_of(blank, [utterance.frames for utterance in utterances], states))


def _estimated(sums: Sums) -> Model:
    """The model for these sums. A component with few frames is dropped, unless it is its state's largest.

    A phone that was never heard is like speech as a whole.
    """
    total = max(sums.counts.sum(), 1)
    mean = sums.firsts.sum(axis=(0, 1)) / total
    variance = np.maximum(sums.seconds.sum(axis=(0, 1)) / total - mean**2, 1e-6)
    kept = (sums.counts >= _FEWEST_FRAMES) | (np.arange(sums.counts.shape[1]) == sums.counts.argmax(axis=1)[:, None])
    weights = (sums.counts + 1e-6) * kept
    return Model.of(
        *sums.towards(mean, variance, _MEAN_PRIOR, _VARIANCE_PRIOR), weights / weights.sum(axis=1, keepdims=True)
    )


def _split(model: Model) -> Model:
    """Double the components, by moving two copies of each a little apart."""
    variances = 1 / model.precisions.astype(np.float64)
    nudge = _SPLIT_NUDGE * np.sqrt(variances)
    means = np.concatenate([model.means - nudge, model.means + nudge], axis=1)
    return Model.of(means, np.tile(variances, (1, 2, 1)), np.tile(model.weights, 2) / 2)
