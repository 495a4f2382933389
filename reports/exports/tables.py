"""Tables, views and queries, in the formats that R, SPSS, Stata and spreadsheets read."""

import re
import unicodedata
from collections.abc import Callable
from pathlib import Path

import duckdb
import polars as pl
from duckdb import DuckDBPyConnection as Connection
from duckdb import DuckDBPyRelation as Relation

from isolect.reports.exports.rds import write_rds
from isolect.reports.terminal import print_result
from isolect.schema.errors import IsolectError
from isolect.schema.statements import column, identifier, literal
from isolect.schema.wording import counted, suggestion

# What a spreadsheet would take for a formula.
_FORMULA = r"^[=+\-@\t\r]"
_EXCEL_ROWS, _EXCEL_CELL = 1_048_575, 32_767
_RESERVED = {
    *"all and by eq ge gt le lt ne not or to with".split(),  # in SPSS
    *"byte double float if in int long strl using".split(),  # in Stata
}
_RELATIONS = "select table_name from duckdb_tables() union select view_name from duckdb_views() where not internal"
# A column's comment in the relation that is exported or, for a query, the one that its name usually has.
_COMMENTS = """
    select column_name, coalesce(
        max(comment) filter (lower(table_name) = lower(?)), max(comment) filter (table_name = 'variation'),
        case when count(distinct comment) = 1 then max(comment) end, '')
    from duckdb_columns() where not internal group by column_name
"""

Labels = dict[str, str]
Written = tuple[int, str]  # the number of rows, and what the user should know


def _outermost(sql: str) -> str:
    """Without its strings, and what it has in brackets."""
    sql = re.sub("'[^']*'", "", sql)
    while (shorter := re.sub(r"\([^()]*\)", "", sql)) != sql:
        sql = shorter
    return sql


def query_for(connection: Connection, name_or_query: str, filters: dict[str, str | None]) -> str:
    """The SELECT that an export stands for, limited to the rows that have the `filters`' values."""
    relations = {name.lower(): name for name in sorted(column(connection, _RELATIONS))}
    if name := relations.get(name_or_query.lower()):
        # A view's rows come in the order in which threads finish, unless it orders them itself.
        views = column(connection, "select sql from duckdb_views() where view_name = ?", [name])
        unordered = views and "ORDER BY" not in _outermost(views[0])
        query = f"select * from {identifier(name)}{' order by all' if unordered else ''}"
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


def one_select(connection: Connection, text: str, otherwise: str) -> str:
    statements = connection.extract_statements(text)
    # A PIVOT is several statements to DuckDB.
    if [one.type for one in statements] not in ([duckdb.StatementType.SELECT], [duckdb.StatementType.MULTI]):
        raise IsolectError(otherwise)
    return statements[0].query.strip().rstrip(";")


def write_table(connection: Connection, rows: Relation, path: Path, name: str = "") -> Written:
    labels = dict(connection.execute(_COMMENTS, [name]).fetchall())
    return WRITERS[path.suffix.lower()](rows, path, labels)


def flattened(rows: Relation) -> Relation:
    """For formats whose cells hold one value. Segments are separated by spaces, as in the long table."""
    cells = []
    for place, (name, kind) in enumerate(zip(rows.columns, rows.types, strict=True), 1):
        cell = f"#{place}"
        if str(kind) == "VARCHAR[]":
            cell = f"array_to_string({cell}, {literal(' ' if 'segments' in name else '; ')})"
        elif kind.id in ("decimal", "hugeint", "uhugeint"):
            cell += "::double"
        elif not re.fullmatch("boolean|varchar|float|double|u?(tiny|small|big)int|u?integer", kind.id):
            cell += "::varchar"
        cells.append(f"{cell} as {identifier(name)}")
    return rows.project(", ".join(cells))


def _write_text(rows: Relation, path: Path, _: Labels) -> Written:
    """CSV has a byte-order mark, without which Excel garbles IPA."""
    frame, is_csv = flattened(rows).pl(), path.suffix.lower() == ".csv"
    text = pl.col(pl.String)
    guarded = sum(frame[name].str.contains(_FORMULA).sum() for name in frame.select(text).columns)
    frame = frame.with_columns(text.str.replace(f"({_FORMULA})", "'$1")).rename(
        lambda name: re.sub(f"({_FORMULA})", r"'\1", name)
    )
    frame.write_csv(path, include_bom=is_csv, separator="," if is_csv else "\t")
    note = (
        f"{counted(int(guarded), 'cell')} that a spreadsheet would take for a formula got an apostrophe in front. "
        "Other formats keep them as they are."
    )
    return frame.height, note if guarded else ""


def _write_parquet(rows: Relation, path: Path, _: Labels) -> Written:
    rows.write_parquet(str(path.absolute()))
    return pl.scan_parquet(path, glob=False).select(pl.len()).collect().item(), ""


def _write_rds(rows: Relation, path: Path, _: Labels) -> Written:
    write_rds(frame := flattened(rows).pl(), path)
    return frame.height, ""


def _write_json(rows: Relation, path: Path, _: Labels) -> Written:
    with path.open("w", encoding="utf-8") as file:
        return print_result(rows, "json", file), ""


def _write_workbook(rows: Relation, path: Path, labels: Labels) -> Written:
    """With a second sheet that explains the columns."""
    import xlsxwriter

    frame = flattened(rows).limit(_EXCEL_ROWS + 1).pl().with_columns(pl.col(pl.Float64, pl.Float32).fill_nan(None))
    if frame.height > _EXCEL_ROWS or any(
        (one.str.len_chars() > _EXCEL_CELL).any() for one in frame.select(pl.col(pl.String))
    ):
        raise IsolectError("That is more than an Excel sheet holds. Export fewer rows, or to .csv or .parquet.")
    options = {
        "constant_memory": True,
        "strings_to_formulas": False,
        "strings_to_urls": False,
        "nan_inf_to_errors": True,
    }
    with xlsxwriter.Workbook(path, options) as workbook:
        meanings = [(name, labels.get(name, "")) for name in frame.columns]
        for title, header, body in (
            ("data", frame.columns, frame.iter_rows()),
            ("columns", ["column", "meaning"], meanings),
        ):
            sheet = workbook.add_worksheet(title)
            # Left to itself, xlsxwriter still makes a formula of text like {=1+1}.
            sheet.add_write_handler(str, lambda sheet, *cell: sheet.write_string(*cell))
            sheet.set_column(0, len(header) - 1, 16)
            sheet.freeze_panes(1, 0)
            sheet.write_row(0, 0, header, workbook.add_format({"bold": True}))
            for number, row in enumerate(body, 1):
                sheet.write_row(number, 0, row)
    return frame.height, ""


def _write_statistics_file(rows: Relation, path: Path, labels: Labels) -> Written:
    """SPSS or Stata, with the comments as variable labels."""
    import pyreadstat

    frame, is_spss = flattened(rows).pl(), path.suffix.lower() == ".sav"
    names: dict[str, str] = {}
    for name in frame.columns:
        plain = re.sub(r"[^A-Za-z0-9]+", "_", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name))).strip(
            "_"
        )[:28]
        plain = plain if re.match("[A-Za-z]", plain) and plain.lower() not in _RESERVED else f"v_{plain}".rstrip("_")
        taken = {other.lower() for other in names.values()}
        names[name] = next(one for one in (plain, *(f"{plain}{i}" for i in range(2, 999))) if one.lower() not in taken)
    room = 255 if is_spss else 80
    texts = [(labels.get(name) or name).encode()[:room].decode(errors="ignore") for name in frame.columns]
    frame = frame.rename(names).with_columns(pl.exclude(pl.String).cast(pl.Float64), pl.col(pl.String).fill_null(""))
    try:
        (pyreadstat.write_sav if is_spss else pyreadstat.write_dta)(frame, str(path), column_labels=texts)
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError) as error:
        raise IsolectError(f"{path.name} cannot be written: {error}") from None
    renamed = ", ".join(f"{old} is {new}" for old, new in names.items() if old != new)
    return frame.height, f"To suit the program, {renamed}." if renamed else ""


WRITERS: dict[str, Callable[[Relation, Path, Labels], Written]] = {
    ".csv": _write_text,
    ".tsv": _write_text,
    ".parquet": _write_parquet,
    ".rds": _write_rds,
    ".json": _write_json,
    ".xlsx": _write_workbook,
    ".sav": _write_statistics_file,
    ".dta": _write_statistics_file,
}
