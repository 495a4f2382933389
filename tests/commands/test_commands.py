import csv
import io
import json
import subprocess
import sys

import duckdb
import polars as pl
import pytest
from support.paths import ROOT
from support.word_lists import WORDS
from wcwidth import wcswidth

from isolect import IsolectError, Study
from isolect.cli import COMMANDS


def test_run_goes_from_a_word_list_to_a_report(isolect, write, tmp_path):
    out = isolect("run", write(WORDS), "-o", tmp_path / "out")
    assert "10 forms: 3 varieties, 3 concepts" in out and "lexical: 3 varieties" in out
    assert {path.name for path in (tmp_path / "out").iterdir()} == {"study.duckdb", "report.html"}


def test_analyze_says_what_a_measure_lacks(isolect, study_of):
    study = study_of("variety,concept,form\nA,x,pa\nB,x,ba\n")
    assert "cognate: not run, because it needs cognate judgements" in isolect("analyze", study.path)
    assert "cognate judgements" in isolect("analyze", study.path, "--measure", "pronunciation", fails=True)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("variety,form\nA,pa\n", "no concept column"),
        ("variety\tconcept\nA\tx\n", "no form column"),
        ("", "is empty"),
        ("variety,concept,form\n", "no rows"),
        ("variety,concept,form\nA,x,pa\nA,y,ba\n", '1 variety only, "A"'),
    ],
)
def test_run_on_a_bad_list_leaves_nothing_behind(isolect, write, tmp_path, content, message):
    assert message in isolect("run", write(content), "-o", tmp_path / "new" / "out", fails=True)
    assert not (tmp_path / "new").exists()


def test_an_unknown_measure_changes_nothing(isolect, study):
    message = isolect("analyze", study.path, "--measure", "lexical", "--measure", "lexicel", fails=True)
    assert 'no measure "lexicel". Did you mean "lexical"?' in message
    assert study.sql("from runs").is_empty()


@pytest.mark.parametrize("kind", ["text", "empty", "database"])
def test_a_file_that_is_no_study_is_left_alone(isolect, write, tmp_path, kind):
    path = write("a,b\n1,2\n" * (kind == "text"), "other.csv") if kind != "database" else tmp_path / "other.db"
    if kind == "database":
        duckdb.connect(path).execute("create table t (a int)").close()
    before = path.read_bytes()
    for command in (["load", path, write(WORDS)], ["analyze", path], ["sql", path, "select 1"]):
        assert "is not an isolect study" in isolect(*command, fails=True)
    assert path.read_bytes() == before


def test_a_missing_study_is_not_created_by_reading_it(isolect, tmp_path):
    assert "no such study" in isolect("analyze", tmp_path / "typo.duckdb", fails=True)
    assert not list(tmp_path.iterdir())


def test_a_locked_study(isolect, study):
    hold = "import duckdb, sys; c = duckdb.connect(sys.argv[1]); print(flush=True); input()"
    with subprocess.Popen([sys.executable, "-c", hold, study.path], stdin=-1, stdout=-1) as other:
        other.stdout.readline()
        assert "another program has it open" in isolect("analyze", study.path, fails=True)
        assert "another program has it open" in isolect("sql", study.path, "select 1", fails=True)
        other.communicate(b"\n")


def test_sql_is_read_only_unless_told(isolect, study):
    for query in ("delete from elicitations", "select 1; drop view forms"):
        assert "--write" in isolect("sql", study.path, query, fails=True)
    isolect("sql", study.path, "--write", "delete from elicitations where form = 'kelb'")
    assert study.sql("select count(*) from forms").item() == 9


def test_sql_formats(isolect, study):
    query = "select form, segments, 1 / 3 as x, null as y, 'nan'::double as z from forms order by form"
    lines = isolect("sql", study.path, query).splitlines()
    assert "[d͡ʒ, a, r, u]" in lines[2] and lines[-1] == "(10 rows)"
    assert len({wcswidth(line[: line.index("0.333333")]) for line in lines[2:-1]}) == 1
    first = {"form": "d͡ʒaru", "segments": ["d͡ʒ", "a", "r", "u"], "x": 1 / 3, "y": None, "z": None}
    assert json.loads(isolect("sql", study.path, query, "--format", "json"))[0] == first
    rows = list(csv.DictReader(io.StringIO(isolect("sql", study.path, query, "--format", "csv"))))
    assert (len(rows), rows[0]["form"], float(rows[0]["x"]), rows[0]["y"]) == (10, "d͡ʒaru", 1 / 3, "")
    assert json.loads(isolect("sql", study.path, "from runs", "--format", "json")) == []


def test_control_characters_do_not_reach_the_terminal(isolect, study):
    assert "\x1b" not in isolect("sql", study.path, "select chr(27) || '[2J' as form")


def test_functions_take_text_or_segments(study):
    query = """select ipa_segments('ˈʧa:j'), ipa_levenshtein('tʃa', ['tʃ', 'a']), ipa_levenshtein('', 'abc'),
        ipa_levenshtein(['g'], ['ɡ']), ipa_levenshtein(null, 'a'), ipa_segments(''), ipa_levenshtein([], 'a')"""
    assert study.sql(query).row(0) == (["t͡ʃ", "aː", "j"], 2, 3, 0, None, [], 1)
    assert study.sql("select bool_and(ipa_segments(form) = segments) from forms").item()


def test_compare_names_what_it_cannot_find(study):
    with pytest.raises(IsolectError, match=r'^There is no variety or participant "b"\. Did you mean "B"'):
        study.compare("lexical", "A", "b")


def test_exports(isolect, study, tmp_path):
    isolect("export", study.path, "variation", "--measure", "lexical", "-o", tmp_path / "v.csv")
    isolect("export", study.path, "from variation order by all;", "-o", tmp_path / "v.parquet")
    expected = study.sql("from variation where measure = 'lexical' order by all")
    assert expected.height == 6
    assert pl.read_csv(tmp_path / "v.csv", schema=expected.schema).equals(expected)
    assert pl.read_parquet(tmp_path / "v.parquet").equals(expected)


def test_an_output_never_replaces_a_study_an_input_or_its_own_good_version(isolect, study, tmp_path):
    assert "input" in isolect("export", study.path, "forms", "-o", tmp_path / "words.csv", fails=True)
    assert "database" in isolect("report", study.path, "-o", study.path, fails=True)
    (tmp_path / "x.parquet").write_text("earlier")
    isolect("export", study.path, "select error('no') from forms", "-o", tmp_path / "x.parquet", fails=True)
    assert (tmp_path / "x.parquet").read_text() == "earlier"


def test_the_demo(demo, isolect, write, tmp_path):
    assert demo.sql("select count(*), count(context) from concepts").row(0) == (207, 207)
    assert demo.sql("select count(distinct variety), count(distinct participant) from forms").row(0) == (5, 9)
    assert "model-written" in (demo.path.parent / "report.html").read_text("utf-8")
    Study(tmp_path / "study.duckdb").load(write(WORDS))
    assert "a study of your own" in isolect("demo", "-o", tmp_path, fails=True)


def test_help_and_simple_queries_import_nothing_heavy(study):
    code = "import sys; from isolect.cli import main, parse; {}; print(*sys.modules)"
    heavy = {"numba", "numpy", "polars", "pyarrow", "scipy", "sqlglot", "rich"}
    for call, more in (
        ("parse(['export', 's', 'x', '-o', 'y'])", {"duckdb"}),
        (f"main(['sql', {str(study.path)!r}, 'from forms'])", set()),
    ):
        modules = subprocess.run([sys.executable, "-c", code.format(call)], capture_output=True, check=True)
        assert not (heavy | more) & set(modules.stdout.decode().split())


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_is_documented(command):
    assert f"isolect {command}" in (ROOT / "docs" / "commands.md").read_text("utf-8")


def test_words_too_many_to_store_are_not_exported_as_none(isolect, study, tmp_path, monkeypatch):
    monkeypatch.setattr("isolect.analysis.methods.on_words.runs.MAX_STORED_WORD_PAIRS", 0)
    assert "compare(" in isolect("export", study.path, "word_variation", "-o", tmp_path / "w.csv", fails=True)
