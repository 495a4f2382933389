"""Creating a table, view or macro from its `.sql` file, with the file's comments as its COMMENTs."""

import re
from importlib.resources.abc import Traversable

from duckdb import DuckDBPyConnection as Connection

from isolect.schema.queries import identifier, literal

_CREATE = re.compile(r"^create (?:or replace )?(table|view|macro) (\w+)", re.MULTILINE)
_TABLE_COLUMN = re.compile(r'^ +"?(\w+)"? .*?  -- (.+)$', re.MULTILINE)
_VIEW_COLUMN = re.compile(r'(\w+)"?,?  -- (.+)$', re.MULTILINE)


def definitions_in(folder: Traversable) -> dict[str, str]:
    """The text of each `.sql` file, by the name of what it creates."""
    paths = sorted((path for path in folder.iterdir() if path.name.endswith(".sql")), key=str)
    return {path.name.removesuffix(".sql"): path.read_text(encoding="utf-8") for path in paths}


def define(connection: Connection, definition: str, glossary: dict[str, str]) -> None:
    """Run a definition. Its header describes the object, and a comment that ends a line that line's column.

    A column without one means what it means in `glossary`, which gains each name at its first comment.
    """
    created = _CREATE.search(definition)
    assert created, definition
    kind, name = created.groups()
    header = " ".join(line.removeprefix("-- ") for line in definition[: created.start()].splitlines())
    connection.execute(definition)
    returns_table = kind == "macro" and ") as table\n" in definition
    statements = [f"comment on {kind}{' table' * returns_table} {name} is {literal(header)}"]
    if kind != "macro":
        own = dict((_TABLE_COLUMN if kind == "table" else _VIEW_COLUMN).findall(definition))
        for column in connection.sql(f"from {name}").columns:
            comment = own.get(column) or glossary[column]
            glossary.setdefault(column, comment)
            statements.append(f"comment on column {name}.{identifier(column)} is {literal(comment)}")
    connection.execute(";".join(statements))
