"""A source's rows in memory, and comparing them."""

from collections.abc import Iterable

import polars as pl

from isolect.loaders.store.kinds import BY_IMPORTANCE, FORMS, Kind

# A frame like the source table, for each kind of which the source has any rows.
Rows = dict[Kind, pl.DataFrame]

_BOOKKEEPING = ("source_id", "source_row", "source_column", "is_gone")


def main_kind(rows: Rows) -> Kind | None:
    """The kind of row that a source is about."""
    return next((kind for kind in BY_IMPORTANCE if kind in rows and not rows[kind]["is_gone"].all()), None)


def said_columns(frame: pl.DataFrame, kind: Kind) -> list[str]:
    """The columns that hold what the file says, and not where it says it."""
    return [name for name in frame.columns if name not in (kind.id_column, *_BOOKKEEPING)]


def hashes(frame: pl.DataFrame, kind: Kind, columns: Iterable[str]) -> pl.Series:
    """A number for each row's values in these columns. A form's `word` is whichever way of writing it comes first."""
    word = pl.coalesce("form", "script", "segments").alias("word")
    return frame.select(word if kind is FORMS and name == "word" else name for name in columns).hash_rows()


def with_turns(frame: pl.DataFrame, *columns: str) -> pl.DataFrame:
    """Add `turn`, which counts from 0 the rows that agree in these columns."""
    if frame.select(columns).n_unique() == frame.height:  # Much quicker than counting.
        return frame.with_columns(turn=pl.lit(0, pl.Int64))
    return frame.with_columns(turn=pl.int_range(pl.len()).over(columns))
