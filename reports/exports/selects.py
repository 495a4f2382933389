"""Turning the name or query that a user gives into one SELECT, and its result into plain cells."""

import re

import duckdb
from duckdb import DuckDBPyConnection as Connection
from duckdb import DuckDBPyRelation as Relation

from isolect.schema.errors import IsolectError
from isolect.schema.statements import column, identifier, literal
from isolect.schema.wording import suggestion

_RELATIONS = "select table_name from duckdb_tables() union select view_name from duckdb_views() where not internal"
_TYPES_OF_EVERY_FORMAT = re.compile("boolean|varchar|float|double|u?(tiny|small|big)int|u?integer")


def query_for(connection: Connection, name_or_query: str, filters: dict[str, str | None]) -> str:
    """The SELECT that an export stands for, limited to the rows that have the `filters`' values."""
    relations = {name.lower(): name for name in sorted(column(connection, _RELATIONS))}
    name = relations.get(name_or_query.lower())
    if name:
        query = _whole_relation(connection, name)
    elif re.fullmatch(r"\w*", name_or_query):
        raise IsolectError(f'There is no table or view "{name_or_query}". {suggestion(name_or_query, relations)}')
    else:
        query = one_select(connection, name_or_query, "Export takes the name of a table or view, or one SELECT query.")
    for key, value in filters.items():
        if value is not None:
            if name and key not in connection.sql(query).columns:
                raise IsolectError(f'"{name}" is the same for every {key}. Leave out --{key}.')
            query = f"select * from ({query}\n) where {key} = {literal(value)}"
    return query


def _whole_relation(connection: Connection, name: str) -> str:
    """A query for all the rows of a table or view, in a fixed order."""
    query = f"select * from {identifier(name)}"
    # A view's rows come in the order in which threads finish, unless it orders them itself.
    definitions = column(connection, "select sql from duckdb_views() where view_name = ?", [name])
    if definitions and "ORDER BY" not in _outermost(definitions[0]):
        query += " order by all"
    return query


def _outermost(sql: str) -> str:
    """The SQL without its strings, and without all that it has in brackets."""
    sql = re.sub("'[^']*'", "", sql)
    n_removed = 1
    while n_removed:
        sql, n_removed = re.subn(r"\([^()]*\)", "", sql)
    return sql


def one_select(connection: Connection, text: str, otherwise: str) -> str:
    """The text's one SELECT, without its semicolon. Anything else raises an error with the message `otherwise`."""
    statements = connection.extract_statements(text)
    kinds = [statement.type for statement in statements]
    if kinds not in ([duckdb.StatementType.SELECT], [duckdb.StatementType.MULTI]):  # To DuckDB, a PIVOT is MULTI.
        raise IsolectError(otherwise)
    return statements[0].query.strip().rstrip(";")


def flattened(rows: Relation) -> Relation:
    """The rows with only text, numbers and truth values, for formats whose cells hold one plain value.

    Segments are separated by spaces, as in the long table, and other lists of text by semicolons.
    """
    cells = []
    for place, (name, kind) in enumerate(zip(rows.columns, rows.types, strict=True), 1):
        cell = f"#{place}"
        if str(kind) == "VARCHAR[]":
            cell = f"array_to_string({cell}, {literal(' ' if 'segments' in name else '; ')})"
        elif kind.id in ("decimal", "hugeint", "uhugeint"):
            cell += "::double"
        elif not _TYPES_OF_EVERY_FORMAT.fullmatch(kind.id):
            cell += "::varchar"
        cells.append(f"{cell} as {identifier(name)}")
    return rows.project(", ".join(cells))
