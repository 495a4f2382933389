"""The cosine dissimilarity of feature tables (Nagy, Zhang, Nagy and Schneider 2005).

A variety is a vector of its variants, and two are compared on the features that are known for both. That is no mean
over features, so each feature contributes the whole dissimilarity plus its own influence on it (the delta method).
These contributions average to the dissimilarity and vary as it would, which gives it intervals and statistics.
"""

import numpy as np
from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.arrays import Floats, Ints
from isolect.analysis.comparing.by_concept import in_blocks
from isolect.analysis.comparing.running_sums import store_sums
from isolect.analysis.freshness import Run
from isolect.analysis.measures.settings import Measure
from isolect.analysis.words.lects import names_of
from isolect.analysis.words.lexicon import lects_at
from isolect.schema.errors import LackOfData
from isolect.schema.statements import Queries
from isolect.schema.wording import counted, listed

QUERIES = Queries("isolect.analysis.methods")


class FeatureContributions:
    def __init__(self, connection: Connection, measure: Measure, level: str) -> None:
        self.lect_ids = lects_at(connection, level)
        choice = {"variants": measure.variants, "feature_group": measure.feature_group, "level": level}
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


def run_cosine(connection: Connection, measure: Measure, run: Run) -> str:
    level = run.job.level
    source = FeatureContributions(connection, measure, level)
    n_lects = int(source.known.any(axis=0).sum())
    if n_lects < 2:
        needs = {"table": "a feature table", "forms": "forms", "cognate_sets": "cognate judgements"}[measure.variants]
        group = f' with the group "{measure.feature_group}"' if measure.feature_group else ""
        raise LackOfData(
            f"it needs {needs}{group} for at least two of the study's {counted(len(source.lect_ids), level)}."
        )
    blocks = in_blocks(source, np.arange(len(source.lect_ids)))
    n, s, ss = np.concatenate(
        [[n.sum(axis=0), s.sum(axis=0), (s * s).sum(axis=0)] for _, (s, n, _, _) in blocks], axis=1
    )
    run_id = run.record(connection, str(measure), measure.seed)
    store_sums(connection, source.lect_ids, {"n": n, "s": np.asarray(s.round(11) + 0.0), "ss": ss}, run_id)
    summary = f"{counted(n_lects, level)} compared on {counted(source.n_items, 'feature')}."
    if blank := source.lect_ids[(source.layers < 0).all(axis=(0, 1))].tolist():
        names = names_of(connection, level)
        summary += f" Without any variant, and so without a cosine: {listed(names[lect_id] for lect_id in blank)}."
    return summary
