"""What a comparison needs from any way of scoring one word against another."""

from abc import ABC, abstractmethod

import numpy as np

from isolect.analysis.alignment.costs import STEPS
from isolect.analysis.arrays import Floats, Ints


class Scorer(ABC):
    """Scores one word against another. Words are given by number; `costs.STEPS` says what a score is."""

    lengths: Floats  # by word
    ticks_per_unit: float
    symmetric: bool

    @abstractmethod
    def score_pairs(self, spoken: Ints, known: Ints) -> Floats:
        """Score the speaker's word `spoken[i]` against the hearer's word `known[i]`, for each i."""

    def score_groups(self, members: Ints, starts: Ints, offsets: Ints, scores: Floats) -> None:
        """Score every word of each group against every other.

        Group g is `members[starts[g]:starts[g + 1]]`, and its square is written to `scores` from `offsets[g]`.
        """
        spoken, known = _pairs_within(starts)
        scores[: offsets[-1]] = self.score_pairs(members[spoken], members[known])

    def costs_of(self, scores: Floats) -> Floats:
        """Convert scores to costs, dropping the count of substitutions."""
        return np.floor(scores / STEPS) / self.ticks_per_unit

    def scores_of(self, costs: Floats, substitutions: Floats | float = 0.0) -> Floats:
        """Convert costs to scores."""
        return np.round(costs * self.ticks_per_unit) * STEPS + substitutions


def _pairs_within(starts: Ints) -> tuple[Ints, Ints]:
    """Every ordered pair within each run from `starts[g]` to `starts[g + 1]`, square by square."""
    sizes = np.diff(starts)
    group = np.repeat(np.arange(len(sizes)), sizes**2)
    square_starts = np.cumsum(sizes**2) - sizes**2
    row, column = np.divmod(np.arange(len(group)) - square_starts[group], sizes[group])
    return starts[group] + row, starts[group] + column
