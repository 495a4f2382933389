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
    """Yield a draft, which becomes `output` once it is whole. A database or an input is never overwritten.

    With `folder`, the output is a folder, which must be new or empty.
    """
    if folder and output.exists() and not _is_empty_folder(output):
        raise IsolectError(f"{output} exists already. Name a new folder, or remove that one.")
    if output.is_dir() and not folder:
        raise IsolectError(f"{output} is a folder. Name a file in it.")
    if is_database(output) or output.suffix.lower() in (".duckdb", ".wal"):
        raise IsolectError(f"{output} is the name of a database, which isolect never overwrites. Choose another.")
    if output.exists() and any(output.samefile(path) for path in _inputs(connection, study) if path.exists()):
        raise IsolectError(f"{output} is an input of this study, which isolect never overwrites. Choose another name.")
    with new_file(output) as draft:
        yield draft


def _is_empty_folder(path: Path) -> bool:
    return path.is_dir() and not any(path.iterdir())


def _inputs(connection: Connection, study: Path) -> Iterator[Path]:
    """Every file and folder that the study was loaded from, whether or not it still exists."""
    names = "select source from sources union all select path from recordings union all select path from utterances"
    for name in column(connection, names):
        path = study.parent / name
        yield path
        if path.is_dir():
            for metadata in path.rglob("*metadata.json"):
                yield from _cldf_files(metadata)
        elif path.suffix == ".json" and path.exists():
            yield from _cldf_files(path)


def _cldf_files(metadata: Path) -> list[Path]:
    """The files of a CLDF dataset: its metadata, and the files beside it that it names."""
    text = metadata.read_text("utf-8", "replace")
    return [file for file in metadata.parent.glob("*") if file.name in text or file == metadata]
