"""Running one measure at one level, and storing its results."""

from dataclasses import replace

import pyarrow as pa
from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.comparing.comparison import Batch, Comparison
from isolect.analysis.comparing.planning import Plan
from isolect.analysis.comparing.running_sums import gap_in, store_sums, sums_of
from isolect.analysis.comparing.word_pairs import most_pairs, word_pairs
from isolect.analysis.freshness import Run
from isolect.analysis.measures.settings import Measure
from isolect.analysis.methods.on_words.coverage import coverage, model_summary
from isolect.analysis.scoring.learning import learn_model, store_model
from isolect.analysis.words.lexicon import read_lexicon
from isolect.analysis.words.word_index import lexicon_for
from isolect.schema.statements import Queries, append, column, staged

QUERIES = Queries("isolect.analysis.methods.on_words")

MAX_STORED_WORD_PAIRS = 2_000_000
MAX_LECTS_WITH_CORRESPONDENCES = 50


def run_measure(connection: Connection, measure: Measure, run: Run) -> str:
    """Compare all the varieties or participants, and store the results. Returns a summary for the user."""
    level = run.job.level
    lexicon = lexicon_for(connection, measure, level, run.digests["words"])
    summary = coverage(connection, measure, level, lexicon)
    plan = Plan(learn_model(connection, measure, level, lexicon=lexicon), lexicon)
    words_stored = most_pairs(measure, lexicon.forms_per_cell) <= MAX_STORED_WORD_PAIRS
    aligned = measure.aligns and len(lexicon.lect_ids) <= MAX_LECTS_WITH_CORRESPONDENCES
    examples, words = lexicon.examples(connection) if words_stored else None, []

    def keep_words(comparison: Comparison, batch: Batch) -> None:
        if examples is not None:
            words.append(word_pairs(comparison, batch, examples, aligned))

    sums = sums_of(plan, keep_words)
    if "n" not in sums and column(connection, "select 1 from elicitations where round > 1 limit 1"):
        unprompted = read_lexicon(connection, replace(measure, first_round_only=True), level)
        sums["first_round_gap"] = gap_in(sums if measure.first_round_only else sums_of(Plan(plan.model, unprompted)))

    run_id = run.record(connection, str(measure), measure.seed, words_stored)
    store_model(connection, plan.model, plan.segments, run_id)
    store_sums(connection, lexicon.lect_ids, sums, run_id)
    if words:
        _store_words(connection, pa.concat_tables(words).combine_chunks(), run_id)
    if measure.rule_set:
        from isolect.analysis.methods.on_words.rule_effects import store_rule_effects

        store_rule_effects(connection, plan, level, run_id)
        summary += " The view rule_effects has what each rule explains."
    too_many = "Too many words to store in word_variation: compare() shows those of any pair." * (not words_stored)
    return " ".join(filter(None, [summary, model_summary(plan.model, plan.segments), too_many]))


def _store_words(connection: Connection, pairs: pa.Table, run_id: int) -> None:
    if "alignment" in pairs.column_names:
        with staged(connection, pairs=pairs):
            QUERIES.run(connection, "add_correspondences", run_id=run_id)
        pairs = pairs.drop_columns("alignment")
    append(connection, "word_pairs", pairs, run_id=run_id)
