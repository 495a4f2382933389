"""A study that the first release saved opens whole. format_1/make_study.py says what is in it."""

import signal
import sys
import tarfile

import duckdb
import pytest
from support.other_programs import edit, run
from support.paths import FORMAT_1_STUDY

from isolect import IsolectError, Study

SEEN = ("forms", "judged_forms", "vowel_tokens", "word_spans", "follow_up_forms", "outside_matrices")
FILES = ("words.csv", "sites.csv", "vowels.csv", "scores.csv", "recorded.csv", "features.csv")


@pytest.fixture
def old(tmp_path):
    with tarfile.open(FORMAT_1_STUDY) as archive:
        archive.extractall(tmp_path, filter="data")
    return Study(tmp_path / "study.duckdb")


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


def test_its_edits_and_reviews_follow_a_file_that_has_changed_since(old, tmp_path, write):
    text = (tmp_path / "words.csv").read_text("utf-8").replace("xaʃim,1", "xaʃim,2").replace("manaxiːr,2", "manaxiːr,1")
    first, *rest = text.replace("nose", "nariz").replace("fish", "pez").splitlines()
    old.load(write("\n".join([f"{first},round", *(f"{line},1" for line in rest)])))
    old.load(write((tmp_path / "features.csv").read_text().replace("h,0,1,1", "h,0,0,1"), "features.csv"))
    old.load(write((tmp_path / "vowels.csv").read_text() + "Cairo,i,310,2300\n", "vowels.csv"))
    old.analyze()
    assert old.sql("select forms from cognate_sets where concept = 'nariz' order by 1").rows() == [
        (["manaxiːr"],),
        (["mənxiːr", "xaʃim"],),
    ]
    assert old.sql("select form from forms where (variety, concept) = ('Gulf', 'pez')").item() == "huːt"
    assert old.sql("select count(*) from varieties").item() == 3
    assert old.sql("select count(*) filter (present) from feature_values").item() == 4
    assert old.sql("select f1 from formant_rows order by 1")["f1"].to_list() == [300, 310, 650, 730]


def test_a_correction_that_waited_to_be_segmented(old):
    edit(old, "update elicitations set form = form || 'a' where form in ('samak', 'mənxiːr', 'huːt')")
    found = old.sql("select segments from elicitations where form in ('samaka', 'mənxiːra', 'huːta') order by 1")
    assert found["segments"].to_list() == ["h uː t a", "m ə n x iː r a", "s a m a k a"]


def contents(path):
    with duckdb.connect(path, read_only=True) as connection:
        tables = connection.sql("select table_name from duckdb_tables()").fetchall()
        return {table: connection.sql(f"from {table} order by all").fetchall() for (table,) in tables}


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_a_killed_migration_leaves_it_as_it_was(old):
    before = contents(old.path)
    dying = "import isolect.access as access; access.commit = lambda connection: os.kill(os.getpid(), 9)"
    assert run(dying, "sql", old.path, "from forms").returncode == -signal.SIGKILL
    assert contents(old.path) == before


def test_a_failed_migration_leaves_it_as_it_was(old):
    edit(old, "create view fresh_runs as select 'mine'")
    before = contents(old.path)
    with pytest.raises(IsolectError, match=r'"fresh_runs", which the study uses'):
        old.sql("from forms")
    assert contents(old.path) == before
