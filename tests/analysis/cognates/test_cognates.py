import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform
from support.checks import check_a_review_loads_back
from support.reading import SETS, partition
from support.word_lists import family

from isolect import IsolectError
from isolect.analysis.cognates import detection, sets

pytestmark = pytest.mark.held_open


@given(st.integers(2, 9), st.integers(0, 1000))
def test_clustering_is_average_linkage(size, seed):
    chance = np.random.default_rng(seed).random(size * (size - 1) // 2)
    ours = sets.cluster(squareform(chance), np.ones(size), 0.5)
    theirs = fcluster(linkage(1 - chance, "average"), 0.5, "distance")
    assert np.array_equal(ours[:, None] == ours, theirs[:, None] == theirs)
    fixed = sets.cluster(squareform(chance), np.ones(size), 0.01, np.array([0, 1, *[sets.FREE] * (size - 2)]))
    assert fixed[0] != fixed[1]


def test_an_experts_judgement_wins_and_other_forms_join_its_sets(study_of, write):
    truth, rows = partition(study_of(family(), "truth.csv")), family(judged="ABC")
    study = study_of(rows)
    before = study.sql(SETS).filter(pl.col("variety") != "D")
    assert study.cognates().n_forms == {"file": 120, "automatic": 40, "review": 0, "nobody": 0}
    assert study.sql(SETS).filter(pl.col("variety") != "D").equals(before)
    assert len(truth & partition(study)) > 0.85 * len(truth)
    assert "25% of its cognate judgements are automatic" in str(study.analyze("cognate"))
    study.load(write([*rows, rows[0] | {"variety": "E", "cognate": ""}]))
    with pytest.raises(IsolectError, match="isolect cognates"):
        study.sql("from automatic_cognates")
    study.analyze("cognate")
    assert study.sql("select mean from variation where (speaker, hearer) = ('E', 'A')").item() == 0


def test_an_unjudged_repeat_does_not_join_two_of_an_experts_sets(study_of):
    study = study_of(
        "variety,participant,concept,form,cognate\nA,1,x,ka,1\nA,2,x,ka,\nB,1,x,ka,2\nC,1,x,ka,2\nD,1,x,ka,\n"
    )
    study.cognates()
    study.analyze("cognate")
    assert study.sql("select mean from variation where speaker = 'A' order by hearer")["mean"].to_list() == [1, 1, 1]


def test_b_cubed_scores_and_slips(study_of):
    rows = family()
    slipped = next(rows[i] for i in range(0, 160, 4) if len({row["cognate"] for row in rows[i : i + 4]}) == 1)
    slipped["cognate"] = "9"
    study = study_of(rows)
    [scores] = study.cognates().scores
    found = study.sql("select concept, cognate_set, sets_in_use[1] from automatic_cognates").rows()
    precision, recall = (
        np.mean(
            [found.count(one) / sum(other[0] == one[0] and other[by] == one[by] for other in found) for one in found]
        )
        for by in (1, 2)
    )
    assert (scores["precision"], scores["recall"]) == pytest.approx((precision, recall)) and precision < 1
    assert scores["f_score"] == pytest.approx(2 / (1 / precision + 1 / recall))
    assert study.check().filter(problem="doubtful cognate")["form"].to_list() == [slipped["form"]]


@pytest.mark.parametrize("ending", ["csv"])
def test_a_review_loads_back_and_outlasts_everything(study_of, isolect, write, tmp_path, ending):
    check_a_review_loads_back(study_of, isolect, write, tmp_path, ending)


def test_a_review_of_other_forms_is_refused(study_of, study, tmp_path):
    study.export("cognate_review", tmp_path / "review.csv")
    with pytest.raises(IsolectError, match="another study"):
        study_of(family(3), "other.csv").load(tmp_path / "review.csv")


def test_borrowings_count_unless_left_out(study_of):
    study = study_of("variety,concept,form,cogid\nA,x,ka,1\nB,x,ka,-1\nB,x,pu,2\nA,y,mi,3\nB,y,me,3\n")
    study.define_measure("inherited", like="cognate", without_loans=True)
    study.analyze(["cognate", "inherited"])
    assert study.sql("select mean from variation where speaker = 'A' order by measure")["mean"].to_list() == [0, 0.5]
    study.sql("update elicitations set loan = false", write=True)
    assert study.sql("select measure from stale_results").item() == "inherited"


def test_a_large_list_is_sampled_and_a_huge_one_refused(study_of, monkeypatch):
    study = study_of([row | {"variety": row["variety"] + copy} for row in family(20) for copy in "12345"])
    whole = study.cognates().scores[0]["f_score"]
    monkeypatch.setattr(detection, "PAIRS_IN_FULL", 600)
    assert study.cognates().scores[0]["f_score"] == pytest.approx(whole, abs=0.06)
    monkeypatch.setattr(detection, "MOST_PAIRS", 10)
    with pytest.raises(IsolectError, match="at most"):
        study.cognates()


def test_a_list_with_nothing_to_compare(study_of):
    assert study_of("variety,concept,form\nA,x,ka\nB,y,ka\n").cognates().n_sets == 2
