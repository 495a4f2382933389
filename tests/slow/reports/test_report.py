"""The long tests of what the report says."""

import re

import pytest
from support.reading import text_of

pytestmark = pytest.mark.held_open


@pytest.mark.parametrize(
    "rows",
    [
        "A,x,pa\nB,x,ba",
        "A,x,pa\nB,y,ba",
        "A,x,pa\nB,x,pa\nC,x,pa\nA,y,ti\nB,y,ti\nC,y,ti",
        "A,x,pa\nA,x,pi\nB,x,ba\nC,y,ta",
    ],
)
def test_a_section_without_data_says_what_would_bring_it(study_of, tmp_path, rows):
    page = text_of(study_of(f"variety,concept,form\n{rows}\n").report(tmp_path / "report.html").read_text("utf-8"))
    assert "Maps take coordinates" in page and "needs cognate judgements" in page
    assert not re.search(r"\b(None|nan)\b", page)
