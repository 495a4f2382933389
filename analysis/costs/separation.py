"""The separation factor of cognates from other words, and its gradient in the feature space's parameters."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from isolect.analysis.alignment.aligner import Aligner
from isolect.analysis.alignment.costs import STEPS, Costs, ticks_per_unit
from isolect.analysis.alignment.words import Words, token_counts
from isolect.analysis.arrays import Floats
from isolect.analysis.costs.feature_space import differences
from isolect.analysis.costs.form_pairs import FormPairs
from isolect.analysis.costs.inventory import Inventory


@dataclass(frozen=True)
class Separation:
    """Means and standard deviations are of the cognates first, then of the others."""

    means: Floats
    sds: Floats
    sizes: Floats

    @classmethod
    def of(cls, distances: Floats, pairs: FormPairs) -> "Separation":
        group = (~pairs.cognate).astype(np.intp)
        sizes = np.bincount(group, pairs.weight, 2).astype(np.float64)
        means = np.bincount(group, pairs.weight * distances, 2) / sizes
        squares = np.bincount(group, pairs.weight * (distances - means[group]) ** 2, 2)
        return cls(means, np.sqrt(squares / (sizes - 1)), sizes)

    @property
    def factor(self) -> float:
        return float((self.means[1] - self.means[0]) / max(self.sds.sum(), 1e-9))

    def slopes(self, distances: Floats, pairs: FormPairs) -> Floats:
        """The derivative of the factor by each distance."""
        group = (~pairs.cognate).astype(np.intp)
        of_mean = (np.array([-1, 1]) / self.sizes)[group]
        of_sd = (distances - self.means[group]) / ((self.sizes - 1) * np.maximum(self.sds, 1e-9))[group]
        slopes: Floats = pairs.weight * (of_mean - self.factor * of_sd) / max(self.sds.sum(), 1e-9)
        return slopes


class Landscape:
    """The distances of fixed pairs of words as the parameters vary. Only segments that can meet are costed."""

    def __init__(self, words: Words, inventory: Inventory, pairs: FormPairs) -> None:
        self._words, self.pairs, self._size = words, pairs, len(inventory)
        counts = token_counts(words)
        self._a, self._b = sparse.coo_array(counts[pairs.spoken].T @ counts[pairs.known]).coords
        self._differences = differences(inventory, self._a, self._b)
        self._forbidden = inventory.tone_with_sound()[self._a, self._b]
        lengths = np.diff(words.starts)
        self._longer = np.maximum(lengths[pairs.spoken], lengths[pairs.known])
        self.varies = np.asarray(self._differences.any(axis=0))  # whether the words say anything about a parameter

    def distances(self, parameters: Floats) -> Floats:
        aligner = self._aligner(parameters)
        return aligner.costs_of(aligner.score_pairs(self.pairs.spoken, self.pairs.known)) / self._longer

    def climb(self, parameters: Floats) -> tuple[float, Floats]:
        """The factor and its gradient. Within the cheapest alignments, distances are linear in the parameters."""
        aligner = self._aligner(parameters)
        aligned = aligner.align(self.pairs.spoken, self.pairs.known)
        distances = aligner.costs_of(aligned.scores) / self._longer
        separation = Separation.of(distances, self.pairs)
        pull = aligned.tally(separation.slopes(distances, self.pairs) / self._longer)
        # einsum, because BLAS would add in an order that depends on the number of threads.
        gradient = np.einsum("ij,i->j", self._differences, pull[self._a, self._b])
        gradient[-1] += pull[-1].sum() + pull[:, -1].sum()
        return separation.factor, gradient

    def _aligner(self, parameters: Floats) -> Aligner:
        ticks = ticks_per_unit(parameters[-1] * 3)
        indel = np.round(parameters[-1] * ticks) * STEPS
        substitution = np.round(np.einsum("ij,j->i", self._differences, parameters) * ticks) * STEPS
        gain = np.zeros((self._size, self._size))
        gain[self._a, self._b] = np.where(self._forbidden, np.inf, substitution - 2 * indel)
        indels = np.full(self._size, indel)
        return Aligner(self._words, Costs(gain, indels, indels, ticks, symmetric=True, positional=False))
