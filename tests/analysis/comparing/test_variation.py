import itertools
import random

import pytest
from polars.testing import assert_frame_equal
from scipy import stats
from support import naive
from support.reading import CELL

from isolect.analysis.comparing import comparison, observations
from isolect.analysis.methods.on_words import runs

pytestmark = pytest.mark.held_open

WEIGHTED_MEANS = """
    select measure, level, speaker, hearer, sum(distance * weight) / sum(weight) as mean
    from word_variation group by all order by all
"""

SETTINGS = [
    {"method": "cognate"},
    {"method": "cognate", "first_round_only": True},
    {"first_round_only": True},
    *({"normalisation": name} for name in ("sum", "alignment", "none")),
    *(
        {"words": words, "pairing": pairing, "averaging": averaging}
        for words in ("all", "cognates", "nearest_if_cognate")
        for pairing in ("nearest", "bilbao", "gabmap")
        for averaging in ("mean_of_ratios", "ratio_of_sums")
        if (pairing, averaging) != ("gabmap", "ratio_of_sums")  # There, tied matchings differ in weight.
    ),
]


def define(study, name, settings):
    columns, marks = ", ".join(["measure", *settings]), ", ".join("?" * (len(settings) + 1))
    study.sql(f"insert into measures ({columns}) values ({marks})", [name, *settings.values()], write=True)


def assert_matches_definition(study, rows, name, level, settings):
    lects = naive.lexicon(rows, level, **settings)
    found = study.sql(f"select speaker, hearer, {CELL} from variation where measure = ? and level = ?", [name, level])
    assert found.height == len(lects) * (len(lects) - 1)
    for speaker, hearer, *cell in found.iter_rows():
        expected = naive.cell(lects[speaker], lects[hearer], **settings)
        assert cell == pytest.approx(expected, abs=1e-8), (settings, speaker, hearer)


@pytest.mark.parametrize(("seed", "level"), [(1, "variety"), (2, "participant"), (3, "variety")])
def test_every_setting_agrees_with_its_definition_and_with_its_words(study_of, seed, level):
    rows = naive.random_rows(random.Random(seed), most_forms=2)
    study = study_of(rows)
    with study.transaction():
        for number, settings in enumerate(SETTINGS):
            define(study, f"m{number}", settings)
        study.analyze([f"m{number}" for number in range(len(SETTINGS))], level)
        for number, settings in enumerate(SETTINGS):
            assert_matches_definition(study, rows, f"m{number}", level, settings)
    means = study.sql("select measure, level, speaker, hearer, mean from variation where n_words > 0 order by all")
    assert_frame_equal(study.sql(WEIGHTED_MEANS), means, abs_tol=1e-12, rel_tol=0)


@pytest.mark.parametrize("most_forms", [1, 3])
def test_more_lects_than_one_tile_in_several_batches(study_of, monkeypatch, most_forms):
    monkeypatch.setattr(comparison, "KEYS_PER_BATCH", 1)
    monkeypatch.setattr(runs, "MAX_STORED_WORD_PAIRS", 0)
    size = observations.TILE + 40
    rows = naive.random_rows(random.Random(4), varieties=size, concepts=12, most_forms=most_forms, participants=1)
    study = study_of(rows)
    study.analyze(["lexical", "pronunciation"])
    for name, settings in (("lexical", {}), ("pronunciation", {"words": "cognates"})):
        lects = naive.lexicon(rows, **settings)
        query = f"select speaker, hearer, {CELL} from variation where measure = ? and 'V0' in (speaker, hearer)"
        for speaker, hearer, *cell in study.sql(query, [name]).iter_rows():
            assert cell == pytest.approx(naive.cell(lects[speaker], lects[hearer], **settings), abs=1e-7)
    assert study.sql("from word_variation").is_empty()
    words = study.compare("lexical", "V1", "V2")
    mean = study.sql("select mean from variation where (measure, speaker, hearer) = ('lexical', 'V1', 'V2')").item()
    assert words["distance"].mean() == pytest.approx(mean)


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
