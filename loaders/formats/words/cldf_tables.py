"""The cells of a CLDF table, as columns of text."""

from copy import copy
from typing import Any

import polars as pl


def cells_of(table: Any) -> pl.DataFrame:
    """Read a csvw table as columns of text, in which an empty cell is null.

    Columns have their names in the metadata, if it describes them. Lists stay joined by their separator.
    """
    # Given the schema, csvw looks up every cell's description anew, which takes ten times as long as the reading.
    schema = table.tableSchema
    bare = copy(table)
    bare.tableSchema = copy(schema)
    bare.tableSchema.columns = []
    rows = list(bare.iterdicts(strict=False))
    described = [column for column in schema.columns if not column.virtual]
    unheaded = {f"_col.{number}": column for number, column in enumerate(described, 1)}
    columns = {}
    for heading in rows[0] if rows else ():
        typed = pl.Series([row.get(heading, "") for row in rows], dtype=pl.String)
        column = schema.get_column(heading) or unheaded.get(heading)
        columns[column.name if column else heading] = _read(column, typed) if column else typed
    for column in (column for column in described if column.name not in columns):
        if column.required and rows:
            raise ValueError(f"{table.url} lacks the column {column.name}.")
        columns[column.name] = pl.repeat("", len(rows), dtype=pl.String, eager=True)
    return pl.DataFrame(columns).select(pl.all().str.strip_chars().replace("", None))


def _read(column: Any, typed: pl.Series) -> pl.Series:
    """Apply a column's datatype, default and marks for null, if it has any, and give the values back as text."""

    def text(cell: str) -> str | None:
        value = column.read(cell)
        if isinstance(value, list):
            value = column.inherit("separator").join(str(part) for part in value if part is not None)
        return None if value is None else str(value)

    datatype, nulls = column.inherit("datatype"), column.inherit_null()
    if (datatype and datatype.base != "string") or column.inherit("default") or nulls != [""]:
        return typed.replace_strict({cell: text(cell) for cell in typed.unique()}, return_dtype=pl.String)
    return typed
