"""The user's edits: noticing them in the working tables, and making them again on rows that are built anew.

The queries are written once for all the tables. They read a table as `working`, what its files give as `given`, and
the table that is being built as `next_build`: each with its number as `row_id`, and with a column `extra`.
"""

from collections.abc import Iterable

from duckdb import DuckDBPyConnection as Connection

from isolect.loaders.store.kinds import FORMS, KINDS, Kind
from isolect.schema.statements import Queries, column, identifier, scalar

QUERIES = Queries("isolect.loaders.store")
GIVEN = Queries("isolect.loaders.store", "given")
# A change to any of these calls for a build. Deleting a stored edit takes it back.
_WATCHED = (*(kind.table for kind in KINDS), "stored_edits")
# The columns of a source row that tell the user which row it is.
_TELLING = (
    "matrix",
    "speaker",
    "hearer",
    "variety",
    "participant",
    "concept",
    "feature",
    "word",
    "form",
    "vowel",
    "name",
)


def edited_tables(connection: Connection, tables: Iterable[str] = _WATCHED) -> set[str]:
    """Those of the tables that have changed since the last build."""
    query = f"""select table_name from ({_checksums(tables)}) as now left join built_tables as built using (table_name)
        where now.checksum is distinct from built.checksum"""
    return set(column(connection, query))


def remember_checksums(connection: Connection, tables: Iterable[str] = _WATCHED) -> None:
    connection.execute(
        f"insert into built_tables by name {_checksums(tables)} on conflict do update set checksum = excluded.checksum"
    )


def _checksums(tables: Iterable[str]) -> str:
    return " union all ".join(
        f"select '{table}' as table_name, sum(hash(*columns(*)))::varchar as checksum from {table}" for table in tables
    )


def take_ids(connection: Connection, kind: Kind, count: int) -> int:
    """Reserve numbers for new rows, and return the first. No number is ever used twice."""
    query = f"""select greatest(0, max({kind.id_column}), (select last_id from built_tables where table_name = ?))
        from {kind.table}"""
    last: int = scalar(connection, query, [kind.table])
    connection.execute(
        "insert into built_tables (table_name, last_id) values (?, ?) "
        "on conflict do update set last_id = excluded.last_id",
        [kind.table, last + count],
    )
    return last + 1


def capture_edits(connection: Connection, tables: set[str] | None = None) -> set[str]:
    """Store as edits what has changed in the working tables since the last build. Returns the changed tables.

    It must come before any change to the source rows, which would otherwise look like an edit too.
    """
    tables = edited_tables(connection) if tables is None else tables
    for kind in KINDS:
        if kind.table in tables:
            _number_new_rows(connection, kind)
            show_to_queries(connection, kind)
            QUERIES.run(connection, "define_cells_of")
            QUERIES.run(connection, "find_differences")
            QUERIES.run(connection, "capture_edits", table=kind.table)
            if kind is FORMS:
                QUERIES.run(connection, "forget_outdated_segments")
            _describe_edits(connection, kind)
            remember_differences(connection, kind)
    return tables


def show_to_queries(connection: Connection, kind: Kind) -> None:
    """Define `working` and `given`. A column that the user has added is NULL in `given`, so its values are edits."""
    columns = connection.sql(f"from {kind.table}").columns
    others = ", ".join(identifier(name) for name in columns if name != kind.id_column)
    selected = f"{kind.id_column} as row_id, {others}"
    if "extra" not in columns:
        selected += ", null::map(varchar, varchar) as extra"
    given = f"(from {kind.table} limit 0) union all by name ({GIVEN.text(kind.table)}\n)"
    connection.execute(f"create or replace temp view isolect_working as select {selected} from {kind.table}")
    connection.execute(f"create or replace temp view isolect_given as select {selected} from ({given})")


def remember_differences(connection: Connection, kind: Kind) -> None:
    """Keep what find_differences.sql has found, so that the next capture can tell what is new."""
    connection.execute("delete from built_cells where table_name = ?", [kind.table])
    connection.execute(
        "insert into built_cells by name select ? as table_name, * from isolect_differences", [kind.table]
    )


def apply_edits(connection: Connection, kind: Kind, keep_in_force: bool) -> None:
    """Decide which edits of a table still apply, and make those on `next_build`.

    With `keep_in_force`, an edit that has applied so far goes on doing so, whatever its cell now holds.
    """
    _describe_edits(connection, kind)
    values = {"table": kind.table, "name_column": kind.name_column, "keep_in_force": keep_in_force}
    QUERIES.run(connection, "judge_edits", **values)
    types = dict(connection.execute("select column_name, column_type from (describe isolect_next)").fetchall())
    for name in column(connection, "select distinct column_name from isolect_edits where extra_key is null"):
        if name in types:
            connection.execute(
                f"""update isolect_next set {identifier(name)} = edit.new::{types[name]} from isolect_edits as edit
                where edit.row_id = isolect_next.row_id and edit.column_name = ?""",
                [name],
            )
    QUERIES.run(connection, "apply_other_edits")


def _number_new_rows(connection: Connection, kind: Kind) -> None:
    """Number the rows that the user has inserted without a number, or with one that is taken."""
    number = kind.id_column
    unnumbered = f"""select rowid as place from {kind.table}
        qualify {number} is null or row_number() over (partition by {number} order by rowid) > 1"""
    count = scalar(connection, f"select count(*) - count(distinct {number}) from {kind.table}")
    first = take_ids(connection, kind, count)  # Even for none: it notes the numbers that the user has chosen.
    if count:
        connection.execute(
            f"""update {kind.table} set {number} = {first} + turn - 1
            from (select place, row_number() over (order by place) as turn from ({unnumbered})) as new_rows
            where {kind.table}.rowid = new_rows.place"""
        )


def _describe_edits(connection: Connection, kind: Kind) -> None:
    columns = connection.sql(f"from {kind.source_table}").columns
    telling = ", ".join(name for name in _TELLING if name in columns) or "audio"
    connection.execute(
        f"""update stored_edits set about = described.about
        from (
            select {kind.id_column} as row_id, arg_max(concat_ws(', ', {telling}), (not is_gone, source_id)) as about
            from {kind.source_table}
            where {kind.id_column} in (select row_id from stored_edits where table_name = $table)
            group by all
        ) as described
        where table_name = $table and stored_edits.row_id = described.row_id""",
        {"table": kind.table},
    )
