"""Running a measure of words at one level, and storing its results."""

from dataclasses import replace

import pyarrow as pa
from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.comparing.comparison import Batch, Comparison
from isolect.analysis.comparing.planning import Plan
from isolect.analysis.comparing.running_sums import gap_in, store_sums, sums_of
from isolect.analysis.comparing.word_pairs import most_pairs, word_pairs
from isolect.analysis.freshness import Run
from isolect.analysis.measures.measure import Measure
from isolect.analysis.methods.on_words.coverage import coverage, model_summary
from isolect.analysis.scoring.learning import current_model, learn_model, store_model
from isolect.analysis.words.lexicon import read_lexicon
from isolect.analysis.words.word_index import lexicon_for
from isolect.schema.statements import Queries, append, column, staged

QUERIES = Queries("isolect.analysis.methods.on_words")
MAX_STORED_WORD_PAIRS = 2_000_000
MAX_LECTS_WITH_CORRESPONDENCES = 50


def plan_for(connection: Connection, measure: Measure, level: str, only: list[int] | None = None) -> Plan:
    """Plan the comparison of all at a level, or of `only` some, with the costs that the measure has or would have."""
    return Plan(
        current_model(connection, measure, level, only), read_lexicon(connection, measure.selection, level, only)
    )


def run_measure(connection: Connection, measure: Measure, run: Run) -> str:
    """Compare all the varieties or participants, and store the results. Returns a summary for the user."""
    level = run.job.level
    lexicon = lexicon_for(connection, measure.selection, level, run.digests["words"])
    summary = [coverage(connection, measure, level, lexicon)]
    plan = Plan(learn_model(connection, measure, level, lexicon=lexicon), lexicon)
    stores_words = most_pairs(measure, lexicon.forms_per_cell) <= MAX_STORED_WORD_PAIRS
    with_alignments = measure.aligns and len(lexicon.lect_ids) <= MAX_LECTS_WITH_CORRESPONDENCES
    examples = lexicon.examples(connection) if stores_words else None
    words: list[pa.Table] = []

    def keep_words(comparison: Comparison, batch: Batch) -> None:
        if examples is not None:
            words.append(word_pairs(comparison, batch, examples, with_alignments))

    sums = sums_of(plan, keep_words)
    has_directions = "n" not in sums
    if has_directions and column(connection, "select 1 from elicitations where round > 1 limit 1"):
        unprompted = read_lexicon(connection, replace(measure.selection, first_round_only=True), level)
        sums["first_round_gap"] = gap_in(sums if measure.first_round_only else sums_of(Plan(plan.model, unprompted)))

    run_id = run.record(connection, str(measure), measure.seed, stores_words)
    store_model(connection, plan.model, plan.segments, run_id)
    store_sums(connection, lexicon.lect_ids, sums, run_id)
    if words:
        _store_words(connection, pa.concat_tables(words).combine_chunks(), run_id)
    if measure.rule_set:
        from isolect.analysis.methods.on_words.rule_effects import store_rule_effects

        store_rule_effects(connection, plan, level, run_id)
        summary.append("The view rule_effects has what each rule explains.")
    summary.append(model_summary(plan.model, plan.segments))
    if not stores_words:
        summary.append("Too many words to store in word_variation: compare() shows those of any pair.")
    return " ".join(filter(None, summary))


def _store_words(connection: Connection, pairs: pa.Table, run_id: int) -> None:
    """Store the pairs of words and, if they come with alignments, the counts of aligned segments."""
    if "alignment" in pairs.column_names:
        with staged(connection, pairs=pairs):
            QUERIES.run(connection, "add_correspondences", run_id=run_id)
        pairs = pairs.drop_columns("alignment")
    append(connection, "word_pairs", pairs, run_id=run_id)
