"""Numbers and yes/no cells, with an error that names the row of one that is neither."""

import re
from typing import Any

import polars as pl

from isolect.schema.errors import IsolectError

_YES_OR_NO = dict.fromkeys(("true", "yes", "y", "t", "1", "x"), True) | dict.fromkeys(
    ("false", "no", "n", "f", "0"), False
)

# The least and the greatest value of each numeric column, and how to say so.
_RANGES = {
    "round": (1, 1e6, "a whole number from 1"),
    "repetition": (0, 1e6, "a whole number"),
    "position": (1, 1e6, "a whole number from 1"),
    "time": (0, 1e7, "a number of seconds"),
    "start": (0, 1e7, "a number of seconds"),
    "end": (0, 1e7, "a number of seconds"),
    "latitude": (-90, 90, "degrees from -90 to 90, as 22.965 or 22° 57' 54\" N"),
    "longitude": (-180, 360, "degrees from -180 to 360, as 97.163 or 97° 9' 48\" E"),
}
_DECIMAL = r"\d+(?:[.,]\d+)?"
_COORDINATE = re.compile(
    rf"(?P<side_before>[NSEW]?)\s*(?P<sign>[-−+]?)(?P<degrees>{_DECIMAL})"
    rf"(?:[°º˚D:\s]+(?P<minutes>{_DECIMAL})(?:['′’M:\s]+(?P<seconds>{_DECIMAL}))?)?"
    r"[°º˚'′’\"″”\s]*(?P<side_after>[NSEW]?)"
)


def column_letters(number: int) -> str:
    """Name a column as a spreadsheet does: 1 is A, and 27 is AA."""
    return column_letters((number - 1) // 26) + chr(ord("A") + (number - 1) % 26) if number else ""


def where_in(row: dict[str, Any]) -> str:
    """Say where a row came from in its file, as in "row 14, column C"."""
    column = row.get("source_column")
    return f"row {row['source_row']}" + (f", column {column_letters(column)}" if column else "")


def degrees_in(text: str, hemispheres: str) -> float | None:
    """Parse a coordinate like 22° 57' 54.2" N, S 22 57.9, 22:57:54 or 22.965. `hemispheres` is NS or EW."""
    parts = _COORDINATE.fullmatch(text.strip().upper())
    if not parts:
        return None
    side = parts["side_before"] + parts["side_after"]
    is_negative = parts["sign"] in ("-", "−")
    degrees, minutes, seconds = (
        float((part or "0").replace(",", ".")) for part in parts.group("degrees", "minutes", "seconds")
    )
    if side not in ("", *hemispheres) or (side and is_negative):
        return None
    if max(minutes, seconds) >= 60 or (parts["minutes"] and degrees % 1):
        return None
    magnitude = degrees + minutes / 60 + seconds / 3600
    return -magnitude if is_negative or side in ("S", "W") else magnitude


def refuse_rows(frame: pl.DataFrame, wrong: pl.Expr, place: str, problem: str) -> None:
    """Raise for the first row that is `wrong`. `problem` may name the row's cells in braces."""
    rows = frame.filter(wrong)
    if rows.height:
        row = rows.row(0, named=True)
        others = f" {rows.height - 1:,} more are like it." if rows.height > 1 else ""
        raise IsolectError(f"{place}, {where_in(row)}: {problem.format(**row)}{others}")


def with_numbers(frame: pl.DataFrame, place: str) -> pl.DataFrame:
    """Parse the numeric columns. None of them reaches a thousand with a comma, so a comma is a decimal mark."""
    for name, (least, greatest, expected) in _RANGES.items():
        if name not in frame.columns:
            continue
        text = pl.when(pl.col(name) != "NA").then(pl.col(name))  # R's empty cell
        number = text.str.replace(",", ".").str.replace("−", "-").cast(pl.Float64, strict=False)
        if hemispheres := {"latitude": "NS", "longitude": "EW"}.get(name):
            parsed = {typed: degrees_in(typed, hemispheres) for typed in frame[name].drop_nulls().unique()}
            number = text.replace_strict(parsed, default=None, return_dtype=pl.Float64).fill_null(number)
        fits = number.is_between(least, greatest) & ((number % 1 == 0) | ("whole" not in expected))
        wrong = text.is_not_null() & ~fits.fill_null(False)
        refuse_rows(
            frame.drop("source_column", strict=False), wrong, place, f'{name} is "{{{name}}}", but must be {expected}.'
        )
        frame = frame.with_columns(number.alias(name))
    return frame


def yes_or_no(text: pl.Expr) -> pl.Expr:
    """Parse yes, no and their like as a boolean. Anything else, such as the name of a donor language, is null."""
    return text.str.to_lowercase().replace_strict(_YES_OR_NO, default=None, return_dtype=pl.Boolean)
