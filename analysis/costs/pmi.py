"""Costs from pointwise mutual information (Wieling, Prokić and Nerbonne 2009).

A short list sees most pairs of segments rarely or never, and an early wrong alignment confirms itself. So phonetic
likeness makes the first alignments, and stands in for the counts where those are few.
"""

import numpy as np

from isolect.analysis.alignment.aligner import Aligner
from isolect.analysis.alignment.costs import CostTable, in_ticks
from isolect.analysis.alignment.words import Words
from isolect.analysis.arrays import Flags, Floats
from isolect.analysis.costs.feature_space import DEFAULT_PARAMETERS, feature_costs, from_named, named
from isolect.analysis.costs.form_pairs import FormPairs
from isolect.analysis.costs.inventory import Inventory, may_align
from isolect.schema.progress import progress

MOST_PAIRS = 1_000_000
MOST_ROUNDS = 20
# Phonetic likeness counts for as much evidence as this many words.
PRIOR_WEIGHT = 3.0
# Different segments never cost nothing.
LEAST_COST = 0.001
# A first substitution always costs something, and less than the deletion and insertion that it replaces.
_CHEAPEST_AT_FIRST, _DEAREST_AT_FIRST = 0.2, 1.9
# Beyond this, segments are simply unlike.
_MOST_UNLIKENESS = 9
# Keeps divisors and logarithms away from 0.
_TINY = 1e-9


def learn_pmi(words: Words, inventory: Inventory, pairs: FormPairs, n_lects: int) -> CostTable:
    """Learn a cost table from pairs of forms: align, count, and turn the counts into costs, until they settle."""
    allowed = may_align(inventory)
    unlikeness = unlikeness_of(inventory)
    likeness = np.exp(-2 * np.minimum(unlikeness, _MOST_UNLIKENESS)) * allowed
    first_costs = np.minimum(_CHEAPEST_AT_FIRST + unlikeness / 2, _DEAREST_AT_FIRST)
    indels = np.ones(len(inventory))
    table = CostTable(first_costs * (1 - np.eye(len(inventory))), indels, indels)
    seen = set()
    with progress("learning PMI costs", MOST_ROUNDS) as done:
        for number in range(MOST_ROUNDS):
            aligned = Aligner(words, in_ticks(table.only(allowed))).align(pairs.spoken, pairs.known)
            # A word meets every other lect's, but is one piece of evidence.
            counts = aligned.tally(pairs.weight) / max(n_lects - 1, 1)
            counts = counts + counts.T
            state = hash(counts.tobytes())
            if state in seen:  # Settled, or going round in a cycle.
                break
            seen.add(state)
            table = _costs_from(counts, likeness, allowed)
            done(number + 1)
    return table


def unlikeness_of(inventory: Inventory) -> Floats:
    """Feature distances in which the whole range of place or constriction counts 2, and another feature a half."""
    values = named(DEFAULT_PARAMETERS / 2) | {("weight", "place"): 2.0, ("weight", "constriction"): 2.0}
    return feature_costs(inventory, from_named(values)).substitution


def _costs_from(counts: Floats, likeness: Floats, allowed: Flags) -> CostTable:
    """Turn counts of aligned segments into costs up to 1: the higher their PMI, the lower the cost.

    `counts` has the gap as its last symbol.
    """
    totals = counts.sum(axis=1) + 0.5
    by_chance = np.outer(totals, totals) / totals.sum()
    # How many times its chance count each edit would have, if likeness alone shared out the observed edits.
    changes = ~np.eye(len(likeness), dtype=bool)
    prior = np.full(counts.shape, counts[-1].sum() / by_chance[-1].sum())
    expected = (likeness * by_chance[:-1, :-1])[changes].sum()
    prior[:-1, :-1] = likeness * counts[:-1, :-1][changes].sum() / max(expected, _TINY)
    pmi = np.log2((counts + PRIOR_WEIGHT * prior + _TINY) / (by_chance + PRIOR_WEIGHT))

    possible = np.pad(allowed, (0, 1), constant_values=True)
    possible[-1, -1] = False
    costs = pmi[possible & (counts > 0)].max(initial=0) - pmi
    costs = np.clip(costs / costs[possible].max(initial=_TINY), LEAST_COST, 1)
    np.fill_diagonal(costs, 0)
    return CostTable.from_square(costs)
