"""Words whose vowels are measured. Each is a segment of its own, so a cost table serves only a few concepts."""

from collections.abc import Callable, Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from isolect.analysis.alignment.aligner import Aligner
from isolect.analysis.alignment.costs import STEPS
from isolect.analysis.alignment.scorer import Scorer
from isolect.analysis.arrays import Floats, Ints

# As in acoustic_responses.sql: what stands before a vowel's F1′ and F2′, and before the word's participant.
VALUE, OWNER = "\x1e", "\x1d"
# A table's cost grows as the square of this, and their number as its inverse.
WORDS_PER_TABLE = 120


def without_owner(texts: pa.Array) -> pa.Array:
    return pc.replace_substring_regex(texts, f" {OWNER}\\d+$", "")


def blocks_of(spoken: Ints, known: Ints, group: Ints) -> Iterator[tuple[Ints, Ints, Ints]]:
    """Pairs in blocks of whole groups. Each is its pairs' places, its words, and the pairs as places among those."""
    order = np.argsort(group, kind="stable")
    groups = np.split(order, np.flatnonzero(np.diff(group[order])) + 1)
    waiting: list[Ints] = []
    size = 0
    for number, pairs in enumerate(groups, 1):
        waiting.append(pairs)
        size += len(np.unique([spoken[pairs], known[pairs]]))
        if size >= WORDS_PER_TABLE or number == len(groups):
            chosen = np.concatenate(waiting)
            words, places = np.unique([spoken[chosen], known[chosen]], return_inverse=True)
            yield chosen, words, places.reshape(2, -1)
            waiting, size = [], 0


class BlockAligner(Scorer):
    """`aligner_for` makes an aligner of some texts, and `concept` has one of each text's concepts."""

    symmetric = True

    def __init__(self, texts: pa.Array, concept: Ints, aligner_for: Callable[[pa.Array], Aligner]) -> None:
        self._texts, self._concept, self._aligner_for = texts, concept, aligner_for
        self.lengths = np.asarray(pc.count_substring(texts, " "), np.float64)
        self.ticks_per_unit = 1e7

    def score_pairs(self, spoken: Ints, known: Ints) -> Floats:
        scores = np.empty(len(spoken))
        for chosen, aligner, places in self._blocks(spoken, known):
            own = aligner.score_pairs(*places)
            scores[chosen] = self.scores_of(aligner.costs_of(own), own % STEPS)
        return scores

    def as_lists(self, spoken: Ints, known: Ints) -> pa.Array:
        blocks = [(chosen, aligner.as_lists(*places)) for chosen, aligner, places in self._blocks(spoken, known)]
        return pa.concat_arrays([lists for _, lists in blocks]).take(
            np.argsort(np.concatenate([one for one, _ in blocks]))
        )

    def _blocks(self, spoken: Ints, known: Ints) -> Iterator[tuple[Ints, Aligner, Ints]]:
        for chosen, words, places in blocks_of(spoken, known, self._concept[spoken]):
            yield chosen, self._aligner_for(self._texts.take(words)), places
