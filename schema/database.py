"""Opening a study file, to read it or to change it in one transaction."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection as Connection

from isolect.schema.definitions import define, definitions_in
from isolect.schema.errors import IsolectError
from isolect.schema.files import new_file
from isolect.schema.queries import scalar
from isolect.schema.threads import thread_count
from isolect.schema.version import FORMAT_VERSION, VERSION

# DuckDB's newer default format opens neither in R's client nor in DuckDB 1.4.
STORAGE_VERSION = "v1.4.0"


def is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(12)[8:] == b"DUCK"


def open_study(path: Path, *, write: bool = False) -> Connection:
    if not path.exists():
        raise IsolectError(f"{path}: there is no such study. `isolect load STUDY FILE` creates one.")
    not_a_study = IsolectError(
        f"{path} is not an isolect study. A study is the .duckdb file that `isolect load STUDY FILE` "
        "or `isolect run FILE -o DIR` writes. Nothing was changed."
    )
    # Given a CSV or SQLite file, DuckDB would open that too.
    if not is_database(path):
        raise not_a_study
    connection = _connect(path, write)
    try:
        version = int(info(connection, "format_version") or "")
    except (duckdb.Error, ValueError):
        connection.close()
        raise not_a_study from None
    if version > FORMAT_VERSION:
        connection.close()
        raise IsolectError(
            f"{path} was saved by a later isolect (format {version}; this one reads up to "
            f"{FORMAT_VERSION}). Upgrade isolect to open it."
        )
    return connection


@contextmanager
def new_study(path: Path, write_blank: Callable[[Path], None]) -> Iterator[Connection]:
    """The study appears only once the block, which is one transaction, has succeeded."""
    with new_file(path) as draft:
        write_blank(draft)
        with _connect(draft, write=True) as connection, transaction(connection):
            yield connection


@contextmanager
def create_tables(path: Path) -> Iterator[Connection]:
    with _connect(path, write=True) as connection, transaction(connection):
        _create_tables(connection)
        yield connection


@contextmanager
def transaction(connection: Connection) -> Iterator[Connection]:
    """After a failure, close the connection: that rolls the block back."""
    connection.begin()
    yield connection
    connection.commit()
    connection.execute("checkpoint")  # A file copied without its .wal would lose rows.


def info(connection: Connection, key: str) -> str | None:
    value: str | None = scalar(connection, "select value from study_info where key = ?", [key])
    return value


def set_info(connection: Connection, key: str, value: str) -> None:
    connection.execute("insert or replace into study_info (key, value) values (?, ?)", [key, value])


def _connect(path: Path, write: bool) -> Connection:
    config: dict[str, str | bool | int | float | list[str]] = (
        {"storage_compatibility_version": STORAGE_VERSION} if write else {}
    )
    try:
        # An absolute path cannot be taken for ":memory:" or a URL.
        connection = duckdb.connect(path.absolute(), read_only=not write, config=config)
    except duckdb.Error as error:
        in_use = ("Could not set lock", "another process", "different configuration", "already attached")
        if any(sign in str(error) for sign in in_use):
            raise IsolectError(
                f"{path} is locked: another program has it open (isolect, DuckDB, R or a notebook). "
                "Close it there and try again. Nothing was changed."
            ) from None
        raise IsolectError(f"{path} cannot be opened: {error}") from None
    connection.execute("set python_enable_replacements = false; set enable_progress_bar = false")
    if write:
        # Every commit is followed by a checkpoint, so writing it to the log first would be wasted.
        # So would the slow ALP-RD compression: the digits of sums are noise to it.
        connection.execute("set checkpoint_threshold = '1KB'; set disabled_compression_methods = 'alprd'")
    if os.environ.get("ISOLECT_THREADS"):
        connection.execute("set threads = ?", [thread_count()])
    return connection


def _create_tables(connection: Connection) -> None:
    glossary = shared_columns()
    for definition in definitions_in(files("isolect.schema") / "tables").values():
        define(connection, definition, glossary)
    for name in ("measures.sql", "rules.sql"):
        connection.execute((files("isolect.schema") / "reference" / name).read_text(encoding="utf-8"))
    set_info(connection, "format_version", str(FORMAT_VERSION))
    set_info(connection, "created_with", f"isolect {VERSION}")


def shared_columns() -> dict[str, str]:
    """What a column means wherever it has this name."""
    lines = (files("isolect.schema") / "reference" / "columns.tsv").read_text(encoding="utf-8").splitlines()
    return dict(line.split("\t") for line in lines[1:])
