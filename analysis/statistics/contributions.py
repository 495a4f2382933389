"""A measure's contributions by concept: where to get them, and those around one lect as a table for SQL."""

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.arrays import Ints
from isolect.analysis.comparing.by_concept import Contributions, WordContributions
from isolect.analysis.comparing.planning import Plan
from isolect.analysis.functions.drill_down import model_of
from isolect.analysis.measures.settings import Measure, read_measure
from isolect.analysis.methods.cosine import FeatureContributions
from isolect.analysis.words.lects import find_lects, names_of
from isolect.analysis.words.lexicon import read_lexicon


def contributions_of(
    connection: Connection, measure: Measure, level: str, only: list[int] | None = None
) -> Contributions:
    """Of all the lects at a level, or at least of `only` these."""
    if measure.method == "cosine":
        return FeatureContributions(connection, measure, level)
    return WordContributions(
        Plan(model_of(connection, measure, level, only), read_lexicon(connection, measure, level, only))
    )


def around(source: Contributions, reference: int, others: Ints, names: dict[int, str]) -> pa.Table:
    """Rows of role, lect_id, lect, item, s and n. `reference` and `others` are places among the lects."""
    found = source.between(np.full(len(others), reference), others)
    s, n = found[0::2], found[1::2]
    role, item, other = np.nonzero(n)
    lect_ids = source.lect_ids[others]
    return pa.table(
        {
            "role": pa.array(["speaker", "hearer"]).take(role),
            "lect_id": lect_ids[other],
            "lect": pa.array([names[lect_id] for lect_id in lect_ids.tolist()], pa.string()).take(other),
            "item": item,
            "s": s[role, item, other],
            "n": n[role, item, other],
        }
    )


def observations(connection: Connection, name: str, reference: str, others: list[str]) -> pa.Table:
    """As `around`, with the level, by name. No `others` means all."""
    level, ids = find_lects(connection, [reference, *others])
    source = contributions_of(connection, read_measure(connection, name), level, ids if others else None)
    is_reference = source.lect_ids == ids[0]
    chosen = np.isin(source.lect_ids, ids[1:]) if others else ~is_reference
    rows = around(source, int(is_reference.argmax()), np.flatnonzero(chosen), names_of(connection, level))
    return rows.append_column("level", pa.repeat(level, len(rows)))
