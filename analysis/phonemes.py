"""The study's table of phonemes."""

from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.costs.inventory import KINDS
from isolect.analysis.phonetics.features import FEATURES, Phoneme
from isolect.schema.errors import IsolectError
from isolect.schema.statements import records


def read_phonemes(connection: Connection) -> dict[str, Phoneme]:
    phonemes = {}
    for row in records(connection, "from phonemes"):
        values = {name: row[name] for name in FEATURES}
        if row["kind"] not in KINDS:
            raise IsolectError(f'In phonemes, "{row["segment"]}" has kind "{row["kind"]}". Use: {", ".join(KINDS)}.')
        if not (
            0 <= values["place"] <= 1
            and 0 <= values["constriction"] <= 1
            and all(abs(v) <= 500 for v in values.values())
        ):
            raise IsolectError(
                f'In phonemes, a feature of "{row["segment"]}" is out of range. Place and constriction run from 0 to 1.'
            )
        phonemes[row["segment"]] = Phoneme(row["kind"], values, row["other"])
    return phonemes
