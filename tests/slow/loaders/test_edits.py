"""The long tests of edits in SQL."""

import duckdb
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.other_programs import edit
from support.paths import FAULTS
from support.store import CORRECTION, EDITS, with_column
from support.word_lists import BASE

from isolect import Study


@pytest.mark.parametrize("in_isolect", [True, False])
@pytest.mark.parametrize(
    "changed",
    [
        BASE.replace("nose", "the nose"),
        BASE.replace("Amman", "Salt"),
        with_column(BASE, "round", 1),
        with_column(BASE, "participant", "Ann"),
        with_column(BASE.replace("nose", "nariz").replace("Amman", "Salt"), "round", 1),
        BASE.replace("mənxaːr,2", "mənxaːr,7"),
    ],
    ids=["concept", "variety", "round", "participant", "all at once", "code"],
)
def test_a_correction_follows_its_row(base, write, changed, in_isolect):
    base.sql(CORRECTION, write=True) if in_isolect else edit(base, CORRECTION)
    base.load(write(changed))
    assert base.sql("select segments from forms where form like 'mənx%'").item().to_list() == [
        "m",
        "ə",
        "n",
        "x",
        "iː",
        "r",
    ]
    assert base.sql(EDITS).rows() == [("update", "form", "mənxaːr", "mənxiːr", True)]


AWKWARD = st.text("a ,'\"[]{}=\\NUL\n", max_size=6) | st.sampled_from(["NULL", "null", ""])


@settings(max_examples=8)
@given(st.lists(AWKWARD, min_size=1, max_size=4), AWKWARD, st.floats(allow_nan=False))
def test_any_value_comes_through_a_build_unchanged(tmp_path_factory, labels, note, number):
    study = Study(tmp_path_factory.mktemp("values") / "study.duckdb")
    study.load(FAULTS / "15-base.csv")
    change = """update elicitations set cognate_sets = $1, note = $2, start = $3, extra = map([$2], [$2])
        where elicitation_id = 1"""
    with duckdb.connect(study.path) as connection:
        connection.execute(change, [labels, note, number])
    study.load(FAULTS / "15-base.csv")
    found = study.sql("select cognate_sets, note, start, extra[note] from elicitations where elicitation_id = 1")
    assert found.row(0) == (labels, note, number, note)


def test_the_report_lists_the_edits(base, tmp_path):
    edit(base, CORRECTION)
    page = base.report(tmp_path / "report.html").read_text("utf-8")
    assert "elicitations, Amman, nose, mənxaːr" in page
