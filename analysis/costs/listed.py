"""Costs that are listed edit by edit: the user's own, or ones that were learned and stored."""

from collections.abc import Mapping

import numpy as np
import pyarrow as pa

from isolect.analysis.alignment.costs import CostTable

# The cost of each edit, by the speaker's segment and the hearer's. None is the gap.
Edits = Mapping[tuple[str | None, str | None], float]
# The highest cost that a user may list.
DEAREST = 1e6


def listed_costs(segments: list[str], edits: Edits, otherwise: CostTable) -> CostTable:
    """Make a cost table from listed edits.

    An edit that is not listed costs what its reverse does, or else what it does in `otherwise`.
    """
    square = otherwise.as_square()
    places = {segment: place for place, segment in enumerate([*segments, None])}
    known = [(places[a], places[b], cost) for (a, b), cost in edits.items() if a in places and b in places]
    if known:
        a, b, costs = zip(*known, strict=True)
        square[b, a] = costs
        square[a, b] = costs
    return CostTable.from_square(square)


def as_rows(segments: list[str], table: CostTable) -> pa.Table:
    """List the edits that a table allows, as rows of a, b and cost in which NULL is the gap."""
    square = table.as_square()
    square[-1, -1] = np.inf
    a, b = np.nonzero(np.isfinite(square))
    names = pa.array([*segments, None], pa.string())
    return pa.table({"a": names.take(a), "b": names.take(b), "cost": square[a, b]})
