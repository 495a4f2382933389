import random
from fractions import Fraction

import naive
import numpy as np
import pyarrow as pa
import pytest

from isolect.analysis.alignment.aligner import Aligner
from isolect.analysis.alignment.costs import STEPS, CostTable, unit_costs
from isolect.analysis.alignment.words import encode
from isolect.analysis.phonetics.segmentation import MAX_FORM_LENGTH


@pytest.mark.parametrize("seed", range(6))
def test_both_drivers_agree_with_the_definition_under_any_costs(seed):
    rng = random.Random(seed)
    texts = sorted({"".join(rng.choices("abcde", k=rng.randint(0, 9))) for _ in range(45)} | {"abcde"})
    words, segments = encode(pa.array([" ".join(text) for text in texts]))
    tenths = [Fraction(k, 10) for k in range(25)] + [Fraction(1, 3)]
    substitute = {(x, y): rng.choice([*tenths, float("inf")]) for x in segments for y in segments}
    delete, insert = ({x: rng.choice(tenths) for x in segments} for _ in range(2))
    table = CostTable(
        np.array([[substitute[x, y] for y in segments] for x in segments], float),
        *(np.array(list(indel.values()), float) for indel in (delete, insert)),
    )
    aligner, size = Aligner(words, table), len(texts)

    square = np.empty(size * size)
    aligner.score_groups(np.arange(size), np.array([0, size]), np.array([0, size * size]), square)
    spoken, known = np.divmod(np.arange(size * size), size)
    assert np.array_equal(square, aligner.score_pairs(spoken, known))
    for score, i, j in zip(square, spoken, known, strict=True):
        cost, length = naive.edit(texts[i], texts[j], lambda *xy: substitute[xy], delete.get, insert.get)
        ticks, substitutions = divmod(int(score), STEPS)
        assert Fraction(ticks, int(aligner.ticks_per_unit)) == cost
        assert len(texts[i]) + len(texts[j]) - substitutions == length


def test_the_longest_words_allowed_are_still_exact():
    words, segments = encode(pa.array([" ".join(letter * MAX_FORM_LENGTH) for letter in "ab"]))
    aligner = Aligner(words, unit_costs(len(segments)))
    [score] = aligner.score_pairs(np.array([0]), np.array([1]))
    assert divmod(score, STEPS) == (MAX_FORM_LENGTH * aligner.ticks_per_unit, MAX_FORM_LENGTH)
