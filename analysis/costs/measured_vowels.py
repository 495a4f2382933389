"""Aligning words whose vowels are measured.

Every measured vowel is a segment of its own, so one cost table can serve only a few concepts.
"""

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
# A trade-off: the work of making one table grows as the square of this, and the number of tables as its inverse.
WORDS_PER_TABLE = 120
# Each block's table has a scale of its own, so their scores are converted to this common one.
_TICKS_PER_UNIT = 1e7


def without_owner(texts: pa.Array) -> pa.Array:
    """Strip the participant from the end of each text."""
    return pc.replace_substring_regex(texts, f" {OWNER}\\d+$", "")


def blocks_of(spoken: Ints, known: Ints, group: Ints) -> Iterator[tuple[Ints, Ints, Ints]]:
    """Divide pairs of words into blocks of about WORDS_PER_TABLE words, keeping each group whole.

    Yields the places of a block's pairs, its distinct words, and its pairs as two rows of places among those words.
    """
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
    """Scores and aligns words with measured vowels, making a cost table for each block of concepts.

    `aligner_for` makes an aligner of some texts. `concept` has, for each text, a concept that it answers.
    """

    symmetric = True

    def __init__(self, texts: pa.Array, concept: Ints, aligner_for: Callable[[pa.Array], Aligner]) -> None:
        self._texts = texts
        self._concept = concept
        self._aligner_for = aligner_for
        self.lengths = np.asarray(pc.count_substring(texts, " "), np.float64)
        self.ticks_per_unit = _TICKS_PER_UNIT

    def score_pairs(self, spoken: Ints, known: Ints) -> Floats:
        scores = np.empty(len(spoken))
        for chosen, aligner, places in self._blocks(spoken, known):
            block_scores = aligner.score_pairs(*places)
            scores[chosen] = self.scores_of(aligner.costs_of(block_scores), block_scores % STEPS)
        return scores

    def as_lists(self, spoken: Ints, known: Ints) -> pa.Array:
        """Align the pairs as `Aligner.as_lists` does, in the order given."""
        order, alignments = [], []
        for chosen, aligner, places in self._blocks(spoken, known):
            order.append(chosen)
            alignments.append(aligner.as_lists(*places))
        return pa.concat_arrays(alignments).take(np.argsort(np.concatenate(order)))

    def _blocks(self, spoken: Ints, known: Ints) -> Iterator[tuple[Ints, Aligner, Ints]]:
        for chosen, words, places in blocks_of(spoken, known, self._concept[spoken]):
            yield chosen, self._aligner_for(self._texts.take(words)), places
