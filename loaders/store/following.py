"""Following the rows of a file into its next version, so that they keep their numbers and, with those, their edits."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Protocol

import polars as pl

from isolect.loaders.store.kinds import KINDS, Kind
from isolect.loaders.store.renaming import Renaming, find_renamings
from isolect.loaders.store.rows import Rows, hashes, said_columns, with_turns


class Surroundings(Protocol):
    """What following needs to know of the rest of the study."""

    def edited_rows(self, kind: Kind) -> pl.DataFrame:
        """The rows of a working table that have been edited, in the columns that say which row it is."""

    def numbers_used_elsewhere(self, kind: Kind) -> set[int]:
        """The varieties, participants or concepts for which other files have answers."""

    def has_made(self, renaming: Renaming) -> bool:
        """Whether the user has made these same changes of name in the study."""


@dataclass
class Followed:
    """A file's new rows, with the numbers of the old rows that they continue. The other old rows are marked as gone."""

    rows: Rows = field(default_factory=dict)
    n_same: Counter[Kind] = field(default_factory=Counter)
    n_changed: Counter[Kind] = field(default_factory=Counter)
    n_added: Counter[Kind] = field(default_factory=Counter)
    n_removed: Counter[Kind] = field(default_factory=Counter)
    renamings: list[Renaming] = field(default_factory=list)


def follow(old: Rows, new: Rows, study: Surroundings) -> Followed:
    """Pair the rows of two versions of a file."""
    followed = Followed()
    if not _say_the_same(old, new):
        followed.renamings = find_renamings(old, new, study.has_made)
    for renaming in followed.renamings:
        old = _renamed(old, renaming, study)
    for kind in KINDS:
        if kind in old or kind in new:
            before = old[kind] if kind in old else new[kind].clear()
            _follow_kind(kind, before, new.get(kind, before.clear()), study, followed)
    return followed


def _say_the_same(old: Rows, new: Rows) -> bool:
    return old.keys() == new.keys() and all(_are_alike(kind, old[kind], new[kind]) for kind in old)


def _are_alike(kind: Kind, old: pl.DataFrame, new: pl.DataFrame) -> bool:
    columns = [*said_columns(new, kind), "is_gone"]
    return old.height == new.height and old.select(columns).equals(new.select(columns))


def _renamed(old: Rows, renaming: Renaming, study: Surroundings) -> Rows:
    """The rows under their new names.

    If other files go on using an old name, its number stays with them. The new name gets it with a minus sign,
    which tells numbering.py whose edits to copy.
    """
    renamed = renaming.applied_to(old)
    for kind in (kind for kind in old if kind.name_column):
        if renaming.moves_only_answers:
            renamed[kind] = old[kind]
            continue
        is_renamed = hashes(old[kind], kind, kind.keys[0]) != hashes(renamed[kind], kind, kind.keys[0])
        if is_renamed.any():
            number = pl.col(kind.id_column)
            stays_behind = is_renamed & number.is_in(study.numbers_used_elsewhere(kind)) & (number > 0)
            signed = pl.when(stays_behind).then(-number).otherwise(number)
            renamed[kind] = renamed[kind].with_columns(signed.alias(kind.id_column))
    return renamed


def _follow_kind(kind: Kind, old: pl.DataFrame, new: pl.DataFrame, study: Surroundings, followed: Followed) -> None:
    """Pair the rows of one kind: the unchanged first, then the changed, then those that had been gone."""
    if _are_alike(kind, old, new):
        followed.rows[kind], followed.n_same[kind] = new.with_columns(old[kind.id_column]), new.height
        return
    columns = said_columns(new, kind)
    old, new = old.with_row_index("old_place"), new.with_row_index("new_place")
    had = old.filter(~pl.col("is_gone"))
    same = _pair(kind, had, new, columns)
    pairs = _pair_loosely(kind, had, new, same)
    if not kind.name_column and pairs.height < min(had.height, new.height):
        # The user may have made a correction in the file that they had made in the study before.
        edited = study.edited_rows(kind)
        as_edited = had.join(edited, kind.id_column, "semi").update(edited, kind.id_column, include_nulls=True)
        pairs = _pair_loosely(kind, as_edited, new, pairs)
    followed.n_same[kind], followed.n_changed[kind] = same.height, pairs.height - same.height
    followed.n_added[kind], followed.n_removed[kind] = new.height - pairs.height, had.height - pairs.height
    pairs = _pair_loosely(kind, old.filter("is_gone"), new, pairs)

    numbers = pairs.join(old.select("old_place", kind.id_column), "old_place").drop("old_place")
    new = new.drop(kind.id_column).join(numbers, "new_place", "left", maintain_order="left")
    gone = old.join(pairs, "old_place", "anti").drop_nulls(kind.id_column).with_columns(is_gone=True)
    if kind.name_column:  # Only the name is needed, to know it when it comes back.
        gone = gone.drop("latitude", "longitude", "island", "context", "extra", strict=False)
    followed.rows[kind] = pl.concat([new.drop("new_place"), gone.drop("old_place")], how="diagonal_relaxed")


def _pair_loosely(kind: Kind, old: pl.DataFrame, new: pl.DataFrame, pairs: pl.DataFrame) -> pl.DataFrame:
    """Add to the pairs by each of the kind's keys in turn. A column that only one version has does not count."""
    for key in kind.keys:
        old_left = old.join(pairs, "old_place", "anti", maintain_order="left")
        new_left = new.join(pairs, "new_place", "anti", maintain_order="left")
        if old_left.is_empty() or new_left.is_empty():
            break
        in_both = [name for name in key if name not in new.columns or (old[name].count() and new[name].count())]
        found = _pair(kind, old_left, new_left, key if kind.name_column else in_both)
        for name in kind.counters:
            differ = old_left.join(found, "old_place").join(new_left, "new_place")
            found = found.join(differ.filter(pl.col(name) != pl.col(f"{name}_right")), "old_place", "anti")
        pairs = pl.concat([pairs, found])
    return pairs


def take_over(kind: Kind, rows: pl.DataFrame, gone: pl.DataFrame) -> pl.DataFrame:
    """Give new rows the numbers of the same rows that another file has lost, as when a file is split in two."""
    rows, gone = rows.with_row_index("new_place"), gone.with_row_index("old_place")
    pairs = _pair(kind, gone, rows.filter(pl.col(kind.id_column).is_null()), kind.keys[0])
    numbers = pairs.join(gone.select("old_place", kind.id_column), "old_place").drop("old_place")
    return rows.update(numbers, "new_place").drop("new_place")


def _pair(kind: Kind, old: pl.DataFrame, new: pl.DataFrame, columns: Iterable[str]) -> pl.DataFrame:
    """The places of rows that agree in these columns. Of several that do, the first goes with the first, and so on."""
    one = with_turns(old.select("old_place", hash=hashes(old, kind, columns)), "hash")
    other = with_turns(new.select("new_place", hash=hashes(new, kind, columns)), "hash")
    return one.join(other, ["hash", "turn"]).select("old_place", "new_place")
