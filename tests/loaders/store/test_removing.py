"""`remove` leaves nothing of what it removed, and all else."""

import duckdb
import polars as pl
import pytest
from support.other_programs import edit
from support.paths import FAULTS
from support.voices import WORDS, record

from isolect import Study

BASE = (FAULTS / "15-base.csv").read_text("utf-8")


def traces(study, *texts):
    """The texts that stand in some table, or in the file's bytes."""
    with duckdb.connect(study.path, read_only=True) as connection:
        tables = connection.sql("select table_name from duckdb_tables()").fetchall()
        stored = str([connection.sql(f"from {table}").fetchall() for (table,) in tables])
    data = study.path.read_bytes()
    return [text for text in texts if text in stored or text.encode() in data]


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


def test_the_users_own_work_survives_the_rewriting(study_of):
    study = study_of(BASE)
    edit(
        study,
        """create sequence turn; create table notes (n integer primary key default nextval('turn'), note text);
        insert into notes (note) values ('mine'); create index by_note on notes (note);
        comment on table notes is 'Mine';
        create schema own; create view own.dogs as from main.forms where concept = 'dog';
        create macro twice(x) as 2 * x""",
    )
    study.path.chmod(0o640)
    comments = "select table_name, column_name, comment from duckdb_columns() where not internal order by all"
    before = study.sql(comments)
    study.remove(variety="Amman")
    study.sql("insert into notes (note) values ('more')", write=True)
    assert study.sql("select twice(max(n)), (select count(*) from own.dogs) from notes").row(0) == (4, 2)
    assert study.sql(comments).equals(before) and study.path.stat().st_mode & 0o777 == 0o640
    assert (
        study.sql("select tags['storage_version'] from duckdb_databases() where not internal").item().startswith("v1.4")
    )


def test_a_concept_of_the_varietys_name_stays(study_of, tmp_path):
    study = study_of("variety,concept,form\n1,3,tri\n2,3,dre\n3,3,trwa\n1,4,for\n3,4,katr\n")
    study.remove(variety="3")
    study.load(tmp_path / "words.csv")
    assert study.sql("select variety, concept from forms order by all").rows() == [("1", "3"), ("1", "4"), ("2", "3")]


def test_several_varieties_at_once(study_of, isolect):
    study = study_of(BASE)
    isolect("remove", study.path, "--variety", "Amman", "--variety", "Gulf")
    assert study.sql("select variety from varieties").item() == "Cairo"


def test_a_variety_whose_people_were_moved_to_another_goes_without_them(study_of):
    study = study_of(BASE)
    edit(study, "update participants set variety_id = 2 where variety_id = 3")
    study.remove(variety="Amman")
    assert study.sql("select count(*) from forms where variety = 'Cairo'").item() == 6


def test_a_table_that_names_no_variety_stays_out_too(tmp_path, write):
    study, file = Study(tmp_path / "s.duckdb"), write("vowel,F1,F2\ni,300,2200\n", "ann.csv")
    study.load(file, variety="Philadelphia")
    study.remove(variety="Philadelphia")
    study.load(file)
    assert study.sql("from formant_rows").is_empty()
