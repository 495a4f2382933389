"""Further cases of tests that take long for each. Their first cases are among the quick tests, by the same name."""

import pytest
from support.checks import (
    check_a_review_loads_back,
    check_every_setting,
    check_statistics_of,
    check_words_before_and_after_a_run,
)

pytestmark = pytest.mark.held_open


@pytest.mark.parametrize("measure", ["surprisal", "gabmap_plain", "features_pairwise"])
def test_statistics_work_with_any_measure(demo, measure):
    check_statistics_of(demo, measure)


@pytest.mark.parametrize("measure", ["features_pairwise", "surprisal", "conditional_entropy"])
def test_words_means_and_correspondences_agree_before_and_after_a_run(demo, measure):
    check_words_before_and_after_a_run(demo, measure)


@pytest.mark.parametrize("ending", ["xlsx", "tsv"])
def test_a_review_loads_back_and_outlasts_everything(study_of, isolect, write, tmp_path, ending):
    check_a_review_loads_back(study_of, isolect, write, tmp_path, ending)


@pytest.mark.parametrize(("seed", "level"), [(1, "variety"), (3, "variety")])
def test_every_setting_agrees_with_its_definition_and_with_its_words(study_of, seed, level):
    check_every_setting(study_of, seed, level)
