"""Which of a study's responses a measure compares, and in what shape."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Selection:
    """By default, every transcribed response as its segments."""

    judged_only: bool = False  # only forms with a cognate judgement
    by_cognacy: bool = False  # untranscribed forms too, and each participant's form once
    first_round_only: bool = False
    without_loans: bool = False
    as_typed: bool = False
    measured_vowels: bool = False
    rule_set: str | None = None  # that rewrites the forms first

    def parameters(self, level: str, only: list[int] | None) -> dict[str, object]:
        """The values that the queries of words take."""
        return {
            "responses": "acoustic_responses" if self.measured_vowels else "responses",
            "level": level,
            "only": only,
            "as_typed": self.as_typed,
            "first_round_only": self.first_round_only,
            "without_loans": self.without_loans,
        }
