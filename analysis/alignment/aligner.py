"""Scoring words against each other with the kernel."""

import numpy as np

from isolect.analysis.alignment import kernel
from isolect.analysis.alignment.costs import Costs, CostTable, in_ticks
from isolect.analysis.alignment.words import Words
from isolect.analysis.arrays import Floats, Ints
from isolect.analysis.compiled import compiled, in_parallel

# Below this many pairs, starting a thread costs more than it saves.
PAIRS_WORTH_A_THREAD = 20_000
# Threads that took turns more often would write to the same cache lines.
_COLUMNS_PER_TASK = 8 * kernel.LANES


class Aligner:
    """A set of words under one cost table."""

    def __init__(self, words: Words, table: CostTable) -> None:
        self.words = words
        self.costs = in_ticks(table, words.parts.shape[1])
        self.ticks_per_unit = self.costs.ticks_per_unit
        self.symmetric = table.symmetric
        self.lengths = np.diff(words.starts).astype(np.float64)
        self._deleted, self._inserted = np.empty(len(self.lengths)), np.empty(len(self.lengths))
        kernel.indel_totals(words, self.costs.deletion, self._deleted)
        kernel.indel_totals(words, self.costs.insertion, self._inserted)

    def score_pairs(self, spoken: Ints, known: Ints) -> Floats:
        gains = np.empty(len(spoken))

        def work(share: int, shares: int) -> None:
            mine = slice(len(gains) * share // shares, len(gains) * (share + 1) // shares)
            space = kernel.workspace(self.words)
            kernel.gain_of_pairs(self.words, self.costs, spoken[mine], known[mine], gains[mine], space)

        in_parallel(work, worthwhile=len(gains) > PAIRS_WORTH_A_THREAD)
        return gains + self._deleted[spoken] + self._inserted[known]

    def score_groups(self, members: Ints, starts: Ints, offsets: Ints, scores: Floats) -> None:
        """For each group `members[starts[g]:starts[g + 1]]`, a square of scores from `scores[offsets[g]]`."""
        most_tokens = np.diff(starts).max(initial=0) * self.lengths.max(initial=0)
        n_profiles = max(1, min(len(self.words.parts), int(most_tokens)))
        arguments = (self.words, self.costs, self._deleted, self._inserted, members, starts, offsets, scores)
        in_parallel(
            lambda share, shares: _score_groups(*arguments, kernel.workspace(self.words, n_profiles), share, shares),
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
