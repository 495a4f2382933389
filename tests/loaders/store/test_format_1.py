"""A study that the first release saved opens whole. format_1/make_study.py says what is in it."""

import pytest
from support.other_programs import edit
from support.store import contents

from isolect import IsolectError

SEEN = ("forms", "judged_forms", "vowel_tokens", "word_spans", "follow_up_forms", "outside_matrices")
FILES = ("words.csv", "sites.csv", "vowels.csv", "scores.csv", "recorded.csv", "features.csv")


def differences(study, view, where="true"):
    """Between what the release showed and what the study shows now. Its own mark on untyped words has gone."""
    columns = ", ".join(f'"{name}"' for name in study.sql(f"from seen_{view} limit 0").columns if name != "extra")
    then, now = (f"select {columns} from {table} where {where}" for table in (f"seen_{view}", view))
    return study.sql(f"({then} except all {now}) union all ({now} except all {then})").rows()


def assert_whole(study):
    with study:
        for view in SEEN:
            assert differences(study, view) == [], view
        for view in ("variation", "dendrograms"):
            assert differences(study, view, "measure <> 'pmi'") == [], view
        assert study.sql("select measure from stale_results union select measure from dropped_runs").item() == "pmi"
        assert study.sql("select note, (select count(*) from dogs) from edits").row(0) == ("mine", 3)
        assert study.sql(
            "select variety, latitude, speakers, extra['region'] from varieties order by variety_id"
        ).rows() == [
            ("Gulf", 25, 7, "east"),
            ("Cairene", 30, None, "west"),
            ("Amman", 31.95, None, "middle"),
        ]
        assert study.sql("select count(*) filter (present), count(*) from feature_values").row(0) == (5, 9)
        assert study.sql("select measure from measures where measure in ('raw', 'heeringa')").item() == "raw"
        assert study.sql("select voicing from phonemes where segment = 'b'").item() == 0.5
        assert study.sql("from listed_edits() where not applies").is_empty()


def test_it_opens_whole_and_stays_so_when_its_files_are_loaded_again(old, tmp_path):
    assert_whole(old)
    assert old.sql("select value from study_info where key = 'format_version'").item() == "2"
    assert old.sql("select old from stored_edits where new = 'mənxiːr'").item() == "?"
    old.load(*(tmp_path / name for name in FILES))
    old.segment(tmp_path / "day.wav", tmp_path / "log.txt", variety="Gulf", participant="P")
    assert_whole(old)
    assert old.sql("select old from stored_edits where new = 'mənxiːr'").item() == "mənxaːr"
    assert old.sql("from format_1_rows").is_empty()


def test_a_failed_migration_leaves_it_as_it_was(old):
    edit(old, "create view fresh_runs as select 'mine'")
    before = contents(old.path)
    with pytest.raises(IsolectError, match=r'"fresh_runs", which the study uses'):
        old.sql("from forms")
    assert contents(old.path) == before


def test_an_edit_cannot_be_taken_back_to_a_value_that_is_not_known(old, tmp_path, capsys):
    take_back = "delete from stored_edits where new = 'mənxiːr'"
    nose = "select form, segments from elicitations where form like 'mənx%'"
    old.sql(take_back, write=True)
    assert "Load its file again first" in capsys.readouterr().err
    assert old.sql(nose).row(0) == ("mənxiːr", "m ə n x iː r")
    old.load(tmp_path / "words.csv")
    old.sql(take_back, write=True)
    assert old.sql(nose).row(0) == ("mənxaːr", "m ə n x aː r")


def test_a_participant_who_was_moved_to_another_variety_stays_there(old, tmp_path):
    edit(old, "update participants set variety_id = 1 where participant = 'Ann'")
    old.load(tmp_path / "recorded.csv")
    assert old.sql("select distinct variety from forms where participant = 'Ann'").item() == "Gulf"
    assert old.sql("from listed_edits() where table_name = 'participants' and action = 'update'").height == 1
