"""What each concept contributes to each mean, for statistics that need more than the running sums."""

from collections.abc import Iterator
from typing import Protocol

import numpy as np

from isolect.analysis.arrays import Floats, Ints
from isolect.analysis.comparing import observations as seen
from isolect.analysis.comparing.comparison import Batch, Comparison
from isolect.analysis.comparing.keys import Rules
from isolect.analysis.comparing.pairing import concept_of
from isolect.analysis.comparing.planning import Plan
from isolect.analysis.compiled import compiled, in_parallel
from isolect.analysis.words.lexicon import Layout

# Pairs times items in one block, to bound memory.
CELLS_PER_BLOCK = 2_000_000
_VALUES_WORTH_A_THREAD = 100_000


class Contributions(Protocol):
    """A source of what each item adds to each mean. Items are concepts, or the features of a feature table."""

    lect_ids: Ints
    n_items: int

    def between(self, a: Ints, b: Ints) -> Floats:
        """Give the contributions between lects `a[i]` and `b[i]`, which are places in `lect_ids`.

        The result is four arrays by item and pair: s from a to b, its n, s from b to a, and its n.
        """


def in_blocks(source: Contributions, lects: Ints) -> Iterator[tuple[slice, Floats]]:
    """Yield the contributions of every pair of these lects, a slice of the pairs at a time.

    Pairs are in the order of `np.triu_indices`.
    """
    a, b = (lects[side] for side in np.triu_indices(len(lects), 1))
    size = max(CELLS_PER_BLOCK // max(source.n_items, 1), 1)
    for first in range(0, len(a), size):
        block = slice(first, first + size)
        yield block, source.between(a[block], b[block])


class WordContributions:
    """The `Contributions` of the concepts under a measure that compares words."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self.lect_ids = plan.lexicon.lect_ids
        self.n_items = len(plan.lexicon.concept_ids)
        if not plan.measure.by_pair:
            [(_, self._comparison)] = plan.comparisons()
            [self._batch] = self._comparison.batches(all_at_once=True)

    def between(self, a: Ints, b: Ints) -> Floats:
        if not self._plan.measure.by_pair:
            return _observed(self._comparison, self._batch, a, b)
        out = np.zeros((4, self.n_items, len(a)))
        for place, comparison in self._plan.stacks(np.minimum(a, b), np.maximum(a, b)):
            [batch] = comparison.batches(all_at_once=True)
            stacked = _observed(comparison, batch, np.array([0]), np.array([1]))
            out[:, :, place] = stacked.reshape(4, -1, self.n_items).transpose(0, 2, 1)
        # A stack has the lower lect first, so swap the directions of pairs that were asked the other way round.
        out[:, :, a > b] = np.roll(out[:, :, a > b], 2, axis=0)
        return out


def _observed(comparison: Comparison, batch: Batch, a: Ints, b: Ints) -> Floats:
    """Compute `Contributions.between` from a batch that holds all the concepts."""
    out = np.empty((4, len(batch.concepts), len(a)))
    # Runs of one speaker and consecutive hearers are observed together.
    breaks = np.flatnonzero((np.diff(a) != 0) | (np.diff(b) != 1)) + 1
    runs = np.concatenate([[0], breaks, [len(a)]])
    arguments = (comparison.layout, batch.keys, batch.offsets, comparison.rules, a, b, runs, out)
    in_parallel(
        lambda *share: _observe_runs(*arguments, seen.scratch(comparison.most_forms), *share),
        worthwhile=out.size > _VALUES_WORTH_A_THREAD,
    )
    return out


@compiled
def _observe_runs(
    layout: Layout,
    keys: Floats,
    offsets: Ints,
    rules: Rules,
    a: Ints,
    b: Ints,
    runs: Ints,
    out: Floats,
    space: seen.Scratch,
    share: int,
    shares: int,
) -> None:
    """Fill `out` for one thread's share of the concepts. `runs` has where each run of pairs starts."""
    for c in range(share, out.shape[1], shares):
        concept = concept_of(layout, keys[offsets[c] :], c)
        for run in range(len(runs) - 1):
            for first in range(runs[run], runs[run + 1], seen.TILE):
                size = min(seen.TILE, runs[run + 1] - first)
                answered = concept.word_starts[a[first]] < concept.word_starts[a[first] + 1]
                if answered:
                    seen.observe(layout, concept, rules, a[first], b[first], size, space)
                for part, row in enumerate((seen.S, seen.N, seen.BACK + seen.S, seen.BACK + seen.N)):
                    source, target = space.rows[row:], out[part, c, first:]
                    for place in range(size):
                        target[place] = source[place] if answered else 0.0
