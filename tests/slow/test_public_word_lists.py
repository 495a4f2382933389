"""Public word lists and feature tables load, and give plausible results."""

import math

import numpy as np
import polars as pl
import pytest
from scipy.spatial.distance import cosine
from sklearn.metrics import mutual_info_score
from support.reading import forms

from isolect import Study


@pytest.mark.parametrize(
    ("source", "varieties", "concepts"),
    [
        ("palaung", 16, 100),
        ("semitic", 25, 97),
        ("sinitic", 19, 203),
        ("iecor", 160, 170),
    ],
)
def test_public_data_runs(isolect, shared, tmp_path, source, varieties, concepts):
    assert f"{varieties} varieties, {concepts} concepts" in isolect("run", shared / source, "-o", tmp_path)
    cells = Study(tmp_path / "study.duckdb").sql("select count(*) from variation where measure = 'lexical'")
    assert cells.item() == varieties * (varieties - 1)


@pytest.mark.parametrize(
    ("file", "varieties", "concepts", "coded"),
    [
        ("palaung/field_sheet.csv", 16, 100, True),
        ("semitic/wordlists.xls", 25, 95, False),
        ("bantu-sheet/example-bantu.xlsx", 14, 100, True),
    ],
)
def test_public_sheets(shared, tmp_path, file, varieties, concepts, coded):
    study = Study(tmp_path / "study.duckdb")
    study.load(shared / file)
    counts = "select count(distinct variety), count(distinct concept), count(cognate_sets) = count(*) from forms"
    assert study.sql(counts).row(0) == (varieties, concepts, coded)


def test_bantu_in_both_encodings(shared, tmp_path):
    studies = [Study(tmp_path / name) for name in ("a.duckdb", "b.duckdb")]
    for study, file in zip(studies, ("Bantu.txt", "Bantu.u16"), strict=True):
        study.load(shared / "gabmap" / file)
    assert forms(studies[0], "segments") == forms(studies[1], "segments") != []


def test_dutch_xsampa_gives_the_distances_of_the_ipa(shared, tmp_path):
    means = []
    for name in ("ipa", "xsampa"):
        study = Study(tmp_path / f"{name}.duckdb")
        study.load(shared / "gabmap" / f"Nederlands-{name}.txt")
        study.analyze("lexical")
        means.append(study.sql("select mean from variation where speaker <> hearer order by speaker, hearer")["mean"])
    assert np.corrcoef(*means)[0, 1] > 0.99


def test_partial_cognates_in_public_data(shared, tmp_path):
    study = Study(tmp_path / "s.duckdb")
    study.load(shared / "sinitic")
    assert study.cognates().scores[0]["f_score"] > 0.85
    study.export("cognate_review", tmp_path / "review.tsv")
    assert "0 forms moved" in str(study.load(tmp_path / "review.tsv")[0])


def test_ewave(isolect, shared, tmp_path):
    assert "235 features for 77 varieties" in isolect("run", shared / "ewave", "-o", tmp_path)
    study = Study(tmp_path / "study.duckdb")
    values = pl.read_csv(shared / "ewave" / "cldf" / "values.csv", infer_schema_length=None).filter(
        pl.col("Value") != "?"
    )
    one, other = (values.filter(Language_ID=number).select("Parameter_ID", pl.col("Value") == "A") for number in (1, 2))
    both = one.join(other, "Parameter_ID")
    query = "select mean from variation where speaker = 'Orkney and Shetland English' and hearer = 'Scottish English'"
    assert study.sql(query).item() == pytest.approx(cosine(both["Value"].cast(int), both["Value_right"].cast(int)))

    cells = study.sql("""
        select feature, lect, variant is not null as present
        from measure_variants join clusters using (measure, level, lect_id)
        where (linkage, k, cluster) = ('complete', 3, 3)""")
    a, b, bits = study.sql(
        "select feature_a, feature_b, bits from mutual_information where (k, cluster) = (3, 3) order by 3 desc"
    ).row(0)
    both = cells.filter(feature=a).join(cells.filter(feature=b), "lect")
    assert bits == pytest.approx(mutual_info_score(both["present"], both["present_right"]) / math.log(2))
    assert "Pronouns" in study.sql("select distinct feature_group from feature_values")["feature_group"]


def test_on_arabic_the_gap_follows_list_sizes_and_goes_under_balancing(arabic):
    query = """select corr(gap, ln(a_forms_per_concept / b_forms_per_concept)), avg(abs(balanced_gap)) / avg(abs(gap))
        from asymmetry where measure = 'lexical'"""
    r, left = arabic.sql(query).row(0)
    assert r > 0.9 and left < 0.25


def test_on_arabic_the_fit_beats_unit_costs_on_held_out_concepts(arabic):
    assert (
        arabic.sql("from feature_fits").select(pl.col("held_out_separation") - pl.col("unit_separation")).item() > 0.3
    )
