"""Mutual information between the features of a table: overall, and within the clusters of complete link."""

import numpy as np

from isolect.analysis.comparing.features import FeatureContributions
from isolect.analysis.statistics.computing.groundwork import QUERIES, Groundwork, Results
from isolect.analysis.statistics.information import mutual_information
from isolect.schema.progress import progress
from isolect.schema.wording import counted

MOST_INFORMATION_ROWS = 2_500_000


def compute(work: Groundwork, results: Results) -> None:
    features = work.contributions
    assert isinstance(features, FeatureContributions)
    subject = {"measure": work.measure.measure, "level": work.level}
    QUERIES.run(work.connection, "add_features", run_id=results.run_id, **subject)
    everyone = (1, 1, features.lect_ids)
    clusters = [everyone, *work.connection.execute(QUERIES.text("complete_link_clusters"), subject).fetchall()]
    with progress(f"{work.measure.measure}: mutual information", len(clusters)) as done:
        for number, (k, cluster, members) in enumerate(clusters, 1):
            clusters_so_far, pairs_of_features = k * (k + 1) / 2, features.n_items**2 / 2
            if k > 1 and clusters_so_far * pairs_of_features > MOST_INFORMATION_ROWS:
                last = counted(k - 1, "cluster")
                results.note("information", f"With this many features, mutual information stops at {last}.")
                return
            is_member = np.isin(features.lect_ids, members)
            rows = mutual_information(features.layers[:, :, is_member], features.known[:, is_member])
            results.store("stat_information", rows, k=k, cluster=cluster)
            done(number)
