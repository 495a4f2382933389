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
    """One clustering of the lects, which counts how often resamples find each of its groups.

    Distances are condensed, as scipy has them.
    """

    def __init__(self, distances: Floats, linkage: str) -> None:
        self.linkage = linkage
        self._distances = distances
        self._merges = self._link(distances)
        self._size = len(self._merges) + 1
        self._times_found: Counter[int] = Counter()
        self._resamples = 0
        self._leaf = np.argsort(hierarchy.leaves_list(self._merges))  # each lect's position in the dendrogram
        # For each merge: its first leaf, the first leaf of its second part, and its last leaf.
        spans = [(int(leaf), int(leaf), int(leaf)) for leaf in self._leaf]
        for left, right in self._merges[:, :2].astype(int).tolist():
            spans.append((spans[left][0], spans[right][0], spans[right][2]))
        self._spans = np.array(spans[self._size :])

    def add_resample(self, distances: Floats) -> None:
        """Cluster the distances of one resample of the concepts, and count the groups that it forms."""
        self._times_found.update(self._groups(self._link(distances)))
        self._resamples += 1

    def merges(self) -> pa.Table:
        """List the merges as rows of stat_merges. At least one resample must have been added."""
        first, split, last = self._spans.T + 1
        return pa.table(
            {
                "step": np.arange(1, self._size),
                "height": self._merges[:, 2],
                "first_leaf": first,
                "split_leaf": split,
                "last_leaf": last,
                "support": [self._times_found[group] / self._resamples for group in self._groups(self._merges)],
            }
        )

    def cuts(self, lect_ids: Ints) -> pa.Table:
        """Cut the tree into 1 to MOST_CLUSTERS clusters by undoing its last merges, as rows of stat_clusters."""
        square = squareform(self._distances)
        tables = []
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
        """Write each merged group as a number with a bit for each member, so that groups can be compared."""
        groups = [1 << lect for lect in range(self._size)]
        for left, right in merges[:, :2].astype(int).tolist():
            groups.append(groups[left] | groups[right])
        return groups[self._size :]


def _silhouettes(square: Floats, cluster: Ints) -> Floats:
    """How much nearer each lect is to its own cluster than to the next, from -1 to 1; 0 if it is alone."""
    sizes = np.bincount(cluster)
    lects = np.arange(len(cluster))
    totals = np.column_stack([square[:, cluster == number].sum(axis=1) for number in range(len(sizes))])
    within = totals[lects, cluster] / np.maximum(sizes[cluster] - 1, 1)
    totals[lects, cluster] = np.inf
    to_next = (totals / sizes).min(axis=1)
    larger = np.maximum(np.maximum(within, to_next), 1e-300)  # Identical lects give 0, not 0 / 0.
    return np.where(sizes[cluster] > 1, (to_next - within) / larger, 0.0)
