"""The settings that measures have. Each is a column of `measures`, which a study gains when it is opened."""

from collections.abc import Mapping
from dataclasses import dataclass, field

LEVELS = ("variety", "participant")
# Any other value of `costs` names one of the user's cost tables.
COST_MODELS = (
    *("unit", "features", "features_pairwise", "features_default"),
    *("almeida_braun", "spectral", "pmi", "gabmap_plain", "gabmap_tokenised"),
)

Value = str | bool | int | float | None


@dataclass(frozen=True)
class Setting:
    name: str
    default: Value  # which also gives its type; None is for text
    meaning: str
    choices: tuple[str, ...] = ()  # the default first; empty if any value will do
    # How a method's wording says each value. The key "*" is for any other, and {} in a phrase is the value itself.
    phrases: Mapping[str, str] = field(default_factory=lambda: {"*": "{}"})


def choice(name: str, choices: tuple[str, ...], meaning: str) -> Setting:
    return Setting(name, choices[0], meaning, choices)


WORDS = ("all", "cognates", "nearest_if_cognate")
PAIRINGS = ("nearest", "bilbao", "gabmap")
NORMALISATIONS = ("longer", "sum", "alignment", "none")

# The settings that several methods read. Each is an attribute of a Measure.
SHARED_SETTINGS = (
    Setting("costs", "unit", ", ".join(COST_MODELS) + ", or a name in cost_tables."),
    choice(
        "vowels",
        ("transcribed", "measured"),
        "transcribed, or measured to place each vowel in the feature space by its formants.",
    ),
    choice("cost_scale", ("linear", "logarithmic"), "linear, or logarithmic for ln(1 + cost)."),
    choice(
        "alignment",
        ("free", "linguistic", "none"),
        "free, linguistic (vowels with vowels, consonants with consonants), or none (by position).",
    ),
    choice(
        "context", ("unigram", "bigram", "trigram", "xbigram"), "What is aligned: unigram, bigram, trigram or xbigram."
    ),
    choice("words", WORDS, "Which forms of the hearer may match: all, cognates, or nearest_if_cognate."),
    choice("pairing", PAIRINGS, "How synonyms are paired: nearest (directional), bilbao or gabmap (symmetric)."),
    choice("normalisation", NORMALISATIONS, "What a cost is divided by: longer, sum, alignment or none."),
    choice(
        "averaging",
        ("mean_of_ratios", "ratio_of_sums"),
        "mean_of_ratios, or ratio_of_sums, in which long words weigh more.",
    ),
    Setting(
        "rule_set",
        None,
        "Rules that are applied to all forms first: a set in the rules table, or some of it, as in arabic:imala.",
    ),
    Setting("first_round_only", False, "Whether responses of later elicitation rounds are left out."),
    Setting("without_loans", False, "Whether forms that are flagged as borrowings are left out."),
)
# Every measure has one, for the statistics if not for itself.
SEED = Setting("seed", 1, "Seed of every random step.")
