"""How much of a measure's distances each of its rules explains."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.arrays import Floats
from isolect.analysis.comparing.by_concept import WordContributions, in_blocks
from isolect.analysis.comparing.planning import Plan
from isolect.analysis.rules.engine import Engine
from isolect.analysis.rules.features import Sounds
from isolect.analysis.rules.rule_sets import engine_for
from isolect.analysis.words.lexicon import read_lexicon
from isolect.schema.progress import progress
from isolect.schema.statements import Queries, staged

QUERIES = Queries("isolect.analysis.methods.on_words")


def store_rule_effects(connection: Connection, plan: Plan, level: str, run_id: int) -> None:
    """Store the means under each rule alone, and under all, beside those under none.

    All have the same costs, and are paired by concept.
    """
    assert plan.measure.rule_set
    rules, bare = engine_for(connection, plan.measure.rule_set).rules, replace(plan.measure.selection, rule_set=None)
    without = WordContributions(Plan(plan.model, read_lexicon(connection, bare, level)))
    lects, sounds = np.arange(len(without.lect_ids)), Sounds(plan.model.phonemes)
    a, b = (without.lect_ids[side] for side in np.triu_indices(len(lects), 1))
    with progress("weighing the rules", len(rules) + 1) as done:
        for number, rule in enumerate([*rules, None], 1):
            lexicon = read_lexicon(connection, bare, level, engine=Engine([rule], sounds)) if rule else plan.lexicon
            blocks = zip(
                in_blocks(without, lects), in_blocks(WordContributions(Plan(plan.model, lexicon)), lects), strict=True
            )
            tables = [
                pa.table(
                    {"speaker_id": speaker[pairs], "hearer_id": hearer[pairs], "sums": _paired(before[way], after[way])}
                )
                for (pairs, before), (_, after) in blocks
                for speaker, hearer, way in ((a, b, slice(0, 2)), (b, a, slice(2, 4)))
            ]
            with staged(connection, effects=pa.concat_tables(tables)):
                QUERIES.run(
                    connection, "add_rule_effects", run_id=run_id, rule=rule and rule.name, kind=rule and rule.kind
                )
            done(number)


def _paired(before: Floats, after: Floats) -> pa.Array:
    """Running sums as gap_variance takes them, with the two conditions in the place of the two directions."""
    sides = {"s_ab": before[0], "n_ab": before[1], "s_ba": after[0], "n_ba": after[1]}
    sums = sides | {"concepts_either": (before[1] + after[1] > 0) * 1.0}
    for way in ("ab", "ba"):
        sums |= {f"{x}{y}_{way}": sides[f"{x}_{way}"] * sides[f"{y}_{way}"] for x, y in ("ss", "sn", "nn")}
    sums |= {f"{x}_ab_{y}_ba": sides[f"{x}_ab"] * sides[f"{y}_ba"] for x in "sn" for y in "sn"}
    return pa.StructArray.from_arrays([values.sum(axis=0) for values in sums.values()], list(sums))
