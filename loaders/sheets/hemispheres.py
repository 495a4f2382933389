"""Coordinates whose hemisphere stands in their heading, or in a column of its own."""

import re
from dataclasses import replace

from isolect.loaders.sheets.grid import Grid
from isolect.loaders.sheets.headers import HEADINGS, ROWS_ABOVE_HEADER, heading_key, mentions

_SIDE = r"[nsew]|north|south|east|west"
_AXIS = "|".join(HEADINGS["latitude"] + HEADINGS["longitude"])
_HEADING = re.compile(rf"({_AXIS})(?:[_(\[°]+(?:({_SIDE})|dd|dms|deg\w*|decimal\w*)?[)\]]?)?")
# A column headed "region" may also hold north and south.
_SIDE_HEADING = re.compile(rf"|({_SIDE})[/_]?(or_)?({_SIDE})|\w*(hemi\w*|dir|direction|ref)")


def with_hemispheres(grid: Grid) -> Grid:
    """Move the hemisphere into each cell: "Lat (S)" over 30.1 becomes "latitude" over 30.1 S."""
    for top, header in enumerate(grid.rows[:ROWS_ABOVE_HEADER]):
        if not mentions(header, ["lon", "lng"]):
            continue
        matches = [_HEADING.fullmatch(heading_key(cell)) for cell in header]
        coordinates = {place: match for place, match in enumerate(matches) if match}
        axes = {place: "latitude" if match[1].startswith("la") else "longitude" for place, match in coordinates.items()}
        if set(axes.values()) == {"latitude", "longitude"}:
            rows = [list(row) for row in grid.rows]
            for place, match in coordinates.items():
                following = heading_key("".join(header[place + 1 : place + 2]))
                if _add_sides(rows[top + 1 :], place, match[2] or "", bool(_SIDE_HEADING.fullmatch(following))):
                    rows[top][place] = axes[place]
            return replace(grid, rows=rows)
    return grid


def _add_sides(rows: list[list[str]], place: int, side_in_heading: str, column_may_follow: bool) -> bool:
    """Add N, S, E or W to the numbers in one column, from its heading or from the next column.

    Returns whether the column has numbers at all, for "long" is also a concept.
    """
    rows = [row for row in rows if len(row) > place and re.match(r"[NSEW]?\s*[-−+]?\d", row[place])]
    beside = ["".join(row[place + 1 : place + 2]) for row in rows]
    has_column = column_may_follow and all(re.fullmatch(f"{_SIDE}|", cell, re.IGNORECASE) for cell in beside)
    for row, cell in zip(rows, beside, strict=True):
        side = (cell if has_column and cell else side_in_heading)[:1].upper()
        # A sign or letter in the cell itself is more particular than a heading.
        if side and not re.search("[-−NSEW]", row[place].upper()):
            row[place] += f" {side}"
    return bool(rows)
