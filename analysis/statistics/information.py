"""Mutual information between each two features.

In SQL this is a join of features × features × lects, which takes minutes and gigabytes on an atlas.
"""

import numpy as np
import pyarrow as pa

from isolect.analysis.arrays import Flags, Floats, Ids, Ints
from isolect.analysis.compiled import compiled, in_parallel

_CELLS_WORTH_A_THREAD = 100_000


def mutual_information(layers: Ints, known: Flags) -> pa.Table:
    """Measure the mutual information of each two features, as rows of stat_information.

    `layers[k, feature, lect]` is the lect's k-th variant, or -1. Where the feature is `known[feature, lect]`, a lect
    without a variant has the value "absent".
    """
    counts = np.maximum((layers >= 0).sum(axis=0), 1) * known
    values = np.ascontiguousarray(np.moveaxis(layers + 1, 0, -1), np.uint32)
    a, b = np.triu_indices(len(known), 1)
    bits = np.empty(len(a))
    n_lects = np.empty(len(a), np.int64)
    size = int(values.max(initial=0)) + 1
    in_parallel(
        lambda *share: _measure(
            values, counts, a, b, np.zeros((size, size)), np.zeros((2, size)), bits, n_lects, *share
        ),
        worthwhile=len(a) * known.shape[1] > _CELLS_WORTH_A_THREAD,
    )
    table = pa.table({"feature_a": a, "feature_b": b, "bits": np.maximum(bits, 0).round(12), "n_lects": n_lects})
    return table.filter(n_lects > 0)


@compiled
def _measure(
    values: Ids,
    counts: Ints,
    a: Ints,
    b: Ints,
    joint: Floats,
    margins: Floats,
    bits: Floats,
    n_lects: Ints,
    share: int,
    shares: int,
) -> None:
    """Fill `bits` and `n_lects` for one thread's share of the pairs of features `a[i]` and `b[i]`.

    `joint` and `margins` are scratch memory. Only the cells that a lect has are visited: to fill them, to add them up,
    and to clear them.
    """
    for pair in range(len(a) * share // shares, len(a) * (share + 1) // shares):
        variants_a, variants_b = values[a[pair]], values[b[pair]]
        n_a, n_b = counts[a[pair]], counts[b[pair]]
        n, total = 0, 0.0
        for lect in range(len(variants_a)):
            n += n_a[lect] * n_b[lect] > 0
            for i in range(n_a[lect]):
                for j in range(n_b[lect]):
                    x, y = variants_a[lect, i], variants_b[lect, j]
                    weight = 1 / (n_a[lect] * n_b[lect])
                    joint[x, y] += weight
                    margins[0, x] += weight
                    margins[1, y] += weight
        for lect in range(len(variants_a)):
            for i in range(n_a[lect]):
                for j in range(n_b[lect]):
                    x, y = variants_a[lect, i], variants_b[lect, j]
                    if joint[x, y] > 0:
                        total += joint[x, y] * np.log2(joint[x, y] * n / (margins[0, x] * margins[1, y]))
                        joint[x, y] = 0.0
        margins[:] = 0.0
        bits[pair], n_lects[pair] = total / max(n, 1), n
