import random
from fractions import Fraction

import numpy as np
import pyarrow as pa
import pytest
from support import naive

from isolect.analysis.alignment.aligner import Aligner
from isolect.analysis.alignment.costs import STEPS, CostTable, in_ticks, unit_costs
from isolect.analysis.alignment.words import encode
from isolect.analysis.phonetics.symbols import MAX_FORM_LENGTH


@pytest.mark.parametrize("seed", range(6))
def test_both_drivers_agree_with_the_definition_under_any_costs(seed):
    rng = random.Random(seed)
    texts = sorted({"".join(rng.choices("abcde", k=rng.randint(0, 9))) for _ in range(45)} | {"abcde"})
    words, segments = encode(pa.array([list(text) for text in texts]))
    tenths = [Fraction(k, 10) for k in range(25)] + [Fraction(1, 3)]
    substitute = {(x, y): rng.choice([*tenths, float("inf")]) for x in segments for y in segments}
    delete, insert = ({x: rng.choice(tenths) for x in segments} for _ in range(2))
    table = CostTable(
        np.array([[substitute[x, y] for y in segments] for x in segments], float),
        *(np.array(list(indel.values()), float) for indel in (delete, insert)),
    )
    aligner, size = Aligner(words, in_ticks(table)), len(texts)

    square = np.empty(size * size)
    aligner.score_groups(np.arange(size), np.array([0, size]), np.array([0, size * size]), square)
    spoken, known = np.divmod(np.arange(size * size), size)
    assert np.array_equal(square, aligner.score_pairs(spoken, known))
    alignments = aligner.align(spoken, known).as_lists(segments).to_pylist()
    for score, i, j, columns in zip(square, spoken, known, alignments, strict=True):
        cost, length = naive.edit(texts[i], texts[j], lambda *xy: substitute[xy], delete.get, insert.get)
        ticks, substitutions = divmod(int(score), STEPS)
        assert Fraction(ticks, int(aligner.ticks_per_unit)) == cost
        assert len(texts[i]) + len(texts[j]) - substitutions == length == len(columns)
        a, b = ([column[side] for column in columns] for side in "ab")
        assert ["".join(filter(None, side)) for side in (a, b)] == [texts[i], texts[j]]
        edits = [substitute[x, y] if x and y else delete[x] if x else insert[y] for x, y in zip(a, b, strict=True)]
        assert sum(edits) == cost


def test_the_longest_words_allowed_are_still_exact():
    words, segments = encode(pa.array([[letter] * MAX_FORM_LENGTH for letter in "ab"]))
    aligner = Aligner(words, in_ticks(unit_costs(len(segments))))
    [score] = aligner.score_pairs(np.array([0]), np.array([1]))
    assert divmod(score, STEPS) == (MAX_FORM_LENGTH * aligner.ticks_per_unit, MAX_FORM_LENGTH)
