"""Finding which names in a file's new version stand for which in its old one."""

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


def find_renamings(old: Rows, new: Rows) -> list[Renaming]:
    """The changes of name between two versions, to be applied in order."""
    kind = main_kind(old)
    if kind is None or kind not in new:
        return []
    renamings, old = [], {kind: old[kind].filter(~pl.col("is_gone"))}
    for role, columns in _ROLES.items():
        key = [name for name in columns if name in new[kind].columns][:1]
        if key and role == "participant" and "variety" in new[kind].columns:
            key.insert(0, "variety")
        if key and (names := _new_names(kind, old[kind], new[kind], key)):
            renamings.append(Renaming(role, names))
            old = renamings[-1].applied_to(old)
    return renamings


def _new_names(kind: Kind, old: pl.DataFrame, new: pl.DataFrame, key: list[str]) -> dict[Name, str | None]:
    """For each name that only the old version has, the new one that is spelled alike or has taken over its rows."""
    before, after = (set(side.select(key).unique().rows()) for side in (old, new))
    lost, gained = before - after, after - before
    if not lost or not gained:
        return {}
    votes = _shared_rows(kind, old, new, key)
    by_spelling = {_spelling(name): name for name in gained}
    votes |= {(name, by_spelling[_spelling(name)]): old.height + 1 for name in lost if _spelling(name) in by_spelling}
    rivals: dict[Name, list[int]] = {}
    for pair, n_rows in votes.items():
        for name in pair:
            rivals.setdefault(name, []).append(n_rows)
    return {
        name: match[-1]
        for (name, match), n_rows in votes.items()
        if name[:-1] == match[:-1] and all(sum(n >= n_rows for n in rivals[one]) == 1 for one in (name, match))
    }


def _spelling(name: Name) -> Name:
    return (*name[:-1], name_key(name[-1] or ""))


def _shared_rows(kind: Kind, old: pl.DataFrame, new: pl.DataFrame, key: list[str]) -> dict[tuple[Name, Name], int]:
    """The lost and gained names that have nearly all their rows in common, with the number of those."""
    if not kind.content:
        return {}
    # A row's other names count too, as far as they have not changed themselves.
    others = [name for columns in _ROLES.values() for name in columns if name in new.columns and name != key[-1]]
    sides = []
    for side, other_side in ((old, new), (new, old)):
        rows = side.join(other_side.select(key).unique(), key, "anti", nulls_equal=True)
        rows = rows.with_columns(
            pl.when(pl.col(name).is_in(other_side[name].unique().implode())).then(name) for name in others
        )
        if kind.name_column:
            rows = rows.drop_nulls(kind.content)
        rows = rows.select(name=pl.struct(key), hash=hashes(rows, kind, [*kind.content, *others]))
        sides.append(with_turns(rows, "name", "hash"))
    telling = sides[0].filter(pl.col("name").n_unique().over("hash") <= _MOST_NAMES_PER_ROW)
    telling = telling.with_columns(n_rows=pl.len().over("name"))
    shared = telling.join(sides[1], ["hash", "turn"]).group_by("name", "name_right", "n_rows").len()
    may_differ = pl.max_horizontal(1, pl.col("n_rows") * _MOST_CHANGED)
    shared = shared.filter(2 * pl.col("len") > pl.col("n_rows"), pl.col("n_rows") - pl.col("len") <= may_differ)
    return {(tuple(name.values()), tuple(match.values())): n for name, match, _, n in shared.rows()}
