"""How often the hearer has no cognate of the speaker's word (Abunasser 2015, chapter 3)."""

from isolect.analysis.measures.measure import Measure
from isolect.analysis.methods.on_words.method import CHOOSING, WordMethod


class Cognate(WordMethod):
    name = "cognate"
    version = 1
    wording = "Per concept, the share of the speaker's responses that have no cognate among the hearer's forms."
    reads = CHOOSING
    built_in = {"cognate": {"description": "How often the hearer has no related word (Abunasser 2015)."}}
    usual = ("cognate",)
    variants = "cognate_sets"
    by_cognacy = True

    def offer(self, measure: Measure) -> str:
        return "`isolect cognates STUDY` suggests cognates."
