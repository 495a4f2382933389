"""The long tests of upgrading a study of format 1."""

import signal
import sys

import pytest
from support.other_programs import edit, run
from support.store import contents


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


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_a_killed_migration_leaves_it_as_it_was(old):
    before = contents(old.path)
    dying = "import isolect.access as access; access.commit = lambda connection: os.kill(os.getpid(), 9)"
    assert run(dying, "sql", old.path, "from forms").returncode == -signal.SIGKILL
    assert contents(old.path) == before
