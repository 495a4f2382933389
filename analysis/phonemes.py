"""Reading the study's table of phonemes."""

from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.costs.inventory import KINDS
from isolect.analysis.phonetics.features import FEATURES, Phoneme
from isolect.schema.errors import IsolectError
from isolect.schema.statements import records

# Far beyond any real value, so a larger one is a slip.
_LARGEST_FEATURE = 500


def read_phonemes(connection: Connection) -> dict[str, Phoneme]:
    """Read and check the phonemes that the user has defined, by segment."""
    phonemes = {}
    for row in records(connection, "from phonemes"):
        values = {name: row[name] for name in FEATURES}
        if row["kind"] not in KINDS:
            raise IsolectError(f'In phonemes, "{row["segment"]}" has kind "{row["kind"]}". Use: {", ".join(KINDS)}.')
        on_scales = 0 <= values["place"] <= 1 and 0 <= values["constriction"] <= 1
        if not (on_scales and all(abs(value) <= _LARGEST_FEATURE for value in values.values())):
            raise IsolectError(
                f'In phonemes, a feature of "{row["segment"]}" is out of range. Place and constriction run from 0 to 1.'
            )
        phonemes[row["segment"]] = Phoneme(row["kind"], values, row["other"])
    return phonemes
