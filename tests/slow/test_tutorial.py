"""The commands of the tutorial work, in their order."""

import shlex

from support.manual import blocks


def test_the_tutorial_runs(isolect, write, tmp_path, monkeypatch, demo):
    monkeypatch.chdir(tmp_path)
    write(blocks("tutorial.md", "csv")[0])
    for line in "".join(blocks("tutorial.md", "sh")).splitlines():
        if line != "isolect demo -o demo":  # The fixture has made that.
            assert isolect(*shlex.split(line)[1:])
    assert all((tmp_path / name).stat().st_size > 300 for name in ("lexical.rds", "figure.pdf", "vowels.png"))
