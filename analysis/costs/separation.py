"""The separation factor of cognates from other words, and its gradient in the feature space's parameters."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from scipy import sparse

from isolect.analysis.alignment.aligner import Aligner
from isolect.analysis.alignment.costs import STEPS, Costs, CostTable, in_ticks, ticks_per_unit
from isolect.analysis.alignment.words import encode, split_segments, token_counts
from isolect.analysis.arrays import Flags, Floats, Ints
from isolect.analysis.costs.feature_space import differences, has_measured_vowels, oriented
from isolect.analysis.costs.form_pairs import FormPairs
from isolect.analysis.costs.inventory import Inventory
from isolect.analysis.costs.measured_vowels import blocks_of, without_owner
from isolect.analysis.phonetics.features import Phoneme

# Keeps the factor finite when all the distances are equal.
_LEAST_SD = 1e-9


@dataclass(frozen=True)
class Separation:
    """How far the distances of cognates lie below those of other words. Each array has the cognates first."""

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
        """The difference of the two means, over the sum of the two standard deviations."""
        return float((self.means[1] - self.means[0]) / max(self.sds.sum(), _LEAST_SD))

    def slopes(self, distances: Floats, pairs: FormPairs) -> Floats:
        """The derivative of the factor by each distance."""
        group = (~pairs.cognate).astype(np.intp)
        of_mean = (np.array([-1, 1]) / self.sizes)[group]
        of_sd = (distances - self.means[group]) / ((self.sizes - 1) * np.maximum(self.sds, _LEAST_SD))[group]
        slopes: Floats = pairs.weight * (of_mean - self.factor * of_sd) / max(self.sds.sum(), _LEAST_SD)
        return slopes


class Sample(NamedTuple):
    """The pairs of transcriptions to fit to. `in_blocks` is for measured vowels, which need several cost tables."""

    texts: pa.Array
    phonemes: Mapping[str, Phoneme]
    pairs: FormPairs
    in_blocks: bool

    def part(self, chosen: Flags) -> "Sample":
        return self._replace(pairs=self.pairs[chosen])


class Landscape:
    """The distances of fixed pairs of words as the parameters vary."""

    def __init__(self, sample: Sample) -> None:
        self.pairs = pairs = sample.pairs
        self.has_measured_vowels = sample.in_blocks
        group = pairs.concept if sample.in_blocks else np.zeros_like(pairs.concept)
        self._blocks = [
            _Block(chosen, sample.texts.take(words), sample.phonemes, *places)
            for chosen, words, places in blocks_of(pairs.spoken, pairs.known, group)
        ]
        # Whether the words say anything about a parameter.
        self.varies = np.any([block.differences.any(axis=0) for block in self._blocks], axis=0)

    def distances(self, parameters: Floats | None) -> Floats:
        """The distance of each pair under these parameters, or under unit costs for None."""
        distances = np.empty(len(self.pairs.weight))
        for block in self._blocks:
            aligner = block.unit_aligner() if parameters is None else block.aligner(parameters)[0]
            distances[block.chosen] = aligner.costs_of(aligner.score_pairs(block.spoken, block.known)) / block.longer
        return distances

    def climb(self, parameters: Floats) -> tuple[float, Floats]:
        """Compute the separation factor at these parameters, and its gradient.

        Within the cheapest alignments, distances are linear in the parameters.
        """
        distances = np.empty(len(self.pairs.weight))
        aligned_blocks = []
        for block in self._blocks:
            aligner, counts = block.aligner(parameters)
            aligned = aligner.align(block.spoken, block.known)
            distances[block.chosen] = aligner.costs_of(aligned.scores) / block.longer
            aligned_blocks.append((block, aligned, counts))
        separation = Separation.of(distances, self.pairs)
        slopes = separation.slopes(distances, self.pairs)
        gradient = np.zeros(len(parameters))
        for block, aligned, counts in aligned_blocks:
            slope_by_edit = aligned.tally(slopes[block.chosen] / block.longer)
            # einsum, because BLAS would add in an order that depends on the number of threads.
            gradient += np.einsum("ij,i->j", counts, slope_by_edit[block.a, block.b])
            gradient[-1] += slope_by_edit[-1].sum() + slope_by_edit[:, -1].sum()
        return separation.factor, gradient


class _Block:
    """The `chosen` pairs of a landscape, which share one cost table.

    Only the pairs of segments that can meet, `a[i]` and `b[i]`, are costed.
    """

    def __init__(
        self, chosen: Ints, texts: pa.Array, phonemes: Mapping[str, Phoneme], spoken: Ints, known: Ints
    ) -> None:
        self.chosen, self.spoken, self.known = chosen, spoken, known
        self._words, segments = encode(split_segments(without_owner(texts)))
        self._inventory = Inventory(segments, phonemes)
        counts = token_counts(self._words)
        self.a, self.b = sparse.coo_array(counts[spoken].T @ counts[known]).coords
        self.differences = differences(self._inventory, self.a, self.b)
        self._forbidden = self._inventory.tone_with_sound()[self.a, self.b]
        lengths = np.diff(self._words.starts)
        self.longer = np.maximum(lengths[spoken], lengths[known])

    def unit_aligner(self) -> Aligner:
        """Make an aligner under unit costs, in which measured vowels of one name are the same."""
        names = np.array(self._inventory.segments)
        ones = np.ones(len(self._inventory))
        return Aligner(self._words, in_ticks(CostTable((names[:, None] != names).astype(np.float64), ones, ones)))

    def aligner(self, parameters: Floats) -> tuple[Aligner, Floats]:
        """Make an aligner under these parameters. Also returns `differences`, oriented under them."""
        size = len(self._inventory)
        counts = self.differences
        if has_measured_vowels(self._inventory):
            counts = oriented(counts.copy(), parameters)
        # Leave room for three indels: a substitution that costs more than two is never chosen.
        ticks = ticks_per_unit(parameters[-1] * 3)
        indel = np.round(parameters[-1] * ticks) * STEPS
        substitution = np.round(np.einsum("ij,j->i", counts, parameters) * ticks) * STEPS
        gain = np.zeros((size, size))
        gain[self.a, self.b] = np.where(self._forbidden, np.inf, substitution - 2 * indel)
        indels = np.full(size, indel)
        return Aligner(self._words, Costs(gain, indels, indels, ticks, symmetric=True, positional=False)), counts
