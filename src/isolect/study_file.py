"""What every verb of a `Study` rests on: the file, its transactions, and SQL."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Self

from duckdb import DuckDBPyRelation as Relation

from isolect.access import Access
from isolect.analysis import querying
from isolect.analysis.inventory import apply_corrections
from isolect.analysis.renewing import inputs_are_outdated, renew_inputs
from isolect.schema import results
from isolect.schema.errors import IsolectError
from isolect.schema.lacking import what_lacks

if TYPE_CHECKING:
    import polars as pl


File = str | PathLike[str]
Parameters = Sequence[object] | Mapping[str, object] | None


class StudyFile:
    def __init__(self, path: File) -> None:
        self.path = as_path(path)
        self._access = Access(self.path)

    def __enter__(self) -> Self:
        self._access.keep_open = True
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Study({str(self.path)!r})"

    def close(self) -> None:
        self._access.keep_open = False
        self._access.close()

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
        with self._access.writing() if write else self._access.reading() as connection:
            *earlier, last = querying.statements_in(connection, query)
            for statement in earlier:
                self._access.prepare(connection, statement)
                connection.execute(statement).fetchall()
                if write:
                    apply_corrections(connection)
            self._access.prepare(connection, last)
            yield connection.sql(last, params=parameters)
            if write:
                apply_corrections(connection)

    def why_empty(self, query: str) -> str:
        """What would bring the results that a query reads, if the study lacks any of them."""
        with self._access.reading() as connection:
            return what_lacks(connection, querying.names_reached(connection, query), query)

    def _bring_up_to_date(self, kinds: Sequence[str], measure: str | None = None) -> None:
        from isolect.analysis.analyze import bring_up_to_date, is_up_to_date
        from isolect.analysis.speech.sound_runs import renew_sound_runs

        with self._access.reading() as connection:
            if is_up_to_date(connection, kinds, measure) and not inputs_are_outdated(connection):
                return
        with self._access.writing() as connection:
            renew_inputs(connection, self.path.parent)
            renew_sound_runs(connection, self.path.parent, [kind for kind in kinds if kind in results.SOUND_KINDS])
            bring_up_to_date(connection, kinds, measure)


def as_list(names: str | Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def as_seed(seed: int) -> int:
    if not 0 <= seed < 2**31:
        raise IsolectError(f"The seed is {seed}, but must be a whole number from 0 to {2**31 - 1}.")
    return seed


def as_path(file: File) -> Path:
    return Path(file).expanduser()
