"""The columns that say where a word lies in its recording, as Praat, ELAN and people head and fill them."""

import re

import polars as pl

from isolect.loaders.sheets.headers import heading_key

_NAMES = {
    "start": "start|begin|beg|onset|tmin|xmin|from",
    "end": "end|stop|offset|tmax|xmax|to",
    "duration": "duration|dur",
}
_UNITS = r"(?:_?time)?(?:_in)?_?\(?(s|secs?|seconds|ss\.msec|hh:mm:ss\.ms|ms|msec|milliseconds)?\)?"


def time_columns(header: list[str], notes: list[str]) -> dict[str, pl.Expr]:
    """Select `start` and `end`, as text in seconds, from the columns of `cells_under`. A duration may give the end.

    A cell that is no time is left as typed, for the error to quote.
    """
    keys = [heading_key(heading) for heading in header]
    typed, seconds = {}, {}
    for role, names in _NAMES.items():
        matches = [re.fullmatch(f"(?:{names}){_UNITS}", key) for key in keys]
        units = {place: match[1] or "s" for place, match in enumerate(matches) if match}
        if not units or (role == "duration" and "end" in typed):
            continue
        place = keys.index(role) if role in keys else min(units)
        typed[role] = pl.col(f"c{place}")
        seconds[role] = _seconds(typed[role], per_second=1000 if units[place].startswith("m") else 1)
        if keys[place] != role or role == "duration":
            notes.append(f"{header[place]} is read as each word's {role}.")
    if "duration" in typed and "start" in typed:
        typed["end"] = typed["duration"]
        seconds["end"] = seconds["start"] + seconds["duration"]
    return {role: pl.coalesce(seconds[role].cast(pl.String), typed[role]) for role in typed if role != "duration"}


def _seconds(text: pl.Expr, per_second: int) -> pl.Expr:
    """Parse a time like 75.5, 1:15.5 or 00:01:15,500 as seconds."""
    parts = text.str.replace(",", ".").str.extract_groups(r"^(?:(\d+):)??(?:(\d+):)?(\d*\.?\d+)$").struct
    hours, minutes, seconds = (parts.field(str(n)).cast(pl.Float64) for n in (1, 2, 3))
    return hours.fill_null(0) * 3600 + minutes.fill_null(0) * 60 + seconds / per_second
