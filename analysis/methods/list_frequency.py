"""How differently often segments or features occur in two whole lists (Heeringa 2012)."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from isolect.analysis.measures.measure import Measure, Problem
from isolect.analysis.methods.on_words.method import CHOOSING, WordMethod, frequency_problems

if TYPE_CHECKING:
    from isolect.analysis.alignment.aligner import Aligner
    from isolect.analysis.comparing.comparison import Comparison
    from isolect.analysis.comparing.planning import Plan
    from isolect.analysis.words.lexicon import Lexicon


class ListFrequency(WordMethod):
    name = "list_frequency"
    version = 1
    wording = (
        "The summed differences in the relative frequency of each {counted}, over the concepts that both have answered."
    )
    reads = (*CHOOSING, "costs", "context")
    built_in = {
        "phone_frequency": {"description": "How differently often the sounds occur (Heeringa 2012)."},
        "feature_frequency": {
            "description": "How differently often the features occur (Heeringa 2012).",
            "costs": "features_default",
        },
    }
    by_pair = True

    def problems(self, measure: Measure) -> Iterator[Problem]:
        return frequency_problems(measure)

    def compare_stack(self, plan: "Plan", stack: "Lexicon", aligner: "Aligner | None") -> "Comparison":
        from isolect.analysis.comparing.planning import comparison_of_stack
        from isolect.analysis.scoring import frequency

        # All the words of a concept get its one score, so any pairing that counts a concept once will do.
        by_concept = replace(plan.measure, pairing="bilbao", normalisation="none")
        return comparison_of_stack(by_concept, stack, frequency.ListFrequency(stack, plan.words, plan.occurrences))
