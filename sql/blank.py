"""An empty study. Defining its tables and views takes half a second, so one is kept to copy."""

import hashlib
import shutil
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

import duckdb

from isolect.schema.cache import cache_folder
from isolect.schema.database import create_tables
from isolect.schema.errors import IsolectError
from isolect.schema.files import new_file
from isolect.sql.installer import install


def write_blank(path: Path) -> None:
    folders = [Path(str(files(package))) for package in ("isolect.schema", "isolect.sql")]
    sources = sorted(one for folder in folders for one in folder.rglob("*") if one.suffix in (".py", ".sql", ".tsv"))
    digest = hashlib.sha256(b"".join([duckdb.__version__.encode(), *(one.read_bytes() for one in sources)]))
    kept = cache_folder() / f"blank-{digest.hexdigest()[:16]}.duckdb"
    if kept.is_file():
        shutil.copyfile(kept, path)
        return
    with create_tables(path) as connection:
        install(connection)
    with suppress(IsolectError), new_file(kept) as draft:  # Without a cache it is only slower.
        shutil.copyfile(path, draft)
