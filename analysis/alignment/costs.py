"""Tables of substitution and indel costs, and their conversion to the whole numbers that the kernel adds."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from isolect.analysis.arrays import Flags, Floats

# A *tick* is the step to which costs are rounded.
# A score is `ticks * STEPS + substitutions`: a whole number, which a float holds exactly. So equal costs
# tie whatever the order of adding, and the least score belongs to the longest of the cheapest alignments.
STEPS = 1024

# Divisible by every number up to 16, so that thirds and sevenths are exact as well as decimals.
_TICKS = 720_720
# The most ticks in one edit, such that the score of the longest words stays below 2^52.
_MOST_TICKS = 5e9


@dataclass(frozen=True)
class CostTable:
    """What it costs to substitute, delete and insert each segment.

    Rows are the speaker's segments and columns the hearer's. An infinite cost forbids a substitution.
    """

    substitution: Floats
    deletion: Floats
    insertion: Floats

    @classmethod
    def from_square(cls, square: Floats) -> "CostTable":
        """Read a table from one square, in which the gap is the last segment."""
        return cls(square[:-1, :-1], square[:-1, -1], square[-1, :-1])

    def as_square(self) -> Floats:
        """Give all the costs as one square, in which the gap is the last segment."""
        return np.block([[self.substitution, self.deletion[:, None]], [self.insertion, 0]])

    def only(self, allowed: Flags) -> "CostTable":
        """Forbid every substitution that is not `allowed`."""
        return CostTable(np.where(allowed, self.substitution, np.inf), self.deletion, self.insertion)

    @property
    def symmetric(self) -> bool:
        return np.array_equal(self.substitution, self.substitution.T) and np.array_equal(self.deletion, self.insertion)


class Costs(NamedTuple):
    """A cost table as the kernel reads it, in scores.

    `gain` is a substitution less the deletion and insertion that it replaces.
    """

    gain: Floats
    deletion: Floats
    insertion: Floats
    ticks_per_unit: float
    symmetric: bool
    positional: bool  # no aligning: the i-th token meets the i-th


def unit_costs(n_segments: int) -> CostTable:
    return CostTable(1 - np.eye(n_segments), np.ones(n_segments), np.ones(n_segments))


def ticks_per_unit(dearest: float) -> float:
    """Choose the number of ticks in a cost of 1: the most at which the `dearest` edit still fits a score."""
    return _TICKS * 10.0 ** math.floor(math.log10(_MOST_TICKS / _TICKS / max(dearest, 1.0)))


def in_ticks(table: CostTable, parts: int = 1, positional: bool = False) -> Costs:
    """Convert a cost table to scores. With n-grams of several `parts`, an edit costs the mean of its parts."""
    all_costs = np.concatenate([table.substitution.ravel(), table.deletion, table.insertion])
    ticks = ticks_per_unit(parts * all_costs[np.isfinite(all_costs)].max(initial=0))
    substitution, deletion, insertion = (
        np.round(costs * ticks) * STEPS for costs in (table.substitution, table.deletion, table.insertion)
    )
    return Costs(
        substitution - deletion[:, None] - insertion, deletion, insertion, ticks * parts, table.symmetric, positional
    )
