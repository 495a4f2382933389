"""Opening a study file, and making its tables."""

import os
from importlib.resources import files
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection as Connection

from isolect.schema.definitions import add_comments, borrows_comments, definitions_in
from isolect.schema.errors import IsolectError
from isolect.schema.statements import column, scalar
from isolect.schema.threads import thread_count
from isolect.schema.version import FORMAT_VERSION, VERSION

# DuckDB's newer default format opens neither in R's client nor in DuckDB 1.4.
STORAGE_VERSION = "v1.4.0"
_SIGNS_OF_A_LOCK = ("Could not set lock", "another process", "different configuration", "already attached")

# Every file that this process has opened as a database. See `is_database`.
_connected: set[Path] = set()


def is_database(path: Path) -> bool:
    """Whether a file is a DuckDB database.

    A file that this process may have open is not looked into: POSIX drops a process's lock on a file when it closes
    any descriptor of that file.
    """
    if not path.is_file():
        return False
    if path.suffix.lower() == ".duckdb" or path.resolve() in _connected:
        return True
    with path.open("rb") as file:
        return file.read(12)[8:] == b"DUCK"


def open_study(path: Path, *, write: bool = False) -> Connection:
    """Connect to a study of this format or an earlier one."""
    if not path.exists():
        raise IsolectError(f"{path}: there is no such study. `isolect load STUDY FILE` creates one.")
    if not path.is_file():
        raise _not_a_study(path)
    file_number = path.stat().st_ino
    connection = connect(path, write=write)
    try:
        if path.stat().st_ino != file_number:  # `remove` has put a new file in the place of the one that we hold.
            raise locked(path)
        version = format_of(connection)
        if version is None:
            raise _not_a_study(path)
        if version > FORMAT_VERSION:
            raise IsolectError(
                f"{path} was saved by a later isolect (format {version}; this one reads up to "
                f"{FORMAT_VERSION}). Upgrade isolect to open it."
            )
    except BaseException:
        connection.close()
        raise
    return connection


def connect(path: Path, *, write: bool) -> Connection:
    """Connect to a DuckDB file, or make one."""
    config: dict[str, str | bool | int | float | list[str]] = (
        {"storage_compatibility_version": STORAGE_VERSION} if write else {}
    )
    try:
        # Without the prefix, DuckDB would open a CSV or SQLite file too.
        connection = duckdb.connect(f"duckdb:{path.resolve()}", read_only=not write, config=config)
    except duckdb.Error as error:
        if any(sign in str(error) for sign in _SIGNS_OF_A_LOCK):
            raise locked(path) from None
        if "not a valid DuckDB database" in str(error):
            raise _not_a_study(path) from None
        raise IsolectError(f"{path} cannot be opened: {error}") from None
    _connected.add(path.resolve())
    connection.execute("set python_enable_replacements = false; set enable_progress_bar = false")
    if write:
        # Every commit is followed by a checkpoint, so writing it to the log first would be wasted.
        # So would the slow ALP-RD compression: the digits of sums are noise to it.
        connection.execute("set checkpoint_threshold = '1KB'; set disabled_compression_methods = 'alprd'")
    if os.environ.get("ISOLECT_THREADS"):
        connection.execute("set threads = ?", [thread_count()])
    return connection


def locked(path: Path) -> IsolectError:
    return IsolectError(
        f"{path} is locked: another program has it open (isolect, DuckDB, R or a notebook). "
        "Close it there and try again. Nothing was changed."
    )


def _not_a_study(path: Path) -> IsolectError:
    return IsolectError(
        f"{path} is not an isolect study. A study is the .duckdb file that `isolect load STUDY FILE` "
        "or `isolect run FILE -o DIR` writes. Nothing was changed."
    )


def commit(connection: Connection) -> None:
    connection.commit()
    connection.execute("checkpoint")  # A file copied without its .wal would lose rows.


def format_of(connection: Connection) -> int | None:
    """The study's format version; None if the database is no study."""
    try:
        return int(info(connection, "format_version") or "")
    except (duckdb.Error, ValueError):
        return None


def info(connection: Connection, key: str) -> str | None:
    value: str | None = scalar(connection, "select value from study_info where key = ?", [key])
    return value


def set_info(connection: Connection, key: str, value: str) -> None:
    connection.execute("insert or replace into study_info (key, value) values (?, ?)", [key, value])


def create_study(connection: Connection) -> None:
    """Give an empty database the tables of a study, and their first rows."""
    create_tables(connection)
    comment_tables(connection)
    for name in ("settings.sql", "rules.sql"):
        connection.execute((files("isolect.schema") / "reference" / name).read_text(encoding="utf-8"))
    set_info(connection, "format_version", str(FORMAT_VERSION))
    set_info(connection, "created_with", f"isolect {VERSION}")


def table_definitions() -> dict[str, str]:
    return definitions_in(files("isolect.schema") / "tables")


def create_tables(connection: Connection) -> None:
    """Create those of a study's tables that the database lacks."""
    present = set(column(connection, "select table_name from duckdb_tables() where schema_name = 'main'"))
    for name, definition in table_definitions().items():
        if name not in present:
            connection.execute(definition)


def comment_tables(connection: Connection) -> None:
    glossary = shared_columns()
    for definition in sorted(table_definitions().values(), key=borrows_comments):
        add_comments(connection, definition, glossary)


def shared_columns() -> dict[str, str]:
    """What a column means wherever it has this name."""
    lines = (files("isolect.schema") / "reference" / "columns.tsv").read_text(encoding="utf-8").splitlines()
    return dict(line.split("\t") for line in lines[1:])
