"""The correlation of two matrices, and Mantel's test of it."""

import numpy as np

from isolect.analysis.arrays import Floats, Ids
from isolect.analysis.compiled import compiled, in_parallel


def mantel(ours: Floats, theirs: Floats, permutations: int, random: np.random.Generator) -> dict[str, object]:
    """A row of stat_validation, from two squares with NaN in the cells not to use."""
    used = ~np.isnan(ours + theirs)
    lects = used.any(axis=0) | used.any(axis=1)
    ours, theirs, used = (np.ascontiguousarray(square[np.ix_(lects, lects)]) for square in (ours, theirs, used))
    symmetric = all(np.array_equal(square, square.T, equal_nan=True) for square in (ours, theirs))
    row: dict[str, object] = {"n_varieties": len(ours), "n_pairs": int(used.sum()) // (1 + symmetric)}
    if len(ours) < 3:
        return row | {"r": None, "p_value": None, "note": "fewer than three varieties have both figures"}
    if min(np.ptp(ours[used]), np.ptp(theirs[used])) < 1e-12:
        return row | {"r": None, "p_value": None, "note": "one of the two matrices is constant"}
    orders = np.array([np.arange(len(ours)), *(random.permutation(len(ours)) for _ in range(permutations))], np.uint32)
    r, centred = np.empty(len(orders)), (ours - ours[used].mean(), theirs - theirs[used].mean())
    in_parallel(lambda *share: _correlate(*centred, orders, symmetric, r, *share))
    p_value = float((np.abs(r) >= abs(r[0]) - 1e-12).sum() / np.isfinite(r).sum())
    return row | {"r": float(r[0]), "p_value": p_value, "note": None}


@compiled
def _correlate(ours: Floats, theirs: Floats, orders: Ids, symmetric: bool, r: Floats, share: int, shares: int) -> None:
    for number in range(share, len(orders), shares):
        order = orders[number]
        n = x = y = xx = yy = xy = 0.0
        for i in range(len(order)):
            row, shuffled = ours[i], theirs[order[i]]
            for j in range(i if symmetric else len(order)):
                one, other = row[j], shuffled[order[j]]
                if not np.isnan(one + other):
                    n, x, y = n + 1, x + one, y + other
                    xx, yy, xy = xx + one * one, yy + other * other, xy + one * other
        r[number] = (n * xy - x * y) / np.sqrt((n * xx - x * x) * (n * yy - y * y))
