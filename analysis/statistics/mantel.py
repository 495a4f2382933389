"""The correlation of two matrices, and Mantel's test of it."""

import numpy as np

from isolect.analysis.arrays import Floats, Ids
from isolect.analysis.compiled import compiled, in_parallel

# Differences below this are rounding error.
_ROUNDING = 1e-12


def mantel(ours: Floats, theirs: Floats, permutations: int, random: np.random.Generator) -> dict[str, object]:
    """Correlate two square matrices and test that by permuting the varieties, as a row of stat_validation.

    A cell that is NaN in either matrix is left out.
    """
    used = ~np.isnan(ours + theirs)
    lects = used.any(axis=0) | used.any(axis=1)
    ours, theirs, used = (np.ascontiguousarray(square[np.ix_(lects, lects)]) for square in (ours, theirs, used))
    symmetric = all(np.array_equal(square, square.T, equal_nan=True) for square in (ours, theirs))
    n_cells = int(used.sum())
    row: dict[str, object] = {"n_varieties": len(ours), "n_pairs": n_cells // 2 if symmetric else n_cells}
    if len(ours) < 3:
        return row | {"r": None, "p_value": None, "note": "fewer than three varieties have both figures"}
    if min(np.ptp(ours[used]), np.ptp(theirs[used])) < _ROUNDING:
        return row | {"r": None, "p_value": None, "note": "one of the two matrices is constant"}

    # The first order is the real one.
    orders = np.array([np.arange(len(ours)), *(random.permutation(len(ours)) for _ in range(permutations))], np.uint32)
    centred = (ours - ours[used].mean(), theirs - theirs[used].mean())
    r = np.empty(len(orders))
    in_parallel(lambda *share: _correlate(*centred, orders, symmetric, r, *share))
    p_value = float((np.abs(r) >= abs(r[0]) - _ROUNDING).sum() / np.isfinite(r).sum())
    return row | {"r": float(r[0]), "p_value": p_value, "note": None}


@compiled
def _correlate(ours: Floats, theirs: Floats, orders: Ids, symmetric: bool, r: Floats, share: int, shares: int) -> None:
    """Fill `r` with Pearson's correlation under each reordering of `theirs`, for one thread's share of them."""
    for number in range(share, len(orders), shares):
        order = orders[number]
        n = x = y = xx = yy = xy = 0.0
        for i in range(len(order)):
            row, shuffled = ours[i], theirs[order[i]]
            for j in range(i if symmetric else len(order)):
                our, their = row[j], shuffled[order[j]]
                if not np.isnan(our + their):
                    n, x, y = n + 1, x + our, y + their
                    xx, yy, xy = xx + our * our, yy + their * their, xy + our * their
        r[number] = (n * xy - x * y) / np.sqrt((n * xx - x * x) * (n * yy - y * y))
