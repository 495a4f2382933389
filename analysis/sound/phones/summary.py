"""Telling the user how the phone classifiers came out."""

from duckdb import DuckDBPyConnection as Connection

from isolect.schema.statements import records
from isolect.schema.wording import counted


def phone_lines(connection: Connection) -> list[str]:
    """What `isolect phones` prints: the size of the test, each model's scores, and who cut the tokens."""
    rows = records(connection, "from phone_accuracy order by model")
    first = rows[0]
    lines = [
        f"{counted(first['n_tokens'], 'token')} of {counted(first['n_phones'], 'phone')}, each named by a model that "
        f"had not heard its participant, of whom there are {first['n_participants']}."
    ]
    lines += [
        f"{row['model']}: accuracy {row['accuracy']:.1%} (95% interval {row['ci_low']:.1%} to {row['ci_high']:.1%}), "
        f"mean precision {row['precision']:.1%}, mean recall {row['recall']:.1%}."
        for row in rows
    ]
    if share := first["aligner_share"]:
        which = "All" if share == 1 else f"{share:.0%} of the"
        lines.append(
            f"{which} tokens were cut by the forced aligner from the transcriptions, and nobody has checked them."
        )
    return lines
