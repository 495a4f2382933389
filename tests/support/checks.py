"""The bodies of tests that have a few cases among the quick tests, and the rest in tests/slow."""

import random
import signal

import numpy as np
import openpyxl
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from support import naive
from support.other_programs import KILL, run
from support.reading import CELL, VIEWS, contents, partition
from support.word_lists import family


def check_statistics_of(demo, measure):
    """Every statistic has rows for the measure, and the rankings hold its means."""
    demo.statistics(measure)
    query = """select max(abs(rankings.mean - variation.mean)), count(*) from rankings join variation using (measure)
        where measure = ? and role = 'hearer' and speaker = variety and hearer = reference"""
    assert demo.sql(query, [measure]).row(0) == (pytest.approx(0, abs=1e-12), 4)
    assert all(demo.sql(f"from {view} where measure = ?", [measure]).height for view in VIEWS)


def check_words_before_and_after_a_run(demo, measure):
    """The functions give the words, mean and correspondences that a run of the measure stores."""
    cell = [measure, "Moroccan", "Gulf"]
    chosen = " where (measure, speaker, hearer) = (?, ?, ?)"
    before = demo.compare(*cell)
    demo.analyze(measure)
    for words in (before, demo.compare(*cell)):
        assert_frame_equal(words, demo.sql("from word_variation" + chosen, cell), check_row_order=False)
    mean = demo.sql("select mean from variation" + chosen, cell).item()
    assert np.average(before["distance"], weights=before["weight"]) == pytest.approx(mean)
    stored = demo.sql("from sound_correspondences" + chosen, cell)
    assert_frame_equal(stored, demo.sql("from correspondences(?, ?, ?)", cell), check_row_order=False)
    assert stored.is_empty() == (measure == "feature_frequency")


def check_a_review_loads_back(study_of, isolect, write, tmp_path, ending):
    """A corrected review of cognate sets takes effect, and survives reloading and new detection."""
    rows, file = family(judged="A"), tmp_path / f"review.{ending}"
    study = study_of(rows)
    isolect("cognates", study.path, "--review", file)
    assert "may hold corrections" in isolect("cognates", study.path, "--review", file, fails=True)
    confidence = study.sql("select confidence from cognate_review")["confidence"]
    assert confidence[0] == confidence.min()
    if ending == "csv":
        assert pl.read_csv(file)["confidence"][0] == confidence.min()
    before = partition(study)
    assert "0 forms moved" in isolect("load", study.path, file)
    concept = min(concept for concept, members in before if len(members) == 4)

    if ending == "xlsx":
        book = openpyxl.load_workbook(file)
        [row] = [row for row in book.active.rows if (row[0].value, row[1].value) == (concept, "B")]
        row[3].value, row[4].value = 999, "yes"
        book.save(file)
    else:
        separator = "\t" if ending == "tsv" else ","
        sheet = pl.read_csv(file, separator=separator, infer_schema=False)
        names = (
            ("CONCEPT", "DOCULECT", "COGID", "LOAN") if ending == "tsv" else ("concept", "variety", "cognate", "loan")
        )
        chosen = (pl.col(names[0]) == concept) & (pl.col(names[1]) == "B")
        edits = (
            pl.when(chosen).then(pl.lit(new)).otherwise(name).alias(name)
            for name, new in zip(names[2:], ("999", "yes"), strict=True)
        )
        sheet.with_columns(edits).sort(names[1]).write_csv(file, separator=separator)
    assert "1 form moved to another set, and 1 loan flag" in isolect("load", study.path, file)
    expected = before - {(concept, frozenset("ABCD"))} | {(concept, frozenset("ACD")), (concept, frozenset("B"))}
    assert partition(study) == expected

    study.load(file)
    study.remove(source="words.csv")
    study.load(write(rows[::-1]))
    study.cognates(threshold=0.1)
    assert {one for one in partition(study) if one[0] == concept} == {one for one in expected if one[0] == concept}
    assert study.sql("select variety from judged_forms where loan").item() == "B"
    assert "No longer in use: 1 reviewed" in str(study.load(write([row for row in rows if row["variety"] != "B"]))[0])


def check_the_study_survives(study, write, command, mishap):
    """A command that meets a mishap changes nothing, and works when it is run again."""
    rows = (
        f"v{v},c{c},{'ptkbdɡ'[v % 6]}a{'mnlrs'[c % 5]}{'iueoa'[v * c % 5]}\n" for v in range(150) for c in range(100)
    )
    large = write("variety,concept,form\n" + "".join(rows), "large.csv")
    study.analyze("cognate")
    if command == "analyze":
        study.load(large)
    before, arguments = contents(study), [command, study.path]
    if command == "load":
        arguments.append(large)
    result = run(mishap, *arguments)
    assert result.returncode == (-signal.SIGKILL if mishap == KILL else 1), result.stderr
    assert "Traceback" not in result.stderr
    assert contents(study) == before
    assert run("", *arguments).returncode == 0
    assert contents(study) != before


WEIGHTED_MEANS = """
    select measure, level, speaker, hearer, sum(distance * weight) / sum(weight) as mean
    from word_variation group by all order by all
"""
SETTINGS = [
    {"method": "cognate"},
    {"method": "cognate", "first_round_only": True},
    {"first_round_only": True},
    *({"normalisation": name} for name in ("sum", "alignment", "none")),
    *(
        {"words": words, "pairing": pairing, "averaging": averaging}
        for words in ("all", "cognates", "nearest_if_cognate")
        for pairing in ("nearest", "bilbao", "gabmap")
        for averaging in ("mean_of_ratios", "ratio_of_sums")
        if (pairing, averaging) != ("gabmap", "ratio_of_sums")  # There, tied matchings differ in weight.
    ),
]


def define(study, name, settings):
    columns, marks = ", ".join(["measure", *settings]), ", ".join("?" * (len(settings) + 1))
    study.sql(f"insert into measures ({columns}) values ({marks})", [name, *settings.values()], write=True)


def assert_matches_definition(study, rows, name, level, settings):
    lects = naive.lexicon(rows, level, **settings)
    found = study.sql(f"select speaker, hearer, {CELL} from variation where measure = ? and level = ?", [name, level])
    assert found.height == len(lects) * (len(lects) - 1)
    for speaker, hearer, *cell in found.iter_rows():
        expected = naive.cell(lects[speaker], lects[hearer], **settings)
        assert cell == pytest.approx(expected, abs=1e-8), (settings, speaker, hearer)


def check_every_setting(study_of, seed, level):
    """On a random list, each of SETTINGS gives the cells of the plain definition, and the means of its own words."""
    rows = naive.random_rows(random.Random(seed), most_forms=2)
    study = study_of(rows)
    with study.transaction():
        for number, settings in enumerate(SETTINGS):
            define(study, f"m{number}", settings)
        study.analyze([f"m{number}" for number in range(len(SETTINGS))], level)
        for number, settings in enumerate(SETTINGS):
            assert_matches_definition(study, rows, f"m{number}", level, settings)
    means = study.sql("select measure, level, speaker, hearer, mean from variation where n_words > 0 order by all")
    assert_frame_equal(study.sql(WEIGHTED_MEANS), means, abs_tol=1e-12, rel_tol=0)
