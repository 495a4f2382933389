"""The long tests of measuring vowels and correcting them in Praat."""

import shutil

import numpy as np
import pytest
import soundfile
from praatio import textgrid
from support.voices import RATE, record, say, write_grid

pytestmark = pytest.mark.held_open


def test_a_moved_word_stays_moved_and_is_not_mistaken_for_another(tmp_path, study_of, write):
    one, other = say("s a m")[0], say("s i m")[0]
    soundfile.write(tmp_path / "both.wav", np.concatenate([one, other]), RATE)
    middle, end = len(one) / RATE, (len(one) + len(other)) / RATE
    rows = [
        {
            "variety": "A",
            "concept": form,
            "form": form,
            "audio": "both.wav",
            "Begin Time": f"0:{start}",
            "duration_ms": length,
        }
        for form, start, length in (("sam", 0, 1000 * middle), ("sim", middle, 1000 * (end - middle)))
    ]
    study_of(rows).export("textgrids", tmp_path / "review")
    grid = textgrid.openTextgrid(str(tmp_path / "review" / "both.TextGrid"), False)
    first, second = grid.getTier("words").entries
    assert (second.start, second.end) == pytest.approx((middle, end))
    grid.replaceTier("words", textgrid.IntervalTier("words", [(0.1, first.end, first.label), second], 0, end))
    grid.save(str(tmp_path / "review" / "both.TextGrid"), "long_textgrid", True)
    study = study_of(rows[::-1], "other.csv")
    assert "1 word moved" in str(study.load(tmp_path / "review")[0])
    study.load(write([rows[0] | {"form": "saːm"}, rows[1]], "other.csv"))
    assert study.sql("select form, start from recorded_words order by 2").rows() == [("saːm", 0.1), ("sim", middle)]

    shutil.copy(tmp_path / "both.wav", tmp_path / "copy.wav")
    copied = [row | {"audio": "copy.wav"} for row in rows]
    for first in (copied[0], copied[0] | {"concept": "renamed"}, rows[0]):
        study.load(write([first, copied[1]], "other.csv"))
        assert study.sql("select start from recorded_words order by 1")["start"].to_list() == [0.1, middle]
    assert "1 word moved" in str(study.load(tmp_path / "review")[0])


@pytest.mark.parametrize(("form", "position"), [("sæma", 2), ("ʔasama", 4), ("tsæma", 3), ("sma", None)])
def test_a_landmark_stays_with_its_vowel_when_the_transcription_changes(tmp_path, study_of, write, form, position):
    soundfile.write(tmp_path / "word.wav", say("s a m a")[0], RATE)
    row = {"variety": "A", "concept": "sky", "form": "sama", "audio": "word.wav"}
    study, file = study_of([row]), str(tmp_path / "review" / "word.TextGrid")
    study.formants()
    study.export("textgrids", tmp_path / "review")
    grid = textgrid.openTextgrid(file, False)
    first, second = grid.getTier("landmarks").entries
    moved = [(first.time + 0.011, first.label), second]
    grid.replaceTier("landmarks", textgrid.PointTier("landmarks", moved, 0, grid.maxTimestamp))
    grid.save(file, "long_textgrid", True)
    study.load(file)
    study.load(write([row | {"form": form}]))
    study.load(file)  # Its labels are still those of the old transcription.
    study.formants()
    placed = study.sql("select position, time from vowel_tokens where origin = 'landmark'").rows()
    assert placed == [(position, pytest.approx(moved[0][0]))] * bool(position)


def test_one_variety_still_gets_its_vowel_charts(tmp_path, write, isolect):
    said = isolect("run", write(record(tmp_path)[0]), "-o", tmp_path / "out")
    assert "No measure was run" in said
    assert "Vowels by variety, normalised" in (tmp_path / "out" / "report.html").read_text("utf-8")
    isolect("export", tmp_path / "out" / "study.duckdb", "raw_vowel_chart", "-o", tmp_path / "chart.svg")
    assert "F2 (Hz)" in (tmp_path / "chart.svg").read_text("utf-8")


def test_corrections_belong_to_the_sound_and_to_one_word_of_it(tmp_path, study_of, write):
    one, other = say("s a m a")[0], say("t i n i")[0]
    soundfile.write(tmp_path / "two.wav", np.concatenate([one, other]), RATE)
    middle, end, file = len(one) / RATE, (len(one) + len(other)) / RATE, str(tmp_path / "review" / "two.TextGrid")
    write_grid(tmp_path / "two.TextGrid", end, words=[(0.1, middle - 0.1, "sama"), (middle + 0.1, end - 0.1, "tini")])
    rows = [
        {"variety": "A", "concept": form, "form": form, "audio": "two.wav", "textgrid": "two.TextGrid"}
        for form in ("sama", "tini")
    ]
    study, starts = study_of(rows), "select concept, start from recorded_words order by concept"
    study.export("textgrids", tmp_path / "review")
    grid = textgrid.openTextgrid(file, False)
    first, second = grid.getTier("words").entries
    assert (first.start, second.start) == pytest.approx((0.1, middle + 0.1))
    grid.replaceTier("words", textgrid.IntervalTier("words", [(0.15, first.end, first.label), second], 0, end))
    grid.save(file, "long_textgrid", True)
    study.load(file)
    study.load(write([row | {"repetition": 1} for row in rows]))
    assert study.sql(starts).rows() == [("sama", 0.15), ("tini", None)]
    study.load(write(rows))

    soundfile.write(tmp_path / "two.wav", np.concatenate([one, other]) / 2, RATE)
    assert "Corrections no longer in use" in str(study.formants())
    assert study.sql(starts).rows() == [("sama", None), ("tini", None)]
    study.load(write("variety,concept,form\nB,sama,pa\n", "other.csv"))
    study.remove(source="other.csv")
    assert study.sql("from corrected_spans").height == 1
    assert "The sound has changed" in str(study.load(file)[0])
    assert study.sql("from unused_corrections").is_empty()
    assert study.sql(starts).rows() == [("sama", 0.15), ("tini", None)]
    study.load(write(rows[1:]))
    assert study.sql(starts).rows() == [("tini", None)]
