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
        self._comparison = comparison
        self._stacked = bool(comparison.lexicon.origin)
        rules = comparison.rules
        n_stacked = comparison.lexicon.n_stacked

        # By concept, whether it can take the shortcut for single forms, or that for up to two.
        most_forms = np.asfortranarray(comparison.forms_per_cell).max(axis=1, initial=0)
        self._single: Flags = (most_forms <= 1) & (rules.symmetric and not rules.by_length)
        self._double: Flags = (most_forms <= 2) & ~self._single
        self._double &= rules.symmetric and rules.every_word_counts and not rules.by_concept
        # Other stacks may have synonyms, and all must give the same columns.
        self._only_single = self._single.all() and not self._stacked

        self._names = sums.column_names(rules)
        self._single_sums = np.zeros((n_stacked, len(sums.SINGLE_FORM_COLUMNS), comparison.n_pairs))
        self._pair_sums = np.zeros((n_stacked, len(self._names), 0 if self._only_single else comparison.n_pairs))

    def add(self, batch: Batch) -> None:
        """Add a batch's concepts. Threads share out the pairs of a stack, or else the speakers."""
        comparison = self._comparison
        single, double = self._single[batch.concepts], self._double[batch.concepts]
        edges = np.arange(len(self._pair_sums) + 1) * comparison.lexicon.n_concepts
        parts_by_kind = [_cut(batch, chosen, edges) for chosen in (single, double, ~(single | double))]
        # One job for each pair of a stack; otherwise just one.
        jobs = list(zip(zip(*parts_by_kind, strict=True), self._single_sums, self._pair_sums, strict=True))

        def work(share: int, shares: int) -> None:
            space = observations.scratch(comparison.most_forms, sums.N_ROWS)
            thread_jobs = jobs[share::shares] if self._stacked else jobs
            speakers = (0, 1) if self._stacked else (share, shares)
            for parts, single_sums, pair_sums in thread_jobs:
                sums.add_concepts(
                    comparison.layout, batch.keys, parts, comparison.rules, single_sums, pair_sums, space, *speakers
                )

        in_parallel(work, worthwhile=comparison.n_pairs * len(single) > PAIRS_WORTH_A_THREAD)

    def columns(self) -> Columns:
        """Finish the sums, and give them by name, with pairs in the order of `np.triu_indices`.

        Without synonyms they are the columns of single_form_sums; otherwise those of pair_sums and the balanced ones.
        """
        single_form_sums = _by_name(sums.SINGLE_FORM_COLUMNS, self._single_sums)
        if self._only_single:
            return single_form_sums
        columns = _by_name(self._names, self._pair_sums)
        if self._single.any():
            for name, term in sums.single_form_terms(self._comparison.rules).items():
                columns[name] += single_form_sums[term]
        return columns


def _by_name(names: tuple[str, ...], totals: Floats) -> Columns:
    """Split `totals[stacked pair, column, pair]` into its columns."""
    return dict(zip(names, totals.swapaxes(0, 1).reshape(len(names), -1), strict=True))


def _cut(batch: Batch, chosen: Flags, edges: Ints) -> list[sums.Part]:
    """Divide a batch's chosen concepts among the pairs of a stack, whose first concepts are `edges`."""
    concepts, offsets = batch.concepts[chosen], batch.offsets[:-1][chosen]
    ends = np.searchsorted(concepts, edges).tolist()
    return [sums.Part(concepts[first:last], offsets[first:last]) for first, last in pairwise(ends)]


def sums_of(plan: Plan, on_batch: Callable[[Comparison, Batch], object] | None = None) -> Columns:
    """Run a plan's comparisons, and return the sums of every pair of lects. `on_batch` is shown each batch."""
    n_lects = len(plan.lexicon.lect_ids)
    columns: Columns = {}
    for place, comparison in plan.comparisons():
        running = RunningSums(comparison)
        for batch in comparison.batches():
            running.add(batch)
            if on_batch:
                on_batch(comparison, batch)
        if not plan.measure.by_pair:
            return running.columns()
        stack_columns = running.columns()
        if not columns:
            columns = {name: np.zeros(n_lects * (n_lects - 1) // 2) for name in stack_columns}
        for name, values in stack_columns.items():
            columns[name][place] = values
    return columns


def gap_in(columns: Columns) -> Floats:
    """For each pair, the mean from a to b less that from b to a; NaN where nothing counts."""
    with np.errstate(invalid="ignore"):
        if _are_single_form_sums(columns):
            return 0 / columns["n"]  # The directions are equal, and 0 / 0 gives the NaN.
        return columns["s_ab"] / columns["n_ab"] - columns["s_ba"] / columns["n_ba"]


def _are_single_form_sums(columns: Columns) -> bool:
    return "n" in columns


def store_sums(connection: Connection, lect_ids: Ints, columns: Columns, run_id: int) -> None:
    """Add a run's sums to single_form_sums or to pair_sums, whichever has these columns."""
    a_id, b_id = (lect_ids.astype(np.int32)[side] for side in np.triu_indices(len(lect_ids), 1))
    plain = {name: values for name, values in columns.items() if not name.startswith(sums.BALANCED)}
    if "first_round_gap" in plain:
        plain["first_round_gap"] = pa.array(plain["first_round_gap"], from_pandas=True)  # NaN is NULL.
    table = pa.table({"a_id": a_id, "b_id": b_id} | plain)
    if _are_single_form_sums(columns):
        append(connection, "single_form_sums", table, run_id=run_id)
        return
    balanced = pa.table(_balanced_sums(columns)).to_struct_array()
    with staged(connection, sums=table.append_column("balanced", balanced)):
        QUERIES.run(connection, "add_pair_sums", run_id=run_id)


def _balanced_sums(columns: Columns) -> Columns:
    """The balanced sums, under the names that the macro gap_variance reads."""
    balanced = {
        name.removeprefix(sums.BALANCED): values for name, values in columns.items() if name.startswith(sums.BALANCED)
    }
    if "n_ba" not in balanced:
        # s from a to b is already the difference of the directions. So s from b to a is 0, and both have one n.
        zeros = np.zeros(len(balanced["n_ab"]))
        balanced = dict.fromkeys(sums.PRODUCTS, zeros) | balanced
        balanced["n_ba"] = balanced["n_ab"]
        balanced["nn_ba"] = balanced["n_ab_n_ba"] = balanced["nn_ab"]
        balanced["s_ab_n_ba"] = balanced["sn_ab"]
    return balanced | {"concepts_either": columns["concepts_either"]}
