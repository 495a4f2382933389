"""Tables, views and queries, in the formats that R, SPSS, Stata and spreadsheets read."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl
from duckdb import DuckDBPyConnection as Connection
from duckdb import DuckDBPyRelation as Relation

from isolect.reports.exports.rds import write_rds
from isolect.reports.exports.selects import flattened
from isolect.reports.terminal import print_result
from isolect.schema.errors import IsolectError
from isolect.schema.statements import Queries
from isolect.schema.wording import counted

QUERIES = Queries("isolect.reports.exports")
# What a spreadsheet would take for a formula.
_FORMULA = r"^[=+\-@\t\r]"
_EXCEL_ROWS = 1_048_575  # under the header
_EXCEL_CELL = 32_767  # characters
_SPSS_LABEL, _STATA_LABEL = 255, 80  # bytes
_LONGEST_VARIABLE = 28  # Stata allows 32 letters, and a prefix or a number may be added.
_RESERVED = {
    *"all and by eq ge gt le lt ne not or to with".split(),  # in SPSS
    *"byte double float if in int long strl using".split(),  # in Stata
}

Labels = dict[str, str]  # what each column means, by its name


class Written(NamedTuple):
    n_rows: int
    note: str = ""  # what the user should know


def write_table(connection: Connection, rows: Relation, path: Path, name: str = "") -> Written:
    """Write rows in the format that the path's ending names. `name` is their table or view, if they have one."""
    comments = QUERIES.rows(connection, "column_comments", relation=name)
    labels = {row["column_name"]: row["comment"] for row in comments}
    return WRITERS[path.suffix.lower()](rows, path, labels)


def _write_text(rows: Relation, path: Path, _: Labels) -> Written:
    """Write CSV or TSV, with an apostrophe before whatever looks like a formula.

    CSV has a byte-order mark, without which Excel garbles IPA.
    """
    frame = flattened(rows).pl()
    is_csv = path.suffix.lower() == ".csv"
    texts = pl.col(pl.String)
    n_guarded = sum(values.str.contains(_FORMULA).sum() for values in frame.select(texts))
    frame = frame.with_columns(texts.str.replace(f"({_FORMULA})", "'$1"))
    frame = frame.rename(lambda name: re.sub(f"({_FORMULA})", r"'\1", name))
    frame.write_csv(path, include_bom=is_csv, separator="," if is_csv else "\t")
    if not n_guarded:
        return Written(frame.height)
    note = (
        f"{counted(int(n_guarded), 'cell')} that a spreadsheet would take for a formula got an apostrophe in front. "
        "Other formats keep them as they are."
    )
    return Written(frame.height, note)


def _write_parquet(rows: Relation, path: Path, _: Labels) -> Written:
    rows.write_parquet(str(path.absolute()))
    return Written(pl.scan_parquet(path, glob=False).select(pl.len()).collect().item())


def _write_rds(rows: Relation, path: Path, _: Labels) -> Written:
    frame = flattened(rows).pl()
    write_rds(frame, path)
    return Written(frame.height)


def _write_json(rows: Relation, path: Path, _: Labels) -> Written:
    with path.open("w", encoding="utf-8") as file:
        return Written(print_result(rows, "json", file))


def _write_workbook(rows: Relation, path: Path, labels: Labels) -> Written:
    """Write an Excel workbook, with a second sheet that explains the columns."""
    import xlsxwriter

    frame = flattened(rows).limit(_EXCEL_ROWS + 1).pl().with_columns(pl.col(pl.Float64, pl.Float32).fill_nan(None))
    has_long_cell = any((values.str.len_chars() > _EXCEL_CELL).any() for values in frame.select(pl.col(pl.String)))
    if frame.height > _EXCEL_ROWS or has_long_cell:
        raise IsolectError("That is more than an Excel sheet holds. Export fewer rows, or to .csv or .parquet.")
    options = {
        "constant_memory": True,
        "strings_to_formulas": False,
        "strings_to_urls": False,
        "nan_inf_to_errors": True,
    }
    with xlsxwriter.Workbook(path, options) as workbook:
        meanings = [(name, labels.get(name, "")) for name in frame.columns]
        _add_sheet(workbook, "data", frame.columns, frame.iter_rows())
        _add_sheet(workbook, "columns", ["column", "meaning"], meanings)
    return Written(frame.height)


def _add_sheet(workbook: Any, title: str, header: list[str], rows: Iterable[Sequence[object]]) -> None:
    """Add a sheet with a bold header that stays in view."""
    sheet = workbook.add_worksheet(title)
    # Left to itself, xlsxwriter still makes a formula of text like {=1+1}.
    sheet.add_write_handler(str, lambda sheet, *cell: sheet.write_string(*cell))
    sheet.set_column(0, len(header) - 1, width=16)
    sheet.freeze_panes(1, 0)
    sheet.write_row(0, 0, header, workbook.add_format({"bold": True}))
    for number, row in enumerate(rows, 1):
        sheet.write_row(number, 0, row)


def _write_statistics_file(rows: Relation, path: Path, labels: Labels) -> Written:
    """Write a file for SPSS or Stata, with the columns' comments as variable labels."""
    import pyreadstat

    frame = flattened(rows).pl()
    is_spss = path.suffix.lower() == ".sav"
    write = pyreadstat.write_sav if is_spss else pyreadstat.write_dta
    room = _SPSS_LABEL if is_spss else _STATA_LABEL
    variable_labels = [(labels.get(name) or name).encode()[:room].decode(errors="ignore") for name in frame.columns]
    names = _variable_names(frame.columns)
    frame = frame.rename(names).with_columns(pl.exclude(pl.String).cast(pl.Float64), pl.col(pl.String).fill_null(""))
    try:
        write(frame, str(path), column_labels=variable_labels)
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError) as error:
        raise IsolectError(f"{path.name} cannot be written: {error}") from None
    renamed = ", ".join(f"{old} is {new}" for old, new in names.items() if old != new)
    return Written(frame.height, f"To suit the program, {renamed}." if renamed else "")


def _variable_names(columns: list[str]) -> dict[str, str]:
    """For each column, a name that SPSS and Stata accept and that no other has, whatever the case."""
    names = {}
    taken = set()
    for column in columns:
        without_accents = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", column))
        stem = re.sub(r"[^A-Za-z0-9]+", "_", without_accents).strip("_")[:_LONGEST_VARIABLE]
        if not re.match("[A-Za-z]", stem) or stem.lower() in _RESERVED:
            stem = f"v_{stem}".rstrip("_")
        name = stem
        number = 1
        while name.lower() in taken:
            number += 1
            name = f"{stem}{number}"
        names[column] = name
        taken.add(name.lower())
    return names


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
