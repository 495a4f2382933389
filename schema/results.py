"""Which tables hold results, which results are out of date, and dropping them."""

from functools import cache
from importlib.resources import files

from duckdb import DuckDBPyConnection as Connection

from isolect.schema.definitions import definitions_in
from isolect.schema.queries import records, scalar


@cache
def result_tables() -> frozenset[str]:
    """The tables whose rows belong to a run. The list of runs itself holds no result."""
    tables = definitions_in(files("isolect.schema") / "tables")
    return frozenset(name for name, text in tables.items() if "\n    run_id " in text) - {"runs"}


def has_results(connection: Connection) -> bool:
    return bool(scalar(connection, "select count(*) from runs"))


def stale_runs(connection: Connection) -> list[dict[str, str]]:
    return records(connection, "from stale_results order by run_id") if has_results(connection) else []


def drop_runs(connection: Connection, run_ids: list[object]) -> None:
    if run_ids:
        for table in (*sorted(result_tables()), "runs"):
            connection.execute(f"delete from {table} where list_contains(?, run_id)", [run_ids])
