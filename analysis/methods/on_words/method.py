"""What the methods that pair words have in common: they differ only in how one word is scored against another."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from isolect.analysis.measures.measure import Measure, Method, Problem

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection as Connection

    from isolect.analysis.comparing.by_concept import Contributions
    from isolect.analysis.freshness import Run

# The settings that choose responses, and those that say how scored words are paired and averaged.
CHOOSING = ("first_round_only", "without_loans")
PAIRING = (*CHOOSING, "costs", "words", "pairing", "normalisation", "averaging", "rule_set")


class WordMethod(Method):
    compares_words = True

    def contributions(
        self, connection: "Connection", measure: Measure, level: str, only: list[int] | None = None
    ) -> "Contributions":
        from isolect.analysis.comparing.by_concept import WordContributions
        from isolect.analysis.methods.on_words.runs import plan_for

        return WordContributions(plan_for(connection, measure, level, only))

    def run(self, connection: "Connection", measure: Measure, run: "Run") -> str:
        from isolect.analysis.methods.on_words.runs import run_measure

        return run_measure(connection, measure, run)


def frequency_problems(measure: Measure) -> Iterator[Problem]:
    """Find the settings that a method which counts segments or features cannot have."""
    if measure.costs not in ("unit", "features_default"):
        yield "costs", "but frequencies are of segments (costs = unit) or of features (features_default)"
    if measure.costs != "unit" and measure.context != "unigram":
        yield "context", "but features are counted segment by segment"
    if measure.normalisation == "alignment":
        yield "normalisation", "but a frequency method aligns nothing"
