"""Telling whether a file is new to the study, or one that it has had before."""

import json
import os
from pathlib import Path

from duckdb import DuckDBPyConnection as Connection

from isolect.loaders.archives import is_url
from isolect.loaders.contents import Contents
from isolect.schema.errors import IsolectError
from isolect.schema.locations import Locations
from isolect.schema.queries import Queries, scalar

QUERIES = Queries("isolect.loaders")


def path_in_study(path: Path, folder: Path) -> str:
    """Relative, so that the study and its files can move together."""
    try:
        return Path(os.path.relpath(path.resolve(), folder.resolve())).as_posix()
    except ValueError:  # On another Windows drive.
        return path.resolve().as_posix()


def name_in_study(source: str, folder: Path) -> str:
    return source if is_url(source) else path_in_study(Path(source), folder)


def source_for(connection: Connection, folder: Path, source: str, contents: Contents, overlap: str | None) -> int:
    """Record the file whose rows are in `incoming`. Returns the source_id whose rows it replaces, or a new one.

    `overlap` ("replace" or "add") settles a file that repeats most, but not all, of another.
    """
    query = "select source_id from sources where source = ? and sheet is not distinct from ?"
    source_id: int | None = scalar(connection, query, [source, contents.sheet])
    locate = Locations(connection, folder)

    def is_elsewhere(other: str) -> bool:
        return locate(other).exists() and locate(other).parent != locate(source).parent

    if source_id is None and overlap != "add":
        for earlier in QUERIES.rows(connection, "similar_sources"):
            moved = Path(earlier["source"]).name == Path(source).name and not locate(earlier["source"]).exists()
            # The same rows in another folder point to other recordings.
            is_copy = earlier["repeated"] == earlier["n_rows"] and not (
                contents.forms["audio"].count() and is_elsewhere(earlier["source"])
            )
            if not (moved or is_copy or overlap == "replace"):
                raise IsolectError(
                    f"{source} repeats {earlier['repeated']:,} of the {earlier['n_rows']:,} rows of "
                    f"{earlier['source']}, which the study already has. If it is a corrected version, "
                    "give --overlap replace; to keep both, give --overlap add."
                )
            source_id = earlier["source_id"]
            # So that the lists on a workbook's other sheets are replaced too.
            query = "update sources set source = ? where source = ? and starts_with(layout, 'list of')"
            connection.execute(query, [source, earlier["source"]])
    if source_id is None:
        source_id = scalar(connection, "select coalesce(max(source_id), 0) + 1 from sources")
    row = [source_id, source, contents.sheet, contents.layout, json.dumps(contents.options, ensure_ascii=False)]
    connection.execute(
        "insert or replace into sources (source_id, source, sheet, layout, options) values (?, ?, ?, ?, ?)", row
    )
    return source_id
