"""What every verb of a `Study` rests on: the file, its transactions, and SQL."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Self

import duckdb
from duckdb import DuckDBPyConnection as Connection
from duckdb import DuckDBPyRelation as Relation

from isolect.access import Access, access_to
from isolect.analysis import steps
from isolect.analysis.functions import querying
from isolect.analysis.functions.lacking import what_lacks
from isolect.loaders.store.edits import capture_edits, edited_tables
from isolect.schema.errors import IsolectError

if TYPE_CHECKING:
    import polars as pl


File = str | PathLike[str]
Parameters = Sequence[object] | Mapping[str, object] | None


class StudyFile:
    def __init__(self, path: File) -> None:
        self.path = as_path(path)
        self._held: Access | None = None

    def __enter__(self) -> Self:
        self._held = self._access
        self._held.hold(self)
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Study({str(self.path)!r})"

    def close(self) -> None:
        if self._held:
            self._held.release(self)
        self._held = None

    @property
    def _access(self) -> Access:
        return self._held or access_to(self.path)

    @contextmanager
    def _changing(self) -> Iterator[Connection]:
        """A transaction that starts from a study in which every edit so far has taken effect."""
        with self._access.writing() as connection:
            _build_if_edited(connection)
            yield connection

    @contextmanager
    def transaction(self) -> Iterator[Self]:
        """Make several calls one change: if any fails, the study stays as it was, or is not created."""
        with self._access.writing(create=True):
            yield self

    def sql(self, query: str, parameters: Parameters = None, *, write: bool = False) -> "pl.DataFrame":
        """The result of the query's last statement. `parameters` fill that statement's `?` or `$name`."""
        with self.execute(query, parameters, write=write) as result:
            frame: pl.DataFrame = result.pl()
        return frame

    @contextmanager
    def execute(self, query: str, parameters: Parameters = None, *, write: bool = False) -> Iterator[Relation]:
        """As `sql`, but yields DuckDB's own relation, to fetch in any form or a part at a time."""
        if not write and re.search(r"(?i)\b(edits|problems)\b", query):
            self._take_in_edits()
        with self._changing() if write else self._access.reading() as connection:
            *earlier, last = querying.statements_in(connection, query)
            for statement in earlier:
                if (result := self._run(connection, statement)) is not None:
                    result.fetchall()
                if write:
                    _build_if_edited(connection)
            yield self._run(connection, last, parameters)
            if write:
                _build_if_edited(connection)

    def _run(self, connection: Connection, statement: str, parameters: Parameters = None) -> Relation:
        """Start a statement of the user's. Asking whether it needs our functions takes longer than most queries."""
        if not self._access.has_functions and not querying.names_functions(statement):
            with suppress(duckdb.CatalogException):  # One of their views or macros may call our functions.
                result = connection.sql(statement, params=parameters)
                self._access.note_statement()
                return result
        self._prepare(connection, statement)
        return connection.sql(statement, params=parameters)

    def _prepare(self, connection: Connection, statement: str) -> None:
        names = self._access.prepare(connection, statement)
        if querying.reads_study_aside(names) and edited_tables(connection, ["elicitations"]):
            raise IsolectError("Forms were edited in another program. Run `isolect analyze STUDY` first.")

    def _take_in_edits(self) -> None:
        """Build the study, if another program has edited it."""
        with self._access.reading() as connection:
            if not edited_tables(connection):
                return
        with self._changing():
            pass

    def why_empty(self, query: str) -> str:
        """What would bring the results that a query reads, if the study lacks any of them."""
        with self._access.reading() as connection:
            return what_lacks(connection, querying.names_reached(connection, query), query)

    def _bring_up_to_date(self, kinds: Sequence[str], measure: str | None = None) -> None:
        self._take_in_edits()
        with self._access.reading() as connection:
            if steps.is_up_to_date(connection, kinds, measure):
                return
        with self._access.writing() as connection:
            steps.bring_up_to_date(connection, self.path.parent, kinds, measure)


def _build_if_edited(connection: Connection) -> None:
    if changed := capture_edits(connection):
        from isolect.loaders.store.building import build

        build(connection, changed)


def as_list(names: str | Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def as_seed(seed: int) -> int:
    if not 0 <= seed < 2**31:
        raise IsolectError(f"The seed is {seed}, but must be a whole number from 0 to {2**31 - 1}.")
    return seed


def as_path(file: File) -> Path:
    return Path(file).expanduser()
