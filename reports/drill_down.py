"""The data that the page needs to answer a click on a cell, packed small."""

import base64
import gzip
import json
from dataclasses import dataclass

import numpy as np
import polars as pl

from isolect.reports.figures.colours import RAMP
from isolect.reports.figures.heat_map import square_of
from isolect.reports.panels import QUERIES, Subject

# For the whole page. They keep it under about 12 MB.
MOST_CELLS = 1_600_000
MOST_WORDS = 350_000
WORDS_AT_ONCE = 60_000
_FIGURES = {"mean": 1000, "ci_low": 1000, "ci_high": 1000, "n_words": 1, "n_concepts": 1}
_NO_FIGURE = -(2**31)


@dataclass(frozen=True)
class DrillDown:
    """`cells` and `words` are gzip in base 64, which no text of the user's can break out of."""

    cells: str
    words: str
    caveat: str


def drill_downs(subjects: list[Subject]) -> list[DrillDown]:
    cells_left, found = MOST_CELLS, []
    for subject in subjects:
        cells_left -= len(subject.lects) ** 2
        if cells_left < 0:
            cells_left += len(subject.lects) ** 2
            found.append(
                DrillDown(
                    "", "", "The study is too large for this page to hold these figures: the view variation has them."
                )
            )
            continue
        words, caveat = _words(subject, MOST_WORDS // len(subjects))
        found.append(
            DrillDown(_packed(_cells(subject)), _packed(json.dumps(words, ensure_ascii=False).encode()), caveat)
        )
    return found


def _cells(subject: Subject) -> bytes:
    """Five squares of whole numbers: the figures as the page shows them."""
    cells = subject.ask("cells")[0]
    squares = np.array([square_of(cells, subject.lects, name) * times for name, times in _FIGURES.items()])
    return bytes(np.nan_to_num(squares.round().clip(-2e9, 2e9), nan=_NO_FIGURE).astype("<i4").tobytes())


def _words(subject: Subject, most: int) -> tuple[dict[str, object], str]:
    """Each different pair of words once, and for each cell which of them it has."""
    cells, lects = subject.ask("cells")[0].filter(pl.col("n_words") > 0), subject.lects
    means = cells["mean"].to_list() or [0]
    about = {
        "measure": subject.measure,
        "lects": lects,
        "item": subject.item,
        "ramp": RAMP.tolist(),
        "range": [min(means), max(means)],
    }
    if subject.item != "concept" or cells.is_empty():
        return about | {"cells": {}}, ""
    most_hearers = most // max(int(cells["n_words"].sum()) // len(lects), 1) + 2
    chosen = cells if cells["n_words"].sum() <= most else subject.ask("nearest_hearers", most_hearers=most_hearers)[0]
    chosen = chosen.filter(pl.col("n_words").cum_sum() <= most)
    if chosen.is_empty():
        return about | {"cells": {}}, "The study is too large for this page to hold its words."
    # In parts, since DuckDB needs much memory for one very long list of lists.
    parts = chosen.with_columns(part=pl.col("n_words").cum_sum() // WORDS_AT_ONCE).partition_by("part")
    rows = pl.concat(_words_of(subject, part) for part in parts).sort("concept_id", "speaker_form", "hearer_form")
    columns = ["concept", "speaker_form", "hearer_form", "alignment", "distance", "weight"]
    pairs = rows.select(columns).unique().sort(columns).with_row_index("pair")
    by_cell = (
        rows.join(pairs, columns, maintain_order="left")
        .group_by("speaker", "hearer", maintain_order=True)
        .agg("pair")
        .sort("speaker", "hearer")
    )
    caveat = (
        f"To stay small, this page holds the words of {chosen.height:,} of the {cells.height:,} cells: each speaker's "
        "nearest hearers. For any other, it gives the query."
    )
    words = {
        "pairs": [pairs[name].to_list() for name in columns],
        "cells": {f"{a},{b}": own for a, b, own in by_cell.rows()},
    }
    return about | words, caveat * (chosen.height < cells.height)


def _words_of(subject: Subject, cells: pl.DataFrame) -> pl.DataFrame:
    """An alignment becomes two lines of text, with tabs between its segments."""
    sides = {"speakers": cells["speaker"].to_list(), "hearers": cells["hearer"].to_list()}
    rows = QUERIES.frame(subject.connection, "words", measure=subject.measure, level=subject.level, **sides)
    upper, lower = (
        pl.col("alignment").list.eval(pl.element().struct[side].fill_null("")).list.join("\t") for side in "ab"
    )
    return rows.with_columns(
        pl.col("distance", "weight").round(3),
        pl.col("speaker", "hearer").cast(pl.Enum(subject.lects)).to_physical(),
        alignment=(upper + "\n" + lower).fill_null(""),
    )


def _packed(data: bytes) -> str:
    return base64.b64encode(gzip.compress(data, 5, mtime=0)).decode()
