"""Installing the views and macros into a study, each after those that it uses."""

import hashlib
from graphlib import TopologicalSorter
from importlib.resources import files

from duckdb import DuckDBPyConnection as Connection

from isolect.schema.database import info, set_info, shared_columns
from isolect.schema.definitions import define, definitions_in
from isolect.schema.errors import IsolectError
from isolect.schema.queries import column
from isolect.schema.wording import listed

_NAMES_IN_USE = """
    select view_name from duckdb_views() where not internal
    union select table_name from duckdb_tables()
    union select function_name from duckdb_functions() where not internal
"""
_TABLE_COMMENTS = """
    select column_name, arg_min(comment, table_name) from duckdb_columns()
    where comment is not null and table_name in (select unnest(?)) group by column_name
"""


def is_installed(connection: Connection) -> bool:
    return info(connection, "views_digest") == _digest(definitions_in(files("isolect.sql")))


def install(connection: Connection) -> None:
    """Bring the study's views up to this version's, leaving the user's own alone."""
    if is_installed(connection):
        return
    definitions = definitions_in(files("isolect.sql"))
    if ours := info(connection, "views"):
        taken = set(column(connection, _NAMES_IN_USE)) & definitions.keys() - set(ours.split())
        if taken:
            raise IsolectError(
                f"This version of isolect needs the names {listed(sorted(taken))}, which the study uses for "
                "tables or views of your own. Rename them in DuckDB (ALTER VIEW … RENAME TO …) and try again."
            )
    tables = list(definitions_in(files("isolect.schema") / "tables"))
    glossary = dict(connection.execute(_TABLE_COMMENTS, [tables]).fetchall()) | shared_columns()
    for name in _in_dependency_order(definitions):
        define(connection, definitions[name], glossary)
    set_info(connection, "views", " ".join(definitions))
    set_info(connection, "views_digest", _digest(definitions))


def _digest(definitions: dict[str, str]) -> str:
    return hashlib.sha256("".join(definitions.values()).encode()).hexdigest()[:16]


def _in_dependency_order(definitions: dict[str, str]) -> list[str]:
    # Tokens, not a syntax tree: sqlglot cannot parse every macro, and a name is all that matters here.
    from sqlglot import tokenize

    uses = {}
    for name, definition in definitions.items():
        words = [token.text.lower() for token in tokenize(definition, read="duckdb")]
        used = {
            word
            for before, word, after in zip(words, words[1:], words[2:], strict=False)
            if before in ("from", "join") or after == "("
        }
        uses[name] = sorted(used & definitions.keys() - {name})
    return list(TopologicalSorter(uses).static_order())
