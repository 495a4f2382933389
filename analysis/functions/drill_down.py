"""What the table functions compute on the spot: the words and the concepts behind a mean."""

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.comparing.word_pairs import word_pairs
from isolect.analysis.methods.defining import read_measure
from isolect.analysis.methods.on_words.runs import plan_for
from isolect.analysis.statistics.observations import observations_around
from isolect.analysis.words.lects import find_lects, names_of
from isolect.schema.errors import IsolectError


def compare(connection: Connection, name: str, level: str, speakers: list[str], hearers: list[str]) -> pa.Table:
    """Pair the words of each speaker with those of the hearer in the same place.

    Returns rows as in word_pairs, with their alignments and level.
    """
    measure = read_measure(connection, name)
    if same := [speaker for speaker, hearer in zip(speakers, hearers, strict=True) if speaker == hearer]:
        raise IsolectError(f'"{same[0]}" is both speaker and hearer. Name two different varieties or participants.')
    names = list(dict.fromkeys([*speakers, *hearers]))
    level, ids = find_lects(connection, names, level)
    if not measure.method.compares_words:
        raise IsolectError(f"{name} compares no words. The view variants shows what each variety has.")
    plan = plan_for(connection, measure, level, ids)
    examples = plan.lexicon.examples(connection)
    place_of_id = {lect_id: place for place, lect_id in enumerate(plan.lexicon.lect_ids.tolist())}
    places = {name: place_of_id[lect_id] for name, lect_id in zip(names, ids, strict=True)}
    cells = np.array([[places[name] for name in side] for side in (speakers, hearers)]).T.copy()
    if measure.by_pair:
        # A stack of one pair has the two as 0 and 1, the smaller place first.
        work = (
            (comparison, np.argsort(cell)[None])
            for cell in cells
            for _, comparison in plan.stacks(*np.sort(cell)[:, None])
        )
    else:
        work = ((comparison, cells) for _, comparison in plan.comparisons())
    pairs = pa.concat_tables(
        word_pairs(comparison, batch, examples, True, wanted)
        for comparison, wanted in work
        for batch in comparison.batches()
    )
    return pairs.append_column("level", pa.repeat(level, len(pairs)))


def observations(connection: Connection, name: str, reference: str, others: list[str]) -> pa.Table:
    """List what each concept adds to the means between a reference and others, or all if none are named."""
    level, ids = find_lects(connection, [reference, *others])
    measure = read_measure(connection, name)
    source = measure.method.contributions(connection, measure, level, ids if others else None)
    is_reference = source.lect_ids == ids[0]
    is_other = np.isin(source.lect_ids, ids[1:]) if others else ~is_reference
    rows = observations_around(
        source, int(is_reference.argmax()), np.flatnonzero(is_other), names_of(connection, level)
    )
    return rows.append_column("level", pa.repeat(level, len(rows)))
