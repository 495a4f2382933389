"""Choosing the pairs of a lexicon's forms that costs are learned from."""

from itertools import product

import numpy as np

from isolect.analysis.costs.form_pairs import FormPairs
from isolect.analysis.words.cognacy import cognate_pairs
from isolect.analysis.words.lexicon import Lexicon


def form_pairs(lexicon: Lexicon, most: int, seed: int) -> FormPairs:
    """Beyond about `most` pairs, the light ones are sampled, and those drawn carry the weight of the rest."""
    layout, random = lexicon.layout, np.random.default_rng(seed)
    cells, n_forms = lexicon.forms_per_cell, np.diff(layout.form_starts)
    total = (cells.sum(axis=1) ** 2 - (cells**2).sum(axis=1)).sum() / 2
    lightest = max(total / most, 1) if (n_forms * (n_forms + 1) // 2).sum() > most else 1
    parts = [(np.zeros(0, np.int64),) * 3 + (np.zeros(0),)]
    for concept, size in enumerate(n_forms):
        layers = layout.layers[layout.layer_starts[concept] : layout.layer_starts[concept + 1]]
        users = np.bincount(layers.ravel(), minlength=size + 1).astype(np.float64)
        weights = np.outer(users, users)
        for one, other in product(layers, repeat=2):  # Two words of one lect are no pair.
            np.subtract.at(weights, (one, other), 1)
        weights = np.triu(weights[:size, :size])
        weights[np.diag_indices(size)] /= 2
        f, g = np.nonzero(weights > (random.random(weights.shape) * lightest if lightest > 1 else 0))
        first = layout.form_starts[concept]
        parts.append((f + first, g + first, np.full(len(f), concept), np.maximum(weights[f, g], lightest)))
    f, g, concepts, weight = (np.concatenate(arrays) for arrays in zip(*parts, strict=True))
    cognate = cognate_pairs(lexicon.cognate_sets, f, g)
    return FormPairs(lexicon.form_text[f], lexicon.form_text[g], concepts, weight, cognate, bool(lightest > 1))
