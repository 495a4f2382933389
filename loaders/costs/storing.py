"""Keeping a file of segment costs in a study."""

from pathlib import Path

from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.measures.settings import COST_MODELS
from isolect.loaders.formats.cost_table import read_cost_table
from isolect.schema.errors import IsolectError
from isolect.schema.statements import append


def load_cost_table(connection: Connection, name: str, path: Path) -> None:
    """Store a file's costs under a name that measures can use, in place of any earlier table of that name."""
    if name in COST_MODELS:
        raise IsolectError(f"costs = {name} is built in, so the cost file would not be read. Give only one of the two.")
    costs = read_cost_table(path)
    connection.execute("delete from cost_tables where cost_table = ?", [name])
    append(connection, "cost_tables", costs, cost_table=name)
