"""Finding the files that a study points to, after the study or the files have moved."""

import hashlib
from functools import cache
from pathlib import Path

from duckdb import DuckDBPyConnection as Connection

from isolect.schema.queries import column, records
from isolect.schema.wording import listed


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
        self.stamp = cache(lambda path: stamp_of(self(path)) if path else None)

    def __call__(self, path: str) -> Path:
        places = [(folder / path).resolve() for folder in self._folders]
        return next((place for place in places if place.exists()), places[0])


def renew_stamps(connection: Connection, locate: Locations) -> None:
    """A recording that is away keeps the one it had."""
    changed = [
        {"recording_id": row["recording_id"], "stamp": stamp}
        for row in records(connection, "from recordings semi join elicitations using (recording_id)")
        if (stamp := locate.stamp(row["path"])) not in (None, row["stamp"])
    ]
    if changed:
        query = """update recordings set stamp = new.stamp from (select unnest(?, recursive := true)) as new
            where recordings.recording_id = new.recording_id"""
        connection.execute(query, [changed])


def unused_corrections(connection: Connection) -> str:
    """What to tell the user, if anything."""
    has_any = column(connection, "select 1 from corrected_times union all select 1 from corrected_spans limit 1")
    if not (unused := has_any and column(connection, "select audio from unused_corrections order by 1")):
        return ""
    return (
        f"Corrections no longer in use, since the sound or its words have changed: {listed(unused)}. If their times "
        "still hold, load the TextGrids again; if not, delete them from corrected_times and corrected_spans."
    )
