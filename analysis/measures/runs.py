"""Running one measure at one level, and storing its results."""

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.arrays import Floats
from isolect.analysis.costs.learning import learn_model, store_model
from isolect.analysis.measures.comparison import RunningSums
from isolect.analysis.measures.coverage import coverage, model_summary
from isolect.analysis.measures.lexicon import QUERIES
from isolect.analysis.measures.planning import Plan
from isolect.analysis.measures.settings import Measure
from isolect.analysis.measures.word_index import lexicon_for
from isolect.analysis.measures.word_pairs import most_pairs, word_pairs
from isolect.schema.queries import append, staged
from isolect.schema.version import VERSION

MAX_STORED_WORD_PAIRS = 2_000_000
MAX_LECTS_WITH_CORRESPONDENCES = 50


def run_measure(connection: Connection, measure: Measure, level: str, inputs: dict[str, str]) -> str:
    """`inputs` is the measure's row of measure_inputs. Returns a summary for the user."""
    lexicon = lexicon_for(connection, measure, level, inputs["word_list"])
    summary = coverage(connection, measure, level, lexicon)
    plan = Plan(learn_model(connection, measure, level, lexicon=lexicon), lexicon)
    words_stored = most_pairs(measure, lexicon.forms_per_cell) <= MAX_STORED_WORD_PAIRS
    aligned = measure.aligns and len(lexicon.lect_ids) <= MAX_LECTS_WITH_CORRESPONDENCES
    examples = lexicon.examples(connection) if words_stored else None
    a_id, b_id = (lexicon.lect_ids.astype(np.int32)[side] for side in np.triu_indices(len(lexicon.lect_ids), 1))

    sums: dict[str, dict[str, Floats]] = {}
    words = []
    for place, comparison in plan.comparisons():
        running = RunningSums(comparison, in_full=measure.by_pair)
        for batch in comparison.batches():
            running.add(batch)
            if examples is not None:
                words.append(word_pairs(comparison, batch, examples, aligned))
        if not measure.by_pair:
            sums = running.tables()
            continue
        for table, columns in running.tables().items():
            if table not in sums:
                sums[table] = {name: np.zeros(len(a_id)) for name in columns}
            for name, values in columns.items():
                sums[table][name][place] = values

    [run] = QUERIES.rows(
        connection, "add_run", level=level, seed=measure.seed, version=VERSION, words_stored=words_stored, **inputs
    )
    store_model(connection, plan.model, plan.segments, **run)
    for table, columns in sums.items():
        append(connection, table, pa.table({"a_id": a_id, "b_id": b_id} | columns), **run)
    if words:
        _store_words(connection, pa.concat_tables(words).combine_chunks(), **run)
    too_many = "Too many words to store in word_variation: compare() shows those of any pair." * (not words_stored)
    return " ".join(filter(None, [summary, model_summary(plan.model, plan.segments), too_many]))


def _store_words(connection: Connection, pairs: pa.Table, run_id: int) -> None:
    if "alignment" in pairs.column_names:
        with staged(connection, pairs=pairs):
            QUERIES.run(connection, "add_correspondences", run_id=run_id)
        pairs = pairs.drop_columns("alignment")
    append(connection, "word_pairs", pairs, run_id=run_id)
