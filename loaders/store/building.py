"""Building the working tables from the source rows and the edits. Nothing else changes those tables."""

from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.measures.word_index import index_words
from isolect.loaders.store import edits
from isolect.loaders.store.edits import QUERIES
from isolect.loaders.store.kinds import FORMS, KINDS, Kind
from isolect.loaders.store.numbering import number_names
from isolect.loaders.store.segments import segment_edited_forms, update_phonemes
from isolect.schema.statements import column, identifier, scalar


def build(connection: Connection, keep_edits_in_force: bool = False) -> None:
    """Build every working table, and bring along what rests on them. The edits must have been captured."""
    number_names(connection)
    for kind in _kinds_in_use(connection):
        _build_table(connection, kind, keep_edits_in_force)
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


def _kinds_in_use(connection: Connection) -> list[Kind]:
    tests = (
        f"exists (from {kind.table}) or exists (from {kind.source_table}) or '{kind.table}' in (select table_name from stored_edits)"
        for kind in KINDS
    )
    [in_use] = connection.execute(f"select {', '.join(tests)}").fetchall()
    return [kind for kind, used in zip(KINDS, in_use, strict=True) if used]


def _build_table(connection: Connection, kind: Kind, keep_edits_in_force: bool) -> None:
    edits.show_to_queries(connection, kind)
    has_edits = scalar(connection, "select exists (from stored_edits where table_name = ?)", [kind.table])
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
    insert = f"insert into {kind.table} select {selected} from {new_rows}"
    if not column(connection, f"select 1 from {kind.table} limit 1"):
        connection.execute(f"{insert} order by row_id" if kind.name_column else insert)
    elif kind.name_column:  # Row by row, since a table of the user's may refer to the others.
        connection.execute(
            f"create or replace temp table isolect_incoming as from {new_rows} except from isolect_working"
        )
        outgoing = f"select row_id from (from isolect_working except from {new_rows})"
        connection.execute(f"delete from {kind.table} where {kind.id_column} in ({outgoing})")
        connection.execute(f"insert into {kind.table} select {selected} from isolect_incoming order by row_id")
    elif (
        len(
            {scalar(connection, f"select sum(hash(*columns(*))) from {rows}") for rows in ("isolect_working", new_rows)}
        )
        > 1
    ):
        connection.execute(f"delete from {kind.table}; {insert}")


def _forget_gone_rows(connection: Connection) -> None:
    """Of the rows that their files no longer have, keep only those that an edit or a correction waits for."""
    tests = ", ".join(f"exists (from {kind.source_table} where is_gone)" for kind in KINDS)
    [have_gone_rows] = connection.execute(f"select {tests}").fetchall()
    if not any(have_gone_rows):
        return
    QUERIES.run(connection, "find_awaited_rows")
    for kind in KINDS:
        connection.execute(
            f"""delete from {kind.source_table} where is_gone and (
                {kind.id_column} is null
                or {kind.id_column} not in (select row_id from isolect_awaited where table_name = ?)
                or {kind.id_column} in (select {kind.id_column} from rows_in_force('{kind.source_table}') where {kind.id_column} > 0)
            )""",
            [kind.table],
        )
