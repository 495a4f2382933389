"""Cronbach's α, for the whole list and for random subsets of it."""

import pyarrow as pa

from isolect.analysis.statistics.computing.groundwork import Groundwork, Purpose, Results
from isolect.analysis.statistics.reliability import alpha_curve
from isolect.schema.wording import counted


def compute(work: Groundwork, results: Results) -> None:
    curve = alpha_curve(work.correlations().matrix(), work.random(Purpose.SUBSETS))
    if curve is None:
        results.note(
            "reliability",
            "Cronbach's α takes three varieties or participants, and two concepts whose distances vary and do not "
            "cancel out.",
        )
        return
    table = pa.table(curve)
    results.store("stat_reliability", table)
    [whole_list] = table[-1:].to_pylist()
    results.said.append(f"Cronbach's α is {whole_list['alpha']:.2f}.")
    if n_unused := work.contributions.n_items - whole_list["n_concepts"]:
        unused = counted(n_unused, work.measure.method.item)
        results.note("reliability", f"Not in α, being constant or too rarely answered: {unused}.")
