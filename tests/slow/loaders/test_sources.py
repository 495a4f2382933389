"""The long tests of knowing a file, a name and a review again."""

import shutil

import polars as pl
import pytest
from support.store import FORMS, mean
from support.word_lists import BASE, family

from isolect import Study


@pytest.mark.parametrize("move", ["rename", "move and change", "copy", "move the study"])
def test_options_and_removals_stay_with_their_source(study_of, write, tmp_path, move):
    text = BASE.replace("simat͡ʃ", "nn")
    study, file = study_of(text, missing="nn"), tmp_path / "words.csv"
    study.remove(variety="Amman")
    before = study.sql(FORMS)
    if move == "rename":
        file = file.rename(tmp_path / "final.csv")
    elif move == "copy":
        file = shutil.copy(file, tmp_path / "copy.csv")
    elif move == "move and change":
        file.unlink()
        file = write(text + "Amman,sun,ʃams,1\n", "data/words.csv")
    else:
        (tmp_path / "away").mkdir()
        study = Study(shutil.move(study.path, tmp_path / "away" / "s.duckdb"))
    study.load(file)
    assert study.sql(FORMS).equals(before) and before.height == 5


@pytest.mark.parametrize("cairo", ["cairo", "Cairo.", "Ｃａｉｒｏ"])
def test_names_match_across_files_as_within_one(study_of, write, cairo):
    first, second = (
        "Cairo,dog,kalb\nFes,dog,kalb\nFes,nose,nif\nFes,fish,ħuːt\n",
        f"{cairo},Nose,manaxiːr\n{cairo},fish.,samak\n",
    )
    apart, together = (
        study_of("variety,concept,form\n" + first),
        study_of("variety,concept,form\n" + first + second, "all.csv"),
    )
    assert "Matched by a like name" in str(apart.load(write("variety,concept,form\n" + second, "more.csv"))[0])
    assert mean(apart, "Fes", "Cairo") == (pytest.approx((0 + 6 / 7 + 1) / 3), 3)
    assert together.sql("select count(distinct variety), count(distinct concept) from forms").row(0) == (2, 3)


def review(study, tmp_path, form, like):
    sheet = study.sql("from cognate_review")
    number = pl.lit(sheet.filter(form=like)["cognate"][0])
    sheet.with_columns(cognate=pl.when(form=form).then(number).otherwise("cognate")).write_csv(tmp_path / "review.csv")
    study.load(tmp_path / "review.csv")


@pytest.mark.parametrize("nose", ["nose", "nariz"])
def test_a_review_is_a_grouping_whatever_the_file_calls_its_sets(base, write, tmp_path, nose):
    review(base, tmp_path, "mənxaːr", like="xaʃim")
    swapped = BASE.replace("xaʃim,1", "xaʃim,2").replace("manaxiːr,2", "manaxiːr,1").replace("mənxaːr,2", "mənxaːr,1")
    base.load(write((swapped + "Kuwait,nose,xaʃm,2\n").replace("nose", nose)))
    distances = [mean(base, "Amman", hearer, "cognate")[0] for hearer in ("Gulf", "Cairo", "Kuwait")]
    assert distances == pytest.approx([0, 1 / 3, 0])


@pytest.mark.parametrize(("name", "file"), [("cldf", "dataset"), ("edictor", "list.tsv")])
def test_automatic_sets_that_load_back_stay_automatic(study_of, tmp_path, name, file):
    study, other = study_of(family(10, judged="A")), Study(tmp_path / "new.duckdb")
    study.cognates()
    study.export(name, tmp_path / file)
    assert "30 cognate judgements as automatic" in str(other.load(tmp_path / file)[0])
    assert "75% of its cognate judgements are automatic" in str(other.analyze("cognate"))
    assert mean(other, "B", "C", "cognate") == mean(study, "B", "C", "cognate")
