"""The cheapest edits that turn the speaker's word into the hearer's (Abunasser 2015, chapters 4 and 5)."""

from typing import TYPE_CHECKING

from isolect.analysis.methods.on_words.method import PAIRING, WordMethod

if TYPE_CHECKING:
    from isolect.analysis.alignment.scorer import Scorer
    from isolect.analysis.alignment.words import Words
    from isolect.analysis.scoring.model import CostModel


class Levenshtein(WordMethod):
    name = "levenshtein"
    version = 1
    wording = "Two forms are compared by their cheapest edits of {unit}s; {costs}."
    reads = (*PAIRING, "cost_scale", "alignment", "context", "vowels")
    built_in = {
        "lexical": {"description": "How different the words are, related or not (Abunasser 2015)."},
        "pronunciation": {
            "description": "How differently related words are pronounced (Abunasser 2015).",
            "words": "cognates",
        },
        "features": {
            "description": "As pronunciation, with similar sounds counting as closer.",
            "costs": "features",
            "words": "cognates",
        },
        "features_pairwise": {
            "description": "As features, fitted to each pair apart (Abunasser 2015).",
            "costs": "features_pairwise",
            "words": "cognates",
        },
        "features_default": {
            "description": "As lexical, with similar sounds counting as closer.",
            "costs": "features_default",
        },
        "acoustic": {
            "description": "As features, with vowels as they were measured (Abunasser 2015).",
            "costs": "features",
            "vowels": "measured",
            "words": "cognates",
        },
        "acoustic_default": {
            "description": "As features_default, with vowels as they were measured.",
            "costs": "features_default",
            "vowels": "measured",
        },
        "pmi": {
            "description": "Sounds that often correspond count as closer (Wieling, Prokić and Nerbonne 2009).",
            "costs": "pmi",
            "alignment": "linguistic",
        },
        "almeida_braun": {
            "description": "Sounds are as far apart as on the IPA chart (Almeida and Braun 1986).",
            "costs": "almeida_braun",
            "alignment": "linguistic",
        },
        "heeringa": {
            "description": "Sounds are as far apart as their spectra (Heeringa 2012).",
            "costs": "spectral",
            "cost_scale": "logarithmic",
            "alignment": "linguistic",
            "normalisation": "none",
        },
        "gabmap_plain": {
            "description": "Gabmap's string edit distance, plain.",
            "costs": "gabmap_plain",
            "pairing": "gabmap",
            "normalisation": "sum",
        },
        "gabmap_tokenised": {
            "description": "Gabmap's string edit distance, tokenised.",
            "costs": "gabmap_tokenised",
            "pairing": "gabmap",
            "normalisation": "sum",
        },
    }
    usual = ("lexical", "pronunciation", "features", "acoustic")
    aligns = True

    def scorer(self, model: "CostModel", words: "Words", segments: list[str]) -> "Scorer":
        return model.aligner(words, segments)
