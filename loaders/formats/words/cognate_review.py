"""A cognate review sheet that isolect wrote, or its EDICTOR file, coming back with a person's changes."""

import re

import polars as pl

from isolect.loaders.contents import Contents
from isolect.loaders.formats.format import Format, InputTable
from isolect.loaders.sheets.columns import LONG_HEADER_ROWS, cells_under
from isolect.loaders.sheets.grid import Grid
from isolect.loaders.sheets.headers import heading_key, mentions
from isolect.loaders.sheets.values import refuse_rows, yes_or_no

KEY = "isolect_key"
_NUMBERS_OR_A_WORD = r"^(-?\d+(\.0+)?[\s,;]*)+$|^\w[\w-]*$"


def _header_row(grid: Grid) -> int | None:
    for top, row in enumerate(grid.rows[:LONG_HEADER_ROWS]):
        if mentions(row, [KEY]) and {KEY, "was"} <= set(map(heading_key, row)):
            return top
    return None


def _read(table: InputTable) -> Contents:
    """Read each form's sets as they are now (`cognate`) and as they went out (`was`), and its marks.

    `loan` is null unless it was changed, and `shows_loan` is what the sheet's loan column says, if it has one.
    """
    grid = table.grid
    top = _header_row(grid)
    assert top is not None
    keys = [re.sub("^cogids?$", "cognate", heading_key(name)) for name in grid.rows[top]]
    if keys.count("cognate") != 1:
        raise grid.error(grid.numbers[top], "a review sheet has one column headed cognate, COGID or COGIDS.")
    named = {
        name: pl.col(f"c{keys.index(name)}") if name in keys else pl.lit(None, pl.String)
        for name in (KEY, "cognate", "was", "loan", "checked")
    }
    notes: list[str] = []
    frame = cells_under(grid, top, notes).select("source_row", **named)
    _check(frame, grid.place)
    was_loan = pl.col("was").str.ends_with("loan").fill_null(False)
    is_flagged = yes_or_no(pl.col("loan")).fill_null(False) if "loan" in keys else was_loan
    is_loan = (is_flagged | pl.col("cognate").str.contains(r"(^| )-[1-9]")).fill_null(False)
    frame = frame.with_columns(
        cognate=_sets_in("cognate"),
        was=_sets_in("was"),
        loan=pl.when(is_loan != was_loan).then(is_loan),
        shows_loan=is_loan if "loan" in keys else pl.lit(None, pl.Boolean),
        checked=yes_or_no(pl.col("checked")).fill_null(pl.col("checked").is_not_null()),
    )
    cleared = (pl.col("cognate").list.len() == 0) & (pl.col("was").list.len() > 0)
    problem = "the set was cleared. To make the form a set of its own, give it a new number."
    refuse_rows(frame, cleared, grid.place, problem)
    return Contents(grid.place, "cognate review", notes=notes, review=frame)


FORMAT: Format[InputTable] = Format(lambda table: _header_row(table.grid) is not None, _read)


def _check(frame: pl.DataFrame, place: str) -> None:
    """Refuse added and repeated rows, and cells that cannot be understood."""
    problem = f"the row has no {KEY}. A review sheet cannot add forms: put new ones in the word list."
    refuse_rows(frame, pl.col(KEY).is_null(), place, problem)
    refuse_rows(frame, ~pl.col(KEY).is_first_distinct(), place, "this form is in the sheet twice. Keep one row.")
    unclear_loan = pl.col("loan").is_not_null() & yes_or_no(pl.col("loan")).is_null()
    refuse_rows(frame, unclear_loan, place, 'loan is "{loan}", not yes or no.')
    is_set = pl.col("cognate").str.contains(_NUMBERS_OR_A_WORD)
    refuse_rows(frame, ~is_set, place, 'the set is "{cognate}". Give numbers, or one word for a new set.')


def _sets_in(column: str) -> pl.Expr:
    """List the sets that a cell names. As in LingPy, 0 is no judgement, and -3 is a loan in set 3."""
    label = pl.element().str.to_lowercase().str.replace(r"^-?(\d+)(\.0+)?$", "$1")
    typed = pl.col(column).fill_null("").str.extract_all(r"[^\s,;]+")
    return typed.list.eval(label.filter(~label.is_in(["0", "loan"])))
