"""Costs that are listed edit by edit: the user's own, or ones that were learned and stored."""

from collections.abc import Mapping

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.alignment.costs import CostTable
from isolect.schema.errors import IsolectError

Edits = Mapping[tuple[str | None, str | None], float]
DEAREST = 1e6


def read_cost_table(connection: Connection, name: str) -> Edits:
    """With the segments spelled as the study spells them."""
    import polars as pl

    from isolect.analysis.phonetics.segmentation import normalise_segments

    rows = connection.sql("select a, b, cost from cost_tables where cost_table = ?", params=[name]).pl()
    rows = pl.DataFrame([normalise_segments(rows["a"]), normalise_segments(rows["b"]), rows["cost"]])
    edits: dict[tuple[str | None, str | None], float] = {}
    for a, b, cost in rows.iter_rows():
        edit = f'In the cost table "{name}", "{a or "-"}" to "{b or "-"}"'
        if not 0 <= cost <= DEAREST:
            raise IsolectError(f"{edit} costs {cost}. A cost runs from 0 to {DEAREST:,.0f}.")
        if edits.setdefault((a, b), cost) != cost:
            raise IsolectError(f"{edit} costs both {edits[a, b]} and {cost}. Keep one.")
    return edits


def listed_costs(segments: list[str], edits: Edits, otherwise: CostTable) -> CostTable:
    """An edit that is not listed costs what its reverse does, or else what it does in `otherwise`."""
    square = otherwise.as_square()
    places = {segment: place for place, segment in enumerate([*segments, None])}
    known = [(places[a], places[b], cost) for (a, b), cost in edits.items() if a in places and b in places]
    if known:
        a, b, costs = zip(*known, strict=True)
        square[b, a] = costs
        square[a, b] = costs
    return CostTable.from_square(square)


def as_rows(segments: list[str], table: CostTable) -> pa.Table:
    square = table.as_square()
    square[-1, -1] = np.inf
    a, b = np.nonzero(np.isfinite(square))
    names = pa.array([*segments, None], pa.string())
    return pa.table({"a": names.take(a), "b": names.take(b), "cost": square[a, b]})
