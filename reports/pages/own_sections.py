"""The user's own `.sql` files, as sections of the report."""

from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection as Connection

from isolect.reports.exports.selects import flattened, one_select
from isolect.reports.panels.declarations import Panel
from isolect.schema.errors import IsolectError

MOST_ROWS = 1000


def own_sections(connection: Connection, paths: Sequence[Path]) -> list[Panel]:
    """One table for each `.sql` file. A folder stands for the files in it, in the order of their names."""
    files = []
    for path in paths:
        files += sorted(path.glob("*.sql")) if path.is_dir() else [path]
    return [_section(connection, file) for file in files]


def _section(connection: Connection, file: Path) -> Panel:
    """Run a file's query. Its first comment line is the title, and those after it the caption."""
    try:
        sql = file.read_text(encoding="utf-8-sig").strip()
        query = one_select(connection, sql, f"{file}: a section is one SELECT query.")
        rows = flattened(connection.sql(query)).limit(MOST_ROWS + 1).pl()
    except (OSError, UnicodeDecodeError, duckdb.Error) as error:
        raise IsolectError(f"{file}: {error}") from None
    comments = [line.lstrip("- ") for line in takewhile(lambda line: line.startswith("--"), sql.splitlines())]
    title, *caption = comments or [file.stem.replace("_", " ")]
    if rows.height > MOST_ROWS:
        caption.append(f"These are the first {MOST_ROWS:,} rows.")
    return Panel(title, " ".join(caption), sql, table=rows[:MOST_ROWS], name=file.stem)
