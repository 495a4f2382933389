"""How surprising the hearer's word is, given the speaker's and how the two lects correspond elsewhere."""

from typing import NamedTuple

import numpy as np

from isolect.analysis.alignment.aligner import PAIRS_WORTH_A_THREAD, Aligner
from isolect.analysis.alignment.alignments import Alignments
from isolect.analysis.alignment.costs import ticks_per_unit
from isolect.analysis.arrays import Flags, Floats, Ids, Ints, starts_of
from isolect.analysis.compiled import compiled, in_parallel, inlined
from isolect.analysis.measures.measure import Measure
from isolect.analysis.words.cognacy import cognate_pairs
from isolect.analysis.words.lexicon import Lexicon
from isolect.analysis.words.stacks import StackScorer

# Unsmoothed, a column of two words that may not match can be one that was never seen.
NEVER_SEEN_BITS = 64.0


class Surprisal(StackScorer):
    """Two forms of one lect get a score of 0, which nothing reads."""

    symmetric = False
    ticks_per_unit = ticks_per_unit(NEVER_SEEN_BITS)

    def __init__(self, measure: Measure, stack: Lexicon, aligner: Aligner) -> None:
        super().__init__(stack)
        self.lengths = aligner.lengths[stack.form_text]
        concept_starts = starts_of(stack.forms_per_cell[:, 0] * stack.forms_per_cell[:, 1])
        f, g = np.empty((2, concept_starts[-1]), np.int64)
        _across(stack.layout.word_starts, f, g)
        aligned = aligner.align(stack.form_text[f], stack.form_text[g])
        learned = cognate_pairs(stack.cognate_sets, f, g) if measure.words != "all" else np.ones(len(f), bool)
        there, back = surprisals(aligned, learned, concept_starts, stack.n_stacked, measure)
        substitutions = self.lengths[f] + self.lengths[g] - aligned.lengths
        self.squares = np.zeros(self.offsets[-1])
        self.squares[self.places(f, g)] = self.scores_of(there, substitutions)
        self.squares[self.places(g, f)] = self.scores_of(back, substitutions)


class _Columns(NamedTuple):
    """Those of alignment i run from `starts[i]`."""

    a: Ids
    b: Ids
    starts: Ints
    learned: Flags  # by alignment


def surprisals(aligned: Alignments, learned: Flags, concept_starts: Ints, n_stacked: int, measure: Measure) -> Floats:
    """For each alignment, the sum of −log₂ p(b | a) over its columns, and that of −log₂ p(a | b). Gaps are symbols too.

    Each pair of lects has as many concepts, and counts the columns of its own alignments that are `learned`.
    Smoothing adds that many imagined observations of each heard symbol, spread evenly over the hearer's symbols.
    """
    bits, size = np.zeros((2, len(learned))), aligned.gap + 1
    columns = _Columns(aligned.a, aligned.b, starts_of(aligned.lengths), learned)
    given = (columns, concept_starts, n_stacked, float(measure.own["smoothing"]), measure.own["leave_out"], bits)
    in_parallel(
        lambda *share: _surprisals(*given, np.zeros((size, size), np.int32), np.zeros((2, size), np.int32), *share),
        worthwhile=len(learned) > PAIRS_WORTH_A_THREAD,
    )
    return bits


@compiled
def _surprisals(
    columns: _Columns,
    concept_starts: Ints,
    n_stacked: int,
    smoothing: float,
    leave_out: bool,
    bits: Floats,
    together: Ints,
    alone: Ints,
    share: int,
    shares: int,
) -> None:
    """Fill `bits` for one thread's share of the pairs. `together` and `alone` are scratch memory for counts."""
    n_concepts = (len(concept_starts) - 1) // n_stacked
    for pair in range(share, n_stacked, shares):
        starts = concept_starts[pair * n_concepts : (pair + 1) * n_concepts + 1]
        _count(columns, starts[0], starts[-1], 1, together, alone)
        a_prior, b_prior = smoothing / _outcomes(alone[0]), smoothing / _outcomes(alone[1])
        for concept in range(n_concepts):
            first, last = starts[concept], starts[concept + 1]
            if leave_out:  # The whole concept, since a synonym is often the same word but for one sound.
                _count(columns, first, last, -1, together, alone)
            for i in range(first, last):
                for column in range(columns.starts[i], columns.starts[i + 1]):
                    a, b = columns.a[column], columns.b[column]
                    bits[0, i] += _bits(together[a, b] + b_prior, alone[0, a] + smoothing)
                    bits[1, i] += _bits(together[a, b] + a_prior, alone[1, b] + smoothing)
            if leave_out:
                _count(columns, first, last, 1, together, alone)
        _count(columns, starts[0], starts[-1], -1, together, alone)


@inlined
def _outcomes(counts: Ints) -> int:
    """Count the symbols that were seen, as at least two, so that no symbol is certain."""
    seen = 0
    for count in counts:
        if count > 0:
            seen += 1
    return max(seen, 2)


@inlined
def _bits(times: float, out_of: float) -> float:
    return float(np.log2(out_of / times)) if times > 0 else NEVER_SEEN_BITS


@inlined
def _count(columns: _Columns, first: int, last: int, change: int, together: Ints, alone: Ints) -> None:
    """Add `change` to the counts of every column in the alignments from `first` up to `last`."""
    for i in range(first, last):
        if columns.learned[i]:
            for column in range(columns.starts[i], columns.starts[i + 1]):
                a, b = columns.a[column], columns.b[column]
                together[a, b] += change
                alone[0, a] += change
                alone[1, b] += change


@compiled
def _across(word_starts: Ints, f: Ints, g: Ints) -> None:
    """Each form on side 0 of a stack with each on side 1, concept by concept."""
    count = 0
    for cell in range(0, len(word_starts) - 1, 2):
        for one in range(word_starts[cell], word_starts[cell + 1]):
            for other in range(word_starts[cell + 1], word_starts[cell + 2]):
                f[count], g[count] = one, other
                count += 1
