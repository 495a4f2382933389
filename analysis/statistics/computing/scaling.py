"""Classical and non-metric multidimensional scaling, in two and three dimensions."""

import pyarrow as pa

from isolect.analysis.statistics.computing.groundwork import FEWEST_TO_GROUP, Groundwork, Results
from isolect.analysis.statistics.scaling import RankOrder, classical
from isolect.schema.progress import progress

_DIMENSIONS = (2, 3)


def compute(work: Groundwork, results: Results) -> None:
    if len(work.complete) < FEWEST_TO_GROUP:  # The clusters have a note on that.
        return
    lect_ids = work.lect_ids[work.complete]
    classical_points, order = classical(work.distances), RankOrder(work.distances)
    with progress(f"{work.measure.measure}: scaling", len(_DIMENSIONS)) as done:
        for number, dimensions in enumerate(_DIMENSIONS, 1):
            start = classical_points[:, :dimensions]
            for method, points in (("classical", start), ("nonmetric", order.nonmetric(start))):
                table = pa.table({"lect_id": lect_ids} | dict(zip("xyz", points.T, strict=False)))
                results.store("stat_scaling", table, method=method, dimensions=dimensions, **order.figures(points))
            done(number)
