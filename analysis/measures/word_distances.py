"""Distances and alignments of any two columns of words, under a measure."""

import pyarrow as pa

from isolect.analysis.arrays import Floats, Ints
from isolect.analysis.compiled import compiled
from isolect.analysis.costs.model import CostModel
from isolect.analysis.measures.keys import Rules, key_of, read_key, rules_of
from isolect.schema.errors import IsolectError


def distances(model: CostModel, texts: pa.Array, spoken: Ints, known: Ints) -> Floats:
    measure = model.measure
    if measure.by_pair or measure.method in ("cognate", "cosine"):
        raise IsolectError(
            f"Under {measure.measure}, two words alone have no distance: it depends on whose words they are. "
            f"Use compare('{measure.measure}', speaker, hearer)."
        )
    scorer = model.scorer(*model.encode(texts))
    found = scorer.score_pairs(spoken, known)
    _normalise(found, scorer.lengths[spoken], scorer.lengths[known], rules_of(measure, scorer.ticks_per_unit))
    return found


def alignments(model: CostModel, texts: pa.Array, spoken: Ints, known: Ints) -> pa.Array:
    if not model.measure.aligns:
        raise IsolectError(f"{model.measure.measure} aligns nothing. Choose a measure that does, such as lexical.")
    return model.aligner(*model.encode(texts)).as_lists(spoken, known)


@compiled
def _normalise(scores: Floats, spoken_lengths: Floats, known_lengths: Floats, rules: Rules) -> None:
    for pair in range(len(scores)):
        key = key_of(scores[pair], spoken_lengths[pair], known_lengths[pair], rules.normalisation)
        scores[pair] = read_key(key, rules)[0]
