"""A word list after its rules."""

import polars as pl
import pyarrow as pa
from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.rules.engine import Engine
from isolect.schema.statements import Queries

QUERIES = Queries("isolect.analysis.rules")


def surface_responses(connection: Connection, engine: Engine, level: str, only: list[int] | None) -> pa.Table:
    """The rows of the view responses, with their segments rewritten. A word that rules would delete whole stays."""
    rows = QUERIES.frame(connection, "transcribed_responses", level=level, only=only)
    rewritten = [
        " ".join(engine.surface(tuple(segments.split()), variety)) or segments
        for segments, variety in rows["segments", "variety"].rows()
    ]
    return rows.with_columns(segments=pl.Series(rewritten, dtype=pl.String)).with_columns(word="segments").to_arrow()
