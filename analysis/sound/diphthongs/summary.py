"""Telling the user how the diphthong trials came out."""

from itertools import groupby
from typing import Any

from duckdb import DuckDBPyConnection as Connection

from isolect.schema.statements import records

_TRIALS = "from diphthong_trials order by diphthong = 'all', diphthong, round, share desc, candidate"


def diphthong_lines(connection: Connection) -> list[str]:
    """What `isolect diphthongs` prints: a heading for each diphthong, and a line for each of its rounds."""
    best = dict(connection.execute("select diphthong, replacement from diphthong_replacements").fetchall())
    lines = []
    for name, trials in groupby(records(connection, _TRIALS), lambda row: row["diphthong"]):
        lines.append(f"{name}: the best replacement tried is {best[name]}" if name in best else name)
        lines += [_round_line(list(candidates)) for _, candidates in groupby(trials, lambda row: row["round"])]
    return [*lines, 'The replacements are the rule set "diphthongs".']


def _round_line(candidates: list[dict[str, Any]]) -> str:
    """One round's accuracies and candidates, from its rows of diphthong_trials."""
    trial = candidates[0]
    line = f"  {trial['round']}  phones {trial['phone_accuracy']:.1%}, words {trial['word_accuracy']:.1%}"
    if trial["round"] > 0:
        change, low, high = (f"{100 * trial[name]:+.1f}" for name in ("change", "ci_low", "ci_high"))
        line += f" ({change}, 95% interval {low} to {high})"
    shares = [f"{row['candidate']} {row['share']:.0%}" if row["share"] < 1 else row["candidate"] for row in candidates]
    line += "  " + ", ".join(shares)
    if trial["basis"] != "recordings":
        line += f" ({trial['basis']})"
    return line
