"""What a panel is about, and how it asks the study for its data."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import polars as pl
from duckdb import DuckDBPyConnection as Connection

from isolect.schema.statements import Queries, column, literal

QUERIES = Queries("isolect.reports.panels")
# The comments that open a file are for its maintainer if a blank line follows them. The report shows all others.
_HEADER = re.compile(r"\A(--.*\n)+\n")


class Missing(Exception):
    """A panel has no data. The message says what would bring it."""


class Answer(NamedTuple):
    """A query's rows, and the very text that was run, ready to be pasted at the prompt."""

    rows: pl.DataFrame
    sql: str


@dataclass
class Subject:
    """What panels are about: a measure at a level or, with neither, the whole study."""

    connection: Connection
    measure: str = ""
    level: str = "variety"
    about: dict[str, Any] = field(default_factory=dict)  # its row of subjects/runs.sql
    _rows_by_sql: dict[str, pl.DataFrame] = field(default_factory=dict)

    def ask(self, query: str, **values: object) -> Answer:
        """Run a file of `queries/`, such as "groups/mds", with `$measure`, `$level` and the `values` written in.

        The same query is run only once.
        """
        given = {"measure": self.measure, "level": self.level} | values
        template = _HEADER.sub("", QUERIES.text(query))
        sql = re.sub(r"\$(\w+)", lambda parameter: _as_sql(given[parameter[1]]), template).strip()
        if sql not in self._rows_by_sql:
            self._rows_by_sql[sql] = self.connection.sql(sql).pl()
        return Answer(self._rows_by_sql[sql], sql)

    def require(self, query: str, otherwise: str, **values: object) -> Answer:
        """Run a query as `ask` does, but raise `Missing` with the message `otherwise` if it has no rows."""
        answer = self.ask(query, **values)
        if answer.rows.is_empty():
            raise Missing(otherwise)
        return answer

    def has_rows(self, table: str) -> bool:
        """Whether the study has anything in a table or view."""
        return bool(column(self.connection, f"select 1 from {table} limit 1"))

    @cached_property
    def lects(self) -> list[str]:
        """The names of the varieties or participants, in the order of the dendrogram."""
        return self.ask("subjects/lect_order").rows["lect"].to_list()

    @property
    def item(self) -> str:
        """The word for what the measure's means are taken over."""
        return str(self.about.get("item", "concept"))

    @property
    def plural(self) -> str:
        """The word for what is compared."""
        return "varieties" if self.level == "variety" else "participants"


def analysed_subjects(connection: Connection) -> list[Subject]:
    """One subject for each measure and level that has been run, in the order of the report."""
    return [Subject(connection, run["measure"], run["level"], run) for run in QUERIES.rows(connection, "subjects/runs")]


def _as_sql(value: object) -> str:
    """A text, number or truth value as an SQL literal."""
    return literal(value) if isinstance(value, str) else str(value).lower()
