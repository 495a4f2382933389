"""Measures on the spot, for the SQL functions and for statistics: with what a run has learned, where there is one."""

import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.costs.learning import learn_model, plain_model, stored_model
from isolect.analysis.costs.model import CostModel
from isolect.analysis.inventory import require_segmented
from isolect.analysis.measures.lexicon import QUERIES, read_lexicon
from isolect.analysis.measures.planning import Plan
from isolect.analysis.measures.settings import Measure, read_measure
from isolect.analysis.measures.word_pairs import word_pairs
from isolect.schema.errors import IsolectError, LackOfData
from isolect.schema.lects import find_lects


def model_of(connection: Connection, measure: Measure, level: str, only: list[int] | None = None) -> CostModel:
    """The model that the measure has, or would have, at this level."""
    if not measure.learns:
        return plain_model(connection, measure)
    for run in QUERIES.rows(connection, "fresh_run", measure=measure.measure, level=level):
        if run["fresh"] and run["level"] == level:
            return stored_model(connection, measure, run["run_id"])
    try:
        return learn_model(connection, measure, level, only)
    except LackOfData as lack:
        raise IsolectError(f"{measure.measure} cannot be run: {lack}") from None


def model_for_any_words(connection: Connection, name: str) -> CostModel:
    """For words that belong to no lect. Before the feature space is fitted, all its weights are 1."""
    measure = read_measure(connection, name)
    runs = QUERIES.rows(connection, "fresh_run", measure=name, level="variety") if measure.learns else []
    if runs or measure.costs == "pmi":
        return model_of(connection, measure, runs[0]["level"] if runs else "variety", only=[])
    return plain_model(connection, measure)


def compare(connection: Connection, name: str, speaker: str, hearer: str) -> pa.Table:
    """Rows as in word_pairs, with their alignments and level."""
    measure = read_measure(connection, name)
    level, ids = find_lects(connection, [speaker, hearer])
    require_segmented(connection)
    if measure.method == "cosine":
        raise IsolectError(f"{name} compares no words. The view variants shows what each variety has.")
    lexicon = read_lexicon(connection, measure, level, only=ids)
    [(_, comparison)] = Plan(model_of(connection, measure, level, ids), lexicon).comparisons()
    examples = lexicon.examples(connection)
    pairs = pa.concat_tables(word_pairs(comparison, batch, examples, aligned=True) for batch in comparison.batches())
    pairs = pairs.filter(pc.field("speaker_id") == ids[0]).drop_columns(["speaker_id", "hearer_id"])
    return pairs.append_column("level", pa.repeat(level, len(pairs)))
