"""A measure's cost model, with whatever it has learned from the study."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from isolect.analysis.alignment.aligner import Aligner
from isolect.analysis.alignment.costs import CostTable, in_ticks, unit_costs
from isolect.analysis.alignment.words import EDGE, Words, as_ngrams, encode, split_segments, token_counts
from isolect.analysis.arrays import Floats
from isolect.analysis.costs import gabmap
from isolect.analysis.costs.almeida_braun import almeida_braun_costs
from isolect.analysis.costs.feature_space import DEFAULT_PARAMETERS, feature_costs
from isolect.analysis.costs.inventory import Inventory, may_align
from isolect.analysis.costs.listed import Edits, listed_costs
from isolect.analysis.costs.measured_vowels import VALUE, without_owner
from isolect.analysis.costs.spectral import spectral_costs
from isolect.analysis.measures.measure import Measure
from isolect.analysis.phonetics.features import Phoneme

if TYPE_CHECKING:
    from scipy import sparse

# Two lect_ids, the smaller first; None for the whole study.
Pair = tuple[int, int] | None


@dataclass
class CostModel:
    measure: Measure
    phonemes: dict[str, Phoneme] = field(default_factory=dict)
    edits: Edits = field(default_factory=dict)  # the user's table, or PMI's
    parameters: dict[Pair, Floats] = field(default_factory=dict)  # of the feature space
    fits: dict[Pair, dict[str, Any]] = field(default_factory=dict)

    def encode(self, texts: pa.Array) -> tuple[Words, list[str]]:
        """The words in the units that the measure aligns, and the segments that those are made of."""
        measure = self.measure
        texts = without_owner(texts) if measure.measures_vowels else texts
        words, segments = encode(
            gabmap.cut(texts, measure.costs == "gabmap_tokenised") if measure.as_typed else split_segments(texts)
        )
        if measure.context == "unigram":
            return words, segments
        return as_ngrams(words, measure.context, edge=len(segments)), [*segments, EDGE]

    def occurrences(self, words: Words, segments: list[str]) -> "sparse.csr_array":
        """How often each word has each token, or each feature."""
        from isolect.analysis.scoring.frequency import feature_marks

        counts = token_counts(words)
        return counts if self.measure.costs == "unit" else counts @ feature_marks(Inventory(segments, self.phonemes))

    def aligner(self, words: Words, segments: list[str], pair: Pair = None) -> Aligner:
        """Make an aligner of these words, with the costs of the whole study or of one pair of varieties."""
        costs = in_ticks(self.table(segments, pair), words.parts.shape[1], self.measure.alignment == "none")
        return Aligner(words, costs, [segment.partition(VALUE)[0] for segment in segments])

    def table(self, segments: list[str], pair: Pair = None) -> CostTable:
        """Work out the cost of every edit among these segments."""
        inventory = Inventory(segments, self.phonemes)
        table = self._linear_table(inventory, pair)
        if self.measure.cost_scale == "logarithmic":
            table = CostTable.from_square(np.log1p(table.as_square()))
        return table.only(may_align(inventory)) if self.measure.alignment == "linguistic" else table

    def _linear_table(self, inventory: Inventory, pair: Pair) -> CostTable:
        """Make the measure's costs for these segments, before any logarithmic scale."""
        match self.measure.costs:
            case "features" | "features_pairwise" | "features_default":
                return feature_costs(
                    inventory, self.parameters.get(pair, self.parameters.get(None, DEFAULT_PARAMETERS))
                )
            case "almeida_braun":
                return almeida_braun_costs(inventory)
            case "spectral":
                return spectral_costs(inventory)
            case "gabmap_plain":
                return gabmap.plain_costs(inventory.segments)
            case "gabmap_tokenised":
                return gabmap.tokenised_costs(inventory.segments)
            case _:
                return listed_costs(inventory.segments, self.edits, unit_costs(len(inventory)))
