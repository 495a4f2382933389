"""The long tests of removing."""

import polars as pl
import pytest
from support.store import traces
from support.voices import WORDS, record
from support.word_lists import BASE


@pytest.mark.parametrize("what", [{"variety": "Zarqa"}, {"source": ["Zarqa.csv", "people.csv"]}])
def test_nothing_is_left(study_of, write, tmp_path, what):
    study = study_of(BASE)
    rows = record(tmp_path, "Rawan", "Zarqa", words=["x u ʃ u m", "d͡ʒ u r u", WORDS[0]])[0]
    rows = [row | {"concept": concept} for row, concept in zip(rows, ("nose", "dog", "hoopoe"), strict=True)]
    study.load(write(rows, "Zarqa.csv"), write("participant,variety,phone\nRawan,Zarqa,0795551234\n", "people.csv"))
    study.formants()
    study.cognates()
    sheet = study.sql("from cognate_review").with_columns(checked=pl.lit("x"))
    sheet.write_csv(tmp_path / "review.csv")
    study.load(tmp_path / "review.csv")
    study.sql("update elicitations set note = 'whispered' where form = 'xuʃum'", write=True)
    study.statistics("lexical")
    secrets = ("Zarqa", "Rawan", "xuʃum", "x u ʃ u m", "d͡ʒ u r u", "0795551234", "whispered", "hoopoe")
    assert len(traces(study, *secrets)) == len(secrets)
    study.remove(**what)
    assert traces(study, *secrets) == []
    assert study.sql("from edits").is_empty() and study.sql("from forms").height == 9
    if "variety" in what:
        assert "Left out, as asked" in str(study.load(tmp_path / "Zarqa.csv", tmp_path / "people.csv")[0])
        assert study.sql("from forms").height == 9
        study.load(tmp_path / "Zarqa.csv", without="")
        assert study.sql("from forms").height == 12
