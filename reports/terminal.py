"""Printing a query's result as an aligned table, CSV or JSON, and the list of a study's problems."""

import csv
import json
import math
import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import chain, groupby, islice
from typing import Any, TextIO

from duckdb import DuckDBPyRelation as Relation

from isolect.reports.wording import isolated
from isolect.schema.wording import counted

# A table's widths come from its first rows, so that a long one starts at once and needs no memory.
_ROWS_TO_MEASURE = 10_000
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
# A number of a size outside these is shown with an exponent.
_SMALLEST_PLAIN, _LARGEST_PLAIN = 1e-4, 1e15

Rows = Iterator[tuple[Any, ...]]


def print_result(result: Relation, style: str, out: TextIO, null: str = "NULL") -> int:
    """Print the rows as a "table", as "csv" or as "json", and return their number.

    `null` is what a table shows for no value.
    """
    names = result.columns
    rows = iter(result.iter_rows())
    if style == "table":
        rows = (tuple(null if value is None else value for value in row) for row in rows)
    printers = {"table": _print_table, "csv": _print_csv, "json": _print_json}
    return printers[style](names, rows, out)


def _print_table(names: list[str], rows: Rows, out: TextIO) -> int:
    """Print aligned columns, with numbers to the right."""
    first_rows = list(islice(rows, _ROWS_TO_MEASURE))
    columns = [[row[place] for row in first_rows] for place in range(len(names))]
    widths = [
        max(_width(_shown(value)) for value in [name, *values]) for name, values in zip(names, columns, strict=True)
    ]
    are_numeric = [any(type(value) in (int, float, Decimal) for value in values) for values in columns]
    is_terminal = out.isatty()

    def line(row: Any) -> str:
        cells = []
        for value, width, is_numeric in zip(row, widths, are_numeric, strict=True):
            text = _shown(value)
            padding = " " * (width - _width(text))
            if is_terminal and _RIGHT_TO_LEFT.search(text):  # Or neighbouring columns would swap places.
                text = isolated(text)
            cells.append(padding + text if is_numeric else text + padding)
        return "  ".join(cells).rstrip() + "\n"

    out.write(line(names) + "  ".join("─" * width for width in widths) + "\n")
    n_rows = 0
    for row in chain(first_rows, rows):
        out.write(line(row))
        n_rows += 1
    out.write(f"({counted(n_rows, 'row')})\n")
    return n_rows


def _shown(value: object) -> str:
    """A value as it reads in a table."""
    if value is None:
        return "NULL"
    if isinstance(value, float):
        return f"{value:.6f}" if value == 0 or _SMALLEST_PLAIN <= abs(value) < _LARGEST_PLAIN else f"{value:.2e}"
    if isinstance(value, list):
        return f"[{', '.join(map(_shown, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_shown(key)}: {_shown(item)}" for key, item in value.items()) + "}"
    # A control character in a form must not steer the terminal.
    return _CONTROL.sub(lambda control: ascii(control[0])[1:-1], str(value))


def _width(text: str) -> int:
    """How many columns of a terminal the text takes."""
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return wcswidth(text)


def _print_csv(names: list[str], rows: Rows, out: TextIO) -> int:
    """Print CSV, in which lists, structs and truth values are written as JSON."""
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(names)
    n_rows = 0
    for row in rows:
        writer.writerow([_json(value) if isinstance(value, list | dict | bool) else value for value in row])
        n_rows += 1
    return n_rows


def _print_json(names: list[str], rows: Rows, out: TextIO) -> int:
    """Print a list of objects, one to a line."""
    keys: list[str] = []
    for name in names:  # An object can hold each key only once.
        while name in keys:
            name += "_1"
        keys.append(name)
    out.write("[")
    n_rows = 0
    for row in rows:
        separator = ",\n " if n_rows else ""
        out.write(separator + _json(dict(zip(keys, row, strict=True))))
        n_rows += 1
    out.write("]\n")
    return n_rows


def _json(value: object) -> str:
    return json.dumps(_finite(value), ensure_ascii=False, default=str)


def _finite(value: object) -> object:
    """The value as JSON can hold it: decimals become floats, and NaN and infinity become None."""
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, list | tuple):
        return [_finite(item) for item in value]
    if isinstance(value, dict):
        return {str(key): _finite(item) for key, item in value.items()}
    return value


def problem_lines(problems: list[dict[str, Any]], most: int | None) -> Iterator[str]:
    """The rows of problems() as lines under a heading for each kind, with at most `most` lines to a kind."""
    for kind, group in groupby(problems, key=lambda row: row["problem"]):
        rows = list(group)
        yield f"{kind.capitalize()}: {len(rows):,}"
        for row in _most_varied(rows, most):
            form = f'"{row["form"]}"' if row["form"] else ""
            about = ", ".join(filter(None, [row["variety"], row["concept"], form]))
            yield "  " + _shown(": ".join(filter(None, [row["place"], about, row["detail"]])))
        if most is not None and len(rows) > most:
            yield f"  … and {len(rows) - most:,} more; --all lists them."
    if not problems:
        yield "Nothing looks amiss."


def _most_varied(problems: list[dict[str, Any]], most: int | None) -> list[dict[str, Any]]:
    """At most `most` of the problems, in their order. Each different detail is taken before any is repeated."""
    first_places: dict[str, int] = {}
    repeats = []
    for place, problem in enumerate(problems):
        if problem["detail"] in first_places:
            repeats.append(place)
        else:
            first_places[problem["detail"]] = place
    chosen = [*first_places.values(), *repeats][:most]
    return [problems[place] for place in sorted(chosen)]
