"""Gabmap's table: a row per site and a column per concept, with ` / ` between variants."""

import polars as pl

from isolect.loaders.contents import Contents
from isolect.loaders.grid import Grid
from isolect.loaders.names import made_unique, tidy_name
from isolect.schema.wording import counted


def _table_rows(grid: Grid) -> list[tuple[int, list[str]]]:
    return [(number, row) for number, row in zip(grid.numbers, grid.rows, strict=True) if not row[0].startswith("#")]


def is_gabmap(grid: Grid) -> bool:
    """The corner above the sites is empty, or left out."""
    rows = [row for _, row in _table_rows(grid)]
    if grid.separator != "\t" or len(rows) < 2 or all(row[0].isdigit() for row in rows[1:]):
        return False
    return not rows[0][0] or all(len(row) == len(rows[0]) + 1 for row in rows[1:])


def read_gabmap(grid: Grid) -> Contents:
    (top, header), *sites = _table_rows(grid)
    header = header if header[0] else header[1:]
    concepts = made_unique([tidy_name(name) for name in header], [f"column {i + 2}" for i in range(len(header))])
    varieties = made_unique([tidy_name(row[0]) for _, row in sites], [f"row {number}" for number, _ in sites])
    cells = []
    for number, (site, *row) in sites:
        if not site:
            raise grid.error(number, "there are forms but no site. Name the site in the first column.")
        if any(cell and not name for cell, name in zip(row, header + [""] * len(row), strict=False)):
            raise grid.error(number, f"a form stands in a column that has no concept in row {top}.")
        cells += (row + [""] * len(header))[: len(header)]
    place = pl.int_range(pl.len())
    forms = (
        pl.DataFrame({"form": cells})
        .with_columns(
            source_row=pl.lit(pl.Series([number for number, _ in sites])).gather(place // len(header)),
            variety=pl.lit(pl.Series(varieties)).gather(place // len(header)),
            concept=pl.lit(pl.Series(concepts)).gather(place % len(header)),
            form=pl.col("form").str.split(" / "),
        )
        .explode("form")
        .with_columns(pl.col("form").str.strip_chars())
        .filter(pl.col("form") != "")
    )
    notes = []
    if commented_out := sum(row[0].startswith("#") and any(row[1:]) for row in grid.rows):
        notes.append(f"Left out: {counted(commented_out, 'row')} commented out with #.")
    return Contents(
        grid.place,
        "Gabmap table (a row per site)",
        forms,
        varieties=pl.DataFrame({"variety": varieties}),
        concepts=pl.DataFrame({"concept": [name for name, typed in zip(concepts, header, strict=True) if typed]}),
        notes=notes,
    )
