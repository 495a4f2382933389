"""Running the user's SQL: what it reaches, and what went wrong."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from importlib.resources import files

import duckdb
from duckdb import DuckDBPyConnection as Connection

from isolect.schema.definitions import definitions_in
from isolect.schema.errors import IsolectError
from isolect.schema.queries import column
from isolect.schema.results import (
    SOUND_KINDS,
    cognates_are_outdated,
    kinds_read,
    result_tables,
    stale_runs,
    vowels_are_outdated,
)
from isolect.schema.wording import listed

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
        elif re.search("read-only (mode|transaction)", message):
            message = "This would change the study. To allow that, give --write (in Python, write=True)."
        elif name := re.search('Referenced column "([^a-z"][^"]*)" (was )?not found', message):
            message += f"\nIf {name[1]} is a value and not a column, put it in single quotes."
        raise IsolectError(message) from None


def statements_in(connection: Connection, query: str) -> list[str]:
    statements = connection.extract_statements(query)
    if not statements:
        raise IsolectError("The query is empty.")
    if any(statement.type == duckdb.StatementType.TRANSACTION for statement in statements):
        raise IsolectError("Leave out BEGIN, COMMIT and ROLLBACK: the statements run as one transaction.")
    return [statement.query.strip() for statement in statements]


@cache
def _connection_macros() -> frozenset[str]:
    return frozenset(definitions_in(files("isolect.sql") / "connection"))


def reads_study_aside(names: set[str]) -> bool:
    """Whether a function is called that reads the study through a cursor, and so sees only what is committed."""
    return bool(names & _connection_macros() - {"ipa_text", "ipa_segments", "ipa_levenshtein"})


def calls_functions(names: set[str]) -> bool:
    return bool(names & _connection_macros())


def refuse_if_stale(connection: Connection, names: set[str]) -> None:
    if names & {"raw_vowels", "phone_tokens"} and vowels_are_outdated(connection):
        raise IsolectError(
            "Recorded words are new, or changed since they were measured. Run `isolect formants STUDY` first."
        )
    if "judged_forms" in names and cognates_are_outdated(connection):
        raise IsolectError(
            "The automatic cognates are out of date: the data changed. Run `isolect cognates STUDY` first."
        )
    kinds = kinds_read(names)
    if kinds and (stale := [run for run in stale_runs(connection) if run["kind"] in kinds]):
        command = stale[0]["kind"] if stale[0]["kind"] in SOUND_KINDS else "analyze"
        raise IsolectError(
            f"The results of {listed(dict.fromkeys(run['measure'] for run in stale))} are out of date: "
            f"{stale[0]['reason']}. Run `isolect {command} STUDY` first."
        )


def names_reached(connection: Connection, statement: str) -> set[str]:
    """The words of a statement and of the views and macros that it names, however deep.

    DuckDB's own get_table_names fails on JOIN … USING. Words can only overstate what is read.
    """
    views = connection.execute("select lower(view_name), sql from duckdb_views() where not internal").fetchall()
    macros: list[tuple[str, str]] | None = None
    reached: set[str] = set()
    texts = [statement]
    while texts:
        if macros is None and any("(" in text for text in texts):  # Listing them takes longer than a simple query.
            query = "select lower(function_name), macro_definition from duckdb_functions() where not internal"
            # Our functions see to the freshness of what they read.
            macros = [row for row in connection.execute(query).fetchall() if row[0] not in _connection_macros()]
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
