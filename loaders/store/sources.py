"""The study's sources and their rows, held in memory while a load changes them."""

import hashlib
import json
from collections import Counter
from collections.abc import Collection
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from duckdb import DuckDBPyConnection as Connection

from isolect.loaders.names import name_key
from isolect.loaders.store.edits import take_ids
from isolect.loaders.store.following import Followed, follow, take_over
from isolect.loaders.store.kinds import FEATURES, KINDS, MATRICES, Kind
from isolect.loaders.store.renaming import Renaming
from isolect.loaders.store.rows import Rows
from isolect.schema.statements import append, identifier, records

SESSION = "session log"
REMOVED = "removed"


@dataclass
class Source:
    """A row of `sources`."""

    source_id: int
    source: str
    sheet: str | None
    layout: str
    options: dict[str, Any] = field(default_factory=dict)
    checksum: str | None = None
    loaded_in: str | None = None
    replaced_by: int | None = None

    def is_at(self, path: str) -> bool:
        return self.source in (path, hidden(path))


def hidden(text: str) -> str:
    """What stands for a name that was removed: enough to know it again, and no more."""
    return f"{REMOVED} {hashlib.sha256(text.encode()).hexdigest()[:16]}"


def removal_mark(variety: str, exactly: bool = False) -> str:
    """What a source's options keep of a removed variety. Unless `exactly`, it holds for any spelling of the name."""
    return hidden(variety if exactly else f"like {name_key(variety)}")


def is_removed(variety: str, marks: Collection[str]) -> bool:
    return bool(marks) and (removal_mark(variety) in marks or removal_mark(variety, exactly=True) in marks)


def read_sources(connection: Connection) -> dict[int, Source]:
    rows = records(connection, f"select {', '.join(Source.__dataclass_fields__)} from sources order by source_id")
    return {row["source_id"]: Source(**row | {"options": json.loads(row["options"])}) for row in rows}


def write_sources(connection: Connection, sources: list[Source]) -> None:
    if sources:
        rows = [asdict(one) | {"options": json.dumps(one.options, ensure_ascii=False)} for one in sources]
        connection.execute(
            "delete from sources where list_contains(?, source_id)", [[one.source_id for one in sources]]
        )
        append(connection, "sources", pl.DataFrame(rows, infer_schema_length=None).to_arrow())


class Sources:
    """Nothing reaches the study before `save`, which writes each table once, however many files were loaded."""

    def __init__(self, connection: Connection, folder: Path) -> None:
        self.folder, self._connection = folder, connection
        self.by_id = read_sources(connection)
        self._last_id = max(self.by_id, default=0)
        self._rows: dict[int, Rows] = {}
        self._to_write: set[tuple[int, Kind]] = set()
        self.empty: dict[Kind, pl.DataFrame] = {}  # each source table, without rows
        self.read_rows()

    def read_rows(self) -> None:
        self._rows = {source_id: {} for source_id in self.by_id}
        for kind in KINDS:
            table = self._connection.sql(f"from {kind.source_table}").pl()
            self.empty[kind] = table.clear()
            for (source_id,), own in table.partition_by("source_id", as_dict=True).items():
                self._rows.setdefault(source_id, {})[kind] = own

    def rows_of(self, source: Source) -> Rows:
        return self._rows[source.source_id]

    def in_force(self) -> list[Source]:
        return [source for source in self.by_id.values() if source.replaced_by is None]

    def add(self, path: str, sheet: str | None, layout: str) -> Source:
        self._last_id += 1
        self.by_id[self._last_id], self._rows[self._last_id] = Source(self._last_id, path, sheet, layout), {}
        return self.by_id[self._last_id]

    def follow(self, earlier: list[Source], rows: Rows) -> Followed:
        """Pair new rows with those of the sources that they continue."""
        old: Rows = {}
        for kind in KINDS:
            if frames := [self.rows_of(source)[kind] for source in earlier if kind in self.rows_of(source)]:
                old[kind] = pl.concat(frames, how="diagonal_relaxed")
        if not old:
            return Followed(rows, n_added=Counter({kind: frame.height for kind, frame in rows.items()}))
        others = [self.rows_of(source) for source in self.in_force() if source not in earlier]
        return follow(old, rows, _Surroundings(self._connection, others))

    def set_rows(self, source: Source, rows: Rows) -> None:
        before = self.rows_of(source)
        for kind in before.keys() | rows.keys():
            if not (kind in before and kind in rows and _are_equal(before[kind], rows[kind])):
                self._to_write.add((source.source_id, kind))
        self._rows[source.source_id] = rows

    def drop(self, source: Source) -> None:
        self.set_rows(source, {})
        del self.by_id[source.source_id]
        for other in self.by_id.values():
            if other.replaced_by == source.source_id:
                other.replaced_by = source.replaced_by

    def save(self) -> set[str]:
        """Write what has changed. Returns the working tables that this bears on."""
        changed = {kind.table for _, kind in self._to_write}
        if read_sources(self._connection) != self.by_id:
            changed.add("elicitations")  # Edited forms are segmented as their source's options say.
        self._connection.execute("delete from sources")
        write_sources(self._connection, list(self.by_id.values()))
        for kind in KINDS:
            source_ids = sorted(source_id for source_id, own in self._to_write if own is kind)
            if source_ids:
                self._save_rows(kind, source_ids)
        self._to_write.clear()
        return changed

    def _save_rows(self, kind: Kind, source_ids: list[int]) -> None:
        """Replace these sources' rows of one kind, and number the new ones."""
        self._connection.execute(f"delete from {kind.source_table} where list_contains(?, source_id)", [source_ids])
        frames = {source_id: self._rows[source_id][kind] for source_id in source_ids if kind in self._rows[source_id]}
        if not frames:
            return
        owners = np.repeat(list(frames), [frame.height for frame in frames.values()])
        rows = pl.concat(frames.values(), how="diagonal_relaxed").with_columns(source_id=owners)
        number = pl.col(kind.id_column)
        # Names are numbered by the build, which sees those of all the files.
        if not kind.name_column and rows[kind.id_column].null_count() and (gone := self._gone_rows(kind)).height:
            rows = take_over(kind, rows, gone)
        if not kind.name_column and (n_new := rows[kind.id_column].null_count()):
            first = take_ids(self._connection, kind, n_new)
            rows = rows.with_columns(number.fill_null(number.is_null().cum_sum().cast(pl.Int64) + first - 1))
        filled = [name for name in rows.columns if rows[name].count()]  # The others cost time to pass on.
        append(self._connection, kind.source_table, rows.select(filled).to_arrow())

    def _gone_rows(self, kind: Kind) -> pl.DataFrame:
        """The rows that their files no longer have, and whose numbers no other row has taken."""
        frames = [rows[kind] for rows in self._rows.values() if kind in rows]
        # Two matrices have rows for the same pairs, which are not the same rows.
        if kind is MATRICES or not any(frame["is_gone"].any() for frame in frames):
            return self.empty[kind]
        rows = pl.concat(frames, how="diagonal_relaxed").drop_nulls(kind.id_column)
        return rows.filter(pl.col("is_gone").all().over(kind.id_column)).unique(kind.id_column, maintain_order=True)


@dataclass
class _Surroundings:
    connection: Connection
    other_sources: list[Rows]

    def edited_rows(self, kind: Kind) -> pl.DataFrame:
        identifying = {kind.id_column, "form", "script", "segments", *kind.keys[0]}
        in_both = [set(self.connection.sql(f"from {table}").columns) for table in (kind.table, kind.source_table)]
        columns = ", ".join(map(identifier, identifying.intersection(*in_both)))
        query = f"""select {columns} from {kind.table}
            where {kind.id_column} in (select row_id from stored_edits where table_name = ?)"""
        rows: pl.DataFrame = self.connection.sql(query, params=[kind.table]).pl()
        return rows

    def has_made(self, renaming: Renaming) -> bool:
        query = "select old, new from stored_edits where column_name = ? and problem is null"
        made = set(self.connection.execute(query, [renaming.role]).fetchall())
        return all((old[-1], new) in made for old, new in renaming.names.items())

    def numbers_used_elsewhere(self, kind: Kind) -> set[int]:
        numbers: set[int] = set()
        for rows in self.other_sources:
            if kind in rows and any(one.adds_up or one is FEATURES for one in rows):
                names = rows[kind].filter(~pl.col("is_gone"))
                if "standing" in names.columns:
                    names = names.filter(standing="data")
                numbers.update(names[kind.id_column].drop_nulls())
        return numbers


def _are_equal(stored: pl.DataFrame, new: pl.DataFrame) -> bool:
    columns = [name for name in stored.columns if name != "source_id"]
    return stored.height == new.height and stored.select(columns).equals(new.select(columns))
