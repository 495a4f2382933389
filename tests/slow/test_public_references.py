"""On public data, isolect gives the figures that other programs give."""

import fastexcel
import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal
from support.reading import CELL

from isolect import Study
from isolect.analysis.alignment.alignments import Alignments
from isolect.analysis.methods.registry import make_measure
from isolect.analysis.scoring.surprisal import surprisals


def test_arabic_matches_the_independent_implementation(arabic, shared):
    expected = pl.read_csv(shared / "arabic" / "expected_variation.csv")
    found = arabic.sql(f"select measure, speaker, hearer, {CELL} from variation")
    found = found.filter(pl.col("measure").is_in(expected["measure"].implode()))
    assert_frame_equal(found, expected, check_row_order=False, abs_tol=1e-7, rel_tol=0)


def test_gabmap_plain_matches_rug_l04(shared, tmp_path):
    study = Study(tmp_path / "study.duckdb")
    study.load(shared / "gabmap" / "PA-fon.txt")
    study.analyze("gabmap_plain")
    size, *lines = (x for x in (shared / "gabmap" / "PA-diff-l04.txt").read_text().splitlines() if x and x[0] != "#")
    sites, values = lines[: int(size)], map(float, lines[int(size) :])
    found = {(a, b): mean for a, b, mean in study.sql("select speaker, hearer, mean from variation").iter_rows()}
    expected = {(a, b): next(values) for i, a in enumerate(sites) for b in sites[:i]}
    assert {pair: found[pair] for pair in expected} == pytest.approx(expected, abs=0.002)


def test_gabmap_tokenised_matches_rug_l04(shared, tmp_path):
    study = Study(tmp_path / "study.duckdb")
    study.load(shared / "gabmap" / "Dutch40.txt")
    study.analyze("gabmap_tokenised")
    expected = pl.read_csv(shared / "gabmap" / "Dutch40-tokenised.csv")
    found = expected.join(study.sql("select speaker as a, hearer as b, mean from variation"), ["a", "b"])
    assert found.height == 780 and (found["mean"] - found["distance"]).abs().max() < 1e-5


@pytest.mark.parametrize(("sheet", "entropy"), [("RU-BG", 0.468924), ("BG-RU", 0.485315)])
def test_conditional_entropy_matches_incom_py(shared, sheet, entropy):
    rows = fastexcel.read_excel(shared / "intelligibility" / "RU_BG_120_results.xlsx").load_sheet(sheet).to_polars()
    heard, own = (
        np.array([ord(x) for x in "".join(rows[f"{side} alignment"])], np.uint32) for side in ("foreign", "native")
    )
    aligned = Alignments(heard, own, np.array([len(own)]), np.zeros(1), int(max(*heard, *own)))
    raw = make_measure("raw", method="surprisal", smoothing=0, leave_out=False)
    [bits], _ = surprisals(aligned, np.ones(1, bool), np.arange(2), 1, raw)
    assert bits / len(own) == pytest.approx(entropy, abs=1e-6)


@pytest.mark.parametrize(
    ("given", "expected", "method"),
    [("peterson_barney_1952", f"pb52_{method}", method) for method in ("nearey1", "nearey2", "lobanov")]
    + [("ohio_input", "ohio_nearey1", "nearey1")],
)
def test_normalisations_match_the_r_package(shared, tmp_path, given, expected, method):
    study = Study(tmp_path / "s.duckdb")
    study.load(shared / "formant-tables" / f"{given}.csv")
    ours = study.sql("from vowel_normalisations where method = ? order by source_row", [method])
    theirs = pl.read_csv(shared / "formant-tables" / f"{expected}.csv", null_values="NA", infer_schema_length=None)
    assert ours["normalised_f1", "normalised_f2"].to_numpy() == pytest.approx(
        theirs["F*1", "F*2"].to_numpy(), abs=5.1e-4
    )


def test_norwegian_agrees_with_perception(isolect, shared, tmp_path):
    isolect("run", shared / "norwegian" / "perceptual.tsv", shared / "norwegian" / "wordlist.tsv", "-o", tmp_path)
    r, p = (
        Study(tmp_path / "study.duckdb").sql("select r, p_value from validation where directions = 'averaged'").row(0)
    )
    # RapidFuzz and numpy give the same from the segments of each cell.
    assert r == pytest.approx(0.766, abs=0.001) and p == 0.001
