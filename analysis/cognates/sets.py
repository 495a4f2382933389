"""From the chances that one concept's forms are cognate, to sets of them."""

import numpy as np

from isolect.analysis.arrays import Floats, Ints
from isolect.analysis.compiled import compiled

FREE = -1  # a form that is fixed to no set


def cluster(chance: Floats, sizes: Floats, threshold: float, fixed: Ints | None = None) -> Ints:
    """Cluster forms by average linkage, and return for each the first form of its set.

    `sizes` says how many words a form stands for. Forms that are `fixed` to the same number start as one set, and two
    such sets never merge.
    """
    fixed = np.full(len(sizes), FREE) if fixed is None else fixed.copy()
    sets = np.arange(len(sizes))
    _merge(chance.copy(), sizes.copy(), threshold, fixed, sets)
    return sets


@compiled
def _merge(chance: Floats, sizes: Floats, threshold: float, fixed: Ints, sets: Ints) -> None:
    """Merge the two likeliest sets until none reach the threshold. All the arrays are changed in place."""
    while True:
        best, kept, gone = -1.0, 0, 0
        for a in range(len(sets)):
            if sets[a] != a:  # Only a set's first form stands for it.
                continue
            for b in range(a + 1, len(sets)):
                if fixed[a] == FREE or fixed[b] == FREE:
                    value = chance[a, b]
                elif fixed[a] == fixed[b]:
                    value = 2.0  # Above any chance, so they merge first.
                else:
                    continue
                if value > best and sets[b] == b:
                    best, kept, gone = value, a, b
        if best < threshold:
            return
        for other in range(len(sets)):
            mean = (chance[kept, other] * sizes[kept] + chance[gone, other] * sizes[gone]) / (sizes[kept] + sizes[gone])
            chance[kept, other] = chance[other, kept] = mean
            sets[other] = kept if sets[other] == gone else sets[other]
        sizes[kept] += sizes[gone]
        fixed[kept] = max(fixed[kept], fixed[gone])


def affinities(chance: Floats, members: Floats) -> Floats:
    """Each word's mean chance with the other words of each set; NaN if there is none.

    `members` has a row for each word, with 1 in the columns of its sets.
    """
    others = members.sum(axis=0) - members
    return np.asarray((np.einsum("ij,jk->ik", chance, members) - members) / np.where(others > 0, others, np.nan))


def confidence(chance: Floats, sizes: Floats, sets: Ints) -> Floats:
    """How sure each form's place is, from 0 to 1.

    It is the lesser of two chances: that the form belongs with the others of its set, and that it belongs with no other
    set.
    """
    members = sets[:, None] == np.unique(sets)
    # Its own repeats say nothing about where a form belongs.
    apart = (1 - np.eye(len(sets))) * sizes
    weights = np.einsum("ij,jk->ik", apart, members * 1.0)
    mean = np.einsum("ij,jk->ik", chance * apart, members * 1.0) / np.maximum(weights, 1e-9)
    return np.asarray(np.where(members, np.where(weights > 0, mean, 1), 1 - mean).min(axis=1))
