import unicodedata

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from isolect.analysis.phonetics.chart import VOWEL_FEATURES
from isolect.analysis.phonetics.features import phoneme_of
from isolect.analysis.phonetics.segmentation import normalise_segments, segment_text


def segments(text):
    return (segment_text(pl.Series([text]))[0] or "").split()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("tˤiːn", "tˤ iː n"),
        ("d͡ʒamal", "d͡ʒ a m a l"),
        ("dʒaitt", "d ʒ a i t t"),
        ("t͡ʃʰaː", "t͡ʃʰ aː"),
        ("aⁿda", "a ⁿd a"),
        ("ᵐba", "ᵐb a"),
        ("dⁿa", "dⁿ a"),
        ("ʰta", "ʰt a"),
        ("ma˥˩ma⁵¹", "m a ˥˩ m a ⁵¹"),
        ("ŋa₄₂", "ŋ a ⁴²"),
        ("ˈka.ˌta+ba-ka la", "k a t a b a k a l a"),
        ("a§b", "a § b"),
        ("ʿain", "ʿ a i n"),
        ("ɪç", "ɪ ç"),
        ("ka\u200bt", "k a t"),
        ("-", ""),
    ],
)
def test_segments(text, expected):
    assert segments(text) == expected.split()


SAME = [
    ("ãb", "a\u0303b"),
    ("gamal", "ɡamal"),
    ("t\u02e4", "t\u02c1"),
    ("pa:t", "paːt"),
    ("t͡ʃa", "ʧa"),
    ("\u04d9", "ə"),
    ("Ɂ", "ʔ"),
]
DIFFERENT = [("tiːn", "tˤiːn"), ("qalb", "kalb"), ("ħ", "h"), ("a", "aː"), ("ma˥", "ma˩")]


def test_spellings_of_one_sound_are_at_distance_zero_and_other_sounds_are_not(study):
    with study:
        for pairs, distance in ((SAME, 0), (DIFFERENT, 1)):
            for pair in pairs:
                assert study.sql("select ipa_levenshtein(?, ?)", pair).item() == distance, pair


def test_given_segments_are_normalised_but_not_cut_again():
    given = pl.Series(["ˈg ai + i/j _ dʒ  a:", "+"])
    assert normalise_segments(given).to_list() == ["ɡ ai j dʒ aː", None]


IPA = "".join(VOWEL_FEATURES) + "ptkʃŋçħ" + "ʰʷˤːⁿ\u0303\u0325\u0361" + "˥˩²" + "§Ж€'"


@given(st.text(IPA, max_size=12))
def test_no_symbol_is_lost_or_invented(text):
    assert unicodedata.normalize("NFD", "".join(segments(text))) == unicodedata.normalize("NFD", text)


@given(st.text(IPA + "ˈ. g:ʧ", max_size=12))
def test_segments_are_stable_and_independent_of_unicode_form(text):
    cut = segments(text)
    assert segments(unicodedata.normalize("NFD", text)) == segments(unicodedata.normalize("NFC", text)) == cut
    assert (normalise_segments(pl.Series([" ".join(cut)]))[0] or "").split() == cut


def test_kinds():
    kinds = {"aː": "vowel", "ai": "vowel", "t͡ʃʰ": "consonant", "ç": "consonant", "⁵¹": "tone", "§": "unknown"}
    assert {segment: phoneme_of(segment).kind for segment in kinds} == kinds
