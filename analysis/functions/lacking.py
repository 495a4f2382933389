"""What to tell someone who asks for results that the study lacks."""

from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.functions.querying import kinds_read
from isolect.schema.statements import column, literal, scalar
from isolect.schema.stored_words import missing_words

_SUGGESTION_VIEWS = frozenset({"automatic_cognates", "cognate_scores", "cognate_doubts"})


def what_lacks(connection: Connection, names: set[str], query: str = "") -> str:
    """What to tell someone whose query with these names found nothing."""
    if names & {"raw_vowels", "phone_tokens"} and not column(connection, "from measured_words limit 1"):
        return "Vowels and phones come with recordings and `isolect formants STUDY`."
    if names & _SUGGESTION_VIEWS and not scalar(connection, "select 1 from runs where kind = 'cognates'"):
        return "Automatic cognates come with `isolect cognates STUDY`."
    for kind in kinds_read(names)[::-1]:
        dropped = column(connection, "from dropped_runs where kind = ?", [kind])
        if dropped or not column(connection, "from runs where kind = ?", [kind]):
            return f"These results come with `isolect {'analyze' if kind == 'measure' else kind} STUDY`."
    if "measure" in kinds_read(names):
        for name in column(connection, "select measure from measures anti join runs using (measure)"):
            if literal(name) in query:
                return f"{name} has not been run: isolect analyze STUDY --measure {name}"
    return missing_words(connection) if "word_pairs" in names else ""
