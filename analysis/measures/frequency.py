"""The frequency methods: how differently often segments, or features, occur. Their order plays no part."""

import numpy as np
from scipy import sparse
from scipy.spatial.distance import cdist

from isolect.analysis.alignment.costs import ticks_per_unit
from isolect.analysis.alignment.scorer import Scorer
from isolect.analysis.alignment.words import Words
from isolect.analysis.arrays import Floats, Ints
from isolect.analysis.costs.feature_space import SCALES, WEIGHTS
from isolect.analysis.costs.inventory import Inventory
from isolect.analysis.measures.lexicon import Lexicon


def feature_marks(inventory: Inventory) -> sparse.csr_array:
    """By segment: each named place and constriction (one between two has a part of both), and the other features.

    A tone or an unknown symbol is a feature of its own.
    """
    marks = [
        np.interp(inventory[scale], list(points.values()), named)
        for scale, points in SCALES.items()
        for named in np.eye(len(points))
    ]
    marks += [inventory[name] for name in WEIGHTS[:-2]]
    sound = inventory.of_kind("vowel") | inventory.of_kind("consonant")
    return sparse.hstack([np.column_stack(marks) * sound[:, None], sparse.diags_array(1.0 - sound)], format="csr")


class WordFrequency(Scorer):
    """The summed differences between two words' counts."""

    symmetric = True
    ticks_per_unit = ticks_per_unit(50)

    def __init__(self, words: Words, counts: sparse.csr_array) -> None:
        self.lengths, self._counts = np.diff(words.starts).astype(np.float64), counts

    def score_pairs(self, spoken: Ints, known: Ints) -> Floats:
        return self.scores_of(abs(self._counts[spoken] - self._counts[known]).sum(axis=1))

    def score_groups(self, members: Ints, starts: Ints, offsets: Ints, scores: Floats) -> None:
        for group in range(len(starts) - 1):
            counts = self._counts[members[starts[group] : starts[group + 1]]]
            dense = counts[:, np.unique(counts.indices)].toarray()
            scores[offsets[group] : offsets[group + 1]] = self.scores_of(cdist(dense, dense, "cityblock").ravel())


class ListFrequency(Scorer):
    """The summed differences between the relative frequencies of two lects, as `pair_of` gives them.

    That is no mean over words, so each concept scores the total plus its own influence on it (the delta method).
    These scores average to the total and vary as it would, which gives it intervals like any other measure.
    """

    symmetric = True
    ticks_per_unit = ticks_per_unit(50)

    def __init__(self, lexicon: Lexicon, words: Words, counts: sparse.csr_array) -> None:
        cells, concept, lect = lexicon.forms_per_cell, lexicon.form_concept, lexicon.form_lect
        shared = cells.min(axis=1) > 0
        self.lengths, self._concept = np.ones(len(concept)), concept
        self._values = np.zeros(len(cells))
        if not shared.any():
            return
        counts, text = counts[lexicon.form_text], lexicon.form_text
        lengths = words.starts[text + 1] - words.starts[text]
        # Synonyms share their concept's weight, and each lect's segments add up to 1.
        weight = shared[concept] / cells[concept, lect]
        weight = weight / np.bincount(lect, weight * lengths)[lect]
        frequencies = np.array([(weight * (lect == side)) @ counts for side in (0, 1)])
        sign = np.sign(np.round(frequencies[0] - frequencies[1], 12))
        signed = (frequencies * sign).sum(axis=1)
        influence = weight * (counts @ sign - lengths * signed[lect]) * (1 - 2 * lect)
        self._values = signed[0] - signed[1] + shared.sum() * np.bincount(concept, influence, len(cells))

    def score_pairs(self, spoken: Ints, known: Ints) -> Floats:
        return self.scores_of(self._values[self._concept[spoken]])
