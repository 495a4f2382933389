"""The pairs of forms that costs are learned from: those of one concept, from different lects."""

from dataclasses import dataclass

from isolect.analysis.arrays import Flags, Floats, Ints


@dataclass(frozen=True)
class FormPairs:
    """Unordered pairs of forms, each listed once, as places in the lexicon's texts.

    A pair's weight is the number of pairs of words that it stands for.
    """

    spoken: Ints
    known: Ints
    concept: Ints
    weight: Floats
    cognate: Flags
    sampled: bool

    def __getitem__(self, chosen: Flags | Ints) -> "FormPairs":
        spoken, known, concept = self.spoken[chosen], self.known[chosen], self.concept[chosen]
        return FormPairs(spoken, known, concept, self.weight[chosen], self.cognate[chosen], self.sampled)
