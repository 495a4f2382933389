import json
import shutil
import subprocess
import sys
from contextlib import suppress

import pytest
from polars.testing import assert_frame_equal
from support.other_programs import READ_EVERY_VIEW, edit
from support.word_lists import WORDS

from isolect import IsolectError, Study
from isolect.analysis.words import word_index

MEAN = "select mean from variation where (measure, speaker, hearer) = ('lexical', 'B', 'A')"


def stale(study):
    return set(study.sql("select measure from stale_results")["measure"])


def test_every_view_reads_without_isolect(demo):
    output = subprocess.run([sys.executable, "-c", READ_EVERY_VIEW, demo.path], capture_output=True, check=True)
    counts = json.loads(output.stdout)
    assert counts["stale_results"] == 0
    assert min(counts[name] for name in ("forms", "variation", "word_variation")) > 100


def test_the_file_has_the_old_storage_format_and_no_log_beside_it(demo):
    tags = demo.sql("select tags['storage_version'] from duckdb_databases() where not internal").item()
    assert tags.startswith("v1.4")
    assert not list(demo.path.parent.glob("*.wal"))


def test_everything_has_a_comment(study):
    lacking = study.sql("""
        select table_name || '.' || column_name from duckdb_columns() where not internal and coalesce(comment, '') = ''
        union all select table_name from duckdb_tables() where coalesce(comment, '') = ''
        union all select view_name from duckdb_views() where not internal and coalesce(comment, '') = ''
    """)
    assert lacking.rows() == []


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


def test_edited_segments_are_normalised_and_win_over_the_form(study):
    study.sql("update elicitations set form = 'gai', segments = 'g ai' where form = 'kelb'", write=True)
    assert study.sql("select segments from forms where form = 'gai'").item().to_list() == ["ɡ", "ai"]
    assert study.sql("select kind from phonemes where segment = 'ai'").item() == "vowel"


def test_a_load_drops_what_it_outdates_and_nothing_else(study, write):
    study.analyze()
    study.load(write(WORDS))
    assert study.sql("select count(*) from runs").item() >= 3
    [loaded] = study.load(write("variety,concept,form\nD,dog,kalib\n", "more.csv"))
    assert "Dropped as out of date" in str(loaded)
    assert study.sql("from variation").is_empty() and study.sql("from word_pairs").is_empty()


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


def test_views_of_another_version_are_replaced_but_never_the_users(study):
    edit(study, "update study_info set value = 'old' where key = 'views_digest'; drop view list_sizes")
    assert study.sql("select count(*) from list_sizes").item() == 6
    edit(study, "update study_info set value = 'old' where key in ('views_digest', 'views')")
    with pytest.raises(IsolectError, match="of your own"):
        study.sql("select 1")


def test_a_failure_midway_changes_nothing(study, write):
    with pytest.raises(IsolectError):
        study.load(write("variety,concept,form\nD,dog,kalib\n", "good.csv"), write("variety,concept\n", "bad.csv"))
    with pytest.raises(IsolectError):
        study.sql("delete from elicitations; select nonsense", write=True)
    with pytest.raises(IsolectError, match="earlier step"), study.transaction(), suppress(IsolectError):
        study.load(study.path.parent / "good.csv", study.path.parent / "bad.csv")
    assert study.sql("select count(*) from forms").item() == 10


def test_a_later_format_is_refused(study):
    edit(study, "update study_info set value = '999' where key = 'format_version'")
    with pytest.raises(IsolectError, match="later isolect"):
        study.analyze()


def test_reruns_do_not_grow_the_file(demo):
    sizes = []
    for seed in range(2, 9):
        demo.sql("update measures set seed = ? where measure = 'lexical'", [seed], write=True)
        demo.analyze("lexical")
        sizes.append(demo.path.stat().st_size)
    assert sizes[-1] < 1.5 * sizes[0]


def test_a_study_moves_with_its_files(study, write, tmp_path):
    moved = tmp_path / "elsewhere"
    moved.mkdir()
    shutil.copy(study.path, moved / "s.duckdb")
    [loaded] = Study(moved / "s.duckdb").load(write(WORDS.replace("kelb", "kilb"), "elsewhere/words.csv"))
    assert (loaded.n_added, loaded.n_removed) == (1, 1)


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


def test_a_new_name_does_not_inherit_the_forms_of_a_deleted_one(study, write):
    edit(study, "delete from varieties where variety = 'C'; delete from concepts where concept = 'moon'")
    study.load(write("variety,concept,form\nD,eye,ʕeːn\n", "more.csv"), write(WORDS))
    assert study.sql("select variety, concept from forms where variety > 'B' or concept = 'eye'").rows() == [
        ("D", "eye")
    ]
    assert study.sql("select count(*) from varieties").item() == 3


def test_a_correction_survives_a_change_to_another_cell_of_its_row(study, write):
    edit(study, "update elicitations set form = 'kalb' where form = 'kelb'; alter table varieties add region text")
    [loaded] = study.load(write(WORDS.replace("kelb,1", "kelb,7") + "D,dog,kilb,1\n"))
    assert (loaded.n_added, loaded.n_changed, loaded.n_removed) == (1, 1, 0)
    assert study.sql("select form, cognate_sets from forms where (variety, concept) = ('B', 'dog')").row(0) == (
        "kalb",
        ["7"],
    )


def test_an_inserted_response_gets_a_number_and_segments(study):
    edit(
        study,
        "insert into elicitations (elicitation_id, participant_id, concept_id, form) "
        "values (1, 2, 1, 'wa'), (null, 2, 1, 'wi')",
    )
    study.analyze()
    assert study.sql("select count(distinct elicitation_id), count(segments) from forms").row(0) == (12, 12)


def test_functions_do_not_answer_from_before_an_unsaved_change(study):
    with pytest.raises(IsolectError, match="not yet saved"):
        study.sql("update elicitations set form = 'kalb'; from compare('lexical', 'A', 'B')", write=True)
    study.sql("create table words as from compare('lexical', 'A', 'B')", write=True)
    assert study.sql("from words").height == 4


def test_nor_after_an_analysis_in_the_same_transaction(study):
    with study, pytest.raises(IsolectError, match="not yet saved"), study.transaction():
        study.sql("update elicitations set form = 'xxxx' where form = 'kelb'", write=True)
        study.analyze("lexical")
        study.compare("lexical", "A", "B")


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


def test_a_prepared_query_is_refused_once_its_results_are_stale(study):
    with study:
        study.analyze("lexical")
        study.sql(f"prepare mean as {MEAN}")
        study.sql("update elicitations set form = 'zzz' where form = 'kelb'", write=True)
        with pytest.raises(IsolectError, match="out of date"):
            study.sql("execute mean")
