"""A tree under each linkage, its cuts, and how often resampled concepts form each of its groups."""

import numpy as np

from isolect.analysis.statistics.choices import LINKAGE_NAMES
from isolect.analysis.statistics.clustering import Tree
from isolect.analysis.statistics.computing.groundwork import FEWEST_TO_GROUP, Groundwork, Results
from isolect.schema.wording import listed


def compute(work: Groundwork, results: Results) -> None:
    if left_out := [work.names[lect_id] for lect_id in np.delete(work.lect_ids, work.complete).tolist()]:
        lack = "words" if work.measure.method.compares_words else "variants or of known features"
        names = listed(left_out, len(left_out))
        results.note("clusters", f"Not clustered or scaled, for lack of {lack} shared with some others: {names}.")
    if len(work.complete) < FEWEST_TO_GROUP:
        results.note("clusters", "Clusters and scaling take three varieties or participants that all share words.")
        return
    trees = [Tree(work.distances, linkage) for linkage in LINKAGE_NAMES]
    for resampled in work.resampled_distances(work.choices.resamples):
        # Where a resample has none of the concepts that two varieties share, their own distance stands in.
        distances = np.where(np.isnan(resampled), work.distances, np.maximum(resampled, 0))
        for tree in trees:
            tree.add_resample(distances)
    for tree in trees:
        results.store("stat_merges", tree.merges(), linkage=tree.linkage)
        results.store("stat_clusters", tree.cuts(work.lect_ids[work.complete]), linkage=tree.linkage)
