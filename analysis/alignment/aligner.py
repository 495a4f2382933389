"""Scoring words against each other with the kernel."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from isolect.analysis.alignment import kernel
from isolect.analysis.alignment.alignments import Alignments
from isolect.analysis.alignment.costs import Costs
from isolect.analysis.alignment.scorer import Scorer
from isolect.analysis.alignment.words import Words, longest
from isolect.analysis.arrays import Floats, Ints
from isolect.analysis.compiled import compiled, in_parallel

# Below this many pairs, starting a thread costs more than it saves.
PAIRS_WORTH_A_THREAD = 20_000
# Threads that took turns more often would write to the same cache lines.
_COLUMNS_PER_TASK = 8 * kernel.LANES


class Aligner(Scorer):
    """Scores and aligns any two of a set of words, under one cost table.

    `segments` has the name of each segment number; only `labels` and `as_lists` need it.
    """

    def __init__(self, words: Words, costs: Costs, segments: Sequence[str] = ()) -> None:
        self.words = words
        self.costs = costs
        self.segments = segments
        self.ticks_per_unit = costs.ticks_per_unit
        self.symmetric = costs.symmetric
        self.lengths = np.diff(words.starts).astype(np.float64)
        self._longest = longest(words)
        self._deleted, self._inserted = np.empty((2, len(self.lengths)))
        kernel.indel_totals(words, costs.deletion, self._deleted)
        kernel.indel_totals(words, costs.insertion, self._inserted)

    @property
    def labels(self) -> list[str]:
        """The text of each token: its segments, with spaces between."""
        return [" ".join(self.segments[part] for part in parts) for parts in self.words.parts.tolist()]

    def score_pairs(self, spoken: Ints, known: Ints) -> Floats:
        return self._run_pairs(spoken, known, trace=False).scores

    def align(self, spoken: Ints, known: Ints) -> Alignments:
        """Align word `spoken[i]` with word `known[i]`, for each i."""
        return self._run_pairs(spoken, known, trace=True)

    def as_lists(self, spoken: Ints, known: Ints) -> pa.Array:
        """Align the pairs, and give each as SQL has it: a list of {a, b}, in which NULL is a gap."""
        return self.align(spoken, known).as_lists(self.labels)

    def _run_pairs(self, spoken: Ints, known: Ints, trace: bool) -> Alignments:
        """Score the pairs, a slice of them in each thread. Without `trace`, the alignments are left empty."""
        spoken = np.ascontiguousarray(spoken, np.int64)
        known = np.ascontiguousarray(known, np.int64)
        gains = np.empty(len(spoken))
        lengths = np.zeros(len(spoken), np.int64)
        columns_by_share = {}

        def work(share: int, shares: int) -> None:
            part = slice(len(gains) * share // shares, len(gains) * (share + 1) // shares)
            most_columns = int(self.lengths[spoken[part]].sum() + self.lengths[known[part]].sum()) if trace else 0
            columns = np.empty((2, most_columns), np.uint32)
            space = kernel.workspace(self.words, self._longest)
            start = kernel.align_pairs(
                self.words, self.costs, spoken[part], known[part], gains[part], lengths[part], columns, space
            )
            columns_by_share[share] = columns[:, start:]

        in_parallel(work, worthwhile=len(gains) > PAIRS_WORTH_A_THREAD)
        a, b = np.concatenate([columns_by_share[share] for share in sorted(columns_by_share)], axis=1)
        scores = gains + self._deleted[spoken] + self._inserted[known]
        return Alignments(a, b, lengths, scores, gap=len(self.words.parts))

    def score_groups(self, members: Ints, starts: Ints, offsets: Ints, scores: Floats) -> None:
        if self.costs.positional:
            super().score_groups(members, starts, offsets, scores)
            return
        most_tokens = np.diff(starts).max(initial=0) * self._longest
        n_profiles = max(1, min(len(self.words.parts), int(most_tokens)))
        arguments = (self.words, self.costs, self._deleted, self._inserted, members, starts, offsets, scores)
        in_parallel(
            lambda share, shares: _score_groups(
                *arguments, kernel.workspace(self.words, self._longest, n_profiles), share, shares
            ),
            worthwhile=offsets[-1] > PAIRS_WORTH_A_THREAD,
        )


@compiled
def _score_groups(
    words: Words,
    costs: Costs,
    deleted: Floats,
    inserted: Floats,
    members: Ints,
    starts: Ints,
    offsets: Ints,
    scores: Floats,
    space: kernel.Workspace,
    share: int,
    shares: int,
) -> None:
    """Do one thread's share of `Aligner.score_groups`. Threads take turns at blocks of a square's columns."""
    task = 0
    for group in range(len(starts) - 1):
        size = starts[group + 1] - starts[group]
        square = scores[offsets[group] : offsets[group + 1]]
        for first in range(0, size, kernel.LANES):
            if first % _COLUMNS_PER_TASK == 0:
                task += 1
            if task % shares == share:
                kernel.score_all_pairs(
                    words,
                    costs,
                    deleted,
                    inserted,
                    members[starts[group] : starts[group + 1]],
                    first,
                    square,
                    space,
                )
