"""Finding which names in a file's new version stand for which in its old one."""

from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass

import polars as pl

from isolect.loaders.names import name_key
from isolect.loaders.store.kinds import Kind
from isolect.loaders.store.rows import Rows, hashes, main_kind, with_turns

# The columns in which each kind of name stands.
_ROLES = {
    "variety": ("variety", "speaker", "hearer"),
    "participant": ("participant",),
    "concept": ("concept",),
    "feature": ("feature",),
}
# A row that so many lost names share says nothing about which is which.
_MOST_NAMES_PER_ROW = 30
# A new name stands for an old one if at most this share of its rows, or one row, has changed as well.
_MOST_CHANGED = 0.1

# A participant's name holds within a variety, which then comes before it.
Name = tuple[str | None, ...]


@dataclass(frozen=True)
class Renaming:
    role: str
    names: dict[Name, str | None]
    # Whether answers were only mislabelled, so that all else that is known of each name stays with the name.
    moves_only_answers: bool = False

    def applied_to(self, rows: Rows) -> Rows:
        return {kind: self._applied_to(frame) for kind, frame in rows.items()}

    def _applied_to(self, frame: pl.DataFrame) -> pl.DataFrame:
        scope = ["variety"] if len(next(iter(self.names))) > 1 else []
        for column in _ROLES[self.role]:
            key = [*scope, column]
            if set(key) <= set(frame.columns):
                schema = dict.fromkeys([*key, "new_name"], pl.String()) | {"is_renamed": pl.Boolean()}
                names = pl.DataFrame([(*old, new, True) for old, new in self.names.items()], schema, orient="row")
                frame = frame.join(names, key, "left", nulls_equal=True, maintain_order="left")
                frame = frame.with_columns(pl.when("is_renamed").then("new_name").otherwise(column).alias(column))
                frame = frame.drop("new_name", "is_renamed")
        return frame


def find_renamings(old: Rows, new: Rows, was_made: Callable[[Renaming], bool] = lambda _: False) -> list[Renaming]:
    """The changes of name between two versions, to be applied in order.

    `was_made` tells whether the user has made the same changes in the study, which puts them beyond doubt.
    """
    kind = main_kind(old)
    if kind is None or kind not in new:
        return []
    renamings, old = [], {kind: old[kind].filter(~pl.col("is_gone"))}
    for role, columns in _ROLES.items():
        key = [name for name in columns if name in new[kind].columns][:1]
        if key and role == "participant" and "variety" in new[kind].columns:
            key.insert(0, "variety")
        names = _new_names(kind, old[kind], new[kind], key) if key else {}
        passed_on = _passed_on(names)
        found = [Renaming(role, {name: match for name, match in names.items() if name not in passed_on})]
        if passed_on and was_made(Renaming(role, passed_on)):
            found.append(Renaming(role, passed_on))
        elif passed_on and not kind.name_column and _have_lost_most_rows(kind, old[kind], new[kind], key, passed_on):
            found.append(Renaming(role, passed_on, moves_only_answers=True))
        for renaming in (renaming for renaming in found if renaming.names):
            renamings.append(renaming)
            old = renaming.applied_to(old)
    return renamings


def _passed_on(names: dict[Name, str | None]) -> dict[Name, str | None]:
    """Those changes in which a name passes from one bearer to another, as when two columns change headings."""
    matches = {name: (*name[:-1], new) for name, new in names.items()}
    reused = matches.keys() & matches.values()
    return {name: names[name] for name, match in matches.items() if name in reused or match in reused}


def _have_lost_most_rows(
    kind: Kind, old: pl.DataFrame, new: pl.DataFrame, key: list[str], names: Collection[Name]
) -> bool:
    """Between close dialects, a few corrected cells look just like a swap. So it counts only if most rows moved."""
    before, after = _named_hashes(kind, old, new, key), _named_hashes(kind, new, old, key)
    kept = before.join(after.with_columns(is_kept=True), ["name", "hash", "turn"], "left")
    shares = kept.group_by("name").agg(pl.col("is_kept").fill_null(False).mean())
    return all(share < 0.5 for name, share in shares.rows() if tuple(name.values()) in names)


def _new_names(kind: Kind, old: pl.DataFrame, new: pl.DataFrame, key: list[str]) -> dict[Name, str | None]:
    """For each name that has lost its rows, the one that is spelled alike or has taken them over."""
    before, after = (set(side.select(key).unique().rows()) for side in (old, new))
    lost, gained = before - after, after - before
    votes = _shared_rows(kind, old, new, key) if kind.content else {}
    by_spelling = {_spelling(name): name for name in gained}
    votes |= {(name, by_spelling[_spelling(name)]): old.height + 1 for name in lost if _spelling(name) in by_spelling}
    rivals: dict[tuple[int, Name], list[int]] = defaultdict(list)
    for pair, n_rows in votes.items():
        for end in enumerate(pair):
            rivals[end].append(n_rows)
    matches = {
        pair[0]: pair[1]
        for pair, n_rows in votes.items()
        if pair[0][:-1] == pair[1][:-1] and all(sum(n >= n_rows for n in rivals[end]) == 1 for end in enumerate(pair))
    }
    # A name is free to take only if its old bearer has got another.
    while blocked := [name for name, match in matches.items() if match in before and match not in matches]:
        for name in blocked:
            del matches[name]
    return {name: match[-1] for name, match in matches.items() if name != match}


def _spelling(name: Name) -> Name:
    return (*name[:-1], name_key(name[-1] or ""))


def _shared_rows(kind: Kind, old: pl.DataFrame, new: pl.DataFrame, key: list[str]) -> dict[tuple[Name, Name], int]:
    """The old and new names that have nearly all their rows in common, with the number of those."""
    before, after = _named_hashes(kind, old, new, key), _named_hashes(kind, new, old, key)
    staying = _nearly_all_shared(before, after.with_columns(match="name"), ["name", "hash", "turn"])
    before, after = (side.join(staying, "name", "anti") for side in (before, after))
    telling = before.filter(pl.col("name").n_unique().over("hash") <= _MOST_NAMES_PER_ROW)
    shared = _nearly_all_shared(telling, after.rename({"name": "match"}), ["hash", "turn"])
    return {(tuple(name.values()), tuple(match.values())): n for name, match, _, n in shared.rows()}


def _named_hashes(kind: Kind, rows: pl.DataFrame, other_version: pl.DataFrame, key: list[str]) -> pl.DataFrame:
    """Each row's name, and a hash of its content. Its other names count too, unless they have changed themselves."""
    others = [name for columns in _ROLES.values() for name in columns if name in rows.columns and name != key[-1]]
    unchanged = [pl.when(pl.col(name).is_in(other_version[name].unique().implode())).then(name) for name in others]
    rows = rows.with_columns(*unchanged, name=pl.struct(key))
    if kind.name_column:
        rows = rows.drop_nulls(kind.content)
    return with_turns(rows.select("name", hash=hashes(rows, kind, [*kind.content, *others])), "name", "hash")


def _nearly_all_shared(before: pl.DataFrame, after: pl.DataFrame, on: list[str]) -> pl.DataFrame:
    """Each old `name` with every `match` that has nearly all its rows: how many it had, and how many they share."""
    joined = before.with_columns(n_rows=pl.len().over("name")).join(after, on)
    n_rows, n_shared = pl.col("n_rows"), pl.col("len")
    may_differ = pl.max_horizontal(1, n_rows * _MOST_CHANGED)
    return (
        joined.group_by("name", "match", "n_rows").len().filter(2 * n_shared > n_rows, n_rows - n_shared <= may_differ)
    )
