"""What follows from a change to the word list, for words that were cut from sessions, corrections and reviews."""

from pathlib import Path

from duckdb import DuckDBPyConnection as Connection

from isolect.loaders.sources import QUERIES
from isolect.schema.locations import Locations, stamp_of
from isolect.schema.queries import column, records, scalar
from isolect.schema.wording import counted


def fill_session_forms(connection: Connection) -> None:
    if column(connection, "select 1 from shown_forms limit 1"):
        QUERIES.run(connection, "fill_session_forms")


def follow_corrections(connection: Connection, folder: Path, known: list[int]) -> None:
    """Corrections belong to the sound, so a new recording gets those of a `known` one that sounds the same."""
    locate, recordings = Locations(connection, folder), records(connection, "from recordings order by recording_id")
    if corrected := {row["stamp"]: row["recording_id"] for row in recordings if row["stamp"]}:
        earlier = set(known)
        for row in recordings:
            if row["recording_id"] not in earlier and (stamp := stamp_of(locate(row["path"]))) in corrected:
                QUERIES.run(connection, "copy_corrections", old=corrected[stamp], new=row["recording_id"], stamp=stamp)
                corrected[stamp] = row["recording_id"]
        QUERIES.run(connection, "follow_renamed_concepts")


def lost_reviews(connection: Connection) -> str:
    has_any = column(connection, "select 1 from reviewed_cognates limit 1")
    if not (lost := has_any and scalar(connection, "select count(*) from unused_reviews")):
        return ""
    return (
        f"No longer in use: {counted(lost, 'reviewed cognate judgement')} whose form, variety or concept has changed. "
        "The table reviewed_cognates keeps them."
    )
