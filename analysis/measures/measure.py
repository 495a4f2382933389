"""A measure is a method and its settings. This is what the rest of isolect may ask of either."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar

from isolect.analysis.measures.settings import COST_MODELS, SHARED_SETTINGS, Setting, Value
from isolect.analysis.words.selection import Selection

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection as Connection

    from isolect.analysis.alignment.aligner import Aligner
    from isolect.analysis.alignment.scorer import Scorer
    from isolect.analysis.alignment.words import Words
    from isolect.analysis.comparing.by_concept import Contributions
    from isolect.analysis.comparing.comparison import Comparison
    from isolect.analysis.comparing.planning import Plan
    from isolect.analysis.freshness import Run
    from isolect.analysis.scoring.model import CostModel
    from isolect.analysis.words.lexicon import Lexicon

# A setting's name, and what is wrong with its value; the message reads on from "has setting = value,".
Problem = tuple[str, str]


class Method(ABC):
    """A way of comparing varieties. Each is a module in `methods`, which must import nothing heavy until it runs."""

    name: ClassVar[str]
    # Raise it whenever a change alters the method's numbers: its results in every study then become stale.
    version: ClassVar[int]
    # A sentence for `measure_definitions`. It may name its own settings in braces, and {unit}, {counted} and {costs}.
    wording: ClassVar[str]
    # What the report's list of references must have.
    reference: ClassVar[str | None] = None
    # The shared settings that it reads, and those that are its own. Any other must be left at its default.
    reads: ClassVar[tuple[str, ...]] = ()
    own_settings: ClassVar[tuple[Setting, ...]] = ()
    # The measures that every study has: by name, a description and the settings that are not the default.
    built_in: ClassVar[Mapping[str, Mapping[str, Value]]] = {}
    # Those of them that `analyze` runs unasked, if this working table has rows.
    usual: ClassVar[tuple[str, ...]] = ()
    usual_with: ClassVar[str] = "participants"

    item: ClassVar[str] = "concept"  # what a mean is taken over
    linkage: ClassVar[str] = "ward"  # the clustering to show, unless the user chooses
    # What marks a cluster: forms or cognate_sets. None leaves it to the setting `variants`.
    variants: ClassVar[str | None] = "forms"
    compares_words: ClassVar[bool] = False  # whether words are paired, so that compare() can show them
    aligns: ClassVar[bool] = False
    by_cognacy: ClassVar[bool] = False  # whether two forms are 0 apart if cognate and else 1, transcribed or not
    by_pair: ClassVar[bool] = False  # whether the distance between two forms depends on whose they are

    def problems(self, measure: "Measure") -> Iterator[Problem]:
        """Find settings that make no sense together under this method."""
        yield from ()

    def inputs(self, measure: "Measure") -> list[str]:
        """Name the data that a measure reads, as rows of input_digests. The shared settings add their own."""
        return ["words"]

    @abstractmethod
    def contributions(
        self, connection: "Connection", measure: "Measure", level: str, only: list[int] | None = None
    ) -> "Contributions":
        """Work out what each item adds to each pair's mean, for all at a level or at least for `only` these."""

    @abstractmethod
    def run(self, connection: "Connection", measure: "Measure", run: "Run") -> str:
        """Record the run and store its sums. Returns a summary for the user."""

    def scorer(self, model: "CostModel", words: "Words", segments: list[str]) -> "Scorer | None":
        """Make what scores one word against another, whoever's they are; None if the method has no such thing."""
        return None

    def compare_stack(self, plan: "Plan", stack: "Lexicon", aligner: "Aligner | None") -> "Comparison":
        """Compare a stack of pairs of varieties. Only a method that is `by_pair` is asked to."""
        raise NotImplementedError

    def offer(self, measure: "Measure") -> str:
        """Say what the user can do if the study lacks the words for a measure."""
        return ""


@dataclass(frozen=True)
class Measure:
    """A row of the `measures` table. `methods.registry.make_measure` makes one, and checks it."""

    measure: str
    description: str | None
    method: Method
    costs: str
    vowels: str
    cost_scale: str
    alignment: str
    context: str
    words: str
    pairing: str
    normalisation: str
    averaging: str
    rule_set: str | None
    first_round_only: bool
    without_loans: bool
    seed: int
    own: Mapping[str, Any]  # the settings that belong to its method alone

    @property
    def settings(self) -> dict[str, Value]:
        shared = {setting.name: getattr(self, setting.name) for setting in SHARED_SETTINGS}
        return {"method": self.method.name, **shared, **self.own, "seed": self.seed}

    def __str__(self) -> str:
        """Its settings, as a run shows them."""
        return ", ".join(
            f"{name}={str(value).lower() if isinstance(value, bool) else value}"
            for name, value in self.settings.items()
            if value is not None
        )

    def problems(self) -> Iterator[Problem]:
        """Find settings that make no sense together."""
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
        yield from self.method.problems(self)
        if self.seed < 0:
            yield "seed", "but a seed must not be negative"

    @property
    def inputs(self) -> list[str]:
        """What its results are computed from, as rows of input_digests. Nothing else says what a measure depends on."""
        inputs = [f"method {self.method.name}", f"settings of measure {self.measure}", *self.method.inputs(self)]
        if self.needs_cognates or self.fits_features:
            inputs.append("judgements")
        if "judgements" in inputs:
            inputs.append("suggestions")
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
    def selection(self) -> Selection:
        """The responses that it compares."""
        return Selection(
            judged_only=self.needs_cognates,
            by_cognacy=self.method.by_cognacy,
            first_round_only=self.first_round_only,
            without_loans=self.without_loans,
            as_typed=self.as_typed,
            measured_vowels=self.measures_vowels,
            rule_set=self.rule_set,
        )

    @property
    def needs_cognates(self) -> bool:
        """Whether only judged forms are compared."""
        return self.method.by_cognacy or self.words != "all"

    @property
    def measures_vowels(self) -> bool:
        return self.vowels == "measured"

    @property
    def fits_features(self) -> bool:
        return self.costs in ("features", "features_pairwise")

    @property
    def learns(self) -> bool:
        """Whether its costs are learned from the word list."""
        return self.fits_features or self.costs == "pmi"

    @property
    def as_typed(self) -> bool:
        """Whether forms are read as they were typed, and not as their segments."""
        return self.costs in ("gabmap_plain", "gabmap_tokenised")

    @property
    def aligns(self) -> bool:
        return self.method.aligns

    @property
    def by_pair(self) -> bool:
        """Whether the distance between two forms depends on which two varieties are compared."""
        return self.costs == "features_pairwise" or self.method.by_pair

    @property
    def unfitted_offer(self) -> str:
        """What to offer someone whose study has too few cognate judgements to fit the features to."""
        name = "acoustic_default" if self.measures_vowels else "features_default"
        return f"The measure {name} compares all words with unfitted weights."
