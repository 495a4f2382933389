import shutil
from contextlib import suppress

import pytest
from support.other_programs import edit
from support.reading import MEAN
from support.word_lists import WORDS

from isolect import IsolectError, Study


def test_the_file_has_the_old_storage_format_and_no_log_beside_it(demo):
    tags = demo.sql("select tags['storage_version'] from duckdb_databases() where not internal").item()
    assert tags.startswith("v1.4")
    assert not list(demo.path.parent.glob("*.wal"))


def test_everything_has_a_comment(study):
    lacking = study.sql("""
        select table_name || '.' || column_name from duckdb_columns() where not internal and coalesce(comment, '') = ''
        union all select table_name from duckdb_tables() where coalesce(comment, '') = ''
        union all select view_name from duckdb_views() where not internal and coalesce(comment, '') = ''
    """)
    assert lacking.rows() == []


def test_edited_segments_are_normalised_and_win_over_the_form(study):
    study.sql("update elicitations set form = 'gai', segments = 'g ai' where form = 'kelb'", write=True)
    assert study.sql("select segments from forms where form = 'gai'").item().to_list() == ["ɡ", "ai"]
    assert study.sql("select kind from phonemes where segment = 'ai'").item() == "vowel"


def test_a_load_drops_what_it_outdates_and_nothing_else(study, write):
    study.analyze()
    study.load(write(WORDS))
    assert study.sql("select count(*) from runs").item() >= 3
    [loaded] = study.load(write("variety,concept,form\nD,dog,kalib\n", "more.csv"))
    assert "Dropped as out of date" in str(loaded)
    assert study.sql("from variation").is_empty() and study.sql("from word_pairs").is_empty()


def test_views_of_another_version_are_replaced_but_never_the_users(study):
    edit(study, "update study_info set value = 'old' where key = 'views_digest'; drop view list_sizes")
    assert study.sql("select count(*) from list_sizes").item() == 6
    edit(study, "update study_info set value = 'old' where key in ('views_digest', 'views')")
    with pytest.raises(IsolectError, match="of your own"):
        study.sql("select 1")


def test_a_failure_midway_changes_nothing(study, write):
    with pytest.raises(IsolectError):
        study.load(write("variety,concept,form\nD,dog,kalib\n", "good.csv"), write("variety,concept\n", "bad.csv"))
    with pytest.raises(IsolectError):
        study.sql("delete from elicitations; select nonsense", write=True)
    with pytest.raises(IsolectError, match="earlier step"), study.transaction(), suppress(IsolectError):
        study.load(study.path.parent / "good.csv", study.path.parent / "bad.csv")
    assert study.sql("select count(*) from forms").item() == 10


def test_a_later_format_is_refused(study):
    edit(study, "update study_info set value = '999' where key = 'format_version'")
    with pytest.raises(IsolectError, match="later isolect"):
        study.analyze()


def test_a_study_moves_with_its_files(study, write, tmp_path):
    moved = tmp_path / "elsewhere"
    moved.mkdir()
    shutil.copy(study.path, moved / "s.duckdb")
    [loaded] = Study(moved / "s.duckdb").load(write(WORDS.replace("kelb", "kilb"), "elsewhere/words.csv"))
    assert (loaded.n_added, loaded.n_removed) == (1, 1)


def test_a_new_name_does_not_inherit_the_forms_of_a_deleted_one(study, write):
    edit(study, "delete from varieties where variety = 'C'; delete from concepts where concept = 'moon'")
    study.load(write("variety,concept,form\nD,eye,ʕeːn\n", "more.csv"), write(WORDS))
    assert study.sql("select variety, concept from forms where variety > 'B' or concept = 'eye'").rows() == [
        ("D", "eye")
    ]
    assert study.sql("select count(*) from varieties").item() == 3


def test_a_correction_survives_a_change_to_another_cell_of_its_row(study, write):
    edit(study, "update elicitations set form = 'kalb' where form = 'kelb'; alter table varieties add region text")
    [loaded] = study.load(write(WORDS.replace("kelb,1", "kelb,7") + "D,dog,kilb,1\n"))
    assert (loaded.n_added, loaded.n_changed, loaded.n_removed) == (1, 1, 0)
    assert study.sql("select form, cognate_sets from forms where (variety, concept) = ('B', 'dog')").row(0) == (
        "kalb",
        ["7"],
    )


def test_an_inserted_response_gets_a_number_and_segments(study):
    edit(
        study,
        "insert into elicitations (elicitation_id, participant_id, concept_id, form) "
        "values (1, 2, 1, 'wa'), (null, 2, 1, 'wi')",
    )
    study.analyze()
    assert study.sql("select count(distinct elicitation_id), count(segments) from forms").row(0) == (12, 12)


def test_functions_do_not_answer_from_before_an_unsaved_change(study):
    with pytest.raises(IsolectError, match="not yet saved"):
        study.sql("update elicitations set form = 'kalb'; from compare('lexical', 'A', 'B')", write=True)
    study.sql("create table words as from compare('lexical', 'A', 'B')", write=True)
    assert study.sql("from words").height == 4


def test_nor_after_an_analysis_in_the_same_transaction(study):
    with study, pytest.raises(IsolectError, match="not yet saved"), study.transaction():
        study.sql("update elicitations set form = 'xxxx' where form = 'kelb'", write=True)
        study.analyze("lexical")
        study.compare("lexical", "A", "B")


def test_a_prepared_query_is_refused_once_its_results_are_stale(study):
    with study:
        study.analyze("lexical")
        study.sql(f"prepare mean as {MEAN}")
        study.sql("update elicitations set form = 'zzz' where form = 'kelb'", write=True)
        with pytest.raises(IsolectError, match="out of date"):
            study.sql("execute mean")
