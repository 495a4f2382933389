"""The prompter in a browser, and cutting sessions that are made of synthetic words."""

import csv

import numpy as np
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect
from praatio import textgrid
from spliced import BEEP, SOUNDS, Session, write_sound
from voices import RATE

from isolect import IsolectError, Study
from isolect.loaders.formats.session_log import _three_columns, read_log

CUTS = """select concept, round, repetition, start, "end" from forms where audio is not null order by start"""


def assert_right(study, spans):
    cuts = study.sql(CUTS)["start", "end"].to_numpy()
    assert cuts.shape == np.shape(spans)
    assert np.abs(cuts - spans).max() < 0.2


def test_a_session_is_cut_and_its_corrections_load_back(tmp_path, study_of, isolect, write):
    session, study = Session(), study_of("variety,concept,form,cognate\nA,I,tuna,7\nA,he,ʃums,1\nA,he,ka,2\n")
    files = session.write(tmp_path)
    done = study.segment(*files, variety="A", participant="P")
    assert done.beeps == pytest.approx(session.beeps, abs=0.003)
    assert_right(study, session.spans)
    assert study.sql(CUTS).row(4)[:3] == ("you (singular)", 1, 2)
    forms = study.sql(
        "select distinct concept, form, cognate_sets from forms where participant = 'P' and form is not null"
    )
    assert forms.rows() == [("I", "tuna", ["7"])]
    assert study.formants().statuses == {"kept": 4, "farthest": 2}

    review = tmp_path / "day review.TextGrid"
    grid = textgrid.openTextgrid(str(review), False)
    first, *rest = grid.getTier("words").entries
    grid.replaceTier(
        "words", textgrid.IntervalTier("words", [(first.start - 0.1, *first[1:]), *rest], 0, grid.maxTimestamp)
    )
    grid.save(str(review), "long_textgrid", True)
    assert "1 word moved" in isolect("load", study.path, review)
    assert "day review 2.TextGrid" in isolect("segment", study.path, *files, "--variety", "A", "--participant", "P")
    assert study.sql(CUTS).height == 36
    assert study.sql("select min(start) from word_spans").item() == pytest.approx(first.start - 0.1)

    study.load(write("variety,concept,form\nA,I,tunə\nA,he,ʃums\n"))
    assert set(study.sql("select form from forms where participant = 'P'")["form"]) == {"tunə", "ʃums", None}
    (tmp_path / "copy.txt").write_bytes(files[1].read_bytes())
    with pytest.raises(IsolectError, match="a session of P"):
        study.segment(files[0], tmp_path / "copy.txt", variety="A", participant="Q")
    renamed = files[0].rename(tmp_path / "P.wav")
    said = study.segment(renamed, tmp_path / "copy.txt", variety="A", participant="P")
    assert "In place of an earlier cutting" in str(said) and study.sql(CUTS).height == 36
    assert study.sql("select min(start) from word_spans").item() == pytest.approx(first.start - 0.1)
    soundfile.write(tmp_path / "P.flac", *soundfile.read(renamed))
    with pytest.raises(IsolectError, match="already, at the same times"):
        study.segment(tmp_path / "P.flac", files[1], variety="A", participant="P")
    study.remove(source="P.wav")
    assert study.sql("from shown_forms").is_empty()


def test_doubtful_items_come_first(tmp_path):
    session, study = Session(), Study(tmp_path / "s.duckdb")
    del session.sounds[1]
    session.lines[8:10] = [
        " ".join([*session.lines[9].split()[:1], session.lines[8].split()[1], session.lines[9].split()[2]])
    ]
    lines = str(study.segment(*session.write(tmp_path), variety="A")).splitlines()
    assert "1 item without speech" in lines[0] and "I (round 1, repetition 1)" in lines[0]
    assert (
        "2 stretches of speech" in lines[1]
        and study.sql("select concept from doubtful_cuts").item() == "you (singular)"
    )


@pytest.mark.parametrize("beeps", [slice(1), slice(1, 2)])
def test_one_beep_gives_the_offset(tmp_path, beeps):
    session, study = Session(drift=2e-4), Study(tmp_path / "s.duckdb")
    assert "drift is not removed" in str(study.segment(*session.write(tmp_path, beeps), variety="A"))
    assert_right(study, session.spans)


def test_a_recording_that_stops_early_gives_only_its_whole_words(tmp_path):
    session, study = Session(), Study(tmp_path / "s.duckdb")
    said = str(study.segment(*session.write(tmp_path, seconds=session.spans[20][0] + 0.3), variety="A"))
    assert "16 items after the recording stops" in said
    assert_right(study, session.spans[:20])


def test_nothing_is_stored_from_where_a_paused_recording_stops_fitting(tmp_path):
    session, study = Session(n_concepts=50, drift=0), Study(tmp_path / "s.duckdb")
    session.sounds = [(at + 2.4 * (at > session.spans[90][0]), sound) for at, sound in session.sounds]
    done = study.segment(*session.write(tmp_path, slice(1)), variety="A")
    assert 70 < done.n_cut <= 91 and "stops fitting" in str(done)
    assert_right(study, session.spans[: done.n_cut])


@pytest.mark.parametrize(
    ("fault", "message"), [("none", "no sync beep"), ("other", "apart"), ("one", "by chance"), ("like", "by chance")]
)
def test_a_log_that_does_not_fit_stores_nothing(tmp_path, isolect, fault, message):
    session, other = Session(), Session(seed=1)
    if fault != "none":
        session.lines = other.lines[:-1] + (session if fault == "like" else other).lines[-1:]
    files = session.write(tmp_path, slice({"none": 0, "one": 1}.get(fault)))
    assert message in isolect("segment", tmp_path / "s.duckdb", *files, "--variety", "A", fails=True)
    assert not (tmp_path / "s.duckdb").exists()


def test_a_log_that_went_through_a_spreadsheet_reads_the_same(write):
    text = "event,start,end,status,concept,round,word,repetition,form,shown,variety,participant\n"
    text += "say,2,4.5,ok,dog,1,1,2,,,A,x"
    resaved = "Start;Event;End;Status;Concept;Round;Word;Repetition;Form;Shown;Variety;Participant\n"
    resaved += "2;say;4,5;ok;dog;1.0;1.0;2.0;;;A;x"
    assert read_log(write(resaved, "resaved.csv")) == read_log(write(text, "log.csv"))


def test_the_thesis_log_tells_a_second_form_from_a_second_try():
    labels = ["01", "02", "01", "02", "03", "01", "02", "03", "03"]
    log = _three_columns("\n".join(f"dog_var_utter_{label} {n} {n + 1}" for n, label in enumerate(labels)), "")
    assert [page.item[1:] for page in log.pages][3:7] == [(2, 1, 2), (2, 1, 3), (2, 2, 1), (2, 2, 2)]


@given(
    st.lists(
        st.sampled_from(["a_eng_utter_01", "BAD_ITEM_", "beep", " ", "\t", "1.5", "2,5", "\n", "x", '"', "-"]),
        max_size=12,
    )
)
def test_any_log_is_read_or_refused(parts):
    try:
        assert all(page.start <= page.end for page in _three_columns("".join(parts), "log").pages)
    except IsolectError as error:
        assert "log, line" in str(error)


def test_a_session_from_the_keyboard_with_a_reload_goes_through_segment(browser, tmp_path, study_of, isolect, write):
    rows = "variety,concept,context,form,script\nB,</script>dog,The ___ barks.,kalb,كلب\nB,sun,,ʃams,\nC,sun,,ɡajla,\n"
    study, page = study_of(rows), browser.new_page()
    isolect("elicit", study.path, "--variety", "A", "--participant", "P", "--repetitions", 2, "-o", tmp_path / "p.html")
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    page.goto((tmp_path / "p.html").as_uri())

    def press(key, request, speaking=0):
        page.wait_for_function("() => !isBusy")
        page.keyboard.press(key)
        page.wait_for_function("() => !isBusy")
        expect(page.locator("#request")).to_contain_text(request)
        page.wait_for_timeout(speaking)

    press("Enter", "How would you say")
    expect(page.locator("main")).to_contain_text("</script>dog The ___ barks.", use_inner_text=True)
    assert "كلب" not in page.inner_text("main")
    page.keyboard.press("t")
    page.keyboard.type("suk")
    press("Enter", "1 of 2", 600)
    press("r", "1 of 2", 600)
    press("Enter", "2 of 2")
    page.reload()
    expect(page.locator("#request")).to_contain_text("2 of 2")
    page.wait_for_timeout(600)
    press("Enter", "Do you use")
    expect(page.locator("#others")).to_contain_text("كلب")
    press("1", "Do you use")
    press("Enter", "1 of 2", 600)
    press("Enter", "2 of 2", 600)
    press("b", "How would you say")
    press("s", "last beep")
    with page.expect_download() as download:
        press("Enter", "Enter goes on")
    download.value.save_as(tmp_path / "log.csv")
    assert not errors

    with (tmp_path / "log.csv").open(encoding="utf-8-sig") as file:
        events = list(csv.DictReader(file))
    said = [row for row in events if row["event"] == "say" and row["end"]]
    assert [row["status"] for row in said] == ["redone", "ok", "ok", "ok", "bad"]
    assert float(said[1]["start"]) - float(said[0]["end"]) >= 0.499
    sounds = [(float(row["start"]) + 1.1, SOUNDS[8]) for row in said]
    sounds += [(float(row["start"]) + 1, BEEP) for row in events if row["event"] == "beep"]
    write_sound(tmp_path / "day.wav", sounds, sounds[-1][0] + 2)
    isolect("segment", study.path, tmp_path / "day.wav", tmp_path / "log.csv")
    assert_right(study, [(at, at + len(sound) / RATE) for at, sound in sounds[1:4]])
    stored = study.sql(
        "select form, round, repetition from forms where (variety, participant) = ('A', 'P') order by start"
    )
    assert stored.rows() == [("suk", 1, 1), ("suk", 1, 2), ("kalb", 2, 1)]

    study.load(write(rows + "C,</script>dog,,d͡ʒaru,\n"))
    assert set(study.sql("select form from follow_up_forms")["form"]) == {"ʃams", "ɡajla", "d͡ʒaru"}
    isolect("elicit", study.path, "--variety", "A", "--participant", "P", "--follow-up", "-o", tmp_path / "again.html")
    page.goto((tmp_path / "again.html").as_uri())
    press("Enter", "Do you use")
    expect(page.locator("#others button")).to_have_text(["d͡ʒaru1 · C"])

    isolect("listen", study.path, "-o", tmp_path / "listen.html")
    page.goto((tmp_path / "listen.html").as_uri())
    page.locator("tr", has_text="suk").get_by_role("button").nth(1).click()
    page.wait_for_function("() => player.duration > 0.3")
    assert "كلب" in page.inner_text("main") and not errors


def test_the_prompter_needs_no_study_for_the_swadesh_list(tmp_path, isolect):
    said = isolect("elicit", tmp_path / "new.duckdb", "--variety", "A", "--participant", "P", "-o", tmp_path / "p.html")
    assert "207 of the Swadesh list's" in said and not (tmp_path / "new.duckdb").exists()
