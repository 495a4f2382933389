"""Many pairs of lects as one lexicon of two, for the measures under which a distance depends on the pair.

A *stack* has every concept once for each pair in turn, with the pair's first lect on side 0 and its second on side 1.
Each word is a form of its own, so that a form tells whose it is.
"""

import numpy as np

from isolect.analysis.alignment.scorer import Scorer
from isolect.analysis.arrays import Floats, Ints, starts_of
from isolect.analysis.words.lexicon import CognateSets, Lexicon, Origin, layout_of


def stack_of(lexicon: Lexicon, a: Ints, b: Ints) -> Lexicon:
    """For pairs of places among the lects, a < b."""
    whole, n_concepts = lexicon.layout, len(lexicon.concept_ids)
    cells = (np.column_stack([a, b])[:, None, :] + whole.n_lects * np.arange(n_concepts)[:, None]).ravel()
    counts = lexicon.forms_per_cell.ravel()[cells]
    starts, cell = starts_of(counts), np.repeat(np.arange(len(cells)), counts)
    place = np.arange(len(cell))
    words, form_starts = place + (whole.word_starts[cells] - starts[:-1])[cell], starts[::2].copy()
    layout = layout_of(counts.reshape(-1, 2), form_starts, place - form_starts[cell >> 1], whole.word_copies[words])
    forms, sets = lexicon.word_global_form[words], lexicon.cognate_sets
    return Lexicon(
        np.arange(2),
        np.tile(lexicon.concept_ids, len(a)),
        lexicon.texts,
        lexicon.form_text[forms],
        CognateSets(sets.ids, sets.starts[forms], sets.ends[forms]) if len(sets.ids) else sets,
        layout,
        lexicon.selection,
        Origin(lexicon, words, len(a)),
    )


class StackScorer(Scorer):
    """Has worked out all the scores of a stack at once: `squares` holds those of each concept's forms in turn."""

    squares: Floats

    def __init__(self, stack: Lexicon) -> None:
        self.form_starts = stack.layout.form_starts
        self.offsets = starts_of(np.diff(self.form_starts) ** 2)

    def score_groups(self, members: Ints, starts: Ints, offsets: Ints, scores: Floats) -> None:
        first = self.offsets[np.searchsorted(self.form_starts, starts[0])]
        scores[: offsets[-1]] = self.squares[first : first + offsets[-1]]

    def score_pairs(self, spoken: Ints, known: Ints) -> Floats:
        return self.squares[self.places(spoken, known)]

    def places(self, spoken: Ints, known: Ints) -> Ints:
        """In `squares`, of pairs of forms of one concept."""
        sizes = np.diff(self.form_starts)
        concept = np.repeat(np.arange(len(sizes)), sizes)[spoken]
        first = self.form_starts[concept]
        places: Ints = self.offsets[concept] + (spoken - first) * sizes[concept] + known - first
        return places
