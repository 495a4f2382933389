"""Comparing all the lects of a lexicon under one measure, a batch of concepts at a time."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from isolect.analysis.alignment.aligner import PAIRS_WORTH_A_THREAD, Aligner
from isolect.analysis.alignment.scorer import Scorer
from isolect.analysis.arrays import Floats, Ints, starts_of
from isolect.analysis.comparing.keys import rules_of, scores_to_keys
from isolect.analysis.compiled import in_parallel
from isolect.analysis.costs.measured_vowels import BlockAligner
from isolect.analysis.measures.measure import Measure
from isolect.analysis.words.lexicon import Lexicon
from isolect.schema.errors import IsolectError
from isolect.schema.progress import progress

# The keys of a batch should stay in the processor's cache while they are summed.
KEYS_PER_BATCH = 1_000_000
# With more, the concept's square of keys would take over three gigabytes.
MOST_FORMS_PER_CONCEPT = 20_000


@dataclass(frozen=True)
class Batch:
    """Some consecutive concepts, with the key of every pair of forms in each."""

    concepts: Ints
    offsets: Ints  # where each concept's square starts in `keys`
    keys: Floats


class Comparison:
    """A lexicon under a measure, which yields the keys of its pairs of forms in batches.

    `scored_as` has the number by which `scorer` knows each form; by default that of its text. The cognate measure has
    no scorer. `aligner`, where the measure has one, always knows forms by their texts.
    """

    def __init__(
        self,
        measure: Measure,
        lexicon: Lexicon,
        scorer: Scorer | None = None,
        scored_as: Ints | None = None,
        aligner: Aligner | BlockAligner | None = None,
    ) -> None:
        self.measure = measure
        self.lexicon = lexicon
        self.layout = lexicon.layout
        self.aligner = aligner
        self._scorer = scorer
        self._scored_as = lexicon.form_text if scored_as is None else scored_as
        self.rules = rules_of(measure, scorer.ticks_per_unit, scorer.symmetric) if scorer else rules_of(measure)
        self.forms_per_cell = lexicon.forms_per_cell
        self.most_forms = int(self.forms_per_cell.max(initial=1))
        most = int(np.diff(self.layout.form_starts).max(initial=0))
        if most > MOST_FORMS_PER_CONCEPT:
            raise IsolectError(f"A concept has {most:,} different forms; the limit is {MOST_FORMS_PER_CONCEPT:,}.")
        self.n_pairs = self.layout.n_lects * (self.layout.n_lects - 1) // 2

    def batches(self, all_at_once: bool = False) -> Iterator[Batch]:
        """Yield the concepts in batches. Each batch overwrites the keys of the one before."""
        form_starts, scored_as = self.layout.form_starts, self._scored_as
        ends = starts_of(np.diff(form_starts) ** 2)
        wanted = int(ends[-1]) if all_at_once else KEYS_PER_BATCH
        largest_square = int(np.diff(ends).max(initial=0))
        # With many lects, each batch must also be worth a pass over all their sums.
        budget = max(wanted, 2 * self.n_pairs, largest_square)
        keys = np.zeros(min(budget, ends[-1]) + 1)  # A lect without a form reads one past its row.
        lengths = self._scorer.lengths[scored_as] if self._scorer else np.ones(len(scored_as))
        first = 0
        with progress(self.measure.measure, len(ends) - 1) as done:
            while first < len(ends) - 1:
                last = int(np.searchsorted(ends, ends[first] + budget, side="right")) - 1
                batch = Batch(np.arange(first, last), ends[first : last + 1] - ends[first], keys)
                self._fill(batch, form_starts[first : last + 1], lengths)
                yield batch
                first = last
                done(last)

    def _fill(self, batch: Batch, form_starts: Ints, lengths: Floats) -> None:
        """Score the batch's pairs of forms, and turn the scores into its keys."""
        if self._scorer:
            self._scorer.score_groups(self._scored_as, form_starts, batch.offsets, batch.keys)
        arguments = (batch.keys, batch.offsets, form_starts, lengths, self.lexicon.cognate_sets, self.rules)
        in_parallel(
            lambda *share: scores_to_keys(*arguments, *share),
            worthwhile=batch.offsets[-1] > PAIRS_WORTH_A_THREAD,
        )
