"""An empty study. Defining its tables and views takes a second, so one is kept to copy."""

import hashlib
import shutil
from contextlib import suppress
from functools import cache
from importlib.resources import files
from pathlib import Path

import duckdb

from isolect.analysis.built_ins import built_ins_as_text
from isolect.schema.cache import cache_folder
from isolect.schema.database import commit, connect, create_study
from isolect.schema.errors import IsolectError
from isolect.schema.files import new_file
from isolect.sql.installer import view_definitions
from isolect.upgrading import upgrade


def write_blank(path: Path) -> None:
    kept = cache_folder() / f"blank-{_digest()}.duckdb"
    if kept.is_file():
        shutil.copyfile(kept, path)
        return
    with connect(path, write=True) as connection:
        connection.begin()
        create_study(connection)
        upgrade(connection)
        commit(connection)
    with suppress(IsolectError), new_file(kept) as draft:  # Without a cache it is only slower.
        shutil.copyfile(path, draft)


def _digest() -> str:
    """A checksum of all that goes into an empty study. The views count as this process has read them."""
    parts = [duckdb.__version__, _code_digest(), built_ins_as_text(), *view_definitions().values()]
    return hashlib.sha256("".join(parts).encode()).hexdigest()[:16]


@cache
def _code_digest() -> str:
    folders = [Path(str(files(package))) for package in ("isolect.schema", "isolect.sql")]
    sources = sorted(one for folder in folders for one in folder.rglob("*") if one.suffix in (".py", ".sql", ".tsv"))
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()
