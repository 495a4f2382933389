"""Choosing the pairs of a lexicon's forms that costs are learned from."""

from itertools import product

import numpy as np

from isolect.analysis.arrays import Floats
from isolect.analysis.costs.form_pairs import FormPairs
from isolect.analysis.words.cognacy import cognate_pairs
from isolect.analysis.words.lexicon import Layout, Lexicon


def form_pairs(lexicon: Lexicon, most: int, seed: int) -> FormPairs:
    """List the pairs of forms that different lects have for one concept, weighted by how often each occurs.

    Beyond about `most` pairs, the light ones are sampled, and those drawn carry the weight of the rest.
    """
    layout = lexicon.layout
    random = np.random.default_rng(seed)
    least_weight = _least_weight(lexicon, most)
    sampled = bool(least_weight > 1)
    no_ints = np.zeros(0, np.int64)
    parts = [(no_ints, no_ints, no_ints, np.zeros(0))]  # So that a lexicon without concepts gives empty arrays.
    for concept, first in enumerate(layout.form_starts[:-1]):
        weights = _pair_weights(layout, concept)
        threshold = random.random(weights.shape) * least_weight if sampled else 0
        f, g = np.nonzero(weights > threshold)
        parts.append((f + first, g + first, np.full(len(f), concept), np.maximum(weights[f, g], least_weight)))
    forms, others, concepts, weight = (np.concatenate(arrays) for arrays in zip(*parts, strict=True))
    cognate = cognate_pairs(lexicon.cognate_sets, forms, others)
    return FormPairs(lexicon.form_text[forms], lexicon.form_text[others], concepts, weight, cognate, sampled)


def _least_weight(lexicon: Lexicon, most: int) -> float:
    """The weight below which pairs are sampled, so that about `most` remain. It is 1 if all can be kept."""
    n_forms = np.diff(lexicon.layout.form_starts)
    if (n_forms * (n_forms + 1) // 2).sum() <= most:
        return 1
    cells = lexicon.forms_per_cell
    n_word_pairs = (cells.sum(axis=1) ** 2 - (cells**2).sum(axis=1)).sum() / 2
    return max(float(n_word_pairs / most), 1)


def _pair_weights(layout: Layout, concept: int) -> Floats:
    """For each two forms of a concept, how many pairs of words they stand for, as an upper triangle."""
    size = layout.form_starts[concept + 1] - layout.form_starts[concept]
    layers = layout.layers[layout.layer_starts[concept] : layout.layer_starts[concept + 1]]
    lects_per_form = np.bincount(layers.ravel(), minlength=size + 1).astype(np.float64)
    weights = np.outer(lects_per_form, lects_per_form)
    for layer, other_layer in product(layers, repeat=2):  # Two words of one lect are no pair.
        np.subtract.at(weights, (layer, other_layer), 1)
    weights = np.triu(weights[:size, :size])
    weights[np.diag_indices(size)] /= 2
    return weights
