"""The long tests of cost models."""

import itertools
import random

import pytest
from support import naive

pytestmark = pytest.mark.held_open


def test_any_costs_combine_with_any_settings(study_of):
    """Each word's distance in a run is the one that the two words have alone."""
    study = study_of(naive.random_rows(random.Random(6), concepts=15))
    costs = ("features", "almeida_braun", "spectral", "pmi", "gabmap_tokenised")
    choices = [
        ("context", ("unigram", "bigram", "trigram", "xbigram")),
        ("alignment", ("free", "linguistic", "none")),
        ("cost_scale", ("linear", "logarithmic")),
        ("normalisation", ("longer", "sum", "alignment")),
        ("pairing", ("nearest", "bilbao", "gabmap")),
    ]
    rng = random.Random(7)
    with study.transaction():
        for number, model in enumerate(itertools.islice(itertools.cycle(costs), 20)):
            study.define_measure(f"m{number}", costs=model, **{name: rng.choice(values) for name, values in choices})
        study.analyze([f"m{number}" for number in range(20)])
    query = """select max(abs(distance - ipa_distance(speaker_form, hearer_form, measure))), count(distinct measure)
        from word_variation"""
    assert study.sql(query).row(0) == (pytest.approx(0, abs=1e-8), 20)
