"""No client is served a stale number, and none is refused a fresh one."""

import shutil

import duckdb
import numpy as np
import pytest
import soundfile
from support.other_programs import edit
from support.voices import RATE, WORDS, record, say

from isolect import IsolectError, Study, upgrading
from isolect.analysis.methods.levenshtein import Levenshtein

MEAN = "select mean from variation where (measure, speaker, hearer) = ('{}', 'B', 'A')"


def test_plain_duckdb_is_told_to_analyze(study):
    study.analyze("lexical")
    edit(study, "update elicitations set form = 'kalb' where form = 'kelb'")
    with duckdb.connect(study.path, read_only=True) as connection, pytest.raises(duckdb.Error, match="isolect analyze"):
        connection.sql(MEAN.format("lexical")).fetchall()
    with duckdb.connect() as connection, pytest.raises(duckdb.Error, match="isolect analyze"):
        connection.execute(f"attach '{study.path}' as other (read_only); from other.variation").fetchall()


def test_a_query_is_refused_only_for_what_it_reads(study):
    study.analyze(["lexical", "cognate"])
    before = study.sql(MEAN.format("lexical")).item()
    edit(study, "update elicitations set cognate_sets = ['9'] where form = 'kelb'")
    assert study.sql(MEAN.format("lexical")).item() == before
    assert study.sql("select form from forms").height == 10
    with pytest.raises(IsolectError, match=r'^The results of "cognate" are out of date'):
        study.sql(MEAN.format("cognate"))


@pytest.fixture
def next_release():
    upgrading._digest.cache_clear()
    yield
    upgrading._digest.cache_clear()


def test_a_result_of_an_older_method_is_stale(study, monkeypatch, next_release):
    study.analyze(["lexical", "cognate"])
    monkeypatch.setattr(Levenshtein, "version", Levenshtein.version + 1)
    upgrading._digest.cache_clear()
    assert study.sql("select measure, reason from stale_results").rows() == [("lexical", "the method changed")]
    assert ("lexical", "variety", "measure") in study.analyze().computed


def test_a_change_anywhere_in_a_long_recording_is_measured(tmp_path, study_of):
    word = say("s a m")[0]
    start, samples = 7.1, np.random.default_rng(0).normal(0, 3e-4, 200 * RATE)
    place = slice(round(start * RATE), round(start * RATE) + len(word))
    samples[place] = word
    soundfile.write(tmp_path / "long.wav", samples, RATE)
    row = {
        "variety": "A",
        "concept": "x",
        "form": "sam",
        "audio": "long.wav",
        "start": start,
        "end": start + len(word) / RATE,
    }
    study = study_of([row])
    assert study.formants().statuses == {"kept": 1}
    samples[place] = 0
    soundfile.write(tmp_path / "long.wav", samples, RATE)
    assert study.formants().statuses == {"unusable": 1}


def test_a_copy_of_a_folder_does_not_reach_into_the_original(tmp_path, write):
    words = write(record(tmp_path / "old", words=WORDS[:2])[0], "old/words.csv")
    Study(tmp_path / "old" / "s.duckdb").load(words)
    copy = shutil.copytree(tmp_path / "old", tmp_path / "copy")
    (copy / "audio" / "p0.wav").unlink()
    assert "p0.wav" in Study(copy / "s.duckdb").listen(tmp_path / "listen.html")
