"""What each feature contributes to the cosine dissimilarity between two varieties.

A variety is a vector of its variants, and two are compared on the features that are known for both. That is no mean
over features, so each feature contributes the whole dissimilarity plus its own influence on it (the delta method).
These contributions average to the dissimilarity and vary as it would, which gives it intervals and statistics.
"""

import numpy as np
from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.arrays import Floats, Ints
from isolect.analysis.comparing.by_concept import Contributions, in_blocks
from isolect.analysis.comparing.running_sums import store_sums
from isolect.analysis.words.lexicon import lects_at
from isolect.schema.statements import Queries

QUERIES = Queries("isolect.analysis.comparing")


class FeatureContributions:
    """`variants` and `feature_group` choose rows of the view variants."""

    def __init__(self, connection: Connection, level: str, variants: str, feature_group: str | None) -> None:
        self.lect_ids = lects_at(connection, level)
        choice = {"variants": variants, "feature_group": feature_group, "level": level}
        rows = QUERIES.arrow(connection, "variants", **choice)
        lect_id, feature, variant = (np.asarray(values, np.int64) for values in rows.columns)
        compared = np.isin(lect_id, self.lect_ids)
        order = np.argsort(self.lect_ids)
        lect = order[np.searchsorted(self.lect_ids, lect_id[compared], sorter=order)]
        feature, variant = feature[compared], variant[compared]
        self.n_items = int(feature.max(initial=-1)) + 1
        self.known = np.zeros((self.n_items, len(order)), bool)
        self.known[feature, lect] = True
        # Layer k holds each lect's k-th variant of each feature, or -1.
        is_first = np.diff(lect * self.n_items + feature, prepend=-1) != 0
        rank = np.arange(len(lect)) - np.flatnonzero(is_first)[np.cumsum(is_first) - 1]
        self.layers = np.full((int(rank.max(initial=0)) + 1, *self.known.shape), -1, np.int64)
        self.layers[rank, feature, lect] = variant
        self._counts = (self.layers >= 0).sum(axis=0, dtype=np.float64)

    def between(self, a: Ints, b: Ints) -> Floats:
        """Work out each feature's contribution for pairs of places among the varieties."""
        both = self.known[:, a] & self.known[:, b]
        of_a, of_b, shared = self._counts[:, a] * both, self._counts[:, b] * both, np.zeros(both.shape)
        theirs = self.layers[:, :, b]
        for layer in self.layers[:, :, a]:
            shared += (layer >= 0) & (layer == theirs).any(axis=0)
        # Without any variant, a variety has no direction and so no cosine.
        total_a, total_b = of_a.sum(axis=0), of_b.sum(axis=0)
        n = both & (total_a * total_b > 0)
        total_a, total_b = np.maximum(total_a, 1), np.maximum(total_b, 1)
        shared /= np.sqrt(total_a * total_b)
        cosine = shared.sum(axis=0)
        influence = shared - of_a * (cosine / 2 / total_a) - of_b * (cosine / 2 / total_b)
        s = (1 - cosine - n.sum(axis=0) * influence) * n
        return np.array([s, n, s, n])

    def without_variants(self) -> list[int]:
        """The lect_ids of those that have no variant of any feature."""
        lect_ids: list[int] = self.lect_ids[(self.layers < 0).all(axis=(0, 1))].tolist()
        return lect_ids


def store_symmetric_sums(connection: Connection, source: Contributions, run_id: int) -> None:
    """Store the running sums of a measure under which each item gives one distance, the same in both directions."""
    blocks = in_blocks(source, np.arange(len(source.lect_ids)))
    n, s, ss = np.concatenate(
        [[n.sum(axis=0), s.sum(axis=0), (s * s).sum(axis=0)] for _, (s, n, _, _) in blocks], axis=1
    )
    # Rounding takes off what is left where contributions cancel out, and adding 0 the sign of a negative zero.
    store_sums(connection, source.lect_ids, {"n": n, "s": np.asarray(s.round(11) + 0.0), "ss": ss}, run_id)
