"""What the manual shows must work."""

import re
import runpy
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.S)


def test_every_question_of_the_cookbook_has_an_answer(demo):
    queries = blocks("cookbook.md", "sql")
    with demo:
        assert len(queries) >= 20 and [query for query in queries if demo.sql(query).is_empty()] == []


def test_the_tutorial_runs(isolect, write, tmp_path, monkeypatch, demo):
    monkeypatch.chdir(tmp_path)
    write(blocks("tutorial.md", "csv")[0])
    for line in "".join(blocks("tutorial.md", "sh")).splitlines():
        if line != "isolect demo -o demo":  # The fixture has made that.
            assert isolect(*shlex.split(line)[1:])
    assert all((tmp_path / name).stat().st_size > 300 for name in ("lexical.rds", "figure.pdf", "vowels.png"))


def test_the_schema_reference_is_current():
    made = runpy.run_path(str(ROOT / "docs" / "schema_reference.py"))["schema_reference"]()
    assert made == (ROOT / "docs" / "schema.md").read_text("utf-8"), "run make docs"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings], (
                f"{file}#{anchor}"
            )
