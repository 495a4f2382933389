import itertools

import pytest
from polars.testing import assert_frame_equal
from scipy import stats
from support.checks import check_every_setting
from support.reading import CELL

pytestmark = pytest.mark.held_open


@pytest.mark.parametrize(("seed", "level"), [(2, "participant")])
def test_every_setting_agrees_with_its_definition_and_with_its_words(study_of, seed, level):
    check_every_setting(study_of, seed, level)


def test_a_form_given_by_two_participants_weighs_double_in_the_cognate_measure(study_of):
    study = study_of(
        "variety,participant,concept,form,cognate\n"
        "A,A1,child,walad,1\nA,A1,child,ʕayyil,2\nA,A2,child,tˤifl,3\nA,A2,child,ʕayyil,2\nB,B1,child,tˤəfl,3\n"
    )
    study.analyze("cognate")
    assert study.sql(f"select {CELL} from variation where speaker = 'A'").row(0) == (0.75, *[None] * 4, 1, 1)


def test_the_nearest_form_is_chosen_by_edits_and_only_then_by_quotient(study_of):
    study = study_of("variety,concept,form\nA,x,ab\nB,x,ac\nB,x,abc\nA,y,ab\nB,y,cd\nB,y,abcde\n")
    words = study.compare("lexical", "A", "B")
    assert words.select("hearer_form", "distance").rows() == [("abc", 1 / 3), ("cd", 1.0)]


def test_with_nothing_shared_the_mean_is_null(study_of):
    study = study_of("variety,concept,form\nA,x,pa\nB,y,pa\n")
    study.analyze()
    assert study.sql(f"select distinct {CELL} from variation").rows() == [(*[None] * 5, 0, 0)]


def test_equal_distances_give_an_interval_of_no_width(study_of):
    study = study_of("variety,concept,form\n" + "".join(f"A,{i},pat\nB,{i},pit\n" for i in range(50)))
    study.analyze()
    assert study.sql("select max(ci_high - ci_low) from variation").item() == 0


def test_compare_gives_the_stored_rows(demo):
    for measure, pair in itertools.product(("cognate", "pronunciation"), (("Gulf", "Egyptian"), ("Fes", "Doha"))):
        query = "from word_variation where (measure, speaker, hearer) = (?, ?, ?)"
        stored = demo.sql(query, [measure, *pair])
        assert stored.height > 100
        assert_frame_equal(demo.compare(measure, *pair), stored, check_row_order=False)


def test_critical_values_of_t(study):
    degrees = [*range(1, 200), 1000, 10**6]
    found = study.sql("select t_critical(d) from unnest(?) as t(d)", [degrees]).to_series()
    assert found.to_list() == pytest.approx(stats.t.ppf(0.975, degrees), abs=5e-9)
