"""Running the user's SQL: what it reaches, and what went wrong."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.resources import files

import duckdb
from duckdb import DuckDBPyConnection as Connection

from isolect.schema.definitions import definitions_in
from isolect.schema.errors import IsolectError
from isolect.schema.results import (
    SOUND_KINDS,
    cognates_are_outdated,
    kinds_read,
    result_tables,
    stale_runs,
    vowels_are_outdated,
)
from isolect.schema.wording import listed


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
    query = "select lower(view_name), sql from duckdb_views() where not internal"
    if "(" in statement:
        query += " union all select lower(function_name), macro_definition from duckdb_functions() where not internal"
    definitions = connection.execute(query).fetchall()
    reached: set[str] = set()
    new = _words_in(statement)
    while new:
        reached |= new
        new = _words_in(" ".join(text or "" for name, text in definitions if name in new)) - reached
    return reached


def _words_in(text: str) -> set[str]:
    text = re.sub(r"""("[^"]*")|'[^']*'|--[^\n]*""", r"\1 ", text.lower())
    if re.search(r"\bquery(_table)?\W*\(", text):  # What these read is known only when they run.
        text += " " + " ".join(result_tables())
    return {*re.findall(r"\w+", text), *re.findall(r'"([^"]+)"', text)}
