"""The one connection that a process has to a study: opened when needed, and closed soon, since it locks others out."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

import duckdb
from duckdb import DuckDBPyConnection as Connection

from isolect import interrupts
from isolect.analysis import freshness
from isolect.analysis.functions import querying
from isolect.blank import write_blank
from isolect.schema.database import commit, connect, info, open_study
from isolect.schema.errors import IsolectError
from isolect.schema.files import new_file
from isolect.schema.scrubbing import NEEDS_SCRUBBING, scrub
from isolect.upgrading import is_current, upgrade

if TYPE_CHECKING:
    from isolect.analysis.functions.registering import Functions


@dataclass
class _Session:
    """An open connection."""

    connection: Connection
    is_writable: bool
    functions: "Functions | None" = None

    def __post_init__(self) -> None:
        interrupts.connections.add(self.connection)


@dataclass
class _Transaction:
    is_writing: bool
    has_unsaved_changes: bool = False
    has_failed: bool = False


class _RolledBack(Exception):
    pass


_by_file: WeakValueDictionary[tuple[int, str], "Access"] = WeakValueDictionary()
_by_file_lock = threading.Lock()


def access_to(path: Path) -> "Access":
    """The process's access to a file, which all its `Study` objects share.

    Two connections would not do: closing either drops the lock that keeps other processes out.
    """
    key = (os.getpid(), os.path.normcase(path.resolve()))
    with _by_file_lock:
        access = _by_file.get(key) or Access(path)
        _by_file[key] = access
        return access


class Access:
    """Hands out the connection for a block, to one thread at a time.

    Blocks may nest; the outermost is the transaction. Any failure closes the connection, which rolls it back.
    """

    def __init__(self, path: Path) -> None:
        self._path = path.absolute()
        self.folder = self._path.parent
        self._lock = threading.RLock()
        self._holders: set[object] = set()
        self._session: _Session | None = None
        self._transaction: _Transaction | None = None

    def hold(self, holder: object) -> None:
        """Keep the file open between blocks, until the holder releases it."""
        with self._lock:
            self._holders.add(holder)

    def release(self, holder: object) -> None:
        with self._lock:
            self._holders.discard(holder)
            if not self._holders and not self._transaction:
                self._close()

    @contextmanager
    def writing(self, *, create: bool = False, keep: bool = True) -> Iterator[Connection]:
        """A block that may change the study, or `create` it. Without `keep`, the changes are rolled back."""
        with self._lock:
            if self._transaction:
                if not keep or not self._transaction.is_writing:
                    raise IsolectError("A dry run cannot be part of a transaction, nor a change part of a query.")
                with self._nested() as connection:
                    freshness.set_checked(connection, False)
                    yield connection
                self._transaction.has_unsaved_changes = True
                return
            is_new = create and not self._path.exists()
            with (
                suppress(_RolledBack),
                self._outermost(_Transaction(is_writing=True, has_unsaved_changes=is_new)) as transaction,
                self._new_study() if is_new else self._changed_study() as connection,
            ):
                freshness.set_checked(connection, False)
                upgrade(connection)
                yield connection
                _require_no_failure(transaction)
                if not keep:
                    raise _RolledBack

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """A block that cannot change the study, unless it is inside one that can."""
        with self._lock:
            if self._transaction:
                with self._nested() as connection:
                    yield connection
                return
            if not self._session and not is_current(self._open(write=False)):
                with self.writing():  # Which upgrades it.
                    pass
            with self._outermost(_Transaction(is_writing=False)):
                connection = self._open(write=False)
                connection.execute("begin transaction read only")
                yield connection
                connection.commit()

    def prepare(self, connection: Connection, statement: str) -> set[str]:
        """Make the connection ready for a statement of the user's. Returns the names that the statement reaches."""
        assert self._transaction
        names = querying.names_reached(connection, statement)
        if querying.calls_functions(names):
            self.provide_functions(connection, names)
        if self._transaction.has_unsaved_changes and querying.reads_study_aside(names):
            raise IsolectError(
                "Functions that take a measure cannot see changes that are not yet saved. "
                "Call them in a command, or a transaction, of their own."
            )
        self.note_statement()
        return names

    def note_statement(self) -> None:
        """Note that a statement of the user's runs, which in a writing block may change the study."""
        assert self._transaction
        self._transaction.has_unsaved_changes = self._transaction.is_writing

    @property
    def has_functions(self) -> bool:
        return bool(self._session and self._session.functions)

    def provide_functions(self, connection: Connection, names: set[str] | None = None) -> None:
        """Give the connection those of our SQL functions that are among the names, or all."""
        assert self._session
        if not self._session.functions:
            from isolect.analysis.functions.registering import Functions

            self._session.functions = Functions(connection)
        self._session.functions.define(names)

    @contextmanager
    def _changed_study(self) -> Iterator[Connection]:
        connection = self._open(write=True)
        connection.begin()
        yield connection
        with interrupts.saving():
            self._save(connection, self._path)
        if self._session and self._session.functions:
            self._session.functions.forget()

    @contextmanager
    def _new_study(self) -> Iterator[Connection]:
        """The study appears only once the block has succeeded, and never in the place of another."""
        with ExitStack() as publishing:
            draft = publishing.enter_context(new_file(self._path, overwrite=False))
            publishing.callback(self._close)
            write_blank(draft)
            connection = connect(draft, write=True)
            self._session = _Session(connection, is_writable=True)
            connection.begin()
            yield connection
            with interrupts.saving():
                self._save(connection, draft)
                publishing.close()

    def _save(self, connection: Connection, file: Path) -> None:
        commit(connection)
        if info(connection, NEEDS_SCRUBBING):
            try:
                scrub(connection, file)
            except (duckdb.Error, OSError) as error:  # The change is saved, and the next one tries again.
                print(
                    f"The study could not be rewritten, so its unused space may still hold removed data: {error}",
                    file=sys.stderr,
                )
            self._close()

    def _open(self, *, write: bool) -> Connection:
        if self._session and write and not self._session.is_writable:
            self._close()
        if not self._session:
            self._session = _Session(open_study(self._path, write=write), write)
        return self._session.connection

    def _close(self) -> None:
        if self._session:
            self._session.connection.close()
        self._session = None

    @contextmanager
    def _outermost(self, transaction: _Transaction) -> Iterator[_Transaction]:
        self._transaction = transaction
        try:
            with querying.sql_errors():
                yield transaction
        except BaseException:
            self._close()
            raise
        finally:
            self._transaction = None
        if not self._holders:
            self._close()

    @contextmanager
    def _nested(self) -> Iterator[Connection]:
        assert self._session and self._transaction
        transaction = self._transaction
        _require_no_failure(transaction)
        try:
            with querying.sql_errors():
                yield self._session.connection
        except BaseException:
            transaction.has_failed = True
            raise


def _require_no_failure(transaction: _Transaction) -> None:
    """A caller may catch the error of a step that is half done; that half must not be committed."""
    if transaction.has_failed:
        raise IsolectError("An earlier step of this transaction failed. Nothing was changed.")
