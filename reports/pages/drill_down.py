"""The data that the report needs to answer a click on a cell, packed small. `packed.js` unpacks it."""

import base64
import gzip
import json
from dataclasses import dataclass

import numpy as np
import polars as pl

from isolect.reports.figures.colours import colours_for_scripts
from isolect.reports.figures.heat_map import square_of
from isolect.reports.panels.subject import QUERIES, Subject

# For the whole page. They keep it under about 12 MB.
MOST_CELLS = 1_600_000
MOST_WORDS = 350_000
# DuckDB needs much memory for one very long list of lists, so words are fetched in parts of this size.
WORDS_AT_ONCE = 60_000
# A cell's figures travel as 32-bit whole numbers, each multiplied by this.
_MULTIPLIERS = {"mean": 1000, "ci_low": 1000, "ci_high": 1000, "n_words": 1, "n_concepts": 1}
_LARGEST_FIGURE = 2e9
_NO_FIGURE = -(2**31)
_WORD_COLUMNS = ["concept", "speaker_form", "hearer_form", "alignment", "distance", "weight"]
_TOO_MANY_CELLS = "The study is too large for this page to hold these figures: the view variation has them."


@dataclass(frozen=True)
class DrillDown:
    """One measure's data for the page's script, and a caveat if it is incomplete.

    `cells` and `words` are gzip in base 64, which no text of the user's can break out of.
    """

    cells: str
    words: str
    caveat: str


def drill_downs(subjects: list[Subject]) -> list[DrillDown]:
    """Pack each subject's data. They share the room for words equally, and take that for cells in turn."""
    cells_left = MOST_CELLS
    packed = []
    for subject in subjects:
        n_cells = len(subject.lects) ** 2
        if n_cells > cells_left:
            packed.append(DrillDown("", "", _TOO_MANY_CELLS))
        else:
            cells_left -= n_cells
            packed.append(_drill_down(subject, MOST_WORDS // len(subjects)))
    return packed


def _drill_down(subject: Subject, most_words: int) -> DrillDown:
    cells = subject.ask("distances/cells").rows
    cells_with_words = cells.filter(pl.col("n_words") > 0)
    means = cells_with_words["mean"].to_list() or [0]
    about = {
        "measure": subject.measure,
        "lects": subject.lects,
        "item": subject.item,
        "colours": colours_for_scripts(),
        "range": [min(means), max(means)],
    }
    words, caveat = _words(subject, cells_with_words, most_words)
    as_json = json.dumps(about | words, ensure_ascii=False)
    return DrillDown(_packed(_squares(cells, subject.lects)), _packed(as_json.encode()), caveat)


def _squares(cells: pl.DataFrame, lects: list[str]) -> bytes:
    """The cells' figures as five squares of whole numbers, rounded as the page shows them."""
    squares = np.array([square_of(cells, lects, name) * multiplier for name, multiplier in _MULTIPLIERS.items()])
    whole = np.nan_to_num(squares.round().clip(-_LARGEST_FIGURE, _LARGEST_FIGURE), nan=_NO_FIGURE)
    return bytes(whole.astype("<i4").tobytes())


def _words(subject: Subject, cells: pl.DataFrame, most_words: int) -> tuple[dict[str, object], str]:
    """The words of as many cells as have room, and a caveat if some are left out.

    "pairs" has each different pair of words once, column by column; "cells" says which of them each cell has.
    """
    if subject.item != "concept" or cells.is_empty():
        return {"cells": {}}, ""
    chosen = _cells_with_room(subject, cells, most_words)
    if chosen.is_empty():
        return {"cells": {}}, "The study is too large for this page to hold its words."
    parts = chosen.with_columns(part=pl.col("n_words").cum_sum() // WORDS_AT_ONCE).partition_by("part")
    rows = pl.concat(_fetch_words(subject, part) for part in parts).sort("concept_id", "speaker_form", "hearer_form")
    pairs = rows.select(_WORD_COLUMNS).unique().sort(_WORD_COLUMNS).with_row_index("pair")
    by_cell = (
        rows.join(pairs, _WORD_COLUMNS, maintain_order="left")
        .group_by("speaker", "hearer", maintain_order=True)
        .agg("pair")
        .sort("speaker", "hearer")
    )
    words: dict[str, object] = {
        "pairs": [pairs[name].to_list() for name in _WORD_COLUMNS],
        "cells": {f"{speaker},{hearer}": its_pairs for speaker, hearer, its_pairs in by_cell.rows()},
    }
    caveat = ""
    if chosen.height < cells.height:
        caveat = (
            f"To stay small, this page holds the words of {chosen.height:,} of the {cells.height:,} cells: each "
            "speaker's nearest hearers. For any other, it gives the query."
        )
    return words, caveat


def _cells_with_room(subject: Subject, cells: pl.DataFrame, most_words: int) -> pl.DataFrame:
    """All the cells if their words fit, or else each speaker's nearest hearers as far as they do."""
    n_words = int(cells["n_words"].sum())
    if n_words <= most_words:
        return cells
    words_per_speaker = max(n_words // len(subject.lects), 1)
    # One hearer for every speaker takes about as many words as one speaker has. Ask for a little more than fits.
    most_hearers = most_words // words_per_speaker + 2
    nearest = subject.ask("drill_down/nearest_hearers", most_hearers=most_hearers).rows
    return nearest.filter(pl.col("n_words").cum_sum() <= most_words)


def _fetch_words(subject: Subject, cells: pl.DataFrame) -> pl.DataFrame:
    """The words behind some cells, with speakers and hearers as their places in the heat map.

    An alignment becomes two lines of text, with tabs between its segments.
    """
    rows = QUERIES.frame(
        subject.connection,
        "drill_down/words",
        measure=subject.measure,
        level=subject.level,
        speakers=cells["speaker"].to_list(),
        hearers=cells["hearer"].to_list(),
    )
    upper, lower = (
        pl.col("alignment").list.eval(pl.element().struct[side].fill_null("")).list.join("\t") for side in ("a", "b")
    )
    return rows.with_columns(
        pl.col("distance", "weight").round(3),
        pl.col("speaker", "hearer").cast(pl.Enum(subject.lects)).to_physical(),
        alignment=(upper + "\n" + lower).fill_null(""),
    )


def _packed(data: bytes) -> str:
    """The data as gzip in base 64, without a time stamp, so that the same study gives the same page."""
    return base64.b64encode(gzip.compress(data, compresslevel=5, mtime=0)).decode()
