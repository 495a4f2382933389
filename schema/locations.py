"""Finding the files that a study points to, after the study or the files have moved."""

import hashlib
from pathlib import Path

from duckdb import DuckDBPyConnection as Connection

from isolect.schema.queries import column, records


def stamp_of(path: Path) -> str | None:
    """Tells a replaced file from a moved one, without reading hours of sound."""
    try:
        size = path.stat().st_size
        with path.open("rb") as file:
            digest = hashlib.md5(str(size).encode(), usedforsecurity=False)
            for offset in range(0, size, max(size // 16, 1 << 16)):
                file.seek(offset)
                digest.update(file.read(1 << 16))
    except OSError:
        return None
    return digest.hexdigest()


class Locations:
    """Paths are relative to the study, so all can move together. If it moved alone, they are where they were."""

    def __init__(self, connection: Connection, folder: Path) -> None:
        earlier = column(connection, "select distinct loaded_in from sources where loaded_in is not null order by 1")
        self._folders = [folder.resolve(), *map(Path, earlier)]

    def __call__(self, path: str) -> Path:
        places = [(folder / path).resolve() for folder in self._folders]
        return next((place for place in places if place.exists()), places[0])


def renew_stamps(connection: Connection, folder: Path) -> None:
    """A recording that is away keeps the one it had."""
    locate = Locations(connection, folder)
    changed = [
        {"recording_id": row["recording_id"], "stamp": stamp}
        for row in records(connection, "from recordings semi join elicitations using (recording_id)")
        if (stamp := stamp_of(locate(row["path"]))) not in (None, row["stamp"])
    ]
    if changed:
        query = """update recordings set stamp = new.stamp from (select unnest(?, recursive := true)) as new
            where recordings.recording_id = new.recording_id"""
        connection.execute(query, [changed])
