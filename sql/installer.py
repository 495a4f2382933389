"""Installing the views and macros into a study, each after those that it uses."""

from functools import cache
from graphlib import TopologicalSorter
from importlib.resources import files

from duckdb import DuckDBPyConnection as Connection

from isolect.schema.database import info, set_info, shared_columns, table_definitions
from isolect.schema.definitions import define, definitions_in
from isolect.schema.migrating import names_taken
from isolect.schema.statements import column

_TEMPORARY = "create or replace temp macro"
_NAMES_IN_USE = """
    select lower(view_name) from duckdb_views() where not internal and schema_name = 'main'
    union select lower(table_name) from duckdb_tables() where schema_name = 'main'
    union select lower(function_name) from duckdb_functions() where not internal and schema_name = 'main'
"""
_TABLE_COMMENTS = """
    select column_name, arg_min(comment, (starts_with(table_name, 'source_'), table_name)) from duckdb_columns()
    where comment is not null and table_name in (select unnest(?)) group by column_name
"""


@cache
def _definitions() -> dict[str, str]:
    return definitions_in(files("isolect.sql"))


def view_definitions() -> dict[str, str]:
    """The views and macros that a study holds."""
    return {name: text for name, text in _definitions().items() if _TEMPORARY not in text}


@cache
def connection_macros() -> dict[str, str]:
    """The macros around the Python functions, which exist only on isolect's own connections."""
    return {name: text for name, text in _definitions().items() if _TEMPORARY in text}


def install_views(connection: Connection) -> None:
    """Replace the views of an earlier isolect with this one's, leaving the user's own alone.

    Where the user has taken the name of a view that no other needs, theirs stays.
    """
    definitions, earlier = view_definitions(), set((info(connection, "views") or "").split())
    uses = _names_used(definitions)
    taken = set(column(connection, _NAMES_IN_USE)) & definitions.keys() - earlier
    if needed := taken & {name for used in uses.values() for name in used}:
        raise names_taken(needed)
    for name in earlier - definitions.keys():
        is_view = column(connection, "select 1 from duckdb_views() where view_name = ?", [name])
        connection.execute(f"drop {'view' if is_view else 'macro'} if exists {name}")
    glossary = dict(connection.execute(_TABLE_COMMENTS, [list(table_definitions())]).fetchall()) | shared_columns()
    installed = [name for name in TopologicalSorter(uses).static_order() if name not in taken]
    for name in installed:
        define(connection, definitions[name], glossary)
    set_info(connection, "views", " ".join(installed))


def _names_used(definitions: dict[str, str]) -> dict[str, list[str]]:
    """For each definition, the others that it reads or calls."""
    # Tokens, not a syntax tree: sqlglot cannot parse every macro, and a name is all that matters here.
    from sqlglot import TokenType, tokenize

    uses = {}
    for name, definition in definitions.items():
        tokens = tokenize(definition, read="duckdb")
        words = [token.text.lower() for token in tokens]
        words = " ".join(word.replace(" ", "_") for word in words).replace(" main . ", " ").split()
        used = {
            word
            for before, word, after in zip(words, words[1:], words[2:], strict=False)
            if before in ("from", "join") or after == "("
        }
        if "query_table" in words:  # It takes a table's name as a string.
            used |= {token.text for token in tokens if token.token_type == TokenType.STRING}
        uses[name] = sorted(used & definitions.keys() - {name})
    return uses
