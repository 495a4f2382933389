"""Tables with a row of headings: finding that row, and reading the columns under it."""

import polars as pl

from isolect.loaders.names import made_unique
from isolect.loaders.sheets.grid import Grid
from isolect.loaders.sheets.headers import HEADINGS, heading_key, mentions, missing_roles, roles_in
from isolect.schema.wording import counted

# How far down a long table's headings are sought. LingPy's files may open with many lines of comments.
LONG_HEADER_ROWS = 200


def long_header_row(grid: Grid) -> int | None:
    """Find the first row that names all that a long table needs or, failing that, all but one thing."""
    names = (*HEADINGS["variety"], *HEADINGS["concept"], "ipa", "transcription", "segments", "tokens")
    n_missing = [
        len(missing_roles(roles_in(row) if mentions(row, names) else {})) for row in grid.rows[:LONG_HEADER_ROWS]
    ]
    fewest = min(n_missing)
    return n_missing.index(fewest) if fewest <= 1 else None


def column_labels(header: list[str]) -> list[str]:
    """Give each column a name of its own, even where headings are empty or repeated."""
    return made_unique([name or "unnamed" for name in header], [f"column {i + 1}" for i in range(len(header))])


def layout_naming_roles(layout: str, header: list[str], roles: dict[str, int]) -> str:
    """Add to a layout's name how its columns were understood, as in "long table (DOCULECT as variety)"."""
    read_as = [f"{header[i]} as {role}" for role, i in roles.items() if heading_key(header[i]) != role]
    return f"{layout} ({', '.join(read_as)})" if read_as else layout


def first_column(header: list[str], names: tuple[str, ...]) -> pl.Expr | None:
    """Select, among the columns of `cells_under`, that with the first of these headings that the table has."""
    keys = [heading_key(heading) for heading in header]
    return next((pl.col(f"c{keys.index(name)}") for name in names if name in keys), None)


def cells_under(grid: Grid, top: int, notes: list[str]) -> pl.DataFrame:
    """Read the rows under the headings in row `top` as the columns c0, c1… and source_row. Empty cells are null."""
    header = grid.rows[top]
    width = len(header)
    is_lingpy = heading_key(header[0]) == "id"
    rows, numbers = [], []
    n_commented_out = 0
    for number, row in zip(grid.numbers[top + 1 :], grid.rows[top + 1 :], strict=True):
        if row[0].startswith(("#", "@")) and (is_lingpy or not any(row[1:])):
            n_commented_out += any(row[1:])
            continue
        if row == header:  # Repeated where files were joined.
            continue
        if len(row) != width:
            if any(row[width:]):
                raise grid.error(
                    number,
                    f"there are {len(row)} cells under {width} headings. Put a cell that holds "
                    f'"{grid.separator}" in quotation marks, or give the column a heading.',
                )
            row = (row + [""] * width)[:width]
        rows.append(row)
        numbers.append(number)
    if n_commented_out:
        notes.append(f"Left out: {counted(n_commented_out, 'row')} commented out with #.")
    if not rows:
        raise grid.error(grid.numbers[top], "there are headings but no rows under them.")
    columns = {f"c{i}": pl.Series([row[i] for row in rows], dtype=pl.String) for i in range(width)}
    return pl.DataFrame(columns).select(pl.all().replace("", None), source_row=pl.Series(numbers))
