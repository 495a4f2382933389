"""A word list after its rules."""

import polars as pl
import pyarrow as pa
from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.rules.engine import Engine

_RESPONSES = """
    select responses.*, variety from responses join lects using (level, lect_id)
    where level = $level and segments is not null and ($only is null or list_contains($only::integer[], lect_id))
"""


def surface_responses(connection: Connection, engine: Engine, level: str, only: list[int] | None) -> pa.Table:
    """The rows of the view responses, with their segments rewritten. A word that rules would delete whole stays."""
    rows: pl.DataFrame = connection.sql(_RESPONSES, params={"level": level, "only": only}).pl()
    found = [
        " ".join(engine.surface(tuple(segments.split()), variety)) or segments
        for segments, variety in rows["segments", "variety"].rows()
    ]
    return rows.with_columns(segments=pl.Series(found, dtype=pl.String)).with_columns(word="segments").to_arrow()
