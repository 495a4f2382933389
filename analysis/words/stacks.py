"""Many pairs of lects as one lexicon of two, for the measures under which a distance depends on the pair.

A *stack* has every concept once for each pair in turn, with the pair's first lect on side 0 and its second on side 1.
Each word is a form of its own, so that a form tells whose it is.
"""

import numpy as np

from isolect.analysis.alignment.scorer import Scorer
from isolect.analysis.arrays import Floats, Ints, starts_of
from isolect.analysis.words.lexicon import CognateSets, Lexicon, Origin, layout_of


def stack_of(lexicon: Lexicon, a: Ints, b: Ints) -> Lexicon:
    """Stack the pairs of lects `a[i]` and `b[i]`, which are places among the lexicon's lects with a < b."""
    whole = lexicon.layout
    n_concepts = len(lexicon.concept_ids)
    # A cell is one lect's words for one concept. These are the lexicon's cells, by pair, concept and side.
    cells = (np.column_stack([a, b])[:, None, :] + whole.n_lects * np.arange(n_concepts)[:, None]).ravel()
    counts = lexicon.forms_per_cell.ravel()[cells]
    starts = starts_of(counts)
    form_starts = starts[::2].copy()
    # For each word of the stack: its cell, its place in the stack, and its word and form in the lexicon.
    cell = np.repeat(np.arange(len(cells)), counts)
    place = np.arange(len(cell))
    words = place + (whole.word_starts[cells] - starts[:-1])[cell]
    forms = lexicon.word_global_form[words]
    concept = cell >> 1  # Two cells to a concept.
    layout = layout_of(counts.reshape(-1, 2), form_starts, place - form_starts[concept], whole.word_copies[words])
    sets = lexicon.cognate_sets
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
    """A scorer that looks up a stack's scores. A subclass fills `squares` with each concept's square in turn."""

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
        """Find where pairs of forms lie in `squares`. The two of a pair must be of one concept."""
        sizes = np.diff(self.form_starts)
        concept = np.repeat(np.arange(len(sizes)), sizes)[spoken]
        first = self.form_starts[concept]
        places: Ints = self.offsets[concept] + (spoken - first) * sizes[concept] + known - first
        return places
