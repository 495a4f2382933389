"""Building the working tables from the source rows and the edits. Nothing else changes those tables."""

import sys

from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.words.word_index import index_words
from isolect.loaders.store import edits
from isolect.loaders.store.edits import QUERIES
from isolect.loaders.store.kinds import FORMS, KINDS, NAMED_KINDS, Kind
from isolect.loaders.store.numbering import number_names
from isolect.loaders.store.segments import segment_edited_forms, update_phonemes
from isolect.schema.statements import column, identifier, scalar


def build(connection: Connection, changed: set[str] | None = None, keep_edits_in_force: bool = False) -> None:
    """Build the working tables, and bring along what rests on them. The edits must have been captured.

    If `changed` names the working tables whose source rows or edits have changed, the others may be passed over.
    """
    if changed and "stored_edits" in changed and scalar(connection, QUERIES.text("keep_edits_of_unknown_values")):
        print(
            "An edit from before the study was upgraded was not taken back, since the old value is not known. "
            "Load its file again first.",
            file=sys.stderr,
        )
    # Every table refers to names, and a stored edit may be of any table.
    if changed is None or changed & {"stored_edits", *(kind.table for kind in NAMED_KINDS)}:
        number_names(connection)
        changed = {kind.table for kind in KINDS}
    edited = set(column(connection, "select distinct table_name from stored_edits"))
    QUERIES.run(connection, "define_cells_of")
    for kind in KINDS:
        has_rows = f"select 1 from {kind.table} union all select 1 from {kind.source_table} limit 1"
        if kind.table in changed and (kind.table in edited or column(connection, has_rows)):
            _build_table(connection, kind, kind.table in edited, keep_edits_in_force)
    _forget_gone_rows(connection)
    if scalar(connection, "select exists (from reviewed_cognates)"):
        QUERIES.run(connection, "follow_reviewed_forms")
    follow_corrections(connection)
    if scalar(connection, "select exists (from measured_words)"):
        QUERIES.run(connection, "forget_unused")
    update_phonemes(connection)
    index_words(connection)
    edits.remember_checksums(connection)
    QUERIES.run(connection, "tidy_up")


def follow_corrections(connection: Connection) -> None:
    """Keep the words that were moved in Praat with their responses."""
    if scalar(connection, "select exists (from corrected_spans)"):
        QUERIES.run(connection, "follow_renamed_words")


def _build_table(connection: Connection, kind: Kind, has_edits: bool, keep_edits_in_force: bool) -> None:
    """Make one working table what its files give, with the edits that apply."""
    edits.show_to_queries(connection, kind)
    has_sessions = kind is FORMS and scalar(connection, "select exists (from sources where layout = 'session log')")
    if not (has_edits or has_sessions):
        _replace_rows(connection, kind, "isolect_given")
        connection.execute("delete from built_cells where table_name = ?", [kind.table])
        return
    connection.execute("create or replace temp table isolect_next as from isolect_given")
    edits.apply_edits(connection, kind, keep_edits_in_force)
    if kind is FORMS:
        segment_edited_forms(connection)
    if has_sessions:
        QUERIES.run(connection, "fill_session_forms")
    _replace_rows(connection, kind, "isolect_next")
    QUERIES.run(connection, "find_differences")
    edits.remember_differences(connection, kind)


def _replace_rows(connection: Connection, kind: Kind, new_rows: str) -> None:
    """Make a working table hold just these rows. It is written to only if it differs."""
    columns = connection.sql(f"from {kind.table}").columns
    selected = ", ".join("row_id" if name == kind.id_column else identifier(name) for name in columns)
    checksum = "select sum(hash(*columns(*))) from {}"
    present = scalar(connection, checksum.format("isolect_working"))
    if present is not None and present == scalar(connection, checksum.format(new_rows)):
        return
    if kind.name_column:  # Row by row, since a table of the user's may refer to those that stay.
        connection.execute(
            f"""create or replace temp table isolect_incoming as from {new_rows};
            delete from {kind.table}
            where {kind.id_column} in (select row_id from (from isolect_working except from isolect_incoming));
            insert into {kind.table} select {selected} from isolect_incoming anti join isolect_working using (row_id)
            order by row_id"""
        )
    else:
        connection.execute(f"delete from {kind.table}; insert into {kind.table} select {selected} from {new_rows}")


def _forget_gone_rows(connection: Connection) -> None:
    """Of the rows that their files no longer have, keep only those that an edit or a correction waits for."""
    query = " union ".join(f"select '{kind.table}' from {kind.source_table} where is_gone" for kind in KINDS)
    with_gone_rows = column(connection, query)
    if with_gone_rows:
        QUERIES.run(connection, "find_awaited_rows")
    for kind in (kind for kind in KINDS if kind.table in with_gone_rows):
        connection.execute(
            f"""delete from {kind.source_table} where is_gone and (
                {kind.id_column} is null
                or {kind.id_column} not in (select row_id from isolect_awaited where table_name = ?)
                or {kind.id_column} in (select {kind.id_column} from rows_in_force('{kind.source_table}'))
            )""",
            [kind.table],
        )
