"""`remove` leaves nothing of what it removed, and all else."""

from support.other_programs import edit
from support.store import traces
from support.word_lists import BASE

from isolect import Study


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


def test_a_removed_variety_stays_out_under_the_name_that_it_had_in_the_study(study_of, write):
    study = study_of(BASE, reading="Amman:x=χ")
    edit(study, "update varieties set variety = 'Jordan' where variety = 'Amman'")
    study.remove(variety="Jordan")
    assert traces(study, "Amman", "Jordan") == []
    study.load(write(BASE.replace("Amman", "Jordan")))
    assert study.sql("from varieties").height == 2
    assert "remove it again" in str(study.load(write(BASE.replace("Amman", "Salt")))[0])


def test_a_form_inserted_for_a_removed_files_participant_goes_too(study_of, write):
    study = study_of(BASE)
    study.load(write("variety,concept,form\nSana,dog,kulub\n", "sana.csv"))
    edit(study, "insert into elicitations (participant_id, concept_id, form) values (4, 1, 'nuxra')")
    study.remove(source="sana.csv")
    assert traces(study, "nuxra", "kulub") == []


def test_a_study_that_cannot_be_rewritten_says_so_and_stays_usable(study_of, write, monkeypatch, capsys):
    def fail(connection, path):
        raise OSError("No space left on device")

    study = study_of(BASE)
    with monkeypatch.context() as patch:
        patch.setattr("isolect.access.scrub", fail)
        study.remove(variety="Amman")
    assert "may still hold removed data: No space" in capsys.readouterr().err
    study.load(write(BASE))
    assert traces(study, "Amman") == []
