"""What follows from a change to the word list, for words that were cut from sessions, corrections and reviews."""

from pathlib import Path

from duckdb import DuckDBPyConnection as Connection

from isolect.loaders.sources import QUERIES
from isolect.schema.locations import Locations, renew_stamps
from isolect.schema.queries import column, scalar
from isolect.schema.wording import counted


def fill_session_forms(connection: Connection) -> None:
    if column(connection, "select 1 from shown_forms limit 1"):
        QUERIES.run(connection, "fill_session_forms")


def follow_corrections(connection: Connection, folder: Path) -> None:
    renew_stamps(connection, Locations(connection, folder))
    QUERIES.run(connection, "follow_renamed_words")


def lost_reviews(connection: Connection) -> str:
    has_any = column(connection, "select 1 from reviewed_cognates limit 1")
    if not (lost := has_any and scalar(connection, "select count(*) from unused_reviews")):
        return ""
    return (
        f"No longer in use: {counted(lost, 'reviewed cognate judgement')} whose form, variety or concept has changed. "
        "The table reviewed_cognates keeps them."
    )
