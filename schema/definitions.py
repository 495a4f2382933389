"""Creating a table, view or macro from its `.sql` file, with the file's comments as its COMMENTs."""

import re
from collections.abc import Iterator
from importlib.resources.abc import Traversable

from duckdb import DuckDBPyConnection as Connection

from isolect.schema.statements import identifier, literal

_CREATE = re.compile(r"^create (?:or replace )?(table|view|macro) (\w+)", re.MULTILINE)
_TABLE_COLUMN = re.compile(r'^ +"?(\w+)"? .*?  -- (.+)$', re.MULTILINE)
_VIEW_COLUMN = re.compile(r'(\w+)"?,?  -- (.+)$', re.MULTILINE)
_COLUMNS_AS_IN = re.compile(r"Its columns are as in (\w+)\.")


def definitions_in(folder: Traversable) -> dict[str, str]:
    """The text of each `.sql` file in a folder and its subfolders, by the name of what it creates."""
    paths = sorted(_sql_files(folder), key=lambda path: path.name)
    return {path.name.removesuffix(".sql"): path.read_text(encoding="utf-8") for path in paths}


def _sql_files(folder: Traversable) -> Iterator[Traversable]:
    for path in folder.iterdir():
        if path.name.endswith(".sql"):
            yield path
        elif path.name != "__pycache__" and path.is_dir():
            yield from _sql_files(path)


def borrows_comments(definition: str) -> bool:
    """Whether a table's header says that its columns are as in another table, which must then exist first."""
    return bool(_COLUMNS_AS_IN.search(definition))


def define(connection: Connection, definition: str, glossary: dict[str, str]) -> None:
    """Run a definition, and comment what it creates."""
    connection.execute(definition)
    add_comments(connection, definition, glossary)


def add_comments(connection: Connection, definition: str, glossary: dict[str, str]) -> None:
    """Comment an object with its definition's header, and each column with the comment that ends its line.

    A column without one means what it means in `glossary`, which gains each name at its first comment.
    """
    created = _CREATE.search(definition)
    assert created, definition
    kind, name = created.groups()
    header = " ".join(line.removeprefix("-- ") for line in definition[: created.start()].splitlines())
    if kind == "macro":
        kind_of_macro = "macro table" if ") as table\n" in definition else "macro"
        connection.execute(f"comment on {kind_of_macro} {name} is {literal(header)}")
        return
    own = dict((_TABLE_COLUMN if kind == "table" else _VIEW_COLUMN).findall(definition))
    if model := _COLUMNS_AS_IN.search(header):
        query = "select column_name, comment from duckdb_columns() where table_name = ?"
        own = dict(connection.execute(query, [model[1]]).fetchall()) | own
    statements = [f"comment on {kind} {name} is {literal(header)}"]
    for column in connection.sql(f"from {name}").columns:
        # A column that the user has added to a table is theirs to comment.
        if kind == "table" and not re.search(rf'^ +"?{re.escape(column)}"? ', definition, re.MULTILINE):
            continue
        if comment := own.get(column) or glossary.get(column):
            glossary.setdefault(column, comment)
            statements.append(f"comment on column {name}.{identifier(column)} is {literal(comment)}")
    connection.execute(";".join(statements))
