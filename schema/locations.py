"""Finding the files that a study points to, after the study or the files have moved."""

from pathlib import Path

from duckdb import DuckDBPyConnection as Connection

from isolect.schema.queries import column


class Locations:
    """Paths are relative to the study, so all can move together. If it moved alone, they are where they were."""

    def __init__(self, connection: Connection, folder: Path) -> None:
        earlier = column(connection, "select distinct loaded_in from sources where loaded_in is not null order by 1")
        self._folders = [folder.resolve(), *map(Path, earlier)]

    def __call__(self, path: str) -> Path:
        places = [(folder / path).resolve() for folder in self._folders]
        return next((place for place in places if place.exists()), places[0])
