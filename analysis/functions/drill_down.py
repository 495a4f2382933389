"""Measures on the spot, for the SQL functions and for statistics: with what a run has learned, where there is one."""

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.comparing.planning import Plan
from isolect.analysis.comparing.word_pairs import word_pairs
from isolect.analysis.freshness import Job, dropped_jobs, fresh_run, jobs_run
from isolect.analysis.measures.settings import Measure, read_measure
from isolect.analysis.scoring.learning import learn_model, plain_model, stored_model
from isolect.analysis.scoring.model import CostModel
from isolect.analysis.words.lects import find_lects
from isolect.analysis.words.lexicon import read_lexicon
from isolect.schema.errors import IsolectError, LackOfData


def model_of(connection: Connection, measure: Measure, level: str, only: list[int] | None = None) -> CostModel:
    """The model that the measure has, or would have, at this level."""
    if not measure.learns:
        return plain_model(connection, measure)
    if run := fresh_run(connection, Job(measure.measure, level)):
        return stored_model(connection, measure, run_id=run[0])
    try:
        return learn_model(connection, measure, level, only)
    except LackOfData as lack:
        raise IsolectError(f"{measure.measure} cannot be run: {lack}") from None


def model_for_any_words(connection: Connection, name: str) -> CostModel:
    """For words that belong to no lect. Before the feature space is fitted, all its weights are 1."""
    measure = read_measure(connection, name)
    jobs = [*jobs_run(connection, ["measure"]), *dropped_jobs(connection, ["measure"])] if measure.learns else []
    levels = {job.level for job in jobs if job.measure == name}
    if levels or measure.costs == "pmi":
        return model_of(connection, measure, "participant" if levels == {"participant"} else "variety", only=[])
    return plain_model(connection, measure)


def compare(connection: Connection, name: str, level: str, speakers: list[str], hearers: list[str]) -> pa.Table:
    """For each speaker and the hearer in its place: rows as in word_pairs, with their alignments and level."""
    measure, names = read_measure(connection, name), list(dict.fromkeys([*speakers, *hearers]))
    for speaker in (speaker for speaker, hearer in zip(speakers, hearers, strict=True) if speaker == hearer):
        raise IsolectError(f'"{speaker}" is both speaker and hearer. Name two different varieties or participants.')
    level, ids = find_lects(connection, names, level)
    if measure.method == "cosine":
        raise IsolectError(f"{name} compares no words. The view variants shows what each variety has.")
    lexicon = read_lexicon(connection, measure, level, only=ids)
    plan, examples = Plan(model_of(connection, measure, level, ids), lexicon), lexicon.examples(connection)
    order = {lect_id: place for place, lect_id in enumerate(lexicon.lect_ids.tolist())}
    places = {name: order[lect_id] for name, lect_id in zip(names, ids, strict=True)}
    cells = np.array([[places[name] for name in side] for side in (speakers, hearers)]).T.copy()
    work = (
        ((one, np.argsort(cell)[None]) for cell in cells for _, one in plan.stacks(*np.sort(cell)[:, None]))
        if measure.by_pair
        else ((comparison, cells) for _, comparison in plan.comparisons())
    )
    pairs = pa.concat_tables(
        word_pairs(one, batch, examples, True, own) for one, own in work for batch in one.batches()
    )
    return pairs.append_column("level", pa.repeat(level, len(pairs)))
