"""A measure's means as a square matrix: as a table, or for SplitsTree, PHYLIP and Gabmap."""

import re
from collections.abc import Callable
from pathlib import Path

import numpy as np
import polars as pl
from duckdb import DuckDBPyConnection as Connection
from numpy.typing import NDArray

from isolect.reports.exports.tables import WRITERS, write_table
from isolect.reports.figures.heat_map import square_of
from isolect.reports.panels.subject import Subject
from isolect.schema.errors import IsolectError
from isolect.schema.statements import staged
from isolect.schema.wording import counted, listed

Square = NDArray[np.float64]

# The ways to make one figure of a pair's two directions, and how each is described.
_MERGES: dict[str, tuple[Callable[[Square, Square], Square], str]] = {
    "mean": (lambda there, back: (there + back) / 2, "the mean of the two directions"),
    "min": (np.minimum, "the smaller of the two directions"),
    "max": (np.maximum, "the larger of the two directions"),
}
_PHYLIP_NAME_WIDTH = 10


def write_matrix(subject: Subject, path: Path, directions: str | None) -> str:
    """Write the means in the format that the path's ending names, and say what they are.

    Only tables can keep both directions. The other formats, and the programs behind them, know no direction.
    """
    lects = sorted(subject.lects)
    ending = path.suffix.lower()
    square = square_of(subject.ask("distances/cells").rows, lects, "mean")
    np.fill_diagonal(square, 0)
    meaning = "rows are speakers and columns hearers"
    if directions or ending not in WRITERS:
        square, meaning = _merged(square, directions or "mean")
    description = f"{subject.measure} for {counted(len(lects), subject.level)}; {meaning}."
    if ending in WRITERS:
        return f"{description} {_write_as_table(subject.connection, lects, square, path)}"

    comment = re.sub(r"[][\r\n]", " ", description)  # Brackets or a line end would close the comment.
    note = ""
    if ending == ".dif":
        lines = _difference_lines(lects, square, comment)
    elif ending in (".nex", ".nexus"):
        lines = _nexus_lines(lects, square, comment)
    else:
        lines, note = _phylip_lines(lects, square)
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return f"{description} {note}"


def _merged(square: Square, directions: str) -> tuple[Square, str]:
    """The square made symmetric, and the words for how."""
    if directions not in _MERGES:
        raise IsolectError(f'directions is "{directions}", but must be one of: {", ".join(_MERGES)}.')
    merge, meaning = _MERGES[directions]
    return merge(square, square.T), meaning


def _write_as_table(connection: Connection, lects: list[str], square: Square, path: Path) -> str:
    """Write one row per speaker and one column per hearer. Returns the writer's note."""
    corner = "speaker (rows)" if "speaker" in lects else "speaker"
    frame = pl.DataFrame({corner: lects} | dict(zip(lects, square.T, strict=True))).fill_nan(None)
    with staged(connection, matrix=frame.to_arrow()):
        return write_table(connection, connection.sql("from staged_matrix"), path).note


def _difference_lines(lects: list[str], square: Square, comment: str) -> list[str]:
    """A .dif file: the number of names, the names, and then the lower triangle with one figure a line."""
    names = [f" {lect}" if lect.startswith("#") else lect for lect in lects]  # A leading # would start a comment.
    figures = [_figure(value, "NA") for value in square[np.tril_indices(len(lects), -1)]]
    return [f"# {comment}", str(len(lects)), *names, *figures]


def _nexus_lines(lects: list[str], square: Square, comment: str) -> list[str]:
    """A NEXUS file with a block of taxa and one of distances."""
    names = [quoted(lect) for lect in lects]
    rows = _rows(names, square, missing="?")
    taxa = ["BEGIN TAXA;", f"DIMENSIONS NTAX={len(lects)};", "TAXLABELS", *names, ";", "END;"]
    distances = ["BEGIN DISTANCES;", "FORMAT TRIANGLE=BOTH DIAGONAL LABELS MISSING=?;", "MATRIX", *rows, ";", "END;"]
    return ["#NEXUS", f"[{comment}]", *taxa, *distances]


def _phylip_lines(lects: list[str], square: Square) -> tuple[list[str], str]:
    """A PHYLIP file, and a note if names had to change for it."""
    incomplete = [lect for lect, row in zip(lects, square, strict=True) if np.isnan(row).any()]
    if incomplete:
        raise IsolectError(f"PHYLIP has no mark for a missing distance, which {listed(incomplete)} have. NEXUS does.")
    names = [re.sub(r"[\s()\[\]:;,']+", "_", lect) for lect in lects]
    names = [f"{name}_{place}" if names.count(name) > 1 else name for place, name in enumerate(names, 1)]
    rows = _rows([name.ljust(_PHYLIP_NAME_WIDTH) for name in names], square, missing="")
    note = "Spaces and punctuation in names became _." if names != lects else ""
    return [str(len(lects)), *rows], note


def _rows(names: list[str], square: Square, missing: str) -> list[str]:
    """One line for each name, followed by its figures."""
    return [
        " ".join([name, *(_figure(value, missing) for value in row)]) for name, row in zip(names, square, strict=True)
    ]


def _figure(value: float, missing: str) -> str:
    return missing if np.isnan(value) else f"{value:.10f}"


def quoted(name: str) -> str:
    """A name as NEXUS and Newick quote it."""
    return "'" + name.replace("'", "''") + "'"
