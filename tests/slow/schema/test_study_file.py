"""The long tests of the study file: what outdates results, and what survives."""

import json
import subprocess
import sys

import pytest
from polars.testing import assert_frame_equal
from support.other_programs import READ_EVERY_VIEW, edit
from support.reading import MEAN
from support.word_lists import WORDS

from isolect import IsolectError
from isolect.analysis.words import word_index


def stale(study):
    return set(study.sql("select measure from stale_results")["measure"])


def test_every_view_reads_without_isolect(demo):
    output = subprocess.run([sys.executable, "-c", READ_EVERY_VIEW, demo.path], capture_output=True, check=True)
    counts = json.loads(output.stdout)
    assert counts["stale_results"] == 0
    assert min(counts[name] for name in ("forms", "variation", "word_variation")) > 100


EVERY = {"cognate", "lexical", "pronunciation"}


@pytest.mark.parametrize(
    ("statement", "outdated"),
    [
        ("update elicitations set form = 'kalb' where form = 'kelb'", EVERY),
        ("update elicitations set segments = 'k a l b' where form = 'kelb'", EVERY),
        ("delete from elicitations where form = 'kelb'", EVERY),
        ("delete from varieties where variety = 'C'", EVERY),
        ("delete from concepts where concept = 'sun'", EVERY),
        ("update participants set variety_id = 1 where variety_id = 3", EVERY),
        ("update elicitations set cognate_sets = ['9'] where form = 'kelb'", {"cognate", "pronunciation"}),
        ("update measures set normalisation = 'sum' where measure = 'lexical'", {"lexical"}),
        ("delete from measures where measure = 'cognate'", {"cognate"}),
        ("update varieties set variety = 'Z', latitude = 3 where variety = 'C'", set()),
    ],
)
def test_an_edit_by_any_client_outdates_what_it_affects(study, statement, outdated):
    study.analyze(sorted(EVERY))
    edit(study, statement)
    assert stale(study) == outdated
    study.analyze()
    assert stale(study) == set()


def test_a_stale_number_is_refused_by_any_route_and_recomputed_for_output(study, tmp_path):
    study.analyze()
    edit(study, "create view mine as from variation; create macro far() as (select max(mean) from mine)")
    edit(study, 'create macro means() as table from variation; create view "über ""sicht""" as from means()')
    before = study.sql(MEAN).item()
    edit(study, "update elicitations set form = 'kalb' where form = 'kelb'")
    for query in (
        'from "über ""sicht"""',
        "/* A's /* nested */ mean */ from variation where speaker = 'A'",
        "select $$it's$$, 'ʃ', mean from variation where speaker = 'A'",
        "from 'variation'",
        MEAN,
        "from mine",
        "select far()",
        'from "WORD_VARIATION"',
        "from compare('lexical', 'A', 'B')",
    ):
        with pytest.raises(IsolectError, match="isolect analyze"):
            study.sql(query)
    assert study.sql("select count(*) from forms where concept <> 'variation' -- from variation").item() == 10
    study.export(MEAN, tmp_path / "mean.csv")
    assert float((tmp_path / "mean.csv").read_text().split()[1]) == pytest.approx(before - 0.25 / 3)
    edit(study, "delete from elicitations where form = 'ʔamar'")
    study.report(tmp_path / "report.html")
    assert study.sql(MEAN).item() == 0.25


def test_the_users_own_work_survives_every_command(study, write, tmp_path):
    study.sql(
        """
        create table notes as select 1 as run_id, 'mine' as note;
        create view dogs as from forms where concept = 'dog';
        insert into measures (measure, normalisation) values ('raw', 'none');
        update elicitations set form = 'tʃelb' where form = 'kelb';
        delete from elicitations where form = 'ɡumar';
        update varieties set variety = 'Aden', latitude = 12.8 where variety = 'A'
        """,
        write=True,
    )
    study.analyze(["raw"])
    study.load(write(WORDS.replace("ʃams", "ʃamis")))
    study.report(tmp_path / "report.html")
    assert study.sql("from notes").rows() == [(1, "mine")]
    assert sorted(study.sql("select form from dogs")["form"]) == ["d͡ʒaru", "kalb", "tʃelb", "t͡ʃalb"]
    assert study.sql("select variety from forms where form in ('ʃams', 'ʃamis', 'ɡumar')").rows() == [("Aden",)]
    assert study.sql("select latitude from varieties order by variety").rows() == [(12.8,), (None,), (None,)]
    assert study.analyze("raw").up_to_date == [("raw", "variety", "measure")]


def test_reruns_do_not_grow_the_file(demo):
    sizes = []
    for seed in range(2, 9):
        demo.sql("update measures set seed = ? where measure = 'lexical'", [seed], write=True)
        demo.analyze("lexical")
        sizes.append(demo.path.stat().st_size)
    assert sizes[-1] < 1.5 * sizes[0]


def test_the_index_of_a_large_list_changes_no_result_and_is_ignored_after_an_edit(study, study_of, monkeypatch):
    monkeypatch.setattr(word_index, "RESPONSES_WORTH_AN_INDEX", 0)
    indexed = study_of(WORDS, "indexed.csv")
    assert indexed.sql("select count(*) from word_index").item() == 1
    for _ in range(2):
        for one in (study, indexed):
            one.analyze("lexical")
        for view in ("variation", "word_variation"):
            assert indexed.sql(f"from {view} order by all").equals(study.sql(f"from {view} order by all"))
        for one in (study, indexed):
            edit(one, "update elicitations set form = 'kalb' where form = 'kelb'")


def test_a_function_refits_the_costs_that_a_load_has_dropped(demo, write):
    query = "select ipa_distance('qalb', 'ʔalb', 'features')"
    fitted = demo.sql(query).item()
    demo.load(write("variety,concept,form\nNew,dog,kalb\n"))
    assert demo.sql(query).item() == pytest.approx(fitted)
    with pytest.raises(IsolectError, match="whose words they are"):
        demo.sql(query.replace("features", "acoustic"))


def test_what_a_load_drops_comes_back_with_the_report(study, write, tmp_path):
    study.analyze("pmi", "participant")
    study.load(write(WORDS.replace("kelb", "kilb")))
    study.report(tmp_path / "report.html")
    assert study.sql("select measure, level from runs").rows() == [("pmi", "participant")]


@pytest.mark.parametrize(
    "call",
    [
        "ranking({measure}, {lect})",
        "closer({measure}, {lect}, 'C', {hearer})",
        "convergence({measure}, {lect}, {hearer})",
        "compare({measure}, {lect}, {hearer})",
        "correspondences({measure}, {lect}, {hearer})",
    ],
)
def test_the_callers_names_do_not_reach_into_a_function(study_of, call):
    with study_of(WORDS, "main") as study:
        rows = [("'lexical'", "'A'", "'B'"), ("'pronunciation'", "'B'", "'A'")]
        apart = " union all ".join(f"from {call.format(measure=m, lect=a, hearer=b)}" for m, a, b in rows)
        values = ", ".join(f"({', '.join(row)})" for row in rows)
        together = f"""with lects as (select 1), measures as (select 1)
            select found.* from (values {values}) as cells (measure, lect, hearer),
            {call.format(measure="measure", lect="lect", hearer="hearer")} as found"""
        assert_frame_equal(*(study.sql(f"from ({query}) order by all") for query in (apart, together)))
        with pytest.raises(IsolectError, match="is NULL"):
            study.sql("from compare('lexical', 'A', null)")


def test_a_study_that_is_held_open_is_just_as_guarded(study):
    with study:
        study.analyze()
        assert study.sql(MEAN).item() > 0
        for query in ("delete from elicitations", "create table t (a int)", "commit; drop view forms"):
            with pytest.raises(IsolectError):
                study.sql(query)
            study.analyze()
        study.sql("delete from elicitations where form = 'kelb'", write=True)
        study.analyze("cognate")
        with pytest.raises(IsolectError, match="out of date"):
            study.sql(MEAN)
    assert study.sql("select count(*) from forms").item() == 9
