"""Paired tests and balancing, against their definitions."""

import itertools
import math
import random
from fractions import Fraction

import numpy as np
import pytest
from scipy import stats
from support import naive
from support.naive import cuts

pytestmark = pytest.mark.held_open


def sums(speaker, hearer, **settings):
    found = {c: naive.observations(forms, hearer.get(c), **settings) for c, forms in speaker.items()}
    return {c: (sum(d * w for d, w in words), sum(w for _, w in words)) for c, words in found.items() if words}


def paired(one, other):
    """difference, ci_low, ci_high, p_value of two means, from (s, n) by concept."""
    z, means = dict.fromkeys(one | other, 0), []
    for sign, side in ((1, one), (-1, other)):
        total = sum(n for _, n in side.values())
        means.append(Fraction(sum(s for s, _ in side.values())) / total)
        for concept, (s, n) in side.items():
            z[concept] += sign * (s - means[-1] * n) / total
    k, gap = len(z), float(means[0] - means[1])
    se = math.sqrt(k / (k - 1) * sum(value**2 for value in z.values()))
    margin = stats.t.ppf(0.975, k - 1) * se
    return gap, gap - margin, gap + margin, 2 * stats.t.sf(abs(gap) / se, k - 1) if se else 1


def expected_sums(a, b, **settings):
    """Both directions' (s, n) by concept, averaged over all the cuts."""
    ways = ({}, {})
    for concept in (c for c in a if a[c] and b.get(c)):
        every = cuts(a[concept], b[concept])
        for way, order in zip(ways, (1, -1), strict=True):
            words = [word for cut in every for word in naive.observations(*cut[::order], **settings)]
            if words:
                way[concept] = (
                    sum(d * w for d, w in words) / len(every),
                    Fraction(sum(w for _, w in words), len(every)),
                )
    return ways


@pytest.mark.parametrize(
    "settings",
    [{}, {"method": "cognate"}, {"words": "cognates"}, {"words": "nearest_if_cognate"}, {"averaging": "ratio_of_sums"}],
)
def test_gap_and_balanced_gap_agree_with_their_definitions(study_of, settings):
    rows = naive.random_rows(random.Random(1), concepts=12)
    study, lects = study_of(rows), naive.lexicon(rows, **settings)
    first = naive.lexicon(rows, first_round_only=True, **settings)
    study.define_measure("m", **settings)
    study.analyze("m")
    found = study.sql("from asymmetry")
    assert found.height == 6
    for row in found.iter_rows(named=True):
        a, b = lects[row["a"]], lects[row["b"]]
        assert row["a"] < row["b"]
        expected = paired(sums(a, b, **settings), sums(b, a, **settings))
        assert [row[name] for name in ("gap", "ci_low", "ci_high", "p_value")] == pytest.approx(expected, abs=1e-6)
        balanced = [row[name] for name in ("balanced_gap", "balanced_ci_low", "balanced_ci_high")]
        assert balanced == pytest.approx(paired(*expected_sums(a, b, **settings))[:3], abs=1e-8)
        counted = sums(a, b, **settings) | sums(b, a, **settings)
        assert row["n_balanced"] == sum(len(a[c]) > 1 and len(b[c]) > 1 for c in counted)
        a, b = first[row["a"]], first[row["b"]]
        assert row["first_round_gap"] == pytest.approx(paired(sums(a, b, **settings), sums(b, a, **settings))[0])
    assert found["p_adjusted"].to_list() == pytest.approx(stats.false_discovery_control(found["p_value"]))


def test_without_synonyms_there_is_no_gap_and_without_shared_words_no_figure(study_of):
    study = study_of("variety,concept,form\nA,x,pa\nA,y,ta\nB,x,pi\nB,y,ta\nC,x,pa\nD,z,ka\n")
    study.analyze()
    rows = study.sql(
        "select gap, ci_low, p_adjusted, balanced_gap, note from asymmetry where a = 'A' order by b"
    ).rows()
    assert rows == [
        (0, 0, 1, 0, None),
        (0, None, None, 0, "only one concept is shared"),
        (None, None, None, None, "the two have nothing to compare in both directions"),
    ]


def test_renaming_a_variety_turns_its_gaps_round(demo):
    query = "select gap, balanced_ci_low, balanced_ci_high from asymmetry where (measure, a, b) = ('lexical', ?, ?)"
    gap, low, high = demo.sql(query, ["Egyptian", "Gulf"]).row(0)
    demo.sql("update varieties set variety = 'Nile' where variety = 'Egyptian'", write=True)
    assert demo.sql(query, ["Gulf", "Nile"]).row(0) == (-gap, -high, -low)


def test_tail_of_t(study):
    cases = list(itertools.product([0, 1e-6, 0.01, 0.5, 1.96, 3, 8, 20], [1, 2, 3, 10, 206, 5000]))
    found = study.sql("select t_two_sided(x[1], x[2]) from unnest(?::double[][]) as cases (x)", [cases]).to_series()
    assert found.to_list() == pytest.approx([2 * stats.t.sf(t, degrees) for t, degrees in cases], rel=1e-6, abs=0)


@pytest.mark.parametrize(("measure", "settings"), [("lexical", {}), ("pronunciation", {"words": "cognates"})])
def test_closer_and_rankings_are_paired_tests(study_of, measure, settings):
    rows = naive.random_rows(random.Random(2), concepts=15)
    study, lects = study_of(rows), naive.lexicon(rows, **settings)
    study.statistics(measure, reference="V2")
    z, x, y = lects["V2"], lects["V3"], lects["V0"]
    expected = [
        paired(sums(z, x, **settings), sums(z, y, **settings)),
        paired(sums(x, z, **settings), sums(y, z, **settings)),
    ]
    found = study.closer(measure, "V2", "V3", "V0").select("difference", "ci_low", "ci_high", "p_value")
    assert found.to_numpy() == pytest.approx(np.array(expected), abs=1e-6)

    ranked = study.sql("from rankings where role = 'hearer'")
    assert ranked["mean"].is_sorted() and ranked["rank"].to_list() == [1, 2, 3]
    assert ranked["p_value"][-1] is None
    test = study.closer(measure, "V2", *ranked["variety"][:2]).row(1, named=True)
    assert ranked.select("mean", "p_value").row(0) == pytest.approx((test["x_mean"], test["p_value"]))
    assert study.sql("select lect from ranking(?, 'V2') where role = 'hearer'", [measure])["lect"].equals(
        ranked["variety"]
    )


def test_a_curve_of_convergence_narrows_to_the_mean(demo):
    cell = ["lexical", "Modern Standard", "Gulf"]
    curve = demo.sql("from convergence(?, ?, ?)", cell)
    mean = demo.sql("select mean from variation where (measure, speaker, hearer) = (?, ?, ?)", cell).item()
    assert curve.row(-1)[3:] == pytest.approx((207, mean, mean, mean))
    width = curve["band_high"] - curve["band_low"]
    assert width[10] > width[50] > width[180] > 0
    stored = demo.sql(
        "select * exclude (level) from convergence_curves where (measure, speaker, hearer) = (?, ?, ?)", cell
    )
    assert stored.equals(curve)


def test_list_sizes_and_shibboleths_are_of_the_forms_that_the_measure_sees(study_of):
    rows = "A,x,pa,1,1 A,x,po,,1 A,x,mu,1,2 B,x,ba,1,1 B,x,be,1,1 C,x,mu,1,1 A,y,ti,1,1 B,y,ti,1,1 C,y,ko,1,1"
    study = study_of("variety,concept,form,cognate,round\n" + rows.replace(" ", "\n"))
    study.define_measure("unprompted", words="cognates", first_round_only=True)
    study.statistics(["lexical", "pronunciation", "unprompted"], clusters=2)
    sizes = study.sql("select a_forms_per_concept from asymmetry where (a, b) = ('A', 'B') order by measure")
    assert sizes.to_series().to_list() == [2, 1.5, 1]
    assert (
        study.sql(
            "select n_inside + n_outside from shibboleths where (measure, variant) = ('unprompted', 'm u')"
        ).item()
        == 1
    )


def test_closer_says_when_gaps_in_a_list_make_the_difference(study_of):
    rows = [f"{lect},{i},{'kalb' if lect == 'Z' else 'kelb' if i % 2 else 'mu'}" for i in range(40) for lect in "XYZ"]
    study = study_of("\n".join(["variety,concept,form", *(row for row in rows if row[0] != "Y" or "kelb" in row)]))
    test = study.closer("lexical", "Z", "X", "Y").row(0, named=True)
    assert test["p_value"] < 0.001 and (test["n_common"], test["common_difference"]) == (20, 0)
    assert "count for both" in test["note"]
