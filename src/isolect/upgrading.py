"""Bringing a study up to this version of isolect: its format, its built-in measures and its views."""

import hashlib
from functools import cache

from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.built_ins import built_ins_as_text, install_built_ins
from isolect.schema.database import format_of, info, set_info
from isolect.schema.migrating import migrate
from isolect.schema.version import FORMAT_VERSION
from isolect.sql.installer import install_views, view_definitions


@cache
def _digest() -> str:
    parts = [str(FORMAT_VERSION), built_ins_as_text(), *view_definitions().values()]
    return hashlib.sha256("".join(parts).encode()).hexdigest()[:16]


def is_current(connection: Connection) -> bool:
    return info(connection, "views_digest") == _digest()


def upgrade(connection: Connection) -> None:
    """Do whatever the study needs, within the caller's transaction: so a failure leaves it as it was."""
    if is_current(connection):
        return
    saved_as = format_of(connection)
    migrate(connection)
    install_built_ins(connection)
    install_views(connection)
    if saved_as == 1:
        from isolect.loaders.store.format_1.finishing import finish_migration

        finish_migration(connection)
    set_info(connection, "views_digest", _digest())
