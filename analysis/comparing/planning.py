"""The comparisons that a measure takes: one of all the varieties at once, or one for each stack of pairs of them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from isolect.analysis.alignment.aligner import Aligner
from isolect.analysis.alignment.scorer import Scorer
from isolect.analysis.arrays import Ints
from isolect.analysis.comparing.comparison import Comparison
from isolect.analysis.costs.measured_vowels import BlockAligner
from isolect.analysis.measures.measure import Measure
from isolect.analysis.scoring.model import CostModel, Pair
from isolect.analysis.words.lexicon import Lexicon
from isolect.analysis.words.stacks import stack_of
from isolect.schema.progress import progress

if TYPE_CHECKING:
    from scipy import sparse

# Enough to be worth the calls, and few enough to stay in the processor's cache.
CONCEPTS_PER_STACK = 60_000


class Plan:
    """A lexicon under a cost model, ready to be compared."""

    def __init__(self, model: CostModel, lexicon: Lexicon) -> None:
        self.model, self.lexicon, self.measure = model, lexicon, model.measure
        self.segments: list[str] = []
        # Measured vowels make too many segments for one table, and are encoded a block at a time.
        if not self.measure.method.by_cognacy and not self.measure.measures_vowels:
            self.words, self.segments = model.encode(lexicon.texts)

    @cached_property
    def occurrences(self) -> "sparse.csr_array":
        """How often each word has each segment, or each feature."""
        return self.model.occurrences(self.words, self.segments)

    @cached_property
    def _aligner(self) -> Aligner | None:
        return self.model.aligner(self.words, self.segments) if self.measure.aligns else None

    def comparisons(self) -> Iterator[tuple[slice, Comparison]]:
        """Yield each comparison with its place among all pairs, which are in the order of `np.triu_indices`."""
        if not self.measure.by_pair:
            yield slice(None), self._of_all()
            return
        a, b = np.triu_indices(len(self.lexicon.lect_ids), 1)
        with progress(self.measure.measure, len(a)) as done:
            for place, comparison in self.stacks(a, b):
                yield place, comparison
                done(place.stop)

    def stacks(self, a: Ints, b: Ints) -> Iterator[tuple[slice, Comparison]]:
        """Compare some pairs under a measure that is `by_pair`, and yield each stack with its place among them.

        `a` and `b` are places among the lexicon's varieties, with a < b.
        """
        has_costs_per_pair = self.measure.costs == "features_pairwise"
        size = 1 if has_costs_per_pair else max(CONCEPTS_PER_STACK // max(self.lexicon.n_concepts, 1), 1)
        for first in range(0, len(a), size):
            place = slice(first, first + size)
            stack = stack_of(self.lexicon, a[place], b[place])
            if has_costs_per_pair:
                ids = self.lexicon.lect_ids[[a[first], b[first]]]
                yield place, self._under_own_costs(stack, (int(ids.min()), int(ids.max())))
            else:
                yield place, self.measure.method.compare_stack(self, stack, self._aligner)

    def _of_all(self) -> Comparison:
        if self.measure.method.by_cognacy:
            return Comparison(self.measure, self.lexicon)
        if self.measure.measures_vowels:
            return self._in_blocks(self.lexicon, None)
        scorer = self.measure.method.scorer(self.model, self.words, self.segments)
        return Comparison(self.measure, self.lexicon, scorer, aligner=scorer if isinstance(scorer, Aligner) else None)

    def _under_own_costs(self, stack: Lexicon, pair: Pair) -> Comparison:
        """Compare one pair with the costs that were fitted to it. Only its own words are encoded."""
        stack = replace(stack, texts=stack.texts.take(stack.form_text), form_text=np.arange(len(stack.form_text)))
        if self.measure.measures_vowels:
            return self._in_blocks(stack, pair)
        aligner = self.model.aligner(*self.model.encode(stack.texts), pair)
        if self.measure.method.by_pair:
            return self.measure.method.compare_stack(self, stack, aligner)
        return Comparison(self.measure, stack, aligner, aligner=aligner)

    def _in_blocks(self, lexicon: Lexicon, pair: Pair) -> Comparison:
        """Compare words with measured vowels, making a cost table for every few concepts."""
        concept = np.zeros(len(lexicon.texts), np.int64)
        concept[lexicon.form_text] = lexicon.form_concept
        aligner = BlockAligner(
            lexicon.texts, concept, lambda texts: self.model.aligner(*self.model.encode(texts), pair)
        )
        return Comparison(self.measure, lexicon, aligner, aligner=aligner)


def comparison_of_stack(measure: Measure, stack: Lexicon, scorer: Scorer, aligner: Aligner | None = None) -> Comparison:
    """Compare a stack with a scorer that knows each form by its place in the stack."""
    return Comparison(measure, stack, scorer, np.arange(len(stack.form_text)), aligner)
