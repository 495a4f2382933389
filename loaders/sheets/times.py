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
    """`start` and `end` as text in seconds, from the columns c0, c1… A cell that is no time is left for the error."""
    found, keys = {}, [heading_key(heading) for heading in header]
    for role, names in _NAMES.items():
        matches = [(i, match) for i, key in enumerate(keys) if (match := re.fullmatch(f"(?:{names}){_UNITS}", key))]
        for i, match in sorted(matches, key=lambda one: keys[one[0]] != role)[:1]:
            if role == "duration" and "end" in found:
                break
            found[role] = (pl.col(f"c{i}"), _seconds(pl.col(f"c{i}"), 1000 if (match[1] or "s")[0] == "m" else 1))
            notes += [f"{header[i]} is read as each word's {role}."] * (keys[i] != role or role == "duration")
    if "duration" in found and "start" in found:
        found["end"] = (found["duration"][0], found["start"][1] + found["duration"][1])
    return {
        role: pl.coalesce(seconds.cast(pl.String), text)
        for role, (text, seconds) in found.items()
        if role != "duration"
    }


def _seconds(text: pl.Expr, per_second: int) -> pl.Expr:
    """From 75.5, 1:15.5 or 00:01:15,500."""
    parts = text.str.replace(",", ".").str.extract_groups(r"^(?:(\d+):)??(?:(\d+):)?(\d*\.?\d+)$").struct
    hours, minutes, seconds = (parts.field(str(n)).cast(pl.Float64) for n in (1, 2, 3))
    return hours.fill_null(0) * 3600 + minutes.fill_null(0) * 60 + seconds / per_second
