"""The chance that two words for one concept are cognate, in three stages of logistic regression.

The first sees how alike they sound. The second adds how regular their correspondences are, among the words that the
first finds likely. The third adds what the concept's other words say: two forms like a third are likely related.
"""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import numpy as np
import pyarrow as pa

from isolect.analysis.alignment.aligner import Aligner
from isolect.analysis.alignment.costs import in_ticks
from isolect.analysis.alignment.words import encode, split_segments
from isolect.analysis.arrays import Floats, Ints, starts_of
from isolect.analysis.cognates.classes import CLASSES, CONSONANTS, classes_of, first_costs, first_odds
from isolect.analysis.cognates.correspondences import Columns, Sides, log_odds, summaries
from isolect.analysis.compiled import compiled
from isolect.analysis.costs.inventory import Inventory
from isolect.analysis.phonetics.features import Phoneme

Signs = dict[str, Floats]  # by name, a value for each pair
Weights = dict[str, float]  # by the name of a sign, or "constant"
STAGES = 3
# How many expected sightings a column's earlier score counts for: against the whole list, and against two varieties.
_LIST_PRIOR, _PAIR_PRIOR = 1.0, 0.4
_CLOSENESS_PRIOR = 5  # pairs of words, with which two varieties' closeness leans on the list's mean


@cache
def trained_weights() -> list[Weights]:
    """The regression weights of each stage, as benchmarks/cognates.py fitted them."""
    lines = (files("isolect.schema") / "reference" / "cognate_weights.tsv").read_text(encoding="utf-8").splitlines()
    rows = [line.split("\t") for line in lines[1:]]
    return [{row[0]: float(row[stage]) for row in rows if row[stage]} for stage in range(1, STAGES + 1)]


def chances(signs: Signs, weights: Weights) -> Floats:
    """The chance that each pair is cognate: the logistic function of its weighted signs."""
    odds = sum(weight * signs.get(name, 1.0) for name, weight in weights.items())
    return np.asarray((1 + np.tanh(odds / 2)) / 2)


class Evidence:
    """Gathers the signs of cognacy for every pair of words for one concept, stage by stage.

    Words are in order of concept and then of variety, and those of concept c are `starts[c]` to `starts[c + 1]`. Pair p
    is words `a[p]` and `b[p]`; each concept's pairs come in the order of `np.triu_indices`.
    """

    def __init__(self, texts: pa.Array, concept: Ints, lect: Ints, phonemes: Mapping[str, Phoneme]) -> None:
        self.starts = starts_of(np.bincount(concept))
        n_later_words = self.starts[concept + 1] - np.arange(len(concept)) - 1
        self.a = np.repeat(np.arange(len(concept)), n_later_words)
        self.b = self.a + 1 + np.arange(len(self.a)) - starts_of(n_later_words)[self.a]
        self._sides = Sides(lect[self.a], lect[self.b], concept[self.a], np.zeros(0))
        self._texts, self._phonemes = texts, phonemes
        self.signs: Signs = {}

    def add_stage(self, stage: int, so_far: Floats) -> None:
        """Add the signs of a stage, counted from 0. `so_far` are the chances after the stage before."""
        if stage == 0:
            self._add_likeness()
        elif stage == 1:
            self._add_regularity(so_far)
        else:
            self._add_company(so_far)

    def _add(self, **signs: Floats) -> None:
        self.signs |= {name: np.asarray(values, np.float32) for name, values in signs.items()}

    def _add_likeness(self) -> None:
        """Align each pair, and add the signs of how alike its two words sound."""
        words, segments = encode(split_segments(self._texts))
        inventory = Inventory(segments, self._phonemes)
        costs = first_costs(inventory)
        classes = classes_of(inventory)
        aligner = Aligner(words, in_ticks(costs))
        aligned = aligner.align(self.a, self.b)
        self._columns = Columns(aligned.a, aligned.b, starts_of(aligned.lengths), len(classes))
        sizes = np.add.reduceat(costs.deletion[words.tokens], words.starts[:-1])
        self._shorter, longer = np.minimum(sizes[self.a], sizes[self.b]), np.maximum(sizes[self.a], sizes[self.b])

        def count(which: np.ndarray) -> Floats:
            """For each pair, how many of its columns are marked in this table of symbols by symbols."""
            return np.asarray(np.add.reduceat(which[aligned.a, aligned.b], self._columns.starts[:-1], dtype=np.int16))

        is_gap = np.arange(len(classes)) == aligned.gap
        is_tone = classes == CLASSES.index("tone")
        self._add(
            distance=aligner.costs_of(aligned.scores) / (self._shorter + longer),
            like_consonants=count((classes[:, None] == classes) & (classes < len(CONSONANTS))),
            gaps=count(is_gap[:, None] | is_gap) / aligned.lengths,
            # In a tone language, that is a morpheme which only one of the two has.
            lost_tones=np.minimum(count(np.outer(is_gap, is_tone) | np.outer(is_tone, is_gap)), 2),
            shorter=np.log(self._shorter),
            longer=np.log(longer),
            synonyms=self._sides.a == self._sides.b,
        )
        self._scores = first_odds(classes)[aligned.a, aligned.b]
        self._add_scores("likeness")

    def _add_scores(self, name: str) -> None:
        """Add five signs that sum up the columns' present scores, under this name."""
        total, best, early = summaries(self._columns, self._scores)
        signs = {
            f"{name}_sum": total,
            f"{name}_best": best,
            f"{name}_early": early,
            f"{name}_mean": total / np.diff(self._columns.starts),
            f"{name}_best_mean": best / self._shorter,
        }
        self._add(**signs)

    def _add_regularity(self, so_far: Floats) -> None:
        """Add how regular each pair's correspondences are, how close its varieties, and how stable its concept."""
        sides = self._sides
        apart = sides.a != sides.b  # Synonyms within a variety show no correspondence.
        # A word meets every other variety's, but is one piece of evidence.
        in_list = sides._replace(weight=so_far * apart / max(sides.b.max(), 1))
        log_odds(self._columns, in_list, self._scores, _LIST_PRIOR, pooled=True)
        self._add_scores("list")
        log_odds(self._columns, sides._replace(weight=so_far * apart), self._scores, _PAIR_PRIOR, pooled=False)
        self._add_scores("pair")

        _, variety_pair = np.unique(sides.a * (sides.b.max() + 1) + sides.b, return_inverse=True)
        n_cognates = np.bincount(variety_pair, so_far) + _CLOSENESS_PRIOR * so_far.mean()
        closeness = n_cognates / (np.bincount(variety_pair) + _CLOSENESS_PRIOR)
        stability = np.bincount(sides.concept, so_far) / np.maximum(np.bincount(sides.concept), 1)
        self._add(closeness=np.where(apart, closeness[variety_pair], so_far.mean()), stability=stability[sides.concept])

    def _add_company(self, so_far: Floats) -> None:
        """Add what the concept's other words say of each pair."""
        most_words = int(np.diff(self.starts).max())
        signs = np.empty((4, len(so_far)))
        _company(self.starts, so_far, np.empty((most_words, most_words)), np.empty((2, most_words)), signs)
        self._add(**dict(zip(("same_company", "bridge", "least_company", "most_company"), signs, strict=True)))


@compiled
def _company(starts: Ints, chance: Floats, square: Floats, totals: Floats, signs: Floats) -> None:
    """Fill four rows of `signs` for each pair of words, from the chances of all pairs for their concept.

    They are the cosine of the two words' chances with all words, their best link by way of a third word, and the lesser
    and the greater of their mean chances. `square` and `totals` are scratch space.
    """
    first = 0
    for concept in range(len(starts) - 1):
        size, pair = starts[concept + 1] - starts[concept], first
        for a in range(size):
            square[a, a] = 1.0
            for b in range(a + 1, size):
                square[a, b] = square[b, a] = chance[pair]
                pair += 1
        for a in range(size):
            totals[0, a] = totals[1, a] = 0.0
            for value in square[a, :size]:
                totals[0, a] += value / size
                totals[1, a] += value * value
        for a in range(size):
            for b in range(a + 1, size):
                product = bridge = 0.0
                for other in range(size):
                    product += square[a, other] * square[b, other]
                    bridge = max(bridge, min(square[a, other], square[b, other]))
                signs[0, first], signs[1, first] = product / np.sqrt(totals[1, a] * totals[1, b]), bridge
                signs[2, first], signs[3, first] = min(totals[0, a], totals[0, b]), max(totals[0, a], totals[0, b])
                first += 1
