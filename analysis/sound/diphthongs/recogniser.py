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

# A place in a pronunciation has its choices, each of one phone or more. Most have one choice.
Place = tuple[tuple[str, ...], ...]
Dictionary = Mapping[str, Sequence[tuple[Place, ...]]]


class Utterance(NamedTuple):
    participant: str
    words: tuple[str, ...]
    frames: Frames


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
    """Each participant's features get a variance of 1, which evens out microphones and voices."""
    squares: dict[str, list[Floats]] = {}
    for one in utterances:
        squares.setdefault(one.participant, []).append(np.square(one.frames, dtype=np.float64).mean(axis=1))
    spread = {name: np.sqrt(np.mean(own, axis=0) + 1e-9).astype(np.float32)[:, None] for name, own in squares.items()}
    return [one._replace(frames=one.frames / spread[one.participant]) for one in utterances]


class Grammar:
    """The graphs of one dictionary. `phones` starts with SILENCE, and numbers the model's states."""

    def __init__(self, phones: Sequence[str], dictionary: Dictionary) -> None:
        self.phones, self.dictionary = list(phones), dictionary
        self._number = {phone: number for number, phone in enumerate(phones)}
        self._graphs: dict[tuple[str, ...], tuple[Graph, list[tuple[str, int]]]] = {}
        self._words = sorted(dictionary)

    def states_of(self, phones: Sequence[str]) -> list[int]:
        return [3 * self._number[phone] + part for phone in phones for part in range(3)]

    def align(self, model: Model, utterance: Utterance) -> Said | None:
        if utterance.words not in self._graphs:
            self._graphs[utterance.words] = self._transcript(utterance.words)
        graph, units = self._graphs[utterance.words]
        if (path := best_path(model, graph, utterance.frames)) is None:
            return None
        found = [units[label] for label in units_along(graph, path)[0].tolist()]
        chosen: dict[int, tuple[str, ...]] = {}
        for phone, place in found:
            chosen[place] = (*chosen.get(place, ()), phone)
        phones = [phone for phone, _ in found if phone != SILENCE]
        return Said(states_along(graph, path), phones, [choice for place, choice in chosen.items() if place >= 0])

    def _transcript(self, words: Sequence[str]) -> tuple[Graph, list[tuple[str, int]]]:
        """With each unit's phone and, if it is one of several choices, the number of its place."""
        network, units = Network(), list[tuple[str, int]]()

        def add(place: int, phone: str, ways: Ways) -> Ways:
            units.append((phone, place))
            return network.chain(self.states_of([phone]), len(units) - 1, ways)

        ways = [(START, 0.0), *add(-1, SILENCE, [(START, 0.0)])]
        for word in words:
            ends: Ways = []
            for pronunciation in self.dictionary[word]:
                own = ways
                for place in pronunciation:
                    number = len(units) if len(place) > 1 else -1
                    own = _choices(place, own, partial(add, number))
                ends += own
            ways = ends + add(-1, SILENCE, ends)
        return network.graph(ways), units

    def word_loop(self) -> tuple[Graph, list[str]]:
        """Any word may follow any other, as in the paper."""
        entries = [
            (word, [phone for choice in choices for phone in choice])
            for word in self._words
            for pronunciation in self.dictionary[word]
            for choices in product(*pronunciation)
        ]
        return self._loop(entries, _WORD_PENALTY)

    def phone_loop(self) -> tuple[Graph, list[str]]:
        used = {
            phone
            for own in self.dictionary.values()
            for one in own
            for place in one
            for choice in place
            for phone in choice
        }
        return self._loop([(phone, [phone]) for phone in sorted(used)], _PHONE_PENALTY)

    def _loop(self, entries: list[tuple[str, list[str]]], penalty: float) -> tuple[Graph, list[str]]:
        network = Network()
        ways = network.junction([(START, 0.0)])
        ends = network.chain(self.states_of([SILENCE]), len(entries), ways)
        for label, (_, phones) in enumerate(entries):
            ends += network.chain(self.states_of(phones), label, [(node, penalty) for node, _ in ways])
        network.lead_to(ways[0][0], ends)
        return network.graph(ends), [name for name, _ in entries]


def _choices(place: Place, ways: Ways, add: Callable[[str, Ways], Ways]) -> Ways:
    """Choices share their first phone, or all the rest: so every pair of n vowels takes only 2n units."""
    firsts = {phone: add(phone, ways) for phone in dict.fromkeys(choice[0] for choice in place)}
    ends = [way for choice in place if len(choice) == 1 for way in firsts[choice[0]]]
    longer: dict[tuple[str, ...], Ways] = {}
    for choice in (choice for choice in place if len(choice) > 1):
        longer.setdefault(choice[1:], []).extend(firsts[choice[0]])
    for rest, own in longer.items():
        for phone in rest:
            own = add(phone, own)
        ends += own
    return ends


def recognise(model: Model, loop: tuple[Graph, list[str]], utterance: Utterance) -> list[str]:
    graph, names = loop
    path = best_path(model, graph, utterance.frames)
    return (
        [] if path is None else [names[label] for label in units_along(graph, path)[0].tolist() if label < len(names)]
    )


def flat_start(grammar: Grammar, utterances: Sequence[Utterance]) -> Model:
    """From phones of equal length between the first and the last loud frame."""
    states = []
    for one in utterances:
        level = one.frames[0]
        first, last = np.flatnonzero(level >= (np.quantile(level, 0.05) + level.max()) / 2)[[0, -1]]
        spoken = np.array(
            grammar.states_of(
                [phone for word in one.words for place in grammar.dictionary[word][0] for phone in place[0]]
            )
        )
        own = np.arange(len(level)) % 3
        own[first : last + 1] = spoken[np.linspace(0, len(spoken), last + 1 - first, endpoint=False).astype(int)]
        states.append(own)
    model = _single(grammar, utterances, states)
    for _ in range(8):
        model = _single(grammar, *_aligned(grammar, model, utterances))
    return model


def train(grammar: Grammar, utterances: Sequence[Utterance], start: Model) -> Model:
    """A new model. `start` only makes the first alignment; then the mixtures are doubled until there are enough."""
    used, states = _aligned(grammar, start, utterances)
    model = _single(grammar, used, states)
    while model.weights.shape[1] < COMPONENTS:
        model = _split(model)
        for _ in range(2):
            model = _estimated(sums_of(model, [one.frames for one in used], states))
        for _ in range(1 if model.weights.shape[1] < COMPONENTS else 4):
            used, states = _aligned(grammar, model, utterances)
            model = _estimated(sums_of(model, [one.frames for one in used], states))
    return model


def _aligned(grammar: Grammar, model: Model, utterances: Sequence[Utterance]) -> tuple[list[Utterance], list[Ints]]:
    found = [(one, said.states) for one in utterances if (said := grammar.align(model, one))]
    return [one for one, _ in found], [states for _, states in found]


def _single(grammar: Grammar, utterances: Sequence[Utterance], states: Sequence[Ints]) -> Model:
    shape = (3 * len(grammar.phones), 1, 3 * frames.N_CEPSTRA)
    blank = Model.of(np.zeros(shape), np.ones(shape), np.ones(shape[:2]))
    return _estimated(sums_of(blank, [one.frames for one in utterances], states))


def _estimated(sums: Sums) -> Model:
    """A phone that was never heard is like speech as a whole."""
    total = max(sums.counts.sum(), 1)
    mean = sums.firsts.sum(axis=(0, 1)) / total
    variance = np.maximum(sums.seconds.sum(axis=(0, 1)) / total - mean**2, 1e-6)
    kept = (sums.counts >= _FEWEST_FRAMES) | (np.arange(sums.counts.shape[1]) == sums.counts.argmax(axis=1)[:, None])
    weights = (sums.counts + 1e-6) * kept
    return Model.of(*sums.towards(mean, variance, 0.1, 8), weights / weights.sum(axis=1, keepdims=True))


def _split(model: Model) -> Model:
    variances = 1 / model.precisions.astype(np.float64)
    nudge = 0.2 * np.sqrt(variances)
    means = np.concatenate([model.means - nudge, model.means + nudge], axis=1)
    return Model.of(means, np.tile(variances, (1, 2, 1)), np.tile(model.weights, 2) / 2)
