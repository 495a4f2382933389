"""Learning what a file said when a study of format 1 loaded it, from the file's next version and the old checksums.

The migration could only copy the working tables into the source rows. With the true rows in their place, whatever
differs in the study is an edit like any other.
"""

import polars as pl
from duckdb import DuckDBPyConnection as Connection

from isolect.loaders.store import kinds
from isolect.loaders.store.format_1.finishing import QUERIES
from isolect.loaders.store.kinds import CONCEPTS, FEATURES, FORMANTS, FORMS, PARTICIPANTS, RECORDINGS, VARIETIES, Kind
from isolect.loaders.store.renaming import Renaming, find_renamings
from isolect.loaders.store.rows import Rows, main_kind
from isolect.loaders.store.sources import Source, Sources
from isolect.schema.statements import column, staged

UNKNOWN = "?"  # as in to_format_2.sql
_WHOLE_TABLES = (FEATURES, kinds.MATRICES, kinds.SHAPES, kinds.UTTERANCES, kinds.PRONUNCIATIONS)


def sources_to_recover(connection: Connection) -> set[int]:
    return set(column(connection, "select distinct source_id from format_1_rows"))


def recover(connection: Connection, sources: Sources, source: Source, incoming: Rows) -> None:
    """Correct a source's rows by those of its file that the old checksums vouch for."""
    rows = dict(sources.rows_of(source))
    versions = [incoming]
    if main_kind(rows) in incoming:
        rows, as_before = _undo_changes(rows, incoming)
        versions.append(as_before)
    for version in versions:
        frames = {kind.frame: _numbered(version, kind, sources) for kind in kinds.KINDS}
        with staged(connection, **frames):
            for kind, query in ((FORMS, "forms_as_loaded"), (FORMANTS, "formants_as_loaded")):
                if kind in version:
                    _put(rows, kind, QUERIES.frame(connection, query, source_id=source.source_id))
            found = connection.execute(QUERIES.text("unchanged_parts"), {"source_id": source.source_id}).fetchall()
        unchanged = dict(found)
        _recover_tables(rows, version, sources, source, "table" in unchanged)
        _recover_names(connection, rows, version, unchanged)
    sources.set_rows(source, rows)
    connection.execute("delete from format_1_rows where source_id = ?", [source.source_id])


def _numbered(rows: Rows, kind: Kind, sources: Sources) -> object:
    return rows.get(kind, sources.empty[kind]).with_row_index("place").to_arrow()


def _undo_changes(rows: Rows, incoming: Rows) -> tuple[Rows, Rows]:
    """Take the file's new names and new columns out of the incoming rows, so that their checksums may fit again.

    Also returns the source's rows with a name for what the user had deleted, and the migration could only number.
    """
    known = dict(rows)
    if FORMS in known:
        known[FORMS] = known[FORMS].filter(pl.col("form").ne_missing(UNKNOWN))
    to_undo = []
    for renaming in find_renamings(known, incoming):
        numbered = {old: new for old, new in renaming.names.items() if (old[-1] or "").startswith("#")}
        rows = Renaming(renaming.role, numbered).applied_to(rows) if numbered else rows
        if others := {(*old[:-1], new): old[-1] for old, new in renaming.names.items() if old not in numbered}:
            to_undo.append(Renaming(renaming.role, others))
    for renaming in reversed(to_undo):
        incoming = renaming.applied_to(incoming)
    if FORMS in rows and FORMS in incoming:
        optional = ("script", "round", "repetition", "audio", "start", "end")
        new = [pl.lit(None, rows[FORMS].schema[name]).alias(name) for name in optional if not rows[FORMS][name].count()]
        incoming = incoming | {FORMS: incoming[FORMS].with_columns(new)}
    return rows, incoming


def _put(rows: Rows, kind: Kind, true_rows: pl.DataFrame) -> None:
    """Put true rows in the place of those with the same numbers. One that the user had deleted may have no number."""
    if kind not in rows or true_rows.is_empty():
        return
    unnumbered = pl.col(kind.id_column).is_null()
    if rows[kind][kind.id_column].null_count():  # They were found before.
        true_rows = true_rows.filter(~unnumbered)
    others = rows[kind].join(true_rows, kind.id_column, "anti")
    together = pl.concat([others, true_rows.with_columns(is_gone=False)], how="diagonal_relaxed")
    rows[kind] = together.sort(kind.id_column, nulls_last=True)


def _recover_tables(rows: Rows, version: Rows, sources: Sources, source: Source, is_unchanged: bool) -> None:
    """These kinds had one checksum for the whole table. A feature's cell also shows by `typed` that it is the same."""
    if FEATURES in rows and FEATURES in version:
        cell = ["variety", "feature", "typed"]
        turn = pl.int_range(pl.len()).over(cell)
        numbers = rows[FEATURES].sort("row_id").select(*cell, "row_id", turn=turn)
        same = version[FEATURES].drop("row_id").with_columns(turn=turn)
        has_numbers = is_unchanged and rows[FEATURES].height >= version[FEATURES].height
        same = same.join(numbers, [*cell, "turn"], "left" if is_unchanged and not has_numbers else "inner")
        _put(rows, FEATURES, same.drop("turn"))
    elif is_unchanged:
        followed = sources.follow([source], version).rows
        rows.update({kind: followed[kind].filter(~pl.col("is_gone")) for kind in _WHOLE_TABLES if kind in version})


def _recover_names(connection: Connection, rows: Rows, version: Rows, unchanged: dict[str, list[int]]) -> None:
    """Give names the details that the file gave them, and a row to every name that the true rows use."""
    answers = [rows[kind] for kind in (FORMS, FORMANTS, FEATURES) if kind in rows]
    for kind in (PARTICIPANTS, VARIETIES, CONCEPTS, RECORDINGS):
        if kind not in version:
            continue
        key, incoming = list(kind.keys[0]), version[kind]
        own = rows.get(kind, incoming.clear())
        described = incoming[unchanged.get(kind.frame, [])]
        users = [
            frame
            for frame in (*answers, rows.get(PARTICIPANTS))
            if frame is not None and set(key) <= set(frame.columns)
        ]
        wanted = [incoming.join(frame.select(key), key, "semi", nulls_equal=True) for frame in users]
        if kind in (VARIETIES, CONCEPTS):
            in_study = column(
                connection, f"select name_in_file from {kind.table} union select {key[0]} from {kind.table}"
            )
            wanted.append(described.filter(pl.col(key[0]).is_in(in_study)))
        details = [name for name in ("latitude", "longitude", "island", "context", "extra") if name in incoming.columns]
        lacking = pl.concat([incoming.clear(), *wanted]).unique(key).join(own, key, "anti", nulls_equal=True)
        own = pl.concat([own, lacking.drop(details)], how="diagonal_relaxed")
        redescribed = own.drop(details).join(described.select(*key, *details), key, nulls_equal=True)
        rows[kind] = pl.concat(
            [own.join(described, key, "anti", nulls_equal=True), redescribed], how="diagonal_relaxed"
        )
