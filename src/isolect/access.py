"""The one connection to a study: opened when needed, and closed soon, since it locks other programs out."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from duckdb import DuckDBPyConnection as Connection

from isolect.analysis import querying
from isolect.schema.database import new_study, open_study, transaction
from isolect.schema.errors import IsolectError
from isolect.sql.blank import write_blank
from isolect.sql.installer import install, is_installed

if TYPE_CHECKING:
    from isolect.analysis.functions import Functions


class _RolledBack(Exception):
    pass


class Access:
    """Blocks may nest; the outermost is the transaction. Any failure closes the connection, which rolls it back."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.keep_open = False
        self._connection: Connection | None = None
        self._writable = self._busy = self._failed = self._in_writing = self._uncommitted = False
        self._functions: Functions | None = None
        # While the file is held, nobody else can edit it: so results found fresh stay fresh until we write.
        self._fresh = False

    @contextmanager
    def writing(self, *, create: bool = False, keep: bool = True) -> Iterator[Connection]:
        """Without `keep`, the changes are rolled back."""
        self._fresh = False
        if self._busy:
            if not keep:
                raise IsolectError("A dry run cannot be part of a transaction.")
            with self._nested() as connection:
                yield connection
            self._uncommitted = True
        else:
            with suppress(_RolledBack), self._in_use():
                is_new = create and not self.path.exists()
                with new_study(self.path, write_blank) if is_new else transaction(self._open(write=True)) as connection:
                    self._connection, self._in_writing, self._uncommitted = connection, True, is_new
                    install(connection)
                    yield connection
                    self._require_no_failure()
                    if not keep:
                        raise _RolledBack
                if is_new:
                    self.close()
        self._fresh = False
        if self._functions:
            self._functions.forget()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        if self._busy:
            with self._nested() as connection:
                yield connection
            return
        if not self._connection:
            with self._in_use(release=False):
                current = is_installed(self._open(write=False))
            if not current:
                with self.writing():
                    pass
        with self._in_use():
            connection = self._open(write=False)
            connection.execute("begin transaction read only")
            yield connection
            connection.commit()

    def prepare(self, connection: Connection, statement: str) -> None:
        """Make the connection ready for a statement of the user's, or refuse it."""
        # Our functions cost a command half a second of imports, but a Python program next to nothing.
        if self._fresh and self.keep_open and not self._in_writing:
            self.provide_functions(connection)
            return
        names = querying.names_reached(connection, statement)
        if querying.calls_functions(names):
            self.provide_functions(connection, names)
        if self._uncommitted and querying.reads_study_aside(names):
            raise IsolectError(
                "Functions that take a measure cannot see changes that are not yet saved. "
                "Call them in a command, or a transaction, of their own."
            )
        querying.refuse_if_stale(connection, names)
        self._uncommitted = self._in_writing

    def provide_functions(self, connection: Connection, names: set[str] | None = None) -> None:
        if not self._functions:
            from isolect.analysis.functions import Functions

            self._functions = Functions(connection)
        self._functions.define(names)

    def vouch(self, none_stale: bool) -> None:
        self._fresh = none_stale and self._connection is not None

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = self._functions = None
        self._writable = self._fresh = False

    def _open(self, *, write: bool) -> Connection:
        if write and not self._writable:
            self.close()
        if not self._connection:
            self._connection, self._writable = open_study(self.path, write=write), write
        return self._connection

    @contextmanager
    def _nested(self) -> Iterator[Connection]:
        self._require_no_failure()
        assert self._connection
        try:
            with querying.sql_errors():
                yield self._connection
        except BaseException:
            self._failed = True
            raise

    def _require_no_failure(self) -> None:
        """A caller may catch the error of a step that is half done; that half must not be committed."""
        if self._failed:
            raise IsolectError("An earlier step of this transaction failed. Nothing was changed.")

    @contextmanager
    def _in_use(self, *, release: bool = True) -> Iterator[None]:
        self._busy = True
        try:
            with querying.sql_errors():
                yield
        except BaseException:
            self.close()
            raise
        finally:
            self._busy = self._failed = self._in_writing = self._uncommitted = False
        if release and not self.keep_open:
            self.close()
