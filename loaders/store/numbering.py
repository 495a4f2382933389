"""Which names in the files are one variety, participant, concept or recording, and which number that has.

Names are grouped anew at every build. A group keeps the number that its names had, so results and edits stay with it.
"""

from collections import defaultdict
from dataclasses import dataclass
from itertools import count

import pyarrow as pa
from duckdb import DuckDBPyConnection as Connection

from isolect.loaders.names import alike_names, name_key
from isolect.loaders.store.edits import QUERIES, take_ids
from isolect.loaders.store.kinds import CONCEPTS, NAMED_KINDS, PARTICIPANTS, RECORDINGS, VARIETIES, Kind
from isolect.schema.statements import scalar, staged

# For each kind: within what a name is unique, whether the file has answers for it, and the name that it last had.
_OF_THEIR_VARIETY = """(select max({}) from source_varieties as own
    where (own.source_id, own.variety) = (named.source_id, named.variety))"""
_SCOPE = {PARTICIPANTS: _OF_THEIR_VARIETY.format("variety_id")}
_STANDING = {VARIETIES: "standing", CONCEPTS: "standing", PARTICIPANTS: _OF_THEIR_VARIETY.format("standing")}
_LAST_NAME = {RECORDINGS: "path"}

Key = tuple[int | None, str]  # a scope, and a name as it is compared


@dataclass
class _Name:
    """A row of a source table."""

    place: int
    source_id: int
    scope: int | None
    name: str
    standing: str
    is_in_force: bool
    number: int | None  # from the last build; negative if the name has split off from that number
    last_name: str | None  # that the number had then


def number_names(connection: Connection) -> None:
    """Set the number of every row of the four source tables of names."""
    for kind in NAMED_KINDS:
        names = _read_names(connection, kind)
        if not names:
            continue
        query = "select row_id, new from stored_edits where (table_name, column_name) = (?, ?) and row_id > 0"
        renamed = dict(connection.execute(query, [kind.table, kind.name_column]).fetchall())
        groups = _group(kind, names, renamed)
        numbers = _keep_numbers(groups, renamed)
        new = [key for key, members in groups.items() if key not in numbers and any(map(_makes_a_row, members))]
        if new:
            numbers |= dict(zip(new, count(take_ids(connection, kind, len(new))), strict=False))
        _store(connection, kind, groups, numbers, [numbers[key] for key in new])


def _read_names(connection: Connection, kind: Kind) -> list[_Name]:
    query = f"""
        select
            named.rowid, source_id, {_SCOPE.get(kind, "null")}, coalesce(named.{kind.name_column}, ''),
            {_STANDING.get(kind, "'data'")}, not is_gone and replaced_by is null,
            {kind.id_column}, last_build.{_LAST_NAME.get(kind, "name_in_file")}
        from {kind.source_table} as named
        join sources using (source_id)
        left join {kind.table} as last_build using ({kind.id_column})
        order by source_id, named.rowid"""
    return [_Name(*row) for row in connection.execute(query).fetchall()]


def _makes_a_row(name: _Name) -> bool:
    return name.is_in_force and name.standing != "mention"


def _group(kind: Kind, names: list[_Name], renamed: dict[int, str | None]) -> dict[Key, list[_Name]]:
    """Spellings of one name go together, unless some file has two of them side by side."""
    spellings = defaultdict(set)
    for name in filter(_makes_a_row, names):
        spellings[name.source_id, name.scope, name_key(name.name)].add(name.name)
    told_apart = {(scope, key) for (_, scope, key), found in spellings.items() if len(found) > 1}
    groups = defaultdict(list)
    for name in names:
        key = (name.scope, name_key(name.name))
        groups[(name.scope, name.name) if kind is RECORDINGS or key in told_apart else key].append(name)
    if kind is VARIETIES:
        _join_lists_to_data(groups, renamed)
    return {key: members for key, members in groups.items() if members}


def _join_lists_to_data(groups: dict[Key, list[_Name]], renamed: dict[int, str | None]) -> None:
    """Maps and lists are rarely typed quite like the word list, so their names match more loosely."""
    with_data: dict[str, Key] = {}
    by_source: dict[int, dict[str, Key]] = defaultdict(dict)
    for key, members in groups.items():
        answering = [name for name in members if name.is_in_force and name.standing == "data"]
        if answering:
            with_data[answering[0].name] = key
            if new_name := renamed.get(answering[0].number or 0):
                with_data.setdefault(new_name, key)
        for name in members:
            by_source[name.source_id][name.name] = key
    data_keys = set(with_data.values())
    for source_id, own in by_source.items():
        strangers = {name for name, key in own.items() if key not in data_keys}
        unlisted = {name for name, key in with_data.items() if key not in set(own.values())} if strangers else set()
        for stranger, match in alike_names(strangers, unlisted).items():
            members = groups[own[stranger]]
            moving = [name for name in members if name.source_id == source_id and name.standing != "data"]
            groups[own[stranger]] = [name for name in members if name not in moving]
            groups[with_data[match]] += moving


def _keep_numbers(groups: dict[Key, list[_Name]], renamed: dict[int, str | None]) -> dict[Key, int]:
    """Give each group a number that one of its names had, where that is not better kept by another group.

    What the user has renamed also answers to its new name, so several groups may share its number.
    Two names that one file has side by side never do.
    """
    claims = []
    by_new_name = defaultdict(list)
    for number, new_name in renamed.items():
        by_new_name[name_key(new_name or "")].append(number)
    scopes = {name.number: name.scope for members in groups.values() for name in members}
    for key, members in groups.items():
        if not any(name.is_in_force for name in members):
            continue
        for name in members:
            if name.number is not None and name.number > 0:
                is_respelled = name.last_name is None or name_key(name.last_name) != name_key(name.name)
                claims.append(((0, not name.is_in_force, name.standing != "data", is_respelled), key, name.number))
        for number in by_new_name[name_key(members[0].name)]:
            if scopes.get(number, key[0]) == key[0]:
                claims.append(((1, False, False, False), key, number))
    numbers: dict[Key, int] = {}
    users: dict[int, set[int]] = {}  # the sources that use each number
    for _, key, number in sorted(claims, key=lambda claim: claim[0]):
        sources = {name.source_id for name in groups[key] if name.is_in_force and name.standing == "data"}
        may_share = number in renamed and sources.isdisjoint(users.get(number, ()))
        if key not in numbers and (number not in users or may_share):
            numbers[key] = number
            users.setdefault(number, set()).update(sources)
        else:  # A group that has two numbers keeps the second from weaker claims, so that its edits come along.
            users.setdefault(number, set())
    return numbers


def _store(
    connection: Connection, kind: Kind, groups: dict[Key, list[_Name]], numbers: dict[Key, int], new: list[int]
) -> None:
    """Write the numbers that have changed, and let the edits follow. `new` are those never used before."""
    changes = [
        {"place": name.place, "old": name.number, "new": numbers.get(key)}
        for key, members in groups.items()
        for name in members
        if name.number != numbers.get(key) and (key in numbers or name.is_in_force)
    ]
    if not changes:
        return
    with staged(connection, numbers=pa.Table.from_pylist(changes, pa.schema(dict.fromkeys(changes[0], pa.int64())))):
        connection.execute(
            f"update {kind.source_table} set {kind.id_column} = new from staged_numbers "
            f"where {kind.source_table}.rowid = place"
        )
        if scalar(connection, "select exists (from stored_edits)"):
            in_use = list(set(numbers.values()))
            values = {"table": kind.table, "id_column": kind.id_column, "name_column": kind.name_column}
            QUERIES.run(connection, "follow_names", in_use=in_use, new=new, **values)
