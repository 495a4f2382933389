"""Running one measure at one level, and storing or dropping its results."""

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.alignment.aligner import Aligner
from isolect.analysis.alignment.costs import unit_costs
from isolect.analysis.alignment.words import encode
from isolect.analysis.measures.comparison import Comparison, RunningSums
from isolect.analysis.measures.lexicon import QUERIES, Lexicon
from isolect.analysis.measures.settings import Measure
from isolect.analysis.measures.word_index import lexicon_for
from isolect.analysis.measures.word_pairs import most_pairs, word_pairs
from isolect.schema.errors import LackOfData
from isolect.schema.queries import append, column
from isolect.schema.version import VERSION
from isolect.schema.wording import counted, listed

MAX_STORED_WORD_PAIRS = 2_000_000


def comparison_of(measure: Measure, lexicon: Lexicon) -> Comparison:
    if measure.method == "cognate":
        return Comparison(measure, lexicon, None)
    words, segments = encode(lexicon.texts)
    return Comparison(measure, lexicon, Aligner(words, unit_costs(len(segments))))


def run_measure(connection: Connection, measure: Measure, level: str, inputs: dict[str, str]) -> str:
    """`inputs` is the measure's row of measure_inputs. Returns a summary for the user."""
    lexicon = lexicon_for(connection, measure, level, inputs["word_list"])
    summary = _coverage(connection, measure, level, lexicon)
    comparison = comparison_of(measure, lexicon)
    words_stored = most_pairs(comparison) <= MAX_STORED_WORD_PAIRS
    [run] = QUERIES.rows(
        connection,
        "add_run",
        level=level,
        seed=measure.seed,
        version=VERSION,
        words_stored=words_stored,
        **inputs,
    )
    examples = lexicon.examples(connection) if words_stored else None
    running = RunningSums(comparison)
    for batch in comparison.batches():
        running.add(batch)
        if examples is not None:
            append(connection, "word_pairs", word_pairs(comparison, batch, examples), **run)
    a_id, b_id = (lexicon.lect_ids.astype(np.int32)[side] for side in np.triu_indices(len(lexicon.lect_ids), 1))
    for table, columns in running.tables().items():
        append(connection, table, pa.table({"a_id": a_id, "b_id": b_id} | columns), **run)
    return summary


def _coverage(connection: Connection, measure: Measure, level: str, lexicon: Lexicon) -> str:
    """Say who takes part, and refuse a measure that fewer than two lects have words for."""
    answered = lexicon.forms_per_cell > 0
    takes_part = answered.any(axis=0)
    needs = "cognate judgements" if measure.needs_cognates else "transcriptions"
    needs = "transcribed forms with " + needs if measure.words != "all" else needs
    needs += " from the first round" * measure.first_round_only
    if takes_part.sum() < 2:
        raise LackOfData(f"it needs {needs}, and {'only one' if takes_part.any() else 'no'} {level} has any.")
    summary = f"{counted(takes_part.sum(), level)} compared on {counted((answered.sum(axis=1) > 1).sum(), 'concept')}."
    if takes_part.all():
        return summary
    query = "select lect from lects where level = ? and list_contains(?, lect_id) order by lect"
    left_out = column(connection, query, [level, lexicon.lect_ids[~takes_part].tolist()])
    return f"{summary} Without {needs}, and so without a mean: {listed(left_out)}."
