"""Running the user's SQL: what it reaches, and what went wrong."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

import duckdb
from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.freshness import result_tables
from isolect.schema.errors import IsolectError
from isolect.schema.statements import column
from isolect.sql.installer import connection_macros

_TOKEN = re.compile(rb"""(?:"[^"]*")+|'[^']*'|[\w$\x80-\xff]+|.""")
_BEFORE_A_TABLE = ("from", "join", "table", "pivot", "unpivot", "summarize", "copy", ",")


@contextmanager
def sql_errors() -> Iterator[None]:
    """Turn DuckDB's errors into ours."""
    try:
        yield
    except duckdb.Error as error:
        message = str(error)
        if ours := re.search(r"(?:IsolectError|LackOfData): (.*(?:\n  .*\n +\^)?)", message):
            message = ours.group(1)
        elif stale := re.search(r"Invalid Input Error: (.*Run `isolect .*)", message):  # A view has refused.
            message = stale.group(1)
        elif re.search("read-only (mode|transaction)", message):
            message = "This would change the study. To allow that, give --write (in Python, write=True)."
        elif name := re.search('Referenced column "([^a-z"][^"]*)" (was )?not found', message):
            message += f"\nIf {name[1]} is a value and not a column, put it in single quotes."
        raise IsolectError(message) from None
    except RuntimeError as error:
        if str(error) == "Query interrupted":  # DuckDB's word for Ctrl-C.
            raise KeyboardInterrupt from None
        raise


def statements_in(connection: Connection, query: str) -> list[str]:
    statements = connection.extract_statements(query)
    if not statements:
        raise IsolectError("The query is empty.")
    if any(statement.type == duckdb.StatementType.TRANSACTION for statement in statements):
        raise IsolectError("Leave out BEGIN, COMMIT and ROLLBACK: the statements run as one transaction.")
    return [statement.query.strip() for statement in statements]


def reads_study_aside(names: set[str]) -> bool:
    """Whether a function is called that reads the study through a cursor, and so sees only what is committed."""
    return bool(names & connection_macros().keys() - {"ipa_text", "ipa_segments", "ipa_levenshtein"})


def calls_functions(names: set[str]) -> bool:
    return bool(names & connection_macros().keys())


def names_functions(statement: str) -> bool:
    """Whether a statement itself, leaving aside the views and macros that it uses, calls one of our functions."""
    return calls_functions(set(_words_in(statement)))


def kinds_read(names: set[str]) -> tuple[str, ...]:
    """The kinds of run whose results a query with these names reads. Statistics rest on measures."""
    tables = names & result_tables() - {"runs", "run_digests"}
    of_sound = {"phones": "phone_", "diphthongs": "diphthong_"}
    kinds = []
    if any(not table.startswith(tuple(of_sound.values())) for table in tables):
        kinds.append("measure")
    for kind, prefix in {"statistics": "stat_", **of_sound}.items():
        if any(table.startswith(prefix) for table in tables):
            kinds.append(kind)
    return tuple(kinds)


def names_reached(connection: Connection, statement: str) -> set[str]:
    """The words of a statement and of the views and macros that it names, however deep.

    DuckDB's own get_table_names fails on JOIN … USING. Words can only overstate what is read.
    """
    # The check for stale results names every table, but shows nothing of them.
    query = "select lower(view_name), sql from duckdb_views() where not internal and view_name <> 'input_digests'"
    views = connection.execute(query).fetchall()
    macros: list[tuple[str, str]] | None = None
    reached: set[str] = set()
    texts = [statement]
    while texts:
        if macros is None and any("(" in text for text in texts):  # Listing them takes longer than a simple query.
            query = "select lower(function_name), macro_definition from duckdb_functions() where not internal"
            # Our functions see to the freshness of what they read.
            ours = {*connection_macros().keys(), "checked_runs"}
            macros = [row for row in connection.execute(query).fetchall() if row[0] not in ours]
        new = {word for text in texts for word in _words_in(text)} - reached
        reached |= new
        prepared = column(connection, "select statement from duckdb_prepared_statements()") if "execute" in new else []
        texts = prepared + [text for name, text in (*views, *(macros or ())) if text and name in new]
    return reached


@lru_cache(maxsize=512)
def _words_in(statement: str) -> frozenset[str]:
    """Comments and strings are left out, but for a string that stands where a table may: from 'variation'."""
    text, words, before = statement.lower().encode(), set(), ""
    for start, kind in duckdb.tokenize(statement.lower()):
        token = _TOKEN.match(text, start)
        word = token[0].decode() if token else ""
        if kind != duckdb.token_type.string_const or before in _BEFORE_A_TABLE:
            words.add(word[1:-1].replace('""', '"') if word.startswith(("'", '"')) else word)
        if word == "(" and before.strip('"') in ("query", "query_table"):  # What these read is known only as they run.
            words |= result_tables()
        before = word
    return frozenset(words)
