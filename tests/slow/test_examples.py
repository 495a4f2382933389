"""The commands of the tutorial and the queries of the cookbook work."""

import re
import shlex

from support.paths import ROOT


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.S)


def test_the_tutorial_runs(isolect, write, tmp_path, monkeypatch, demo):
    monkeypatch.chdir(tmp_path)
    write(blocks("tutorial.md", "csv")[0])
    for line in "".join(blocks("tutorial.md", "sh")).splitlines():
        if line != "isolect demo -o demo":  # The fixture has made that.
            assert isolect(*shlex.split(line)[1:])
    assert all((tmp_path / name).stat().st_size > 300 for name in ("lexical.rds", "figure.pdf", "vowels.png"))


def test_every_question_of_the_cookbook_has_an_answer(demo):
    queries = blocks("cookbook.md", "sql")
    with demo:
        assert len(queries) >= 20 and [query for query in queries if demo.sql(query).is_empty()] == []
