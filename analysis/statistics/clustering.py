"""Hierarchical clustering, with the support that resampled concepts give each group."""

from collections import Counter

import numpy as np
import pyarrow as pa
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from isolect.analysis.arrays import Floats, Ints
from isolect.analysis.statistics.choices import MOST_CLUSTERS

_IN_SCIPY = {"upgma": "average", "wpgma": "weighted"}


class Tree:
    """Distances are condensed, as scipy has them."""

    def __init__(self, distances: Floats, linkage: str) -> None:
        self.linkage, self._distances = linkage, distances
        self._merges = self._link(distances)
        self._size = len(self._merges) + 1
        self._found: Counter[int] = Counter()
        self._resamples = 0
        self._leaf = np.argsort(hierarchy.leaves_list(self._merges))
        spans = [(int(leaf), int(leaf), int(leaf)) for leaf in self._leaf]
        for left, right in self._merges[:, :2].astype(int).tolist():
            spans.append((spans[left][0], spans[right][0], spans[right][2]))
        self._spans = np.array(spans[self._size :])  # first leaf, first leaf of the second part, last leaf

    def add_resample(self, distances: Floats) -> None:
        self._found.update(self._groups(self._link(distances)))
        self._resamples += 1

    def merges(self) -> pa.Table:
        first, split, last = self._spans.T + 1
        return pa.table(
            {
                "step": np.arange(1, self._size),
                "height": self._merges[:, 2],
                "first_leaf": first,
                "split_leaf": split,
                "last_leaf": last,
                "support": [self._found[group] / self._resamples for group in self._groups(self._merges)],
            }
        )

    def cuts(self, lect_ids: Ints) -> pa.Table:
        """Into 1 to MOST_CLUSTERS clusters, by undoing the last merges."""
        square, tables = squareform(self._distances), []
        nearest = np.where(np.eye(self._size, dtype=bool), np.inf, square).argmin(axis=1)
        for k in range(1, min(MOST_CLUSTERS, self._size) + 1):
            cluster = np.searchsorted(np.sort(self._spans[self._size - k :, 1]), self._leaf, side="right")
            columns = {
                "k": np.full(self._size, k),
                "lect_id": lect_ids,
                "cluster": cluster + 1,
                "leaf": self._leaf + 1,
                "silhouette": _silhouettes(square, cluster) if k > 1 else pa.nulls(self._size, pa.float64()),
                "misplaced": cluster != cluster[nearest],
            }
            tables.append(pa.table(columns))
        return pa.concat_tables(tables)

    def _link(self, distances: Floats) -> Floats:
        return np.asarray(hierarchy.linkage(distances, _IN_SCIPY.get(self.linkage, self.linkage)))

    def _groups(self, merges: Floats) -> list[int]:
        """Each merged group as a number with a bit per member."""
        groups = [1 << lect for lect in range(self._size)]
        for left, right in merges[:, :2].astype(int).tolist():
            groups.append(groups[left] | groups[right])
        return groups[self._size :]


def _silhouettes(square: Floats, cluster: Ints) -> Floats:
    """0 for a lect that is alone in its cluster."""
    sizes, lects = np.bincount(cluster), np.arange(len(cluster))
    totals = np.column_stack([square[:, cluster == number].sum(axis=1) for number in range(len(sizes))])
    own = totals[lects, cluster] / np.maximum(sizes[cluster] - 1, 1)
    totals[lects, cluster] = np.inf
    other = (totals / sizes).min(axis=1)
    return np.where(sizes[cluster] > 1, (other - own) / np.maximum(np.maximum(own, other), 1e-300), 0.0)
