import itertools
import shutil

import numpy as np
import polars as pl
import pytest
import soundfile
import soxr
from hypothesis import given
from hypothesis import strategies as st
from praatio import textgrid
from support.voices import RATE, WORDS, Voice, record, say, write_grid

from isolect import IsolectError, Study
from isolect.analysis.sound.model.hmm import Model, best_path
from isolect.analysis.sound.model.network import START, Network
from isolect.analysis.sound.vowels import measuring

pytestmark = pytest.mark.held_open

TOKENS = "select audio, position, time, f0, f1, f2, f3, origin, status from vowel_tokens order by audio, position"


@pytest.fixture
def recorded(tmp_path, study_of):
    rows, truth = record(tmp_path)
    return study_of(rows), rows, truth


@given(st.lists(st.floats(-3, 3, width=32), min_size=1, max_size=7), st.integers(1, 4))
def test_viterbi_finds_the_best_of_all_paths(values, n_states):
    means = np.arange(n_states) - 1.5
    model = Model.of(means[:, None, None], np.ones((n_states, 1, 1)), np.ones((n_states, 1)))
    network = Network()
    graph = network.graph(network.chain(range(n_states), 0, [(START, 0.0)]))
    path = best_path(model, graph, np.array([values], np.float32))
    paths = [
        np.searchsorted(cuts, np.arange(len(values)), "right")
        for cuts in itertools.combinations(range(1, len(values)), n_states - 1)
    ]
    assert (path is None) == (not paths)
    if paths:
        costs = [((values - means[one]) ** 2).sum() for one in (path, *paths)]
        assert costs[0] == pytest.approx(min(costs[1:]), abs=1e-3)


@pytest.mark.parametrize("voice", [Voice(105, 0.95), Voice(210, 1.25)])
def test_landmarks_lie_in_the_vowels_and_formants_are_found_for_any_voice(tmp_path, study_of, voice):
    rows, truth = record(tmp_path, voice=voice)
    study = study_of(rows)
    assert study.formants().n_measured == len(WORDS)
    tokens = study.sql(TOKENS)
    assert tokens.height == 18
    errors = []
    for audio, position, time, f0, f1, f2, *_ in tokens.rows():
        edges, formants = truth[audio]
        assert edges[position - 1] < time < edges[position]
        assert f0 == pytest.approx(voice.pitch, rel=0.1)
        errors.append(np.abs([f1, f2] / formants[position - 1, :2] - 1))
    # Linear prediction draws a low F1 towards the nearest harmonic.
    assert (np.median(errors, axis=0) < [voice.pitch / 1500, 0.03]).all()


def test_formats_rates_and_channels_give_the_same_vowel(tmp_path, study_of):
    samples, rows = say("s aː t")[0], []
    for name, rate, channels in (
        ("a.wav", RATE, [1]),
        ("b.flac", 44100, [0, 1]),
        ("c.aiff", 48000, [1, -1]),
        ("d.mp3", 22050, [1]),
        ("e.wav", 8000, [1]),
    ):
        soundfile.write(tmp_path / name, np.outer(soxr.resample(samples, RATE, rate), channels), rate)
        rows.append({"variety": "A", "concept": name, "form": "saːt", "audio": name})
    study = study_of(rows)
    study.formants()
    first, *others = study.sql("select time, f1, f2 from vowel_tokens order by audio").rows()
    assert others == [pytest.approx(first, rel=0.04)] * 4


def test_times_are_into_the_file_and_positions_count_tones(tmp_path, study_of):
    samples, edges, _ = say("m a s i")
    soundfile.write(tmp_path / "long.flac", np.concatenate([np.zeros(100 * RATE), samples]), RATE)
    row = {"variety": "A", "concept": "c", "form": "ma˥sí", "audio": "long.flac"}
    study = study_of([row | {"start": 100, "end": 100 + len(samples) / RATE}, row | {"concept": "d"}])
    assert "long.flac: too long" in str(study.formants())
    found = study.sql("select position, vowel, category, time from vowel_tokens where concept = 'c' order by 1").rows()
    assert [one[:3] for one in found] == [(2, "a", "a"), (5, "í", "i")]
    assert [one[3] - 100 for one in found] == pytest.approx([edges[1:3].mean(), edges[3:5].mean()], abs=0.03)


def test_bad_recordings_are_named_and_the_rest_measured(recorded, tmp_path, isolect):
    study, rows, _ = recorded
    paths = [tmp_path / row["audio"] for row in rows]
    paths[0].unlink()
    soundfile.write(paths[1], np.zeros(RATE), RATE)
    soundfile.write(paths[2], (soundfile.read(paths[2])[0] * 40).clip(-1, 1), RATE)
    paths[3].write_bytes(paths[3].read_bytes()[:12000])
    paths[4].write_text("no sound")
    soundfile.write(paths[5], np.random.default_rng(0).normal(0, 0.01, RATE), RATE)
    said = isolect("formants", study.path)
    for row, problem in zip(rows, ("missing", "silent", "clipped", "truncated", "unreadable", "silent"), strict=False):
        assert f"{row['audio']}: {problem}" in said
    statuses = dict(study.sql("select concept, max(status) from vowel_tokens group by 1").rows())
    assert [statuses[f"c{n}"] for n in range(10)] == [*["unusable"] * 2, "clipped", *["unusable"] * 3, *["kept"] * 4]
    assert study.sql("select count(f1) from vowel_tokens where status = 'unusable'").item() == 0
    record(tmp_path)
    assert study.formants().problems == []
    paths[9].unlink()
    assert "p9.wav" in str(said := study.formants()) and said.statuses == {"kept": 18}


def test_only_what_is_new_is_measured(recorded, write, tmp_path):
    study, rows, _ = recorded
    study.formants()
    before = study.sql(TOKENS)
    assert study.formants().n_measured == 0
    study.load(write(rows + [row | {"participant": "p", "concept": "new"} for row in record(tmp_path, "x")[0][:1]]))
    with pytest.raises(IsolectError, match="isolect formants"):
        study.sql(TOKENS)
    assert study.formants().n_measured == 1
    assert study.sql(TOKENS).head(before.height).drop("status").equals(before.drop("status"))
    study.sql("update elicitations set form = 'sumi' where elicitation_id = 1", write=True)
    assert study.formants().n_measured == 1
    assert study.sql("select vowel from vowel_tokens where concept = 'c0' and position = 2").item() == "u"


def test_neither_row_order_nor_processes_change_a_digit(tmp_path, study_of, monkeypatch, several_threads):
    rows = record(tmp_path, words=WORDS[:6])[0] + record(tmp_path, "q", "B", Voice(200, 1.2), WORDS[:6])[0]
    monkeypatch.setattr(measuring, "SAMPLE", 4)
    one, other = study_of(rows), study_of(rows[::-1], "other.csv")
    one.formants()
    monkeypatch.setattr(measuring, "WORDS_WORTH_A_PROCESS", 0)
    other.formants()
    assert one.sql(TOKENS).equals(other.sql(TOKENS))
    man, woman = one.sql("select min(ceiling) from recorded_words group by variety order by variety").to_series()
    assert man < woman


def test_recordings_are_found_after_moving_all_or_the_study_alone(tmp_path, write):
    words = write(record(tmp_path / "old", words=WORDS[:2])[0], "old/words.csv")
    Study(tmp_path / "old" / "out" / "s.duckdb").load(words)
    shutil.move(tmp_path / "old", tmp_path / "new")
    study = Study(tmp_path / "new" / "out" / "s.duckdb")
    assert study.formants().statuses == {"kept": 4}
    study.load(tmp_path / "new" / "words.csv")
    study = Study(shutil.move(study.path, tmp_path / "alone.duckdb"))
    assert study.formants(again=True).statuses == {"kept": 4}
    study.load(tmp_path / "new" / "words.csv")
    assert study.formants(again=True).statuses == {"kept": 4}


@pytest.mark.parametrize("labels", ["s a m i", "S AA1 M IY0", "s A m i:"])
def test_a_textgrids_boundaries_win(tmp_path, study_of, labels):
    rows = record(tmp_path, words=["s a m i"])[0]
    edges = [0.2, 0.21, 0.25, 0.5, 0.6]
    write_grid(tmp_path / "a.TextGrid", 0.8, phones=list(zip(edges, edges[1:], labels.split(), strict=False)))
    study = study_of([rows[0] | {"textgrid": "a.TextGrid"}])
    study.formants()
    first, second = study.sql("select time from vowel_tokens where origin = 'textgrid' order by position")["time"]
    assert 0.21 < first < 0.25 and 0.5 < second < 0.6
    (tmp_path / "a.TextGrid").unlink()
    assert "a.TextGrid" in str(study.formants())


def test_corrections_load_back_win_and_survive(recorded, tmp_path, isolect, write):
    study, rows, _ = recorded
    study.formants()
    before, review = study.sql(TOKENS), tmp_path / "review"
    isolect("export", study.path, "textgrids", "-o", review)
    assert "0 words moved, 0 words with new boundaries, 0 landmarks" in isolect("load", study.path, review)

    grid = textgrid.openTextgrid(str(review / "p0.TextGrid"), False)
    moved = [(0.2, 0.3, "s"), (0.3, 0.35, "a"), (0.35, 0.55, "m"), (0.55, 0.65, "i")]
    grid.replaceTier("segments", textgrid.IntervalTier("segments", moved, 0, grid.maxTimestamp))
    grid.save(str(review / "p0.TextGrid"), "long_textgrid", True)
    grid = textgrid.openTextgrid(str(review / "p3.TextGrid"), False)
    grid.replaceTier("landmarks", textgrid.PointTier("landmarks", [(0.345, "aː 2")], 0, grid.maxTimestamp))
    grid.save(str(review / "p3.TextGrid"), "long_textgrid", True)
    assert "1 word with new boundaries, 1 landmark" in isolect("load", study.path, review)
    after = study.sql(TOKENS)
    changed = after.filter(after["time"] != before["time"])
    assert changed["origin"].to_list() == ["textgrid", "textgrid", "landmark"]
    assert 0.3 < changed["time"][0] < 0.35 and changed["time"][2] == 0.345

    assert "1 word with new boundaries, 1 landmark" in isolect("load", study.path, review)
    assert study.sql(TOKENS).equals(after)

    shutil.rmtree(review)
    shutil.move(tmp_path / "audio", tmp_path / "wav")
    rows[3]["form"] = "kal"
    study.load(write([row | {"audio": row["audio"].replace("audio", "wav")} for row in rows[::-1]]))
    study.formants(again=True)
    assert study.sql(TOKENS).filter(pl.col("origin") != "aligner")["time"].equals(changed["time"])
    study.formants(forget_corrections=True)
    assert set(study.sql(TOKENS)["origin"]) == {"aligner"}


def test_no_word_is_measured_on_the_sound_of_another(tmp_path, study_of):
    rows = record(tmp_path, words=WORDS[:3])[0]
    write_grid(tmp_path / "a.TextGrid", 0.8, words=[(0.1, 0.3, "one"), (0.3, 0.6, "two")])
    soundfile.write(tmp_path / "hum.wav", np.sin(np.arange(RATE) * 200 * np.pi / RATE) / 4, RATE)
    rows[1]["audio"], rows[2]["textgrid"] = rows[0]["audio"], "a.TextGrid"
    study = study_of([{"textgrid": ""} | row for row in [*rows, rows[0] | {"concept": "hum", "audio": "hum.wav"}]])
    assert [row["problem"] for row in study.formants().problems][:2] == ["ambiguous", "not found"]
    assert "kept" not in study.formants().statuses


def test_the_same_table_in_another_folder_is_not_taken_for_a_copy(tmp_path, write, study_of):
    study = study_of(record(tmp_path, words=WORDS[:1])[0])
    with pytest.raises(IsolectError, match="--overlap add"):
        study.load(write(record(tmp_path / "sam", words=WORDS[:1], seed=5)[0], "sam/words.csv"))


def test_a_recording_loads_with_its_textgrid(tmp_path, isolect):
    (one, edges, _), (other, *_) = say("s a m i"), say("t u n a")
    soundfile.write(tmp_path / "day1.wav", np.concatenate([one, other]), RATE)
    later, end = len(one) / RATE, (len(one) + len(other)) / RATE
    spans = [(edges[0], edges[-1]), (later + 0.15, end - 0.15)]
    words, glosses = (
        [(*span, name) for span, name in zip(spans, names, strict=True)]
        for names in (("sami", "tuna"), ("sky", "fish"))
    )
    write_grid(tmp_path / "day1.TextGrid", end, gloss=glosses, word=words)
    isolect("load", tmp_path / "s.duckdb", tmp_path / "day1.wav", "--variety", "Hill", "--participant", "Ann")
    study = Study(tmp_path / "s.duckdb")
    study.formants()
    assert study.sql("select variety, participant, concept, vowel from vowel_tokens order by time").rows() == [
        ("Hill", "Ann", *pair) for pair in (("sky", "a"), ("sky", "i"), ("fish", "u"), ("fish", "a"))
    ]
    (tmp_path / "bad.TextGrid").write_text("File type")
    assert "no TextGrid" in isolect("load", study.path, tmp_path / "bad.TextGrid", fails=True)
