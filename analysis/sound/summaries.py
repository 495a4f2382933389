"""Telling the user how the phone classifiers and the diphthong trials came out."""

from itertools import groupby

from duckdb import DuckDBPyConnection as Connection

from isolect.schema.statements import records
from isolect.schema.wording import counted


def phone_lines(connection: Connection) -> list[str]:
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


def diphthong_lines(connection: Connection) -> list[str]:
    lines, chosen = [], dict(connection.execute("select diphthong, replacement from diphthong_replacements").fetchall())
    rows = records(
        connection, "from diphthong_trials order by diphthong = 'all', diphthong, round, share desc, candidate"
    )
    for name, own in groupby(rows, lambda row: row["diphthong"]):
        lines.append(f"{name}" + (f": the best replacement tried is {chosen[name]}" if name in chosen else ""))
        for number, candidates in groupby(own, lambda row: row["round"]):
            found = list(candidates)
            shares = ", ".join(row["candidate"] + f" {row['share']:.0%}" * (row["share"] < 1) for row in found)
            accuracies = f"phones {found[0]['phone_accuracy']:.1%}, words {found[0]['word_accuracy']:.1%}"
            change, low, high = (f"{100 * found[0][name]:+.1f}" for name in ("change", "ci_low", "ci_high"))
            accuracies += f" ({change}, 95% interval {low} to {high})" * bool(number)
            lines.append(
                f"  {number}  {accuracies}  {shares}" + f" ({found[0]['basis']})" * (found[0]["basis"] != "recordings")
            )
    return [*lines, 'The replacements are the rule set "diphthongs".']
