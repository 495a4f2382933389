"""Phone recognition and the diphthong trials, on synthetic speech."""

import random
import shutil

import numpy as np
import polars as pl
import pytest
import soundfile
from sklearn.metrics import precision_recall_fscore_support
from support.voices import RATE, WORDS, Voice, record, say

from isolect import IsolectError, Study
from isolect.analysis.rules.rule_sets import engine_for
from isolect.analysis.sound.diphthongs import corpus
from isolect.analysis.sound.diphthongs.corpus import Lexicon
from isolect.analysis.sound.diphthongs.phone_set import PhoneSet
from isolect.analysis.sound.phones.clips import rule_for
from isolect.schema.database import open_study

VOICES = [Voice(110, 1.0), Voice(125, 1.03), Voice(140, 1.06)]
DICTIONARY = """;;; a comment
SIGH  S AY1
MY    M AY1
SEE   S IY1
MA    M AA1
SUE   S UW1
MOO   M UW1
MOO(2)  M UW1 W
"""
# Its speakers say the diphthong as a plain vowel.
SAID = {"sigh": "s ɑ", "my": "m ɑ", "see": "s i", "ma": "m ɑ", "sue": "s u", "moo": "m u"}


def test_the_papers_scores(study):
    scores = study.sql("select binary_scores(31, 11, 21, 67)").item()
    assert {name: round(100 * value, 2) for name, value in scores.items()} == {
        "accuracy": 75.38,
        "recall": 76.14,
        "precision": 85.90,
    }


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder, words = tmp_path_factory.mktemp("phones"), [*WORDS, "a l s a", "l a s s a", "s i l a"]
    rows = [row for n, voice in enumerate(VOICES) for row in record(folder, f"p{n}", "A", voice, words, 100 * n)[0]]
    (folder / "words.csv").write_text("\n".join(map(",".join, [rows[0], *(row.values() for row in rows)])), "utf-8")
    study = Study(folder / "s.duckdb")
    study.load(folder / "words.csv")
    assert "cut by the forced aligner" in study.phones("a i s l m")
    return study


def test_phones_of_unheard_participants_are_named_and_scored(trained, tmp_path):
    accuracy = dict(trained.sql("select model, accuracy from phone_accuracy").rows())
    assert accuracy["mfcc_svm"] > 0.9 and accuracy["lpc_network"] > 0.5
    found = trained.sql("from phone_predictions where model = 'lpc_network'")
    assert (
        found.height
        == trained.sql("select count(*) from phone_tokens where segment in ('a', 'i', 's', 'l', 'm')").item()
    )
    expected = precision_recall_fscore_support(found["expected"], found["predicted"], zero_division=np.nan)[:2]
    ours = trained.sql("""select "precision", recall from phone_scores where model = 'lpc_network' order by phone""")
    assert pytest.approx(np.array(expected), nan_ok=True) == ours.to_numpy().T
    assert "Confusions" in trained.report(tmp_path / "report.html").read_text("utf-8")


def test_too_few_tokens_say_how_many_are_needed(trained, study):
    with pytest.raises(IsolectError, match='10 tokens from 2 participants, and "b" has 3 from 3'):
        trained.phones("a b")
    with pytest.raises(IsolectError, match="no recordings"):
        study.phones()


def test_stale_predictions_are_refused_and_renewed(trained, tmp_path):
    study = Study(shutil.copy(trained.path, tmp_path))
    study.sql("delete from elicitations where form = 'tuna'", write=True)
    with pytest.raises(IsolectError, match="isolect phones"):
        study.sql("from phone_predictions")
    study.export("phone_predictions", tmp_path / "p.csv")
    assert study.sql("select count(distinct expected), count(*) filter (concept = 'c1') from phone_predictions").row(
        0
    ) == (5, 0)


def test_a_clip_gets_its_phones_its_rule_and_an_example(trained, tmp_path, isolect):
    samples, edges, _ = say("a l s a", Voice(118, 1.02), seed=999)
    soundfile.write(tmp_path / "clip.wav", samples[round(edges[1] * RATE) : round(edges[3] * RATE)], RATE)
    said = isolect("phones", trained.path, "--clip", tmp_path / "clip.wav", "-o", tmp_path / "example.wav")
    assert ": l s, with" in said and "Rule article" in said and "Assimilated: s s" in said and '"c11"' in said
    assert 0.2 < soundfile.info(tmp_path / "example.wav").duration < 0.6


@pytest.mark.parametrize(
    ("pair", "rule", "surface", "certain"),
    [
        ("n m", "labialisation", "m m", True),
        ("s tˤ", "emphasis", "sˤ tˤ", True),
        ("a ʔ", "deglottalisation", "aː", False),
        ("d t", "voicing", "d d", True),
        ("s a", None, "s a", True),
    ],
)
def test_the_rule_for_two_phones(study, pair, rule, surface, certain):
    with open_study(study.path) as connection:
        found = rule_for(engine_for(connection, "arabic"), tuple(pair.split()), ["a", "t", "l"])
    assert (found[0] and found[0].name, " ".join(found[1]), found[2]) == (rule, surface, certain)


def test_diphthongs_by_either_name_and_their_definitions():
    paper = {
        "AY": "AH IH",
        "EY": "EH IH",
        "EA": "EH AX",
        "OW": "AX UH",
        "OY": "OH IH",
        "AW": "AH UH",
        "IA": "IH AX",
        "UA": "UH AX",
    }
    phones = PhoneSet(Lexicon({"all": [(*paper, *" ".join(paper.values()).split(), "AA", "IY", "UW", "W", "T")]}))
    assert {one: " ".join(phones.by_definition(one)) for one in phones.diphthongs} == paper
    assert phones.diphthong("aɪ") == phones.diphthong("ay1") == "AY" and phones.candidate("ʌɪ") == ("AH", "IH")
    in_ipa = PhoneSet(Lexicon({"all": [("aɪ", "aw", "a", "iː", "u", "w", "t")]}))
    assert in_ipa.diphthong("AY") == "aɪ" and in_ipa.by_definition("aw") == ("a", "w")


def test_the_trials_find_what_is_really_said(tmp_path, write, isolect, monkeypatch):
    rng, rows = random.Random(1), []
    for number in range(45):
        words, audio = rng.choices(list(SAID), k=3), f"u{number}.wav"
        samples = [say(SAID[word], VOICES[number % 3], 10 * number + n)[0][2400:-2400] for n, word in enumerate(words)]
        soundfile.write(tmp_path / audio, np.concatenate(samples), RATE)
        rows.append({"speaker": f"p{number % 3}", "audio": audio, "text": " ".join(words).capitalize() + "."})
    study = Study(tmp_path / "s.duckdb")
    study.load(write([*rows, rows[0] | {"text": "my oh my", "audio": "other.wav"}]), write(DICTIONARY, "en.dic"))
    assert "60 s of speech" in isolect("diphthongs", study.path, fails=True)
    monkeypatch.setattr(corpus, "FEWEST_SECONDS", 10)
    away = (tmp_path / "u0.wav").rename(tmp_path / "away.wav")
    assert "u0.wav (missing)" in study.diphthongs(["AY"], add=["UW IY"], veto=["AA IY"])
    away.rename(tmp_path / "u0.wav")
    said = isolect("diphthongs", study.path, "aɪ", "--add", "UW IY", "--veto", "AA IY", "-o", tmp_path / "new.dic")
    assert 'dictionary lacks: "OH"' in said
    assert study.sql("select sum(n_words) from diphthong_scores where round = 0").item() == 3 * 45
    trials = study.sql("from diphthong_trials order by round, share desc")
    assert trials.group_by("round").agg(total=pl.col("share").sum())["total"].to_list() == pytest.approx(
        [1] * trials["round"].n_unique()
    )
    first = trials.filter(round=1)["candidate"].to_list()
    assert 3 <= len(first) <= 5 and "UW IY" in first and "AA IY" not in first
    assert (
        trials.filter(round=len(first))["candidate"].item()
        == "AA"
        == study.sql("select replacement from diphthong_replacements").item()
    )
    assert trials["word_accuracy"].min() > 0.5
    assert (
        "SIGH\tS AA1\n" in (tmp_path / "new.dic").read_text()
        and "MOO(2)\tM UW1 W" in (tmp_path / "new.dic").read_text()
    )
    assert study.sql("select apply_rules('saɪ ma͡ɪ', 'diphthongs')").item() == "sɑmɑ"
    assert "Diphthong trials" in study.report(tmp_path / "report.html").read_text("utf-8")
    study.load(write(DICTIONARY + "OH OW1\n", "en.dic"))
    assert study.sql("select measure, kind from stale_results").row(0) == ("AY", "diphthongs")
    study.load(write(DICTIONARY.replace("AY1", "AA1"), "en.dic"))
    study.export("diphthong_trials", tmp_path / "trials.csv")
    assert study.sql("from rules where rule_set = 'diphthongs'").is_empty()
