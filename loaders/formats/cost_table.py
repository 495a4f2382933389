"""A file of segment costs: a square table, or the three columns a, b and cost."""

from pathlib import Path

import pyarrow as pa

from isolect.loaders.sheets.grid import Grid, read_grid

_GAPS = ("", "-", "∅")


def read_cost_table(path: Path) -> pa.Table:
    """Read the cost of each edit as the columns a, b and cost, in which null is a gap."""
    grid = read_grid(path, str(path))
    header = grid.rows[0]
    rows = list(zip(grid.numbers[1:], grid.rows[1:], strict=True))
    if not rows:
        raise grid.error(grid.numbers[0], "there are headings but no costs under them.")
    if [heading.lower() for heading in header] == ["a", "b", "cost"]:
        cells = [(number, row[0], row[1], row[2]) for number, row in rows if len(row) == 3]
    else:
        cells = [
            (number, row[0], b, cost)
            for number, row in rows
            for b, cost in zip(header[1:], row[1:], strict=False)
            if cost
        ]
    for number, row in rows:
        if len(row) != len(header):
            raise grid.error(number, f"there are {len(row)} cells under {len(header)} headings.")
    edits = [
        {"a": None if a in _GAPS else a, "b": None if b in _GAPS else b, "cost": _cost(grid, number, cost)}
        for number, a, b, cost in cells
    ]
    schema = pa.schema({"a": pa.string(), "b": pa.string(), "cost": pa.float64()})
    return pa.Table.from_pylist(edits, schema)


def _cost(grid: Grid, row: int, text: str) -> float:
    try:
        return float(text.replace(",", "."))
    except ValueError:
        raise grid.error(
            row, f'"{text}" is no cost. Give a square table with segments along both sides, or the columns a, b, cost.'
        ) from None
