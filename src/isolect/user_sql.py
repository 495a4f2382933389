"""Running the user's own SQL."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import duckdb
from duckdb import DuckDBPyConnection as Connection
from duckdb import DuckDBPyRelation as Relation

from isolect.access import Access
from isolect.analysis.functions import querying
from isolect.arguments import Parameters
from isolect.catching_up import build_if_edited, changing, take_in_edits
from isolect.loaders.store.edits import edited_tables
from isolect.schema.errors import IsolectError

_SHOWS_EDITS = re.compile(r"(?i)\b(edits|listed_edits|problems)\b")


@contextmanager
def execute(access: Access, query: str, parameters: Parameters, write: bool) -> Iterator[Relation]:
    """Run the query's statements as one transaction, and yield the result of the last."""
    if not write and _SHOWS_EDITS.search(query):
        take_in_edits(access)
    with changing(access) if write else access.reading() as connection:
        *earlier, last = querying.statements_in(connection, query)
        for statement in earlier:
            result = _start(access, connection, statement)
            if result is not None:
                result.fetchall()
            if write:
                build_if_edited(connection)
        yield _start(access, connection, last, parameters)
        if write:
            build_if_edited(connection)


def prepare(access: Access, connection: Connection, statement: str) -> None:
    """Give the connection the functions that a statement calls; or refuse it, if those would answer wrongly."""
    names = access.prepare(connection, statement)
    if querying.reads_study_aside(names) and edited_tables(connection, ["elicitations"]):
        raise IsolectError("Forms were edited in another program. Run `isolect analyze STUDY` first.")


def _start(access: Access, connection: Connection, statement: str, parameters: Parameters = None) -> Relation:
    """Start a statement. Finding out whether it needs our functions takes longer than most queries, so try without."""
    if not access.has_functions and not querying.names_functions(statement):
        with suppress(duckdb.CatalogException):  # One of the user's views or macros may call our functions.
            result = connection.sql(statement, params=parameters)
            access.note_statement()
            return result
    prepare(access, connection, statement)
    return connection.sql(statement, params=parameters)
