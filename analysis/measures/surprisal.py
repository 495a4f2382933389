"""How surprising the hearer's word is, given the speaker's and how the two lects correspond elsewhere."""

import numpy as np

from isolect.analysis.alignment.aligner import Aligner
from isolect.analysis.alignment.costs import ticks_per_unit
from isolect.analysis.alignment.scorer import Scorer, pairs_within
from isolect.analysis.arrays import Flags, Floats, Ids, Ints
from isolect.analysis.measures.keys import cognate_pairs
from isolect.analysis.measures.lexicon import Lexicon
from isolect.analysis.measures.settings import Measure


def surprisals(heard: Ids, own: Ids, concept: Ints, learned: Flags, smoothing: float, leave_out: bool) -> Floats:
    """−log₂ p(own | heard) for each aligned column, from the columns that are `learned`. Gaps are symbols too.

    Smoothing adds that many imagined observations of each heard symbol, spread evenly over the hearer's symbols.
    """

    def count(*keys: Ids | Ints) -> Floats:
        shape = [int(key.max(initial=0)) + 1 for key in keys]
        group = np.unique(np.ravel_multi_index(keys, shape), return_inverse=True)[1]
        return np.bincount(group, learned)[group].astype(np.float64)

    together, alone = count(heard, own), count(heard)
    if leave_out:  # The whole concept, since a synonym is often the same word but for one sound.
        together, alone = together - count(heard, own, concept), alone - count(heard, concept)
    outcomes = max(len(np.unique(own[learned])), 2)
    with np.errstate(divide="ignore", invalid="ignore"):
        bits = np.log2((alone + smoothing) / (together + smoothing / outcomes))
    # Unsmoothed, a column of two words that may not match can be one that was never seen.
    return np.nan_to_num(bits, nan=64.0, posinf=64.0)


class Surprisal(Scorer):
    """Scores the forms of a lexicon of two lects, as `pair_of` gives it."""

    symmetric = False
    ticks_per_unit = ticks_per_unit(64)

    def __init__(self, measure: Measure, lexicon: Lexicon, aligner: Aligner) -> None:
        self.lengths = aligner.lengths[lexicon.form_text]
        f, g = pairs_within(lexicon.layout.form_starts)
        lect = lexicon.form_lect
        f, g = f[lect[f] < lect[g]], g[lect[f] < lect[g]]
        aligned = aligner.align(lexicon.form_text[f], lexicon.form_text[g])
        pair = np.repeat(np.arange(len(f)), aligned.lengths)
        learned = cognate_pairs(lexicon.cognate_sets, f, g) if measure.words != "all" else np.ones(len(f), bool)
        given = (lexicon.form_concept[f][pair], learned[pair], measure.smoothing, measure.leave_out)
        totals = [
            np.bincount(pair, surprisals(heard, own, *given), len(f)).astype(np.float64)
            for heard, own in ((aligned.a, aligned.b), (aligned.b, aligned.a))
        ]
        substitutions = self.lengths[f] + self.lengths[g] - aligned.lengths
        codes = np.concatenate([f * len(lect) + g, g * len(lect) + f, [len(lect) ** 2]])
        order = np.argsort(codes)
        self._codes = codes[order]
        self._scores = np.concatenate([*(self.scores_of(bits, substitutions) for bits in totals), [0.0]])[order]

    def score_pairs(self, spoken: Ints, known: Ints) -> Floats:
        """Two forms of one lect get a score without meaning; nothing reads it."""
        return self._scores[np.searchsorted(self._codes, spoken * len(self.lengths) + known)]
