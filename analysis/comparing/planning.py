"""The comparisons that a measure takes: one of all the lects at once, or one for each stack of pairs of them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from isolect.analysis.alignment.aligner import Aligner
from isolect.analysis.arrays import Ints
from isolect.analysis.comparing.comparison import Comparison
from isolect.analysis.costs.measured_vowels import BlockAligner
from isolect.analysis.scoring.model import CostModel, Pair
from isolect.analysis.words.lexicon import Lexicon
from isolect.analysis.words.stacks import stack_of
from isolect.schema.progress import progress

# Enough to be worth the calls, and few enough to stay in the processor's cache.
CONCEPTS_PER_STACK = 60_000


class Plan:
    def __init__(self, model: CostModel, lexicon: Lexicon) -> None:
        self.model, self.lexicon, self.measure = model, lexicon, model.measure
        self.segments: list[str] = []
        if self.measure.method != "cognate" and not self.measure.measures_vowels:
            self._words, self.segments = model.encode(lexicon.texts)

    @cached_property
    def _aligner(self) -> Aligner:
        return self.model.aligner(self._words, self.segments)

    @cached_property
    def _occurrences(self) -> object:
        return self.model.occurrences(self._words, self.segments)

    def comparisons(self) -> Iterator[tuple[slice, Comparison]]:
        """Each with its place among the pairs of lects, which are in the order of `np.triu_indices`."""
        if not self.measure.by_pair:
            yield slice(None), self._of_all()
            return
        a, b = np.triu_indices(len(self.lexicon.lect_ids), 1)
        with progress(self.measure.measure, len(a)) as done:
            for place, comparison in self.stacks(a, b):
                yield place, comparison
                done(place.stop)

    def stacks(self, a: Ints, b: Ints) -> Iterator[tuple[slice, Comparison]]:
        """For a measure that is `by_pair`, and pairs of places among the lects, a < b. Each with its place in those."""
        own_costs = self.measure.costs == "features_pairwise"
        size = 1 if own_costs else max(CONCEPTS_PER_STACK // max(self.lexicon.n_concepts, 1), 1)
        for first in range(0, len(a), size):
            place = slice(first, first + size)
            yield place, self._of_stack(a[place], b[place])

    def _of_all(self) -> Comparison:
        if self.measure.method == "cognate":
            return Comparison(self.measure, self.lexicon)
        if self.measure.measures_vowels:
            return self._in_blocks(self.lexicon, None)
        scorer = self.model.scorer(self._words, self.segments)
        return Comparison(self.measure, self.lexicon, scorer, aligner=scorer if isinstance(scorer, Aligner) else None)

    def _in_blocks(self, lexicon: Lexicon, pair: Pair) -> Comparison:
        concept = np.zeros(len(lexicon.texts), np.int64)
        concept[lexicon.form_text] = lexicon.form_concept
        aligner = BlockAligner(
            lexicon.texts, concept, lambda texts: self.model.aligner(*self.model.encode(texts), pair)
        )
        return Comparison(self.measure, lexicon, aligner, aligner=aligner)

    def _of_stack(self, a: Ints, b: Ints) -> Comparison:
        measure, lexicon = self.measure, stack_of(self.lexicon, a, b)
        forms = np.arange(len(lexicon.form_text))
        if measure.method == "list_frequency":
            from isolect.analysis.scoring.frequency import ListFrequency

            by_concept = replace(measure, method="word_frequency", pairing="bilbao", normalisation="none")
            return Comparison(by_concept, lexicon, ListFrequency(lexicon, self._words, self._occurrences), forms)
        if measure.costs == "features_pairwise":
            lexicon = replace(lexicon, texts=lexicon.texts.take(lexicon.form_text), form_text=forms)
            ids = self.lexicon.lect_ids[[a[0], b[0]]]
            pair = (int(ids.min()), int(ids.max()))
            if measure.measures_vowels:
                return self._in_blocks(lexicon, pair)
            aligner = self.model.aligner(*self.model.encode(lexicon.texts), pair)
        else:
            aligner = self._aligner
        if measure.method == "surprisal":
            from isolect.analysis.scoring.surprisal import Surprisal

            return Comparison(measure, lexicon, Surprisal(measure, lexicon, aligner), forms, aligner)
        return Comparison(measure, lexicon, aligner, aligner=aligner)
