"""What to tell someone who reads word_variation, if it lacks some runs."""

from duckdb import DuckDBPyConnection as Connection

from isolect.schema.statements import column
from isolect.schema.wording import listed


def missing_words(connection: Connection, measure: str | None = None) -> str:
    """What to tell someone who reads word_variation, if runs are too large to be in it."""
    query = "select distinct measure from runs where not words_stored and measure = coalesce(?, measure) order by 1"
    names = column(connection, query, [measure])
    if not names:
        return ""
    return (
        f"word_variation lacks {listed(names)}, whose words are too many to store. "
        "Those of any one speaker and hearer come from compare(measure, speaker, hearer)."
    )
