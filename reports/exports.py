"""Exporting a table, view or query."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import duckdb
import polars as pl
from duckdb import DuckDBPyConnection as Connection

from isolect.reports.outputs import output_file
from isolect.schema.errors import IsolectError
from isolect.schema.queries import column, identifier, literal
from isolect.schema.wording import counted, suggestion

# What a spreadsheet would take for a formula.
_FORMULA = r"^[=+\-@\t\r]"
_RELATIONS = "select table_name from duckdb_tables() union select view_name from duckdb_views() where not internal"


@dataclass(frozen=True)
class Exported:
    """What an export wrote. `str()` of it is what the command prints."""

    path: Path
    n_rows: int
    note: str = ""

    def __str__(self) -> str:
        return f"{self.path}: {counted(self.n_rows, 'row')}. {self.note}".strip()


def query_for(connection: Connection, name_or_query: str, output: Path, measure: str | None) -> str:
    """The SELECT that an export stands for."""
    if output.suffix.lower() not in _WRITERS:
        raise IsolectError(f"{output}: the ending chooses the format. Use one of: {', '.join(_WRITERS)}.")
    relations = {name.lower(): name for name in sorted(column(connection, _RELATIONS))}
    if name := relations.get(name_or_query.lower()):
        # A view's rows come in the order in which threads finish.
        order = " order by all" if name in column(connection, "select view_name from duckdb_views()") else ""
        query = f"select * from {identifier(name)}{order}"
    elif re.fullmatch(r"\w*", name_or_query):
        raise IsolectError(f'There is no table or view "{name_or_query}". {suggestion(name_or_query, relations)}')
    else:
        statements = connection.extract_statements(name_or_query)
        if [s.type for s in statements] not in ([duckdb.StatementType.SELECT], [duckdb.StatementType.MULTI]):
            raise IsolectError("Export takes the name of a table or view, or one SELECT query.")
        query = statements[0].query.strip().rstrip(";")
    if measure is None:
        return query
    if measure not in (known := column(connection, "select measure from measures order by measure")):
        raise IsolectError(f'There is no measure "{measure}". {suggestion(measure, known)}')
    if name and "measure" not in connection.sql(query).columns:
        raise IsolectError(f'"{name}" is the same for every measure. Leave out --measure.')
    return f"select * from ({query}\n) where measure = {literal(measure)}"


def export(connection: Connection, query: str, study: Path, output: Path, caveat: str = "") -> Exported:
    """A `caveat` says what the query cannot show. If that leaves nothing, it is an error."""
    with output_file(connection, study, output) as draft:
        rows = connection.sql(query)
        n_rows, note = _WRITERS[output.suffix.lower()](rows, draft)
        if caveat and not n_rows:
            raise IsolectError(caveat)
    return Exported(output, n_rows, f"{note} {caveat}".strip())


def _write_csv(rows: duckdb.DuckDBPyRelation, path: Path) -> tuple[int, str]:
    """With a byte-order mark, without which Excel garbles IPA."""
    frame = _flattened(rows).pl()
    text = pl.col(pl.String)
    guarded = sum(frame[name].str.contains(_FORMULA).sum() for name in frame.select(text).columns)
    frame = frame.with_columns(text.str.replace(f"({_FORMULA})", "'$1"))
    frame.rename(lambda name: re.sub(f"({_FORMULA})", r"'\1", name)).write_csv(path, include_bom=True)
    note = (
        f"{counted(int(guarded), 'cell')} that a spreadsheet would take for a formula got an apostrophe in front. "
        "Parquet keeps them as they are."
    )
    return frame.height, note if guarded else ""


def _write_parquet(rows: duckdb.DuckDBPyRelation, path: Path) -> tuple[int, str]:
    rows.write_parquet(str(path.absolute()))
    return pl.scan_parquet(path, glob=False).select(pl.len()).collect().item(), ""


def _flattened(rows: duckdb.DuckDBPyRelation) -> duckdb.DuckDBPyRelation:
    """For formats whose cells hold one value. Segments are separated by spaces, as in the long table."""
    cells = []
    for place, (name, kind) in enumerate(zip(rows.columns, rows.types, strict=True), 1):
        cell = f"#{place}"
        if str(kind) == "VARCHAR[]":
            cell = f"array_to_string({cell}, {literal(' ' if 'segments' in name else '; ')})"
        elif kind.id in ("list", "array", "struct", "map", "union", "enum", "interval", "blob", "uuid"):
            cell += "::varchar"
        cells.append(f"{cell} as {identifier(name)}")
    return rows.project(", ".join(cells))


_WRITERS: dict[str, Callable[[duckdb.DuckDBPyRelation, Path], tuple[int, str]]] = {
    ".csv": _write_csv,
    ".parquet": _write_parquet,
}
