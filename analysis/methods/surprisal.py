"""How hard the hearer's word is to predict from the speaker's, given the correspondences between their varieties."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from isolect.analysis.measures.measure import Measure, Problem
from isolect.analysis.measures.settings import Setting
from isolect.analysis.methods.on_words.method import PAIRING, WordMethod

if TYPE_CHECKING:
    from isolect.analysis.alignment.aligner import Aligner
    from isolect.analysis.comparing.comparison import Comparison
    from isolect.analysis.comparing.planning import Plan
    from isolect.analysis.words.lexicon import Lexicon

# Far beyond the point at which the data no longer counts.
_MOST_SMOOTHING = 1e6


class Surprisal(WordMethod):
    name = "surprisal"
    version = 1
    wording = (
        "Two forms are compared by the surprisal, in bits, of each segment of the hearer's given the aligned segment "
        "of the speaker's, with smoothing {smoothing}{leave_out}. In aligning, {costs}."
    )
    reference = (
        "Mosbach, M., I. Stenger, T. Avgustinova and D. Klakow. 2019. incom.py: a toolbox for calculating linguistic "
        "distances and asymmetries between related languages. <i>RANLP 2019</i>."
    )
    reads = (*PAIRING, "cost_scale", "alignment")
    own_settings = (
        Setting(
            "smoothing", 1.0, "For surprisal: imagined observations of each heard segment, spread over all outcomes."
        ),
        Setting(
            "leave_out",
            True,
            "For surprisal: whether a word is scored by what the other concepts show.",
            phrases={"true": " and the concept itself left out"},
        ),
    )
    built_in = {
        "surprisal": {
            "description": "How hard the hearer's word is to predict from the speaker's, as in incom.py.",
            "alignment": "linguistic",
            "words": "cognates",
            "normalisation": "alignment",
        },
        "conditional_entropy": {
            "description": "How irregular the sound correspondences are, as in incom.py.",
            "alignment": "linguistic",
            "words": "cognates",
            "normalisation": "alignment",
            "averaging": "ratio_of_sums",
        },
    }
    aligns = True
    by_pair = True

    def problems(self, measure: Measure) -> Iterator[Problem]:
        if not 0 <= measure.own["smoothing"] < _MOST_SMOOTHING:
            yield "smoothing", "but it must be a number from 0"
        if measure.own["smoothing"] == 0 and measure.own["leave_out"]:
            yield "smoothing", "which makes a correspondence seen only once infinitely surprising. Turn leave_out off"

    def compare_stack(self, plan: "Plan", stack: "Lexicon", aligner: "Aligner | None") -> "Comparison":
        from isolect.analysis.comparing.planning import comparison_of_stack
        from isolect.analysis.scoring import surprisal

        assert aligner
        return comparison_of_stack(plan.measure, stack, surprisal.Surprisal(plan.measure, stack, aligner), aligner)

    def offer(self, measure: Measure) -> str:
        if measure.words == "all":
            return ""
        return f"To take all words as cognates: isolect measures STUDY NAME --like {measure.measure} --words all"
