"""A measure is a row of settings; a setting that makes no sense is refused by name."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from typing import Any

from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.measures.choices import CHOICES, COST_MODELS
from isolect.schema.errors import IsolectError
from isolect.schema.statements import column, records
from isolect.schema.wording import suggestion

LEVELS = ("variety", "participant")

# The settings that each method reads, besides first_round_only, without_loans and seed.
_PAIRED = ("costs", "words", "pairing", "normalisation", "averaging", "rule_set")
_READS = {
    "levenshtein": (*_PAIRED, "cost_scale", "alignment", "context", "vowels"),
    "surprisal": (*_PAIRED, "cost_scale", "alignment", "smoothing", "leave_out"),
    "word_frequency": (*_PAIRED, "context"),
    "list_frequency": ("costs", "context"),
    "cognate": (),
    "cosine": ("variants", "feature_group"),
}


def _setting(default: object, meaning: str) -> Any:
    """A setting becomes a column of `measures`, with this default and comment, in every study that is opened."""
    return field(default=default, metadata={"meaning": meaning})


@dataclass(frozen=True)
class Measure:
    """The columns of the `measures` table."""

    measure: str
    description: str | None = None
    method: str = _setting(
        "levenshtein",
        "How forms are compared: levenshtein, cognate, surprisal, word_frequency, list_frequency, "
        "or cosine for feature tables.",
    )
    costs: str = _setting(
        "unit",
        "unit, features, features_pairwise, features_default, almeida_braun, spectral, pmi, "
        "gabmap_plain, gabmap_tokenised, or a name in cost_tables.",
    )
    vowels: str = _setting(
        "transcribed", "transcribed, or measured to place each vowel in the feature space by its formants."
    )
    cost_scale: str = _setting("linear", "linear, or logarithmic for ln(1 + cost).")
    alignment: str = _setting(
        "free", "free, linguistic (vowels with vowels, consonants with consonants), or none (by position)."
    )
    context: str = _setting("unigram", "What is aligned: unigram, bigram, trigram or xbigram.")
    words: str = _setting("all", "Which forms of the hearer may match: all, cognates, or nearest_if_cognate.")
    pairing: str = _setting("nearest", "How synonyms are paired: nearest (directional), bilbao or gabmap (symmetric).")
    normalisation: str = _setting("longer", "What a cost is divided by: longer, sum, alignment or none.")
    averaging: str = _setting("mean_of_ratios", "mean_of_ratios, or ratio_of_sums, in which long words weigh more.")
    rule_set: str | None = _setting(
        None, "Rules that are applied to all forms first: a set in the rules table, or some of it, as in arabic:imala."
    )
    first_round_only: bool = _setting(False, "Whether responses of later elicitation rounds are left out.")
    without_loans: bool = _setting(False, "Whether forms that are flagged as borrowings are left out.")
    smoothing: float = _setting(
        1.0, "For surprisal: imagined observations of each heard segment, spread over all outcomes."
    )
    leave_out: bool = _setting(True, "For surprisal: whether a word is scored by what the other concepts show.")
    variants: str = _setting("table", "For cosine: a feature table, or the word list's forms or cognate_sets.")
    feature_group: str | None = _setting(None, "For cosine: only the features of this group.")
    seed: int = _setting(1, "Seed of every random step.")

    def __post_init__(self) -> None:
        for setting, problem in self._problems():
            raise IsolectError(f'The measure "{self.measure}" has {setting} = {getattr(self, setting)}, {problem}.')

    def _problems(self) -> Iterator[tuple[str, str]]:
        for one in fields(self):
            if getattr(self, one.name) is None and one.default is not None:
                yield one.name, f"but it must have a value, such as {one.default}"
        for setting, choices in CHOICES.items():
            if getattr(self, setting) not in choices:
                yield setting, f"which isolect does not know. Choose from: {', '.join(choices)}"
        unread = {setting for some in _READS.values() for setting in some} - set(_READS[self.method])
        for one in fields(self):
            if one.name in unread and getattr(self, one.name) != one.default:
                yield one.name, f"which means nothing to the method {self.method}. Leave it at {one.default}"
        if self.cost_scale == "logarithmic" and self.costs == "unit":
            yield "cost_scale", "but unit costs are all equal on any scale. Choose graded costs"
        if self.measures_vowels and not (self.costs.startswith("features") and self.costs in COST_MODELS):
            yield "vowels", "but formants have a place in the feature space only. Choose costs = features or the like"
        if self.measures_vowels and self.context != "unigram":
            yield "context", "but measured vowels are aligned one by one"
        if self.rule_set and (self.as_typed or self.measures_vowels):
            yield "rule_set", "but rules rewrite segments, and it compares forms as they were typed or measured"
        if self.averaging == "ratio_of_sums" and self.normalisation == "none":
            yield "averaging", "but with normalisation = none there is no length to sum"
        if self.method.endswith("frequency"):
            if self.costs not in ("unit", "features_default"):
                yield "costs", "but frequencies are of segments (costs = unit) or of features (features_default)"
            if self.costs != "unit" and self.context != "unigram":
                yield "context", "but features are counted segment by segment"
            if self.normalisation == "alignment":
                yield "normalisation", "but a frequency method aligns nothing"
        if not 0 <= self.smoothing < 1e6:
            yield "smoothing", "but it must be a number from 0"
        if self.smoothing == 0 and self.leave_out:
            yield "smoothing", "which makes a correspondence seen only once infinitely surprising. Turn leave_out off"
        for setting in ("first_round_only", "without_loans"):
            if self.method == "cosine" and getattr(self, setting):
                yield setting, "which means nothing to the method cosine"
        if self.feature_group and self.variants != "table":
            yield "feature_group", "but only a feature table has groups"
        if self.seed < 0:
            yield "seed", "but a seed must not be negative"

    def __str__(self) -> str:
        """Its settings, as a run shows them."""
        values = ((one.name, getattr(self, one.name)) for one in fields(self) if one.metadata)
        return ", ".join(
            f"{name}={str(value).lower() if isinstance(value, bool) else value}"
            for name, value in values
            if value is not None
        )

    @property
    def inputs(self) -> list[str]:
        """What its results are computed from, as rows of input_digests."""
        inputs = [f"method {self.method}", f"settings of measure {self.measure}"]
        inputs.append("words" if self.reads_words else "features")
        if self.reads_judgements:
            inputs += ["judgements", "suggestions"]
        if self.without_loans:
            inputs.append("loans")
        if self.measures_vowels:
            inputs.append("vowels")
        if self.costs not in COST_MODELS:
            inputs.append(f"cost table {self.costs}")
        if self.rule_set:
            inputs += [f"rule set {self.rule_set.partition(':')[0]}", "varieties of rules"]
        if self.rule_set or self.costs != "unit" or self.alignment == "linguistic":
            inputs.append("phonemes")
        return inputs

    @property
    def needs_cognates(self) -> bool:
        """Whether only judged forms are compared."""
        return self.method == "cognate" or self.words != "all"

    @property
    def reads_judgements(self) -> bool:
        return self.needs_cognates or self.costs in ("features", "features_pairwise") or self.variants == "cognate_sets"

    @property
    def measures_vowels(self) -> bool:
        return self.vowels == "measured"

    @property
    def unfitted_offer(self) -> str:
        name = "acoustic_default" if self.measures_vowels else "features_default"
        return f"The measure {name} compares all words with unfitted weights."

    @property
    def reads_words(self) -> bool:
        return self.method != "cosine" or self.variants != "table"

    @property
    def aligns(self) -> bool:
        return self.method in ("levenshtein", "surprisal")

    @property
    def learns(self) -> bool:
        return self.costs in ("features", "features_pairwise", "pmi")

    @property
    def as_typed(self) -> bool:
        """Whether forms are read as they were typed, and not as their segments."""
        return self.costs in ("gabmap_plain", "gabmap_tokenised")

    @property
    def by_pair(self) -> bool:
        """Whether the distance between two forms depends on which two lects are compared."""
        return self.costs == "features_pairwise" or self.method in ("surprisal", "list_frequency")


def read_measure(connection: Connection, name: str) -> Measure:
    rows = records(connection, "from measures where measure = ?", [name])
    if not rows:
        known = column(connection, "select measure from measures order by measure")
        raise IsolectError(f'There is no measure "{name}". {suggestion(name, known)}')
    measure = Measure(**{key: value for key, value in rows[0].items() if key in Measure.__dataclass_fields__})
    if measure.costs not in COST_MODELS:
        known = [*COST_MODELS, *column(connection, "select distinct cost_table from cost_tables order by 1")]
        if measure.costs not in known:
            raise IsolectError(
                f'The measure "{name}" has costs = {measure.costs}, which is neither built in nor in cost_tables. '
                f"Choose from: {', '.join(known)}."
            )
    return measure
