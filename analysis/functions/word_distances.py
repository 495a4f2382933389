"""Distances and alignments of any two columns of words, under a measure."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa

from isolect.analysis.alignment.aligner import Aligner
from isolect.analysis.alignment.scorer import Scorer
from isolect.analysis.arrays import Floats, Ints
from isolect.analysis.comparing.keys import Rules, key_of, read_key, rules_of
from isolect.analysis.compiled import compiled
from isolect.analysis.functions.vocabulary import Vocabulary
from isolect.analysis.measures.measure import Measure
from isolect.analysis.scoring.model import CostModel
from isolect.schema.errors import IsolectError


class WordDistances:
    """`read` gives texts as the measure compares them. The methods take distinct texts, and places among them."""

    def __init__(self, model: CostModel, read: Callable[[pa.Array], pa.Array]) -> None:
        self._model, self._measure, self._read = model, model.measure, read
        is_plain = self._measure.aligns and self._measure.context == "unigram" and not self._measure.as_typed
        self._vocabulary = Vocabulary(model, read) if is_plain else None

    def edits(self, texts: pa.Array, spoken: Ints, known: Ints) -> Floats:
        """The cost of the edits, not normalised."""
        scorer, places = self._scorer(texts)
        return scorer.costs_of(scorer.score_pairs(places[spoken], places[known]))

    def distances(self, texts: pa.Array, spoken: Ints, known: Ints) -> Floats:
        measure = self._measure
        if measure.by_pair or measure.method.by_cognacy or not measure.method.compares_words:
            raise depends_on_lects(measure)
        scorer, places = self._scorer(texts)
        spoken, known = places[spoken], places[known]
        found = scorer.score_pairs(spoken, known)
        _normalise(found, scorer.lengths[spoken], scorer.lengths[known], rules_of(measure, scorer.ticks_per_unit))
        return found

    def alignments(self, texts: pa.Array, spoken: Ints, known: Ints) -> pa.Array:
        if not self._measure.aligns:
            raise IsolectError(f"{self._measure.measure} aligns nothing. Choose a measure that does, such as lexical.")
        aligner, places = self._scorer(texts)
        assert isinstance(aligner, Aligner)
        return aligner.as_lists(places[spoken], places[known])

    def _scorer(self, texts: pa.Array) -> tuple[Scorer, Ints]:
        """Get a scorer that knows these texts, and their places in it."""
        if self._vocabulary:
            return self._vocabulary.look_up(texts)
        words, segments = self._model.encode(self._read(texts))
        scorer = self._measure.method.scorer(self._model, words, segments) or self._model.aligner(words, segments)
        return scorer, np.arange(len(texts))


def depends_on_lects(measure: Measure) -> IsolectError:
    return IsolectError(
        f"Under {measure.measure}, two words alone have no distance: it depends on whose words they are. "
        f"Use compare('{measure.measure}', speaker, hearer)."
    )


@compiled
def _normalise(scores: Floats, spoken_lengths: Floats, known_lengths: Floats, rules: Rules) -> None:
    for pair in range(len(scores)):
        key = key_of(scores[pair], spoken_lengths[pair], known_lengths[pair], rules.normalisation)
        scores[pair] = read_key(key, rules)[0]
