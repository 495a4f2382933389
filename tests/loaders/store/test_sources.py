"""A file is known by what it says, wherever it lies; and names and codes by what they mean."""

import openpyxl
import polars as pl
import pytest
from support.other_programs import edit
from support.paths import FAULTS
from support.store import FORMS, mean
from support.word_lists import BASE, family

from isolect import IsolectError, Study


def test_a_renamed_and_corrected_file_takes_the_options_along_when_it_replaces(study_of, write, tmp_path):
    text = BASE.replace("simat͡ʃ", "nn")
    study = study_of(text, missing="nn")
    study.load(write(text.replace("samake", "samaka"), "v2.csv"), overlap="replace")
    assert study.sql("select count(*), count(*) filter (form = 'nn') from forms").row(0) == (8, 0)


def test_removing_an_overriding_file_brings_the_first_value_back(base, write):
    base.load(write("site,lat,lon\nGulf,25,51\nCairo,30,31\n", "sites.csv"))
    base.load(write("feature,Gulf,Cairo\nf,1,0\ng,1,1\n", "features.csv"), kind="features")
    values = """select list(present order by feature), min(latitude)
        from feature_values join varieties using (variety_id) where variety = 'Gulf'"""
    base.load(write("site,lat,lon\nGulf,26,50\n", "better.csv"))
    base.load(write("feature,Gulf\nf,0\n", "second.csv"), kind="features")
    assert base.sql(values).row(0) == ([False, True], 26)
    assert "Overridden by a file that was added after it: 1 value" in str(base.load(base.path.parent / "sites.csv")[0])
    base.remove(source=["better.csv", "second.csv"])
    assert base.sql(values).row(0) == ([True, True], 25)


def test_a_file_that_repeats_another_stands_in_for_it_until_it_is_removed(base, write, tmp_path):
    edit(base, "update elicitations set form = 'simak' where form = 'samak'")
    before, second = base.sql(FORMS), write(BASE + "Fes,dog,kəlb,1\n", "b.csv")
    for _ in range(2):
        base.load(tmp_path / "words.csv", second)
        assert base.sql(FORMS).height == 10 and "simak" in base.sql(FORMS)["form"]
    assert "counts again" in base.remove(source="b.csv")
    assert base.sql(FORMS).equals(before)


def test_a_file_that_joins_two_others_counts_once(base, write):
    more = "Fes,dog,kəlb,1\nFes,nose,nif,3\n"
    base.load(write("variety,concept,form,cognate\n" + more, "fes.csv"))
    base.load(write(BASE + more, "all.csv"))
    assert base.sql(FORMS).height == 11


def test_what_a_file_no_longer_says_goes(base, write, tmp_path):
    phones = "select count(extra['phone']) from participants"
    base.load(write("participant,variety,phone,age\nAnn,Gulf,555,30\n", "people.csv"))
    base.load(write("participant,variety,age\nAnn,Gulf,30\n", "people.csv"))
    assert base.sql(phones).item() == 0
    base.load(write("participant,variety,phone\nAnn,Gulf,555\n", "people.csv"))
    base.remove(source="people.csv")
    assert base.sql("select count(*), count(extra) from participants").row(0) == (3, 0)
    assert b"Ann" not in base.path.read_bytes().replace(b"Annot", b"")


def test_a_sheet_that_a_workbook_has_lost_takes_its_values_along(tmp_path):
    book, study = openpyxl.Workbook(), Study(tmp_path / "s.duckdb")
    for line in BASE.splitlines():
        book.active.append(line.split(","))
    for row in (["site", "lat", "lon", "phone"], ["Gulf", 25, 51, "555"]):
        (book["Sites"] if "Sites" in book else book.create_sheet("Sites")).append(row)
    for n_values in (1, 0):
        book.save(tmp_path / "words.xlsx")
        study.load(tmp_path / "words.xlsx")
        assert study.sql("select count(latitude), count(extra) from varieties").row(0) == (n_values, n_values)
        book.remove(book["Sites"]) if n_values else None


def test_the_code_that_pandas_saves_is_the_same_code(base, write):
    base.load(write("variety,concept,form,cognate\nFes,dog,kəlb,1.0\nFes,nose,mənxər,2.0\n", "more.csv"))
    assert mean(base, "Fes", "Cairo", "cognate") == (0, 2)


def test_names_that_one_file_tells_apart_stay_apart(study_of, write):
    study = study_of("variety,concept,form\nA,May,maj\nA,may,me\n")
    study.load(write("variety,concept,form\nB,may,mi\n", "more.csv"))
    assert study.sql("select concept, count(*) from forms group by 1 order by 1").rows() == [("May", 1), ("may", 2)]


def test_a_repeated_gloss_is_known_by_its_order(tmp_path):
    study = Study(tmp_path / "s.duckdb")
    study.load(FAULTS / "15-fly-a.csv", FAULTS / "15-fly-b.csv")
    assert mean(study, "Amman", "Cairo") == (pytest.approx(0.179, abs=5e-4), 4)
    assert study.sql("select concept from forms where form = 'dubbaːne'").item() == "fly (2)"


def test_a_review_of_partial_cognates_keeps_its_groups_apart(study_of, tmp_path):
    study = study_of("variety,concept,form,cogids\nA,x,taka,1 2\nB,x,ta,3\nC,x,ka,4\n")
    sheet = study.sql("from cognate_review")
    one, other = sheet.filter(form="taka")["cognate"].item().split()
    sheet.with_columns(cognate=pl.col("form").replace({"ta": one, "ka": other, "taka": f"{one} {other}"})).write_csv(
        tmp_path / "r.csv"
    )
    study.load(tmp_path / "r.csv")
    assert [mean(study, *pair, "cognate")[0] for pair in ("BA", "CA", "BC")] == [0, 0, 1]


def test_an_automatic_set_that_was_changed_in_edictor_is_an_experts(study_of, tmp_path):
    study, other = study_of(family(10, judged="")), Study(tmp_path / "new.duckdb")
    study.cognates()
    study.export("edictor", tmp_path / "list.tsv")
    rows = pl.read_csv(tmp_path / "list.tsv", separator="\t")
    rows.with_columns(COGID=pl.when(ID=2).then(999).otherwise("COGID")).write_csv(tmp_path / "list.tsv", separator="\t")
    other.load(tmp_path / "list.tsv")
    assert other.sql("select sum(from_file), sum(automatic) from judgement_shares").row(0) == (1, 39)


def test_another_file_with_most_of_the_rows_is_still_asked_about(base, write):
    with pytest.raises(IsolectError, match="--overlap"):
        base.load(write(BASE.replace("samake", "samaka"), "v2.csv"))
