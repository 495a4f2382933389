"""Changing the tables of an older study. `migrations/to_format_N.sql` makes format N of the one before."""

from duckdb import DuckDBPyConnection as Connection

from isolect.schema.database import comment_tables, create_tables, format_of, set_info
from isolect.schema.errors import IsolectError
from isolect.schema.statements import Queries, column
from isolect.schema.version import FORMAT_VERSION
from isolect.schema.wording import listed

MIGRATIONS = Queries("isolect.schema", "migrations")
_NEW_TABLES = {
    2: (
        *("built_cells", "built_tables", "format_1_rows", "measure_methods", "measure_settings"),
        *("method_versions", "run_digests"),
        *("source_concepts", "source_feature_values", "source_formants", "source_forms", "source_matrix_values"),
        *("source_participants", "source_pronunciations", "source_recordings", "source_shapes", "source_shown_forms"),
        *("source_utterances", "source_varieties", "stored_edits"),
    )
}
_RELATIONS = "select lower(table_name) from information_schema.tables where table_schema = 'main'"


def migrate(connection: Connection) -> None:
    """Run the migrations that the study lacks, in order, within the caller's transaction."""
    versions = range((format_of(connection) or FORMAT_VERSION) + 1, FORMAT_VERSION + 1)
    if not versions:
        return
    needed = {name for version in versions for name in _NEW_TABLES[version]}
    if taken := needed & set(column(connection, _RELATIONS)):
        raise names_taken(taken)
    create_tables(connection)
    for version in versions:
        MIGRATIONS.run(connection, f"to_format_{version}")
    comment_tables(connection)
    set_info(connection, "format_version", str(FORMAT_VERSION))


def names_taken(names: set[str]) -> IsolectError:
    return IsolectError(
        f"This version of isolect needs the names {listed(sorted(names))}, which the study uses for tables or "
        "views of your own. Rename them in DuckDB (ALTER TABLE … RENAME TO …) and try again. Nothing was changed."
    )
