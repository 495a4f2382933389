"""Printing a query's result as an aligned table, CSV or JSON."""

import csv
import json
import math
import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import chain, count, groupby, islice
from typing import Any, TextIO

from duckdb import DuckDBPyRelation as Relation

from isolect.schema.wording import counted

# A table's widths come from its first rows, so that a long one starts at once and needs no memory.
_ROWS_TO_MEASURE = 10_000
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


def print_result(result: Relation, style: str, out: TextIO, null: str = "NULL") -> int:
    """Returns the number of rows. `null` is what a table shows for no value."""
    names, counter = result.columns, count()
    rows = (row for row, _ in zip(result.iter_rows(), counter, strict=False))
    if style == "table":
        rows = (tuple(null if value is None else value for value in row) for row in rows)
    {"table": _print_table, "csv": _print_csv, "json": _print_json}[style](names, rows, out)
    return next(counter)


def _print_table(names: list[str], rows: Iterator[tuple[Any, ...]], out: TextIO) -> None:
    first = list(islice(rows, _ROWS_TO_MEASURE))
    columns = [[row[i] for row in first] for i in range(len(names))]
    widths = [max(_width(_shown(v)) for v in [name, *values]) for name, values in zip(names, columns, strict=True)]
    numeric = [any(type(v) in (int, float, Decimal) for v in values) for values in columns]
    isolate = out.isatty()

    def line(row: Any) -> str:
        cells = []
        for value, width, right in zip(row, widths, numeric, strict=True):
            text = _shown(value)
            padding = " " * (width - _width(text))
            if isolate and _RIGHT_TO_LEFT.search(text):  # Or neighbouring columns would swap places.
                text = f"\u2068{text}\u2069"
            cells.append(padding + text if right else text + padding)
        return "  ".join(cells).rstrip() + "\n"

    out.write(line(names) + "  ".join("─" * width for width in widths) + "\n")
    shown = 0
    for row in chain(first, rows):
        out.write(line(row))
        shown += 1
    out.write(f"({counted(shown, 'row')})\n")


def _shown(value: object) -> str:
    if value is None:
        return "NULL"
    if isinstance(value, float):
        return f"{value:.6f}" if value == 0 or 1e-4 <= abs(value) < 1e15 else f"{value:.2e}"
    if isinstance(value, list):
        return f"[{', '.join(map(_shown, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_shown(key)}: {_shown(item)}" for key, item in value.items()) + "}"
    # A control character in a form must not steer the terminal.
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], str(value))


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return wcswidth(text)


def _print_csv(names: list[str], rows: Iterator[tuple[Any, ...]], out: TextIO) -> None:
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(names)
    writer.writerows([_json(v) if isinstance(v, list | dict | bool) else v for v in row] for row in rows)


def _print_json(names: list[str], rows: Iterator[tuple[Any, ...]], out: TextIO) -> None:
    keys: list[str] = []
    for name in names:  # An object can hold each key only once.
        while name in keys:
            name += "_1"
        keys.append(name)
    out.write("[")
    for number, row in enumerate(rows):
        out.write((",\n " if number else "") + _json(dict(zip(keys, row, strict=True))))
    out.write("]\n")


def _json(value: object) -> str:
    return json.dumps(_finite(value), ensure_ascii=False, default=str)


def _finite(value: object) -> object:
    """JSON has no NaN, infinity or decimal type."""
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, list | tuple):
        return [_finite(item) for item in value]
    if isinstance(value, dict):
        return {str(key): _finite(item) for key, item in value.items()}
    return value


def problem_lines(problems: list[dict[str, Any]], most: int | None) -> Iterator[str]:
    """The rows of problems(), by kind. A shortened list shows each different remark before it repeats one."""
    for kind, group in groupby(problems, key=lambda row: row["problem"]):
        rows = list(group)
        yield f"{kind.capitalize()}: {len(rows):,}"
        firsts = {row["detail"]: place for place, row in reversed(list(enumerate(rows)))}
        shown = sorted(range(len(rows)), key=lambda place: firsts[rows[place]["detail"]] != place)[:most]
        for row in (rows[place] for place in sorted(shown)):
            about = ", ".join(filter(None, [row["variety"], row["concept"], row["form"] and f'"{row["form"]}"']))
            yield "  " + _shown(": ".join(filter(None, [row["place"], about, row["detail"]])))
        if most is not None and len(rows) > most:
            yield f"  … and {len(rows) - most:,} more; --all lists them."
    if not problems:
        yield "Nothing looks amiss."
