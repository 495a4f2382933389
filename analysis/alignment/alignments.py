"""Alignments of many pairs of words, as columns of two tokens."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from isolect.analysis.arrays import Floats, Ids, Ints, starts_of
from isolect.analysis.compiled import compiled


@dataclass(frozen=True)
class Alignments:
    """The columns of all the pairs' alignments, one pair after another.

    Column i has the speaker's token `a[i]` over the hearer's `b[i]`. The number `gap`, one past the last token, is a
    gap.
    """

    a: Ids
    b: Ids
    lengths: Ints  # by pair
    scores: Floats
    gap: int

    def tally(self, weights: Floats) -> Floats:
        """Count how often each two tokens are aligned, each pair of words counting as its weight."""
        counts = np.zeros((self.gap + 1, self.gap + 1))
        _tally(self.a, self.b, self.lengths, weights, counts)
        return counts

    def as_lists(self, labels: list[str]) -> pa.Array:
        """Give each pair as a list of {a, b}, with tokens named by `labels` and NULL for a gap."""
        names = pa.array([*labels, None], pa.string())
        columns = pa.StructArray.from_arrays([names.take(self.a), names.take(self.b)], ["a", "b"])
        return pa.LargeListArray.from_arrays(starts_of(self.lengths), columns)


@compiled
def _tally(a: Ids, b: Ids, lengths: Ints, weights: Floats, counts: Floats) -> None:
    end = 0
    for pair in range(len(lengths)):
        for column in range(end, end + lengths[pair]):
            counts[a[np.uint64(column)], b[np.uint64(column)]] += weights[pair]
        end += lengths[pair]
