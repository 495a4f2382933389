"""What follows from a change to the word list, for words that were cut from sessions and for reviews."""

from duckdb import DuckDBPyConnection as Connection

from isolect.loaders.sources import QUERIES
from isolect.schema.queries import column
from isolect.schema.wording import counted


def fill_session_forms(connection: Connection) -> None:
    if column(connection, "select 1 from shown_forms limit 1"):
        QUERIES.run(connection, "fill_session_forms")


def lost_reviews(connection: Connection) -> str:
    has_any = column(connection, "select 1 from reviewed_cognates limit 1")
    if not (lost := has_any and QUERIES.rows(connection, "lost_reviews")[0]["n"]):
        return ""
    return (
        f"No longer in use: {counted(lost, 'reviewed cognate judgement')} whose form, variety or concept has changed. "
        "The table reviewed_cognates keeps them."
    )
