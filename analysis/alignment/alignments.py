"""Alignments of many pairs of words, as columns of two tokens."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from isolect.analysis.arrays import Floats, Ids, Ints, starts_of
from isolect.analysis.compiled import compiled


@dataclass(frozen=True)
class Alignments:
    """The columns of all pairs, one after another. The token after the last, `gap`, is a gap."""

    a: Ids
    b: Ids
    lengths: Ints  # by pair
    scores: Floats
    gap: int

    def tally(self, weights: Floats) -> Floats:
        """For each two tokens, the summed weights of the pairs in whose columns they meet."""
        counts = np.zeros((self.gap + 1, self.gap + 1))
        _tally(self.a, self.b, self.lengths, weights, counts)
        return counts

    def as_lists(self, labels: list[str]) -> pa.Array:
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
