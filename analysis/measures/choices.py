"""The values that a measure's settings can take, the default first."""

CHOICES = {
    "method": ("levenshtein", "cognate", "surprisal", "word_frequency", "list_frequency", "cosine"),
    "vowels": ("transcribed", "measured"),
    "cost_scale": ("linear", "logarithmic"),
    "alignment": ("free", "linguistic", "none"),
    "context": ("unigram", "bigram", "trigram", "xbigram"),
    "words": ("all", "cognates", "nearest_if_cognate"),
    "pairing": ("nearest", "bilbao", "gabmap"),
    "normalisation": ("longer", "sum", "alignment", "none"),
    "averaging": ("mean_of_ratios", "ratio_of_sums"),
    "variants": ("table", "forms", "cognate_sets"),
}
# Any other value of `costs` names one of the user's cost tables.
COST_MODELS = (
    *("unit", "features", "features_pairwise", "features_default"),
    *("almeida_braun", "spectral", "pmi", "gabmap_plain", "gabmap_tokenised"),
)
