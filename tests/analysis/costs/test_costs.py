"""Cost models and settings, word by word."""

import random

import numpy as np
import pytest
from support import naive

from isolect import IsolectError
from isolect.analysis.phonetics.chart import CONSONANT_FEATURES, VOWEL_FEATURES

pytestmark = pytest.mark.held_open


@pytest.fixture
def distance(study):
    """The distance under a measure with these settings; by default, the bare cost."""
    names = {}

    def distance(a, b, **settings):
        key = tuple(settings.items())
        if key not in names:
            names[key] = f"m{len(names)}"
            study.define_measure(names[key], **({"normalisation": "none"} | settings))
        return study.sql("select ipa_distance(?, ?, ?)", [a, b, names[key]]).item()

    return distance


def aligned(study, a, b, measure):
    columns = study.sql("select ipa_align(?, ?, ?)", [a, b, measure]).item()
    return " ".join(f"{column['a'] or '-'}/{column['b'] or '-'}" for column in columns)


def test_normalisations(distance):
    found = [distance("æəftənʊn", "æftərnun", normalisation=n) for n in ("alignment", "longer", "sum", "none")]
    assert found == [3 / 9, 3 / 8, 3 / 16, 3]


def test_ratio_of_sums(study_of):
    words = "sxip/sxip pɛt/pɛtə rəupm/ərupm sprɪŋ/sprɪŋkt kɛlər/kɛldər hus/hys".split()
    rows = [f"{site},{pair},{form}\n" for pair in words for site, form in zip("AB", pair.split("/"), strict=True)]
    study = study_of("variety,concept,form\n" + "".join(rows))
    study.define_measure("m", normalisation="alignment", averaging="ratio_of_sums")
    study.analyze("m")
    assert study.sql("select mean from variation")["mean"].to_list() == pytest.approx([7 / 30] * 2)


def test_default_feature_costs(distance):
    costs = {
        ("s", "z"): 1,
        ("s", "k"): 0.6,
        ("i", "a"): 0.4,
        ("t", "tˤ"): 1,
        ("a", "aː"): 1,
        ("t", ""): 1,
        ("§", "t"): 1,
    }
    assert {pair: distance(*pair, costs="features_default") for pair in costs} == pytest.approx(costs)
    for pair in [("tiːn", "tˤiːn"), ("qalb", "kalb"), ("ħ", "h"), ("a", "aː"), ("ma˥", "ma˩"), ("má", "mà")]:
        assert distance(*pair, costs="features") > 0


def test_no_two_segments_of_the_chart_cost_nothing(study):
    letters = sorted({*CONSONANT_FEATURES, *VOWEL_FEATURES} - set("ɩɷʚ"))  # Less older shapes of the same letters.
    marks = (
        "ʰʷʲˠˤⁿˡʼ˞ːˑ\u0325\u032c\u0339\u031c\u031f\u0320\u0308\u033d\u0329\u032f\u0324\u0330\u033c\u0334\u031d\u031e"
    )
    marks += "\u0318\u0319\u032a\u033a\u033b\u0303\u031a\u0306\u030b\u0301\u0304\u0300\u030f\u030c\u0302"
    others = ["t͡s", "d͡z", "t͡ʃ", "d͡ʒ", "t͡ɕ", "t͡ɬ", "k͡p", "ɡ͡b", "ⁿd", "˥", "˦", "˧", "˨", "˩", "˥˩", "˩˥", "˧˥˧", "ꜜ"]
    segments = [*letters, *others, *(base + mark for base in "tdsnea" for mark in marks)]
    query = """
        with segments as (select unnest(?) as segment)
        select a.segment, b.segment from segments as a, segments as b
        where a.segment < b.segment and ipa_distance([a.segment], [b.segment], 'features_default') = 0
    """
    assert study.sql(query, [segments]).rows() == []


def test_edited_features_count_and_outdate_results(study):
    study.analyze(["lexical", "features_default"])
    study.sql("update phonemes set constriction = 1 where segment = 'e'", write=True)
    assert study.sql("select ipa_distance('a', 'e', 'features_default')").item() == 0
    assert study.sql("select measure from stale_results").rows() == [("features_default",)]


def test_almeida_braun(distance):
    costs = {("ɛ", "æ"): 1, ("ɛ", "ɜ"): 1, ("ɛ", "œ"): 1, ("i", "ɒ"): 9, ("t", "z"): 5, ("p", "k"): 7, ("i", ""): 4.5}
    assert {pair: distance(*pair, costs="almeida_braun") for pair in costs} == costs
    assert distance("p", "k", costs="almeida_braun", cost_scale="logarithmic") == pytest.approx(np.log(8))


def test_spectral_costs_put_like_sounds_nearer(distance):
    for sound, near, far in ["iea", "uoi", "sʃm", "mns", "tka", "jit", "wuk", "fθn"]:
        assert 0 < distance(sound, near, costs="spectral") < distance(sound, far, costs="spectral")
    for pair in [("t", "tˤ"), ("s", "sˤ"), ("t", "tʲ"), ("k", "kʷ"), ("r", "ɾ"), ("t͡s", "t͡ɬ")]:
        assert distance(*pair, costs="spectral") > 0
    assert distance("ʔ", "", costs="spectral") < distance("a", "", costs="spectral")


def test_linguistic_alignment(distance):
    costs = {("a", "t"): 2, ("a", "j"): 1, ("w", "o"): 1, ("i", "t"): 1, ("ə", "r"): 1, ("ə", "t"): 2, ("˥", "a"): 2}
    assert {pair: distance(*pair, alignment="linguistic") for pair in costs} == costs


def test_no_alignment_goes_position_by_position(distance, study):
    assert (distance("spat", "pat", alignment="none"), distance("spat", "pat")) == (4, 1)
    assert aligned(study, "spat", "pat", "m0") == "s/p p/a a/t t/-"


@pytest.mark.parametrize(("context", "offsets"), [("bigram", (0, 1)), ("trigram", (0, 1, 2)), ("xbigram", (0, 2))])
def test_ngrams_cost_the_mean_of_their_parts(distance, context, offsets):
    def grams(word):
        padded = "#" * offsets[-1] + word + "#" * offsets[-1]
        return [tuple(padded[i + o] for o in offsets) for i in range(len(word) + offsets[-1])]

    rng = random.Random(1)
    for _ in range(25):
        a, b = ("".join(rng.choices("pta", k=rng.randint(1, 6))) for _ in range(2))
        cost, _ = naive.edit(grams(a), grams(b), lambda x, y: sum(map(str.__ne__, x, y)) / len(x))
        assert distance(a, b, context=context, normalisation="longer") == pytest.approx(
            cost / len(grams(max(a, b, key=len)))
        )


def test_word_frequencies(distance):
    assert distance("pata", "tapp", method="word_frequency") == 2
    assert distance("ab", "ba", method="word_frequency", context="bigram") == 6
    assert distance("pad", "bat", method="word_frequency", costs="features_default") == 0


def test_gabmap_tokens(distance):
    costs = {
        ("tʰʲa", "tʲʰa"): 0,
        ("aː", "a"): 0.5,
        ("ˈa", "a"): 0.5,
        ("a", "t"): 2,
        ("a", "j"): 1,
        ("ɷ", "ɫ"): 2,
        ("g", "ɡ"): 1,
    }
    assert {pair: distance(*pair, costs="gabmap_tokenised") for pair in costs} == costs
    assert distance("aː b", "a:", costs="gabmap_plain") == 4


@pytest.mark.parametrize("table", ["a,b,cost\ng,k,0.25\nh,-,0.5\n-,h,2\n", ",k,-,h\ng,0.25,,\nh,,0.5,\n-,,,2\n"])
def test_the_users_own_costs(isolect, study, write, table):
    isolect("measures", study.path, "mine", "--cost-file", write(table, "costs.csv"), "--normalisation", "none")
    costs = {("ɡa", "ka"): 0.25, ("ka", "ga"): 0.25, ("ha", "a"): 0.5, ("a", "ha"): 2, ("a", "e"): 1}
    assert {pair: study.sql("select ipa_distance(?, ?, 'mine')", pair).item() for pair in costs} == costs
    assert "at unit costs" in isolect("analyze", study.path, "--measure", "mine")
    study.sql("update cost_tables set cost = -1", write=True)
    with pytest.raises(IsolectError, match="A cost runs from 0"):
        study.analyze()


def test_one_query_may_mix_measures_and_nulls(study):
    query = """select ipa_distance(a, 'az', m)
        from (values ('as', 'gabmap_plain'), (null, 'lexical'), ('ʃʃ', 'lexical'), ('az', 'gabmap_plain')) t(a, m)"""
    assert study.sql(query).to_series().to_list() == [0.5, None, 1, 0]
    assert aligned(study, "kalb", "klb", "lexical") == "k/k a/- l/l b/b"
    with pytest.raises(IsolectError, match="compare"):
        study.sql("select ipa_distance('a', 'b', 'surprisal')")


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        (["--pairing", "closest"], "pairing = closest"),
        (["--costs", "mine"], "costs = mine"),
        (["--cost-scale", "logarithmic"], "cost_scale = logarithmic"),
        (["--like", "cognate", "--context", "bigram"], "context = bigram"),
        (["--like", "heeringa", "--averaging", "ratio_of_sums"], "averaging = ratio_of_sums"),
        (["--like", "surprisal", "--smoothing", "0"], "smoothing = 0"),
        (["--like", "phone_frequency", "--costs", "pmi"], "costs = pmi"),
        (["--smoothing", "2"], "smoothing = 2"),
    ],
)
def test_a_setting_that_makes_no_sense_is_refused_by_name(isolect, study, settings, named):
    assert named in isolect("measures", study.path, "new", *settings, fails=True)
    assert "new" not in study.measures()["measure"]


def test_measures_are_listed_in_plain_words(isolect, study):
    assert "cheapest edits of bigrams" in " ".join(
        isolect("measures", study.path, "b", "--like", "pmi", "--context", "bigram").split()
    )
    assert set(study.measures()["measure"]) <= set(isolect("measures", study.path).splitlines())
    assert "--replace" in isolect("measures", study.path, "b", "--context", "trigram", fails=True)
