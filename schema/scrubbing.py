"""Ridding a study's file of deleted rows, which stay in its free blocks."""

import shutil
import sys
from pathlib import Path

from duckdb import DuckDBPyConnection as Connection

from isolect.schema.database import STORAGE_VERSION
from isolect.schema.files import new_file
from isolect.schema.statements import identifier, literal, scalar

# A key of study_info. It is saved with the removal, so that the next command finishes a scrub that was cut short.
NEEDS_SCRUBBING = "needs_scrubbing"


def scrub(connection: Connection, path: Path) -> None:
    """Put a copy of all that the study holds in the place of its file. The connection is closed."""
    study = identifier(scalar(connection, "select current_database()"))
    with new_file(path.resolve()) as draft:
        connection.execute(f"attach {literal(str(draft))} as isolect_scrubbed (storage_version '{STORAGE_VERSION}')")
        connection.execute(f"copy from database {study} to isolect_scrubbed")
        connection.execute("delete from isolect_scrubbed.study_info where key = ?", [NEEDS_SCRUBBING])
        connection.execute("detach isolect_scrubbed")
        shutil.copymode(path, draft)
        # Elsewhere the lock holds until the new file is in place. Windows cannot replace a file that is open.
        if sys.platform == "win32":
            connection.close()
    connection.close()
