"""Getting a measure's cost model: learning it from the word list, storing it with a run, and reading it back."""

from collections import defaultdict
from dataclasses import replace
from itertools import combinations
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.alignment.words import encode, split_segments
from isolect.analysis.costs.feature_space import Named, from_named, named
from isolect.analysis.costs.inventory import Inventory
from isolect.analysis.costs.listed import as_rows
from isolect.analysis.freshness import Job, dropped_jobs, fresh_run, jobs_run
from isolect.analysis.measures.measure import Measure
from isolect.analysis.measures.settings import COST_MODELS
from isolect.analysis.phonemes import read_phonemes
from isolect.analysis.scoring.cost_tables import read_cost_table
from isolect.analysis.scoring.model import CostModel, Pair
from isolect.analysis.words.lexicon import Lexicon, read_lexicon
from isolect.analysis.words.stacks import stack_of
from isolect.schema.errors import IsolectError, LackOfData
from isolect.schema.progress import progress
from isolect.schema.statements import append

if TYPE_CHECKING:
    from isolect.analysis.costs.fitting import Fit

MOST_PAIRS_TO_FIT = 30_000


def plain_model(connection: Connection, measure: Measure) -> CostModel:
    """Make the model as it is before it has learned anything."""
    edits = {} if measure.costs in COST_MODELS else read_cost_table(connection, measure.costs)
    return CostModel(measure, read_phonemes(connection) if "phonemes" in measure.inputs else {}, edits)


def current_model(connection: Connection, measure: Measure, level: str, only: list[int] | None = None) -> CostModel:
    """Get the model that the measure has at this level, or else learn the one that it would have."""
    if not measure.learns:
        return plain_model(connection, measure)
    if run := fresh_run(connection, Job(measure.measure, level)):
        return stored_model(connection, measure, run_id=run[0])
    try:
        return learn_model(connection, measure, level, only)
    except LackOfData as lack:
        raise IsolectError(f"{measure.measure} cannot be run: {lack}") from None


def model_for_any_words(connection: Connection, measure: Measure) -> CostModel:
    """Get the model for words that belong to no variety. Before the feature space is fitted, all its weights are 1."""
    jobs = [*jobs_run(connection, ["measure"]), *dropped_jobs(connection, ["measure"])] if measure.learns else []
    levels = {job.level for job in jobs if job.measure == measure.measure}
    if levels or measure.costs == "pmi":
        return current_model(connection, measure, "participant" if levels == {"participant"} else "variety", only=[])
    return plain_model(connection, measure)


def learn_model(
    connection: Connection, measure: Measure, level: str, only: list[int] | None = None, lexicon: Lexicon | None = None
) -> CostModel:
    """Learn the measure's costs from the word list, if they are of a kind that is learned.

    With `only`, no other pair of varieties gets a fit of its own. Giving the measure's `lexicon` spares reading it.
    """
    model = plain_model(connection, measure)
    if measure.costs == "pmi":
        _learn_pmi(model, lexicon or read_lexicon(connection, measure.selection, level))
    elif measure.learns:
        if not (lexicon and measure.needs_cognates):
            lexicon = read_lexicon(connection, replace(measure.selection, judged_only=True), level)
        _fit_features(model, lexicon, only)
    return model


def _learn_pmi(model: CostModel, lexicon: Lexicon) -> None:
    from isolect.analysis.costs import pmi
    from isolect.analysis.words.pairs import form_pairs

    words, segments = encode(split_segments(lexicon.texts))
    pairs = form_pairs(lexicon, pmi.MOST_PAIRS, model.measure.seed)
    pairs = pairs[pairs.cognate] if model.measure.words != "all" else pairs
    table = pmi.learn_pmi(words, Inventory(segments, model.phonemes), pairs, len(lexicon.lect_ids))
    rows = as_rows(segments, table).to_pydict()
    model.edits = dict(zip(zip(rows["a"], rows["b"], strict=True), rows["cost"], strict=True))


def _fit_features(model: CostModel, lexicon: Lexicon, only: list[int] | None) -> None:
    """Fit the feature space to the whole study and, if the measure asks for it, to each pair of varieties."""
    from isolect.analysis.costs.fitting import FEWEST_PAIRS

    whole, sizes = _fit(model, lexicon)
    if not whole:
        raise LackOfData(
            f"its weights are fitted to cognate judgements: at least {FEWEST_PAIRS} pairs of cognates and as many of "
            f"other words, of which the study has {sizes['n_cognate_pairs']} and {sizes['n_non_cognate_pairs']}. "
            + model.measure.unfitted_offer
        )
    model.parameters[None], model.fits[None] = whole.parameters, whole.figures
    if model.measure.costs != "features_pairwise":
        return
    ids = lexicon.lect_ids.tolist()
    pairs = list(combinations([place for place, lect in enumerate(ids) if only is None or lect in only], 2))
    with progress("fitting each pair", len(pairs)) as done:
        for number, (a, b) in enumerate(pairs, 1):
            pair = (min(ids[a], ids[b]), max(ids[a], ids[b]))
            own, sizes = _fit(model, stack_of(lexicon, np.array([a]), np.array([b])))
            model.fits[pair] = own.figures if own else sizes | {"note": "too few pairs: the whole study's fit is used"}
            if own:
                model.parameters[pair] = own.parameters
            done(number)


def _fit(model: CostModel, lexicon: Lexicon) -> "tuple[Fit | None, dict[str, object]]":
    """Fit the feature space to a lexicon, unless it has too few pairs. Also returns the numbers of pairs."""
    from isolect.analysis.costs.fitting import can_fit, fit, sizes_of
    from isolect.analysis.costs.separation import Sample
    from isolect.analysis.words.pairs import form_pairs

    pairs = form_pairs(lexicon, MOST_PAIRS_TO_FIT, model.measure.seed)
    if not can_fit(pairs):
        return None, sizes_of(pairs)
    sample = Sample(lexicon.texts, model.phonemes, pairs, model.measure.measures_vowels)
    return fit(sample, model.measure.seed), sizes_of(pairs)


def store_model(connection: Connection, model: CostModel, segments: list[str], run_id: int) -> None:
    """Store with a run the costs that hold for all its pairs, and any fits."""
    measure = model.measure
    if measure.costs not in ("unit", "features_pairwise") and measure.aligns and not measure.measures_vowels:
        append(connection, "run_costs", as_rows(segments, model.table(segments)), run_id=run_id)
    if model.fits:
        fits = [dict.fromkeys(model.fits[None]) | _ids(pair) | figures for pair, figures in model.fits.items()]
        weights = [
            _ids(pair) | {"kind": kind, "parameter": name, "value": value}
            for pair, parameters in model.parameters.items()
            for (kind, name), value in named(parameters).items()
        ]
        append(connection, "run_fits", pa.Table.from_pylist(fits), run_id=run_id)
        append(connection, "run_weights", pa.Table.from_pylist(weights), run_id=run_id)


def stored_model(connection: Connection, measure: Measure, run_id: int) -> CostModel:
    """Read back what a run has learned."""
    model = plain_model(connection, measure)
    if measure.costs == "pmi":
        linear = np.expm1 if measure.cost_scale == "logarithmic" else float
        rows = connection.execute("select a, b, cost from run_costs where run_id = ?", [run_id]).fetchall()
        model.edits = {(a, b): float(linear(cost)) for a, b, cost in rows}
    values: dict[Pair, Named] = defaultdict(dict)
    query = "select a_id, b_id, kind, parameter, value from run_weights where run_id = ?"
    for a_id, b_id, kind, name, value in connection.execute(query, [run_id]).fetchall():
        values[None if a_id is None else (min(a_id, b_id), max(a_id, b_id))][kind, name] = value
    model.parameters = {pair: from_named(own) for pair, own in values.items()}
    return model


def _ids(pair: Pair) -> dict[str, object]:
    return dict(zip(("a_id", "b_id"), pair or (None, None), strict=True))
