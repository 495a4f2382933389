"""Rankings from the reference variety, and convergence from it or else from the most central one."""

import numpy as np

from isolect.analysis.arrays import Ints
from isolect.analysis.statistics.computing.groundwork import QUERIES, Groundwork, Results
from isolect.analysis.statistics.observations import observations_around
from isolect.schema.statements import staged

MOST_CURVES = 8


def compute(work: Groundwork, results: Results) -> None:
    is_reference = (work.lect_ids == work.choices.reference_id) & (work.level == "variety")
    # A pair without a distance counts as farther than any with one.
    filled = np.where(np.isnan(work.averaged), np.nanmax(work.averaged, initial=0) + 1, work.averaged)
    centre = int(is_reference.argmax() if is_reference.any() else filled.sum(axis=1).argmin())
    nearest_first = np.argsort(filled[centre], kind="stable")[: np.isfinite(work.averaged[centre]).sum()]
    if not len(nearest_first):
        results.note("rankings", f'"{work.names[int(work.lect_ids[centre])]}" shares no words with any other.')
        return
    evenly_spread = np.unique(np.linspace(0, len(nearest_first) - 1, MOST_CURVES).round().astype(int))
    _add(work, results, "add_convergence", centre, nearest_first[evenly_spread])
    if is_reference.any():
        _add(work, results, "add_rankings", centre, np.sort(nearest_first))


def _add(work: Groundwork, results: Results, query: str, centre: int, others: Ints) -> None:
    """Run a query on what each concept adds to the means between the centre and the others."""
    values = {"run_id": results.run_id, "reference_id": int(work.lect_ids[centre]), "seed": work.measure.seed}
    with staged(work.connection, observations=observations_around(work.contributions, centre, others, work.names)):
        QUERIES.run(work.connection, query, **values)
