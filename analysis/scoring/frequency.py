"""The frequency methods: how differently often segments, or features, occur. Their order plays no part."""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.spatial.distance import cdist

from isolect.analysis.alignment.aligner import PAIRS_WORTH_A_THREAD
from isolect.analysis.alignment.costs import ticks_per_unit
from isolect.analysis.alignment.scorer import Scorer
from isolect.analysis.alignment.words import Words
from isolect.analysis.arrays import Floats, Ids, Ints
from isolect.analysis.compiled import compiled, in_parallel, inlined
from isolect.analysis.costs.feature_space import SCALES, SOUND_FEATURES
from isolect.analysis.costs.inventory import Inventory
from isolect.analysis.words.lexicon import Lexicon
from isolect.analysis.words.stacks import StackScorer

# Both methods put their scores on the scale that fits edits of this cost.
_TICKS_PER_UNIT = ticks_per_unit(50)
# A difference of relative frequencies below this is rounding error, and has no sign.
_ROUNDING = 5e-13


def feature_marks(inventory: Inventory) -> sparse.csr_array:
    """Tabulate how much of each feature each segment has.

    Each named place and constriction is a feature, and a segment between two has a part of both. A tone or an unknown
    symbol is a feature of its own.
    """
    marks = [
        np.interp(inventory[scale], list(points.values()), only_this_point)
        for scale, points in SCALES.items()
        for only_this_point in np.eye(len(points))
    ]
    marks += [inventory[name] for name in SOUND_FEATURES]
    sound = inventory.of_kind("vowel") | inventory.of_kind("consonant")
    return sparse.hstack([np.column_stack(marks) * sound[:, None], sparse.diags_array(1.0 - sound)], format="csr")


class WordFrequency(Scorer):
    """Scores two words by the summed differences between their counts of each segment or feature."""

    symmetric = True
    ticks_per_unit = _TICKS_PER_UNIT

    def __init__(self, words: Words, counts: sparse.csr_array) -> None:
        self.lengths = np.diff(words.starts).astype(np.float64)
        self._counts = counts

    def score_pairs(self, spoken: Ints, known: Ints) -> Floats:
        return self.scores_of(abs(self._counts[spoken] - self._counts[known]).sum(axis=1))

    def score_groups(self, members: Ints, starts: Ints, offsets: Ints, scores: Floats) -> None:
        for group in range(len(starts) - 1):
            counts = self._counts[members[starts[group] : starts[group + 1]]]
            dense = counts[:, np.unique(counts.indices)].toarray()
            scores[offsets[group] : offsets[group + 1]] = self.scores_of(cdist(dense, dense, "cityblock").ravel())


class ListFrequency(StackScorer):
    """Scores two lects by the summed differences between the relative frequencies in their whole lists.

    That is no mean over words, so each concept scores the total plus its own influence on it (the delta method).
    These scores average to the total and vary as it would, which gives it intervals like any other measure.
    """

    symmetric = True
    ticks_per_unit = _TICKS_PER_UNIT

    def __init__(self, stack: Lexicon, words: Words, counts: sparse.csr_array) -> None:
        super().__init__(stack)
        self.lengths = np.ones(len(stack.form_text))
        values = np.zeros((stack.n_stacked, stack.n_concepts))
        lists = _Lists(
            word_starts=stack.layout.word_starts,
            word_text=stack.form_text,
            lengths=np.diff(words.starts).astype(np.float64),
            starts=counts.indptr.astype(np.int64),
            items=counts.indices.astype(np.uint32),
            counts=counts.data,
        )
        in_parallel(
            lambda *share: _scores(lists, values, np.zeros(counts.shape[1]), *share),
            worthwhile=values.size > PAIRS_WORTH_A_THREAD,
        )
        self.squares = np.repeat(self.scores_of(values.ravel()), np.diff(self.offsets))


class _Lists(NamedTuple):
    """The words of a stack, with their counts of items, which are segments or features.

    Text t has `counts[i]` of `items[i]`, for each i from `starts[t]` up to `starts[t + 1]`.
    """

    word_starts: Ints
    word_text: Ints
    lengths: Floats  # by text
    starts: Ints
    items: Ids
    counts: Floats


@compiled
def _scores(lists: _Lists, values: Floats, difference: Floats, share: int, shares: int) -> None:
    """Fill `values[pair, concept]` as `ListFrequency` describes, for one thread's share of the pairs.

    `difference` is scratch memory, by item. Concept c has the cells 2c and 2c + 1, one for each side.
    """
    n_concepts = values.shape[1]
    for pair in range(share, len(values), shares):
        starts, by_concept = lists.word_starts[2 * pair * n_concepts :], values[pair]
        n_shared, length_a, length_b = 0, 0.0, 0.0
        for concept in range(n_concepts):
            if _is_shared(starts, concept):
                n_shared += 1
                length_a += _length(lists, starts, 2 * concept)
                length_b += _length(lists, starts, 2 * concept + 1)
        # Each lect's segments add up to 1.
        for concept in range(n_concepts):
            if _is_shared(starts, concept):
                _add(lists, starts, 2 * concept, 1 / length_a, difference)
                _add(lists, starts, 2 * concept + 1, -1 / length_b, difference)
        signed_a = signed_b = 0.0
        for concept in range(n_concepts):
            if _is_shared(starts, concept):
                a = _signed(lists, starts, 2 * concept, difference) / length_a
                b = _signed(lists, starts, 2 * concept + 1, difference) / length_b
                by_concept[concept], signed_a, signed_b = a - b, signed_a + a, signed_b + b
        for concept in range(n_concepts):
            if _is_shared(starts, concept):
                a = _length(lists, starts, 2 * concept) * signed_a / length_a
                b = _length(lists, starts, 2 * concept + 1) * signed_b / length_b
                by_concept[concept] = signed_a - signed_b + n_shared * (by_concept[concept] - a + b)
        for item in range(len(difference)):
            difference[item] = 0.0


@inlined
def _is_shared(starts: Ints, concept: int) -> bool:
    """Whether both sides have a word for the concept."""
    return bool(starts[2 * concept] < starts[2 * concept + 1] < starts[2 * concept + 2])


@inlined
def _length(lists: _Lists, starts: Ints, cell: int) -> float:
    """The mean length of a cell's words. Here and below, synonyms share their concept's weight."""
    total = 0.0
    for word in range(starts[cell], starts[cell + 1]):
        total += lists.lengths[lists.word_text[word]]
    return float(total / (starts[cell + 1] - starts[cell]))


@inlined
def _add(lists: _Lists, starts: Ints, cell: int, weight: float, difference: Floats) -> None:
    """Add a cell's counts, times `weight`, to `difference`."""
    weight /= starts[cell + 1] - starts[cell]
    for text in lists.word_text[starts[cell] : starts[cell + 1]]:
        for i in range(np.uint64(lists.starts[text]), np.uint64(lists.starts[text + 1])):
            difference[lists.items[i]] += weight * lists.counts[i]


@inlined
def _signed(lists: _Lists, starts: Ints, cell: int, difference: Floats) -> float:
    """Sum a cell's counts, each with the sign of its item's difference."""
    total = 0.0
    for text in lists.word_text[starts[cell] : starts[cell + 1]]:
        for i in range(np.uint64(lists.starts[text]), np.uint64(lists.starts[text + 1])):
            excess = difference[lists.items[i]]
            total += lists.counts[i] * ((excess > _ROUNDING) - (excess < -_ROUNDING))
    return float(total / (starts[cell + 1] - starts[cell]))
