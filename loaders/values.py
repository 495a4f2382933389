"""Numbers and yes/no cells, with an error that names the row of one that is neither."""

import polars as pl

from isolect.schema.errors import IsolectError

_YES_OR_NO = dict.fromkeys(("true", "yes", "y", "t", "1", "x"), True) | dict.fromkeys(
    ("false", "no", "n", "f", "0"), False
)

# The least and the greatest value of each numeric column, and how to say so.
_RANGES = {
    "round": (1, 1e6, "a whole number from 1"),
    "repetition": (0, 1e6, "a whole number"),
    "start": (0, 1e7, "a number of seconds"),
    "end": (0, 1e7, "a number of seconds"),
    "latitude": (-90, 90, "a number of degrees from -90 to 90"),
    "longitude": (-180, 360, "a number of degrees from -180 to 360"),
}


def refuse_rows(frame: pl.DataFrame, wrong: pl.Expr, place: str, problem: str) -> None:
    """Raise for the first row that is `wrong`. `problem` may name the row's cells in braces."""
    rows = frame.filter(wrong)
    if rows.height:
        row = rows.row(0, named=True)
        others = f" {rows.height - 1:,} more rows are like it." if rows.height > 1 else ""
        raise IsolectError(f"{place}, row {row['source_row']}: {problem.format(**row)}{others}")


def with_numbers(frame: pl.DataFrame, place: str) -> pl.DataFrame:
    """Parse the numeric columns. None of them reaches a thousand with a comma, so a comma is a decimal mark."""
    for name, (least, greatest, expected) in _RANGES.items():
        if name not in frame.columns:
            continue
        text = pl.when(pl.col(name) != "NA").then(pl.col(name))  # R's empty cell
        number = text.str.replace(",", ".").str.replace("−", "-").cast(pl.Float64, strict=False)
        fits = number.is_between(least, greatest) & ((number % 1 == 0) | ("whole" not in expected))
        wrong = text.is_not_null() & ~fits.fill_null(False)
        refuse_rows(frame, wrong, place, f'{name} is "{{{name}}}", but must be {expected}.')
        frame = frame.with_columns(number.alias(name))
    return frame


def yes_or_no(text: pl.Expr) -> pl.Expr:
    """Null for anything else, such as the name of a donor language."""
    return text.str.to_lowercase().replace_strict(_YES_OR_NO, default=None, return_dtype=pl.Boolean)
