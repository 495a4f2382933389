import math

import numpy as np
import pytest
from sklearn.metrics import mutual_info_score

from isolect import IsolectError

pytestmark = pytest.mark.held_open


def test_several_variants_none_and_unknown(study_of):
    study = study_of("variety,f,g,h\nA,x / y,p,-\nB,x,q,-\nC,-,q,-\nD,?,p,\n", kind="features")
    study.statistics()
    entropy = dict(study.sql("select feature, entropy from feature_entropy where k = 1").rows())
    assert entropy == pytest.approx({"f": 0.5 + math.log2(6) / 6 + math.log2(3) / 3, "g": 1, "h": 0})
    bits = mutual_info_score(None, None, contingency=np.array([[1, 2], [1, 0], [0, 2]])) / math.log(2)
    assert study.sql("select bits, n_lects from mutual_information where (k, feature_b) = (1, 'g')").row(
        0
    ) == pytest.approx((bits, 3))
    means = study.sql("select mean, n_concepts from variation where speaker = 'A' order by hearer").rows()
    assert np.array(means) == pytest.approx(np.array([(1 - 1 / math.sqrt(6), 3), (1, 3), (0, 1)]))


def test_groups_and_reloading(study_of, write):
    text = "feature,group,A,B,C\nf,vowels,1,1,0\ng,vowels,1,0,1\nh,stops,1,0,0\n"
    study = study_of(text, kind="features")
    study.define_measure("vowels", like="feature_table", feature_group="vowels")
    study.analyze("vowels")
    assert study.sql("select mean from variation where (speaker, hearer) = ('A', 'B')").item() == pytest.approx(
        1 - 0.5**0.5
    )
    assert "already has" in str(study.load(write(text), kind="features")[0])
    assert "Dropped" in str(study.load(write(text.replace("f,vowels,1", "f,vowels,0")), kind="features")[0])
    assert study.sql("select count(*), sum(present::int) from feature_values").row(0) == (9, 4)


def test_a_sheet_that_could_be_either_way_round(study_of):
    with pytest.raises(IsolectError, match="--rows varieties or --rows features"):
        study_of(",x,y\np,1,0\nq,0,1\n", kind="features")


def test_a_word_list_is_a_feature_table_too(study):
    study.define_measure("sets", method="cosine", variants="cognate_sets")
    study.statistics("sets")
    assert study.sql("select mean from variation where (speaker, hearer) = ('B', 'C')").item() == pytest.approx(1 / 3)
    assert study.sql("select distinct k from mutual_information order by k")["k"].to_list() == [1, 2, 3]


@pytest.mark.parametrize(
    "text",
    [
        "variety,f,g,h,latitude,longitude\nA,1,0,0,50,4\nB,0,1,0,51,5\n",
        "variety,f,g,h\nA,1.0,0.0,\nB,0.0,1.0,0.0\n",
        "feature,A,B,group\nf,Y,N,one\ng,N,Y,one\nh,N,N,two\n",
        "variety,feature,value\nA,f,1\nA,g,0\nA,h,0\nB,f,0\nB,g,1\nB,h,0\n",
    ],
)
def test_shared_absence_is_no_likeness_however_the_sheet_is_kept(study_of, text):
    study = study_of(text, kind="features")
    study.analyze()
    assert study.sql("select mean, n_concepts from variation").rows() == [(1, 3), (1, 3)]


@pytest.mark.parametrize(
    ("text", "message"),
    [("variety,f,f\nA,1,0\n", '"f" twice'), ("variety,f,g,h\nA,1,0,0\nB,0,l,0\n", '"l" is no rating')],
)
def test_sheets_that_would_be_misread(study_of, text, message):
    with pytest.raises(IsolectError, match=message):
        study_of(text, kind="features")
