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
    """A set of words under one cost table. `segments` names the parts of their tokens."""

    def __init__(self, words: Words, costs: Costs, segments: Sequence[str] = ()) -> None:
        self.words, self.costs, self.segments = words, costs, segments
        self.ticks_per_unit, self.symmetric = costs.ticks_per_unit, costs.symmetric
        self.lengths = np.diff(words.starts).astype(np.float64)
        self._longest = longest(words)
        self._deleted, self._inserted = np.empty((2, len(self.lengths)))
        kernel.indel_totals(words, costs.deletion, self._deleted)
        kernel.indel_totals(words, costs.insertion, self._inserted)

    @property
    def labels(self) -> list[str]:
        """By token."""
        return [" ".join(self.segments[part] for part in parts) for parts in self.words.parts.tolist()]

    def score_pairs(self, spoken: Ints, known: Ints) -> Floats:
        return self._run_pairs(spoken, known, trace=False).scores

    def align(self, spoken: Ints, known: Ints) -> Alignments:
        return self._run_pairs(spoken, known, trace=True)

    def as_lists(self, spoken: Ints, known: Ints) -> pa.Array:
        """The alignments, as SQL has them."""
        return self.align(spoken, known).as_lists(self.labels)

    def _run_pairs(self, spoken: Ints, known: Ints, trace: bool) -> Alignments:
        spoken, known = np.ascontiguousarray(spoken, np.int64), np.ascontiguousarray(known, np.int64)
        gains, lengths, parts = np.empty(len(spoken)), np.zeros(len(spoken), np.int64), {}

        def work(share: int, shares: int) -> None:
            mine = slice(len(gains) * share // shares, len(gains) * (share + 1) // shares)
            room = int(self.lengths[spoken[mine]].sum() + self.lengths[known[mine]].sum()) if trace else 0
            columns, space = np.empty((2, room), np.uint32), kernel.workspace(self.words, self._longest)
            pairs = (spoken[mine], known[mine], gains[mine], lengths[mine])
            parts[share] = columns[:, kernel.align_pairs(self.words, self.costs, *pairs, columns, space) :]

        in_parallel(work, worthwhile=len(gains) > PAIRS_WORTH_A_THREAD)
        a, b = np.concatenate([parts[share] for share in sorted(parts)], axis=1)
        return Alignments(a, b, lengths, gains + self._deleted[spoken] + self._inserted[known], len(self.words.parts))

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
    task = 0
    for group in range(len(starts) - 1):
        size = starts[group + 1] - starts[group]
        square = scores[offsets[group] : offsets[group + 1]]
        for first in range(0, size, kernel.LANES):
            task += first % _COLUMNS_PER_TASK == 0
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
