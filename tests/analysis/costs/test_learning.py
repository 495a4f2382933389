"""Measures that learn from the word list: the fitted feature space, PMI, surprisal and list frequencies."""

import math
import random
from collections import Counter

import numpy as np
import pytest
from support import naive
from support.checks import check_words_before_and_after_a_run

from isolect.analysis.costs.feature_space import DEFAULT_PARAMETERS
from isolect.analysis.costs.separation import Landscape, Sample
from isolect.analysis.words.lexicon import read_lexicon
from isolect.analysis.words.pairs import form_pairs
from isolect.analysis.words.selection import Selection
from isolect.schema.database import open_study

pytestmark = pytest.mark.held_open

ALL_PAIRS = """
    with words as (select distinct variety, concept, segments, cognate_sets from forms),
    pairs as (
        select a.cognate_sets = b.cognate_sets as cognate, ipa_distance(a.segments, b.segments, ?) as distance
        from words as a join words as b on a.concept = b.concept and a.variety < b.variety
    )
    select avg(distance), stddev(distance), count(*) from pairs group by cognate order by cognate
"""


def judged(study):
    study.close()
    with open_study(study.path) as connection:
        return read_lexicon(connection, Selection(judged_only=True), "variety")


def test_the_stored_separation_is_that_of_the_stored_costs(demo):
    fit = demo.sql("from feature_fits where (measure, level) = ('features', 'variety')").row(0, named=True)
    for measure, figure in (("features", "separation"), ("lexical", "unit_separation")):
        (far, far_sd, n_far), (near, near_sd, n_near) = demo.sql(ALL_PAIRS, [measure]).rows()
        assert fit[figure] == pytest.approx((far - near) / (far_sd + near_sd))
        assert (fit["n_cognate_pairs"], fit["n_non_cognate_pairs"]) == (n_near, n_far)
    assert fit["non_cognate_mean"] == pytest.approx(1)
    assert fit["separation"] > fit["held_out_separation"] > fit["unit_separation"]
    places = demo.sql(
        "select value from feature_weights where (measure, kind, level) = ('features', 'place', 'variety')"
    )["value"].sort()
    assert (len(places), places[0], places[-1]) == (11, 0, 1)
    cost = demo.sql("select cost from segment_costs where (level, a, b) = ('variety', 'q', 'ʔ')").item()
    assert cost == pytest.approx(demo.sql("select ipa_distance('q', 'ʔ', 'features')").item())


def test_the_gradient_is_the_slope_of_the_factor(demo):
    lexicon, rng = judged(demo), np.random.default_rng(1)
    landscape = Landscape(Sample(lexicon.texts, {}, form_pairs(lexicon, 10**6, 1), in_blocks=True))
    point, step = DEFAULT_PARAMETERS * rng.uniform(0.3, 1, len(DEFAULT_PARAMETERS)), 1e-4
    direction = rng.normal(size=len(point))
    slope = (landscape.climb(point + step * direction)[0] - landscape.climb(point - step * direction)[0]) / (2 * step)
    assert landscape.climb(point)[1] @ direction == pytest.approx(slope, rel=0.02)


def test_a_sample_of_pairs_stands_for_them_all(demo):
    whole, sample = (form_pairs(judged(demo), most, 1) for most in (10**6, 600))
    assert sample.sampled and len(sample.weight) < 700 < len(whole.weight)
    assert sample.weight.sum() == pytest.approx(whole.weight.sum(), rel=0.1)


def test_held_out_concepts_expose_a_fit_to_noise(study_of):
    rng = random.Random(2)
    rows = [
        {"variety": v, "concept": c, "form": "".join(rng.choices("ptkbdsznmlraiu", k=4)), "cognate": rng.choice("12")}
        for c in range(50)
        for v in "AB"
    ]
    study = study_of(rows)
    study.analyze("features")
    fitted, held_out = study.sql("select separation, held_out_separation from feature_fits").row(0)
    assert fitted > 0.25 and held_out < fitted - 0.2


def test_without_cognates_the_default_weights_are_offered(isolect, study_of):
    study = study_of("variety,concept,form\nA,x,pa\nB,x,ba\n")
    assert "features_default" in isolect("analyze", study.path, "--measure", "features", fails=True)


@pytest.mark.parametrize("measure", ["pmi", "feature_frequency"])
def test_words_means_and_correspondences_agree_before_and_after_a_run(demo, measure):
    check_words_before_and_after_a_run(demo, measure)


def test_pmi_makes_a_regular_correspondence_cheap(demo):
    demo.analyze("pmi")
    costs = dict(demo.sql("select b, cost from segment_costs where (measure, a) = ('pmi', 'q')").rows())
    assert costs["q"] == 0 < costs["ʔ"] < costs["k"] <= max(costs.values()) <= 1
    assert "a" not in costs


MERGER = "variety,concept,form,cognate\n" + "".join(
    f"Split,{i},{stop}a,1\nMerged,{i},ka,1\n" for i, stop in enumerate("kkqq")
)


def test_a_merger_is_surprising_in_one_direction_only(study_of):
    study = study_of(MERGER)
    study.define_measure("raw", like="surprisal", smoothing=0, leave_out=False)
    study.analyze(["raw", "surprisal"])
    means = study.sql("select mean from variation order by measure, speaker")["mean"].to_list()
    # Left out, a word sees 1 of 3 other k with its outcome and 3 of 3 a; the hearer has three symbols.
    smoothed = (math.log2(4 / (1 + 1 / 3)) + math.log2(4 / (3 + 1 / 3))) / 2
    assert means[:3] == pytest.approx([0.5, 0, smoothed], abs=1e-7)


def test_list_frequency_is_the_summed_difference_over_shared_concepts(study_of):
    rows = naive.random_rows(random.Random(8), concepts=12)
    study, lects = study_of(rows), naive.lexicon(rows)
    study.analyze("phone_frequency")

    def frequencies(lect, other):
        counts = Counter()
        for concept in lects[lect].keys() & lects[other].keys():
            for form, *_ in lects[lect][concept]:
                for segment in form:
                    counts[segment] += 1 / len(lects[lect][concept])
        return np.array([counts[segment] for segment in "ptai"]) / counts.total()

    for a, b, mean in study.sql("select speaker, hearer, mean from variation").iter_rows():
        assert mean == pytest.approx(np.abs(frequencies(a, b) - frequencies(b, a)).sum(), abs=1e-7)
