"""A panel is one chart or table of the report, with the SQL behind it."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import polars as pl
from duckdb import DuckDBPyConnection as Connection

from isolect.schema.statements import Queries, literal

QUERIES = Queries("isolect.reports")


class Missing(Exception):
    """A panel has no data. The message says what would bring it."""


@dataclass
class Panel:
    title: str
    caption: str = ""
    sql: str = ""
    svg: str = ""
    table: pl.DataFrame | None = None
    missing: str = ""
    name: str = ""
    wide: bool = False  # whether it takes a whole row


@dataclass
class Subject:
    """What panels are about: a measure at a level or, with neither, the whole study."""

    connection: Connection
    measure: str = ""
    level: str = "variety"
    about: dict[str, Any] = field(default_factory=dict)  # its row of runs.sql
    _answers: dict[str, pl.DataFrame] = field(default_factory=dict)

    def ask(self, name: str, **values: object) -> tuple[pl.DataFrame, str]:
        """A query's rows, and the very text that was run, ready to be pasted at the prompt."""
        given = {"measure": self.measure, "level": self.level} | values
        sql = re.sub(r"\$(\w+)", lambda found: _as_sql(given[found[1]]), QUERIES.text(name)).strip()
        if sql not in self._answers:
            self._answers[sql] = self.connection.sql(sql).pl()
        return self._answers[sql], sql

    def require(self, name: str, otherwise: str, **values: object) -> tuple[pl.DataFrame, str]:
        rows, sql = self.ask(name, **values)
        if rows.is_empty():
            raise Missing(otherwise)
        return rows, sql

    @cached_property
    def lects(self) -> list[str]:
        return self.ask("lect_order")[0]["lect"].to_list()

    @property
    def item(self) -> str:
        return "feature" if self.about.get("method") == "cosine" else "concept"

    @property
    def plural(self) -> str:
        return "varieties" if self.level == "variety" else "participants"


def _as_sql(value: object) -> str:
    return literal(value) if isinstance(value, str) else str(value).lower()


def number(value: float | None, decimals: int = 3) -> str:
    """With a real minus sign, and never a negative zero."""
    return "–" if value is None else f"{value:z.{decimals}f}".replace("-", "−")


def p_value(value: float | None) -> str:
    return "no test" if value is None else "p < 0.001" if value < 0.001 else f"p = {value:.3f}"


def interval(low: float | None, high: float | None) -> str:
    return "no interval" if low is None else f"{number(low)} to {number(high)}"
