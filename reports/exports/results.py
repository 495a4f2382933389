"""The results of one measure as a matrix, a tree or a figure."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from duckdb import DuckDBPyConnection as Connection

from isolect.reports.catalogue import FIGURES
from isolect.reports.exports.tables import WRITERS, write_table
from isolect.reports.figures.heat_map import square_of
from isolect.reports.figures.intervals import NO_STATISTICS
from isolect.reports.figures.structure import LINKAGES
from isolect.reports.panels import QUERIES, Missing, Subject
from isolect.schema.errors import IsolectError
from isolect.schema.statements import staged
from isolect.schema.wording import counted, listed, suggestion

_MERGES: dict[str, tuple[Callable[..., Any], str]] = {
    "mean": (lambda one, other: (one + other) / 2, "the mean of the two directions"),
    "min": (np.minimum, "the smaller of the two directions"),
    "max": (np.maximum, "the larger of the two directions"),
}


def write_result(
    connection: Connection,
    kind: str,
    name: str,
    path: Path,
    measure: str | None,
    level: str | None,
    directions: str | None,
) -> str:
    if kind == "figure" and name not in FIGURES:
        raise IsolectError(f'There is no figure "{name}". {suggestion(name, FIGURES)}')
    if name.endswith(("vowel_chart", "confusions")):  # These belong to no measure.
        runs = [{"measure": "", "level": level or "variety"}]
    else:
        runs = QUERIES.rows(connection, "runs")
    runs = [run for run in runs if run["measure"] in ("", measure or run["measure"]) and level in (None, run["level"])]
    runs = [run for run in runs if run["level"] == runs[0]["level"]]
    if not runs:
        raise IsolectError(f"Nothing has been analysed at that level. Run: isolect analyze STUDY --level {level}")
    if len(runs) > 1 and name != "measures_compared":
        raise IsolectError(f"Choose with --measure: {listed([run['measure'] for run in runs], 20)}.")
    subject = Subject(connection, runs[0]["measure"], runs[0]["level"], runs[0])
    try:
        if kind == "matrix":
            return _write_matrix(subject, path, directions)
        return _write_tree(subject, path) if kind == "tree" else _write_figure(subject, name, path)
    except Missing as missing:
        raise IsolectError(str(missing)) from None


def _write_matrix(subject: Subject, path: Path, directions: str | None) -> str:
    lects, ending = sorted(subject.lects), path.suffix.lower()
    square = square_of(subject.ask("cells")[0], lects, "mean")
    np.fill_diagonal(square, 0)
    how = "rows are speakers and columns hearers"
    if directions or ending not in WRITERS:  # These formats, and the programs behind them, know no direction.
        if (directions or "mean") not in _MERGES:
            raise IsolectError(f'directions is "{directions}", but must be one of: {", ".join(_MERGES)}.')
        merge, how = _MERGES[directions or "mean"]
        square = merge(square, square.T)
    said, note = f"{subject.measure} for {counted(len(lects), subject.level)}; {how}.", ""
    if ending in WRITERS:
        corner = next(name for name in ("speaker", "speaker (rows)") if name not in lects)
        frame = pl.DataFrame({corner: lects} | dict(zip(lects, square.T, strict=True))).fill_nan(None)
        with staged(subject.connection, matrix=frame.to_arrow()):
            note = write_table(subject.connection, subject.connection.sql("from staged_matrix"), path)[1]
        return f"{said} {note}"
    comment = re.sub(r"[][\r\n]", " ", said)
    if ending == ".dif":
        names = [f" {lect}" if lect.startswith("#") else lect for lect in lects]
        lines = [
            f"# {comment}",
            str(len(lects)),
            *names,
            *(_shown(value, "NA") for value in square[np.tril_indices(len(lects), -1)]),
        ]
    elif ending in (".nex", ".nexus"):
        rows = [
            " ".join([_quoted(lect), *(_shown(value, "?") for value in row)])
            for lect, row in zip(lects, square, strict=True)
        ]
        lines = [
            "#NEXUS",
            f"[{comment}]",
            "BEGIN TAXA;",
            f"DIMENSIONS NTAX={len(lects)};",
            "TAXLABELS",
            *map(_quoted, lects),
            ";",
            "END;",
        ]
        lines += ["BEGIN DISTANCES;", "FORMAT TRIANGLE=BOTH DIAGONAL LABELS MISSING=?;", "MATRIX", *rows, ";", "END;"]
    else:
        if gaps := [lect for lect, row in zip(lects, square, strict=True) if np.isnan(row).any()]:
            raise IsolectError(f"PHYLIP has no mark for a missing distance, which {listed(gaps)} have. NEXUS does.")
        names = [re.sub(r"[\s()\[\]:;,']+", "_", lect) for lect in lects]
        names = [f"{name}_{place}" if names.count(name) > 1 else name for place, name in enumerate(names, 1)]
        lines = [
            str(len(lects)),
            *(
                " ".join([name.ljust(10), *(_shown(v, "") for v in row)])
                for name, row in zip(names, square, strict=True)
            ),
        ]
        note = "Spaces and punctuation in names became _." * (names != lects)
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return f"{said} {note}"


def _shown(value: float, missing: str) -> str:
    return missing if np.isnan(value) else f"{value:.10f}"


def _quoted(name: str) -> str:
    return "'" + name.replace("'", "''") + "'"


def _write_tree(subject: Subject, path: Path) -> str:
    """A node lies at half the distance of its merge, so that the path between two leaves is that distance."""
    merges = subject.require("dendrogram", NO_STATISTICS)[0]
    nodes = {(leaf, leaf): (_quoted(lect), 0.0) for leaf, lect in enumerate(subject.lects, 1)}
    for height, support, first, split, last in merges.select(
        "height", "support", "first_leaf", "split_leaf", "last_leaf"
    ).rows():
        parts = (nodes.pop((first, split - 1)), nodes.pop((split, last)))
        branches = ",".join(f"{text}:{(height - below) / 2:.10f}" for text, below in parts)
        nodes[first, last] = (f"({branches}){support * 100:.0f}", height)
    path.write_text(nodes[1, merges.height + 1][0] + ";\n", encoding="utf-8")
    method = LINKAGES[merges["linkage"][0]]
    return f"{subject.measure}: {method} on the mean of the two directions. Inner nodes have their support in percent."


def _write_figure(subject: Subject, name: str, path: Path) -> str:
    panel, ending = FIGURES[name](subject), path.suffix.lower()
    if ending == ".svg":
        path.write_text(panel.svg, encoding="utf-8")
    else:
        import vl_convert

        path.write_bytes(
            vl_convert.svg_to_png(panel.svg, ppi=300) if ending == ".png" else vl_convert.svg_to_pdf(panel.svg)
        )
    return f"{panel.title}. {panel.caption}"
