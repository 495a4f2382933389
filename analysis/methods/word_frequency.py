"""Which segments or features two words have, in any order (Heeringa 2012)."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from isolect.analysis.measures.measure import Measure, Problem
from isolect.analysis.methods.on_words.method import PAIRING, WordMethod, frequency_problems

if TYPE_CHECKING:
    from isolect.analysis.alignment.scorer import Scorer
    from isolect.analysis.alignment.words import Words
    from isolect.analysis.scoring.model import CostModel


class WordFrequency(WordMethod):
    name = "word_frequency"
    version = 1
    wording = "Two forms are compared by the summed differences in how often each {counted} occurs in them."
    reads = (*PAIRING, "context")
    built_in = {
        "word_phone_frequency": {
            "description": "Which sounds each word has, in any order (Heeringa 2012).",
            "normalisation": "sum",
        },
        "word_feature_frequency": {
            "description": "Which features each word has, in any order (Heeringa 2012).",
            "costs": "features_default",
            "normalisation": "sum",
        },
    }

    def problems(self, measure: Measure) -> Iterator[Problem]:
        return frequency_problems(measure)

    def scorer(self, model: "CostModel", words: "Words", segments: list[str]) -> "Scorer":
        from isolect.analysis.scoring import frequency

        return frequency.WordFrequency(words, model.occurrences(words, segments))
