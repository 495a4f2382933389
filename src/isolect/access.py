"""Holding a study open for as short a time as possible, since an open file locks other programs out."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.querying import sql_errors
from isolect.schema.database import open_study, transaction
from isolect.sql.installer import install, is_installed


class Access:
    """Blocks may nest; the outermost one that writes is the transaction."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.keep_open = False  # whether a read-only connection waits for the next query
        self._reader: Connection | None = None
        self._writer: Connection | None = None

    @contextmanager
    def writing(self, *, create: bool = False) -> Iterator[Connection]:
        if self._writer:
            yield self._writer
            return
        self.close()
        with sql_errors(), transaction(self.path, create=create) as connection:
            install(connection)
            self._writer = connection
            try:
                yield connection
            finally:
                self._writer = None

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        try:
            with sql_errors():
                yield self._writer or self._reader or self._open_reader()
        finally:
            if not self.keep_open:
                self.close()

    def close(self) -> None:
        if self._reader:
            self._reader.close()
            self._reader = None

    def _open_reader(self) -> Connection:
        self._reader = open_study(self.path)
        if not is_installed(self._reader):
            with self.writing():
                pass
            self._reader = open_study(self.path)
        return self._reader
