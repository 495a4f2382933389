"""Reading a table of the user's own costs from the study."""

from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.costs.listed import DEAREST, Edits
from isolect.schema.errors import IsolectError


def read_cost_table(connection: Connection, name: str) -> Edits:
    """Read and check one of the user's cost tables, with its segments spelled as the study spells them."""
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
