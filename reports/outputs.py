"""Writing an output without harming a study, an input or the earlier output."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from duckdb import DuckDBPyConnection as Connection

from isolect.schema.database import is_database
from isolect.schema.errors import IsolectError
from isolect.schema.files import new_file
from isolect.schema.statements import column


@contextmanager
def output_file(connection: Connection, study: Path, output: Path, folder: bool = False) -> Iterator[Path]:
    """Yield a draft, which becomes `output` once it is whole."""
    if folder and output.exists() and not (output.is_dir() and not any(output.iterdir())):
        raise IsolectError(f"{output} exists already. Name a new folder, or remove that one.")
    if output.is_dir() and not folder:
        raise IsolectError(f"{output} is a folder. Name a file in it.")
    if is_database(output) or output.suffix.lower() in (".duckdb", ".wal"):
        raise IsolectError(f"{output} is the name of a database, which isolect never overwrites. Choose another.")
    if output.exists() and any(output.samefile(path) for path in _inputs(connection, study) if path.exists()):
        raise IsolectError(f"{output} is an input of this study, which isolect never overwrites. Choose another name.")
    with new_file(output) as draft:
        yield draft


def _inputs(connection: Connection, study: Path) -> Iterator[Path]:
    for name in column(
        connection,
        "select source from sources union all select path from recordings union all select path from utterances",
    ):
        path = study.parent / name
        yield path
        if path.is_dir() or path.suffix == ".json":  # A CLDF dataset is its metadata and the files that that names.
            for metadata in path.rglob("*metadata.json") if path.is_dir() else [path] * path.exists():
                text = metadata.read_text("utf-8", "replace")
                yield from (table for table in metadata.parent.glob("*") if table.name in text or table == metadata)
