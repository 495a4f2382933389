"""Choosing the loader for a file."""

from pathlib import Path

from isolect.loaders.contents import Contents
from isolect.loaders.feature_sheet import read_feature_sheet
from isolect.loaders.gabmap import is_gabmap, read_gabmap
from isolect.loaders.geography import is_geography, read_geography
from isolect.loaders.grid import read_grid
from isolect.loaders.headers import missing_roles, roles_in
from isolect.loaders.long_table import header_row, read_long_table
from isolect.loaders.matrix import is_matrix, read_matrix
from isolect.loaders.options import Options
from isolect.schema.database import is_database
from isolect.schema.errors import IsolectError


def read_file(path: Path, options: Options, varieties_known: set[str]) -> tuple[Path, Contents]:
    """The file that was read, which for a folder is its metadata, and what it holds."""
    if not path.exists():
        raise IsolectError(f"{path}: there is no such file.")
    try:
        if path.is_file() and is_geography(path):
            return path, read_geography(path, varieties_known)
        if path.is_dir() or path.suffix.lower() == ".json":
            from isolect.loaders.cldf import metadata_in, read_cldf

            path = metadata_in(path) if path.is_dir() else path
            return path, read_cldf(path, options)
        if is_database(path):
            raise IsolectError(f"{path} is a database, not a word list. The order is: load STUDY FILE.")
        grid = read_grid(path, options.encoding)
    except OSError as error:
        raise IsolectError(f"{path} cannot be read: {error.strerror}.") from None
    if options.kind == "features":
        return path, read_feature_sheet(grid, options, varieties_known)
    top = header_row(grid)
    if options.kind == "matrix" or (options.kind is None and top is None and is_matrix(grid)):
        return path, read_matrix(grid, options.rows)
    # Two of a Gabmap table's many concepts may well be "language" and "form".
    unsure = top is None or (missing_roles(roles_in(grid.rows[top])) and len(grid.rows[top]) > 20)
    if unsure and is_gabmap(grid):
        return path, read_gabmap(grid)
    first_row = next((i for i, row in enumerate(grid.rows) if not row[0].startswith(("#", "@"))), 0)
    return path, read_long_table(grid, first_row if top is None else top)
