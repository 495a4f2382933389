"""How well a measure agrees with each outside matrix, geography among them."""

import numpy as np
import pyarrow as pa

from isolect.analysis.arrays import Floats
from isolect.analysis.statistics.computing.groundwork import Groundwork, Purpose, Results
from isolect.analysis.statistics.mantel import mantel
from isolect.schema.statements import column


def compute(work: Groundwork, results: Results) -> None:
    for matrix in column(work.connection, "select distinct matrix from outside_matrices order by matrix"):
        query = "select speaker_id, hearer_id, value from outside_matrices where matrix = ?"
        outside = work.square_of(work.connection.sql(query, params=[matrix]).to_arrow_table())
        treatments = {"averaged": (work.averaged, _averaged(outside))}
        if not np.array_equal(outside, outside.T, equal_nan=True):
            treatments["directional"] = (work.means, outside)
        for directions, squares in treatments.items():
            row = mantel(*squares, work.choices.permutations, work.random(Purpose.PERMUTING))
            results.store("stat_validation", pa.Table.from_pylist([row]), matrix=matrix, directions=directions)
            if directions == "averaged":
                figure = row["note"] or f"r = {row['r']:.2f}, p = {row['p_value']:.3f}"
                results.said.append(f"Against {matrix}: {figure}.")


def _averaged(square: Floats) -> Floats:
    """Average the two directions. A pair that has only one keeps that."""
    both_or_first = np.where(np.isnan(square.T), square, (square + square.T) / 2)
    return np.where(np.isnan(square), square.T, both_or_first)
