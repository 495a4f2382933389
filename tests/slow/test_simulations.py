"""Promises that take many simulated studies to check."""

import itertools
import random
from fractions import Fraction

import numpy as np
import polars as pl
import pytest
from support import naive
from support.naive import cuts
from support.word_lists import family


def independent_pairs(rng, n_pairs, n_concepts):
    """Pairs of varieties that are alike in distribution. Concepts differ in spread, so synonyms correlate."""
    letters = np.array(list("ptksaiun"))
    stems = np.repeat(rng.integers(8, size=(n_pairs, n_concepts, 1, 1, 5)), 2, axis=2).repeat(3, axis=3)
    changed = rng.random(stems.shape) < rng.uniform(0.05, 0.8, (n_pairs, n_concepts, 1, 1, 1))
    forms = letters[np.where(changed, rng.integers(8, size=stems.shape), stems)]
    pair, concept, side, synonym = np.nonzero(rng.random(stems.shape[:-1]) < [1, 0.4, 0.15])
    return pl.DataFrame(
        {
            "variety": [f"{p}{'ab'[s]}" for p, s in zip(pair, side, strict=True)],
            "concept": concept,
            "form": np.ascontiguousarray(forms[pair, concept, side, synonym]).view("U5").ravel(),
        }
    )


def test_intervals_cover_and_the_gap_test_rejects_as_often_as_promised(study_of):
    rng, means, gaps = np.random.default_rng(1), [], []
    for number in range(8):
        study = study_of(independent_pairs(rng, 200, 60).write_csv(), f"{number}.csv")
        study.analyze("lexical")
        means.append(study.sql("from variation where speaker like '%a' and hearer = replace(speaker, 'a', 'b')"))
        gaps.append(study.sql("from asymmetry where b = replace(a, 'a', 'b')"))
    means, gaps = pl.concat(means), pl.concat(gaps)
    truth = np.average(means["mean"], weights=means["n_words"])

    def share_within(frame, prefix, value):
        return ((frame[prefix + "ci_low"] <= value) & (frame[prefix + "ci_high"] >= value)).mean()

    figures = [share_within(means, "", truth), share_within(gaps, "", 0), share_within(gaps, "balanced_", 0)]
    print(
        "coverage", figures, "by word", share_within(means, "word_", truth), "rejected", (gaps["p_value"] < 0.05).mean()
    )
    assert len(means) == len(gaps) == 1600
    assert all(0.93 <= figure <= 0.97 for figure in figures)
    assert share_within(means, "word_", truth) < 0.93
    assert 0.035 <= (gaps["p_value"] < 0.05).mean() <= 0.065


def test_regular_correspondences_outweigh_unlikeness(study_of):
    odd = {"p": "x", "t": "ʔ", "k": "s", "s": "h", "m": "ŋ", "l": "d", "r": "ɣ", "b": "w", "d": "r"}
    rows = family(150, shifts={"A": {}, "B": {key: odd[key] for key in "ptksl"}})
    whole, few = study_of(rows), [study_of(rows[first : first + 2], f"{first}.csv") for first in range(0, 24, 2)]
    query = (
        "select concept from automatic_cognates where concept in ? group by 1 having count(distinct cognate_set) = 1"
    )
    concepts = [[row["concept"] for row in rows[:24]]]
    for study in (whole, *few):
        study.cognates()
    assert whole.sql(query, concepts).height > sum(study.sql(query, concepts).height for study in few)


@pytest.mark.parametrize("seed", range(4))
def test_balanced_gap_is_the_mean_gap_over_every_cut_of_the_whole_list(study_of, write, seed):
    rng = random.Random(seed)
    forms = ["".join(letters) for size in (2, 3, 4) for letters in itertools.product("pta", repeat=size)]
    rows = [
        {"variety": variety, "concept": concept, "form": form, "cognate": "", "round": 1}
        for concept in "xyz"
        for variety in "AB"
        for form in rng.sample(forms, rng.randint(2, 4))
    ]
    study, lects = study_of(rows), naive.lexicon(rows)
    # Directional costs take another path through the kernel than symmetric ones.
    study.define_measure("uphill", cost_file=write("a,b,cost\np,t,0.5\nt,p,2\n", "costs.csv"))
    study.analyze(["lexical", "uphill"])
    costs = {("p", "t"): Fraction(1, 2), ("t", "p"): 2}
    edits = {
        "lexical": naive.edit,
        "uphill": lambda a, b: naive.edit(a, b, lambda x, y: costs.get((x, y), int(x != y))),
    }
    for measure, edit in edits.items():
        gaps = []
        for chosen in itertools.product(*(cuts(lects["A"][c], lects["B"][c]) for c in "xyz")):
            a, b = (dict(zip("xyz", side, strict=True)) for side in zip(*chosen, strict=True))
            gaps.append(naive.cell(a, b, edit=edit)[0] - naive.cell(b, a, edit=edit)[0])
        found = study.sql("select balanced_gap from asymmetry where measure = ?", [measure]).item()
        assert found == pytest.approx(np.mean(gaps), abs=1e-12)
