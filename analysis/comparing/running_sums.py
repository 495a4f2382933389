"""Collecting the running sums of a plan's comparisons, and storing them."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.alignment.aligner import PAIRS_WORTH_A_THREAD
from isolect.analysis.arrays import Flags, Floats, Ints
from isolect.analysis.comparing import observations, sums
from isolect.analysis.comparing.comparison import Batch, Comparison
from isolect.analysis.comparing.planning import Plan
from isolect.analysis.compiled import in_parallel
from isolect.schema.statements import Queries, append, staged

QUERIES = Queries("isolect.analysis.comparing")

Columns = dict[str, Floats]


class RunningSums:
    """The sums of a comparison, as its batches are added."""

    def __init__(self, comparison: Comparison) -> None:
        self._comparison, self._stacked = comparison, bool(comparison.lexicon.origin)
        rules, n_stacked = comparison.rules, comparison.lexicon.n_stacked
        most_forms = np.asfortranarray(comparison.forms_per_cell).max(axis=1, initial=0)
        self._single: Flags = (most_forms <= 1) & (rules.symmetric and not rules.by_length)
        self._double: Flags = (most_forms <= 2) & ~self._single
        self._double &= rules.symmetric and rules.every_word_counts and not rules.by_concept
        # Other stacks may have synonyms, and all must give the same columns.
        self._only_single = self._single.all() and not self._stacked
        self._single_sums = np.zeros((n_stacked, 3, comparison.n_pairs))
        self._names = sums.column_names(rules)
        self._pair_sums = np.zeros((n_stacked, len(self._names), 0 if self._only_single else comparison.n_pairs))

    def add(self, batch: Batch) -> None:
        comparison, single, double = self._comparison, self._single[batch.concepts], self._double[batch.concepts]
        edges = np.arange(len(self._pair_sums) + 1) * comparison.lexicon.n_concepts
        parts = [
            _cut(batch.concepts[own], batch.offsets[:-1][own], edges) for own in (single, double, ~(single | double))
        ]
        jobs = list(zip(zip(*parts, strict=True), self._single_sums, self._pair_sums, strict=True))

        def work(share: int, shares: int) -> None:
            """Threads share out the pairs of a stack, or else the speakers."""
            space = observations.scratch(comparison.most_forms, sums.N_ROWS)
            own, speakers = (jobs[share::shares], (0, 1)) if self._stacked else (jobs, (share, shares))
            for concepts, single_sums, pair_sums in own:
                sums.add_concepts(
                    comparison.layout, batch.keys, concepts, comparison.rules, single_sums, pair_sums, space, *speakers
                )

        in_parallel(work, worthwhile=comparison.n_pairs * len(single) > PAIRS_WORTH_A_THREAD)

    def columns(self) -> Columns:
        """Those of single_form_sums, or else of pair_sums and the balanced ones. Pairs are as in `np.triu_indices`."""
        single_sums, pair_sums = (
            totals.swapaxes(0, 1).reshape(totals.shape[1], -1) for totals in (self._single_sums, self._pair_sums)
        )
        if self._only_single:
            return dict(zip(sums.SINGLE_FORM_COLUMNS, single_sums, strict=True))
        columns = dict(zip(self._names, pair_sums, strict=True))
        if self._single.any():
            # With n = 1 and the same s both ways, a product is 1, s or s·s by the number of s in its name.
            for name in columns.keys() - {"n_balanced"}:
                degree = sum(part.count("s") for part in name.split("_") if len(part) <= 2)
                if not (degree and name.startswith(sums.BALANCED) and self._comparison.rules.every_word_counts):
                    columns[name] += single_sums[degree]
        return columns


def _cut(concepts: Ints, offsets: Ints, edges: Ints) -> list[sums.Part]:
    ends = np.searchsorted(concepts, edges).tolist()
    return [sums.Part(concepts[first:last], offsets[first:last]) for first, last in pairwise(ends)]


def sums_of(plan: Plan, on_batch: Callable[[Comparison, Batch], object] | None = None) -> Columns:
    by_pair, n_lects = plan.measure.by_pair, len(plan.lexicon.lect_ids)
    columns: Columns = {}
    for place, comparison in plan.comparisons():
        running = RunningSums(comparison)
        for batch in comparison.batches():
            running.add(batch)
            if on_batch:
                on_batch(comparison, batch)
        if not by_pair:
            return running.columns()
        own = running.columns()
        columns = columns or {name: np.zeros(n_lects * (n_lects - 1) // 2) for name in own}
        for name, values in own.items():
            columns[name][place] = values
    return columns


def gap_in(columns: Columns) -> Floats:
    with np.errstate(invalid="ignore"):
        if "n" in columns:
            return 0 / columns["n"]
        return columns["s_ab"] / columns["n_ab"] - columns["s_ba"] / columns["n_ba"]


def store_sums(connection: Connection, lect_ids: Ints, columns: Columns, run_id: int) -> None:
    a_id, b_id = (lect_ids.astype(np.int32)[side] for side in np.triu_indices(len(lect_ids), 1))
    plain = {name: values for name, values in columns.items() if not name.startswith(sums.BALANCED)}
    if "first_round_gap" in plain:
        plain["first_round_gap"] = pa.array(plain["first_round_gap"], from_pandas=True)  # NaN is NULL.
    table = pa.table({"a_id": a_id, "b_id": b_id} | plain)
    if "n" in columns:
        append(connection, "single_form_sums", table, run_id=run_id)
        return
    balanced = {name.removeprefix(sums.BALANCED): columns[name] for name in columns if name not in plain}
    if "n_ba" not in balanced:  # Then s is already the difference of the directions, and both have one n.
        same = {"n_ba": "n_ab", "nn_ba": "nn_ab", "n_ab_n_ba": "nn_ab", "s_ab_n_ba": "sn_ab"}
        zeros = np.zeros(len(table))
        balanced = {name: balanced.get(same.get(name, name), zeros) for name in sums.PRODUCTS}
    balanced["concepts_either"] = columns["concepts_either"]
    with staged(connection, sums=table.append_column("balanced", pa.table(balanced).to_struct_array())):
        QUERIES.run(connection, "add_pair_sums", run_id=run_id)
