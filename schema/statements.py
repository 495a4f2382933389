"""Running the `.sql` files that ship beside a module."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from duckdb import DuckDBPyConnection as Connection

if TYPE_CHECKING:
    import polars as pl
    import pyarrow as pa


class Queries:
    """The files in a package's `queries` folder. Keyword arguments fill a file's `$parameters`."""

    def __init__(self, package: str, folder: str = "queries") -> None:
        self._folder = files(package) / folder

    def text(self, name: str) -> str:
        return (self._folder / f"{name}.sql").read_text(encoding="utf-8")

    def run(self, connection: Connection, name: str, /, **values: object) -> None:
        for statement in connection.extract_statements(self.text(name)):
            connection.execute(statement.query, _used(statement.query, values))

    def rows(self, connection: Connection, name: str, /, **values: object) -> list[dict[str, Any]]:
        return records(connection, self.text(name), _used(self.text(name), values))

    def arrow(self, connection: Connection, name: str, /, **values: object) -> "pa.Table":
        return connection.sql(self.text(name), params=values).to_arrow_table()

    def frame(self, connection: Connection, name: str, /, **values: object) -> "pl.DataFrame":
        frame: pl.DataFrame = connection.sql(self.text(name), params=values).pl()
        return frame


def _used(query: str, values: Mapping[str, object]) -> dict[str, object]:
    return {name: values[name] for name in re.findall(r"\$(\w+)", query)}


def records(connection: Connection, query: str, values: object = None) -> list[dict[str, Any]]:
    result = connection.execute(query, values)
    names = [column[0] for column in result.description]
    return [dict(zip(names, row, strict=True)) for row in result.fetchall()]


def column(connection: Connection, query: str, values: object = None) -> list[Any]:
    return [row[0] for row in connection.execute(query, values).fetchall()]


def scalar(connection: Connection, query: str, values: object = None) -> Any:
    """The first value of the first row, or None if there is no row."""
    return next(iter(column(connection, query, values)), None)


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(text: str) -> str:
    """For the few statements that take no parameters."""
    return "'" + text.replace("'", "''") + "'"


@contextmanager
def staged(connection: Connection, **frames: object) -> Iterator[None]:
    """Let SQL read each frame as `staged_<name>`. None is no frame."""
    frames = {name: frame for name, frame in frames.items() if frame is not None}
    for name, frame in frames.items():
        connection.register(f"staged_{name}", frame)
    yield
    # After a failure the transaction takes no more statements, and its rollback drops these.
    for name in frames:
        connection.unregister(f"staged_{name}")


def append(connection: Connection, table: str, rows: object, **constants: object) -> None:
    """Add a frame's rows to a table, matching columns by name."""
    fixed = "".join(f", ${name} as {name}" for name in constants)
    with staged(connection, rows=rows):
        connection.execute(f"insert into {table} by name select *{fixed} from staged_rows", constants)
