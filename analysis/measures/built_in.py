"""The measures that every study starts with."""

from isolect.analysis.measures.settings import Measure

BUILT_IN_MEASURES = (
    Measure("cognate", "How often the hearer has no related word (Abunasser 2015).", method="cognate"),
    Measure("lexical", "How different the words are, related or not (Abunasser 2015)."),
    Measure("pronunciation", "How differently related words are pronounced (Abunasser 2015).", words="cognates"),
    Measure(
        "features", "As pronunciation, with similar sounds counting as closer.", costs="features", words="cognates"
    ),
    Measure(
        "features_pairwise",
        "As features, fitted to each pair apart (Abunasser 2015).",
        costs="features_pairwise",
        words="cognates",
    ),
    Measure("features_default", "As lexical, with similar sounds counting as closer.", costs="features_default"),
    Measure(
        "acoustic",
        "As features, with vowels as they were measured (Abunasser 2015).",
        costs="features",
        vowels="measured",
        words="cognates",
    ),
    Measure(
        "acoustic_default",
        "As features_default, with vowels as they were measured.",
        costs="features_default",
        vowels="measured",
    ),
    Measure(
        "pmi",
        "Sounds that often correspond count as closer (Wieling, Prokić and Nerbonne 2009).",
        costs="pmi",
        alignment="linguistic",
    ),
    Measure(
        "almeida_braun",
        "Sounds are as far apart as on the IPA chart (Almeida and Braun 1986).",
        costs="almeida_braun",
        alignment="linguistic",
    ),
    Measure(
        "heeringa",
        "Sounds are as far apart as their spectra (Heeringa 2012).",
        costs="spectral",
        cost_scale="logarithmic",
        alignment="linguistic",
        normalisation="none",
    ),
    Measure(
        "gabmap_plain",
        "Gabmap's string edit distance, plain.",
        costs="gabmap_plain",
        pairing="gabmap",
        normalisation="sum",
    ),
    Measure(
        "gabmap_tokenised",
        "Gabmap's string edit distance, tokenised.",
        costs="gabmap_tokenised",
        pairing="gabmap",
        normalisation="sum",
    ),
    Measure(
        "surprisal",
        "How hard the hearer's word is to predict from the speaker's, as in incom.py.",
        method="surprisal",
        alignment="linguistic",
        words="cognates",
        normalisation="alignment",
    ),
    Measure(
        "conditional_entropy",
        "How irregular the sound correspondences are, as in incom.py.",
        method="surprisal",
        alignment="linguistic",
        words="cognates",
        normalisation="alignment",
        averaging="ratio_of_sums",
    ),
    Measure("phone_frequency", "How differently often the sounds occur (Heeringa 2012).", method="list_frequency"),
    Measure(
        "feature_frequency",
        "How differently often the features occur (Heeringa 2012).",
        method="list_frequency",
        costs="features_default",
    ),
    Measure(
        "word_phone_frequency",
        "Which sounds each word has, in any order (Heeringa 2012).",
        method="word_frequency",
        normalisation="sum",
    ),
    Measure(
        "word_feature_frequency",
        "Which features each word has, in any order (Heeringa 2012).",
        method="word_frequency",
        costs="features_default",
        normalisation="sum",
    ),
    Measure("feature_table", "How few variants of a feature table are shared (Nagy et al. 2005).", method="cosine"),
)
