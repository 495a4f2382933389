"""Cutting sessions that are made of synthetic words."""

import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st
from praatio import textgrid
from support.reading import CUTS, assert_right
from support.spliced import Session

from isolect import IsolectError, Study
from isolect.loaders.formats.speech.session_log import _three_columns, read_log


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


def test_the_prompter_needs_no_study_for_the_swadesh_list(tmp_path, isolect):
    said = isolect("elicit", tmp_path / "new.duckdb", "--variety", "A", "--participant", "P", "-o", tmp_path / "p.html")
    assert "207 of the Swadesh list's" in said and not (tmp_path / "new.duckdb").exists()
