"""Finding the files that a study points to, after the study or the files have moved; and knowing them by checksum."""

import hashlib
import os
from functools import lru_cache
from pathlib import Path

from duckdb import DuckDBPyConnection as Connection

from isolect.schema.statements import Queries, records, scalar

QUERIES = Queries("isolect.schema")
# Format 1 knew a sound by so many samples of so many bytes.
_FORMAT_1_SAMPLES, _FORMAT_1_SAMPLE_BYTES = 16, 1 << 16


def path_in_study(path: Path, folder: Path) -> str:
    """A path as the study in `folder` keeps it: relative, so that the study and its files can move together."""
    try:
        return Path(os.path.relpath(path.resolve(), folder.resolve())).as_posix()
    except ValueError:  # On another Windows drive.
        return path.resolve().as_posix()


def stamp_of(path: Path) -> str | None:
    """The checksum of all of a file; None if it cannot be read."""
    try:
        status = path.stat()
        return _checksum(path.absolute(), status.st_size, (status.st_ino, status.st_mtime_ns, status.st_ctime_ns))
    except OSError:
        return None


@lru_cache(maxsize=100_000)
def _checksum(path: Path, size: int, _version: tuple[int, ...]) -> str:
    """`_version` only keeps the cache from answering for a file that has changed."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: hashlib.md5(str(size).encode(), usedforsecurity=False)).hexdigest()


def format_1_stamp_of(path: Path) -> str:
    """The checksum under which a study of format 1, or a TextGrid that it wrote, knows a sound."""
    size = path.stat().st_size
    digest = hashlib.md5(str(size).encode(), usedforsecurity=False)
    with path.open("rb") as file:
        for offset in range(0, size, max(size // _FORMAT_1_SAMPLES, _FORMAT_1_SAMPLE_BYTES)):
            file.seek(offset)
            digest.update(file.read(_FORMAT_1_SAMPLE_BYTES))
    return digest.hexdigest()


class Locations:
    """Turns a path in the study into a path on disk.

    Paths lead from the study's folder. Only if the study has moved away from all its files do they lead from the
    folder that it was in: so a copy of a whole folder never reaches back into the original.
    """

    def __init__(self, connection: Connection, folder: Path) -> None:
        self._folders = [folder.resolve()]
        for earlier, paths in connection.execute(QUERIES.text("paths_by_earlier_folder")).fetchall():
            if not any((self._folders[0] / path).resolve().exists() for path in paths):
                self._folders.append(Path(earlier))

    def __call__(self, path: str) -> Path:
        places = [(folder / path).resolve() for folder in self._folders]
        return next((place for place in places if place.exists()), places[0])

    def stamp(self, path: str | None) -> str | None:
        return stamp_of(self(path)) if path else None


def renew_stamps(connection: Connection, locate: Locations, only: set[str] | None = None) -> None:
    """Store the present checksum of each recording, or of `only` some paths. One that is away keeps its checksum."""
    changed = []
    for row in records(connection, "select recording_id, path, stamp from recordings"):
        stamp = locate.stamp(row["path"]) if only is None or row["path"] in only else None
        if stamp not in (None, row["stamp"]):
            changed.append({"recording_id": row["recording_id"], "stamp": stamp})
            if row["stamp"] and row["stamp"] == format_1_stamp_of(locate(row["path"])):
                carry_corrections(connection, row["stamp"], stamp)
    if changed:
        QUERIES.run(connection, "set_stamps", changed=changed)


def carry_corrections(connection: Connection, old_stamp: str, new_stamp: str | None) -> None:
    """Give the Praat corrections of one sound to another, unless that has corrections of its own."""
    query = "select 1 from (select stamp from corrected_spans union select stamp from corrected_times) where stamp = ?"
    if not scalar(connection, query, [new_stamp]):
        for table in ("corrected_spans", "corrected_times"):
            connection.execute(f"update {table} set stamp = ? where stamp = ?", [new_stamp, old_stamp])
