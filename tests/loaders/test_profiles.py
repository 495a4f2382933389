import pytest

from isolect import IsolectError

pytestmark = pytest.mark.held_open


def segments(study):
    return study.sql("select segments from elicitations order by elicitation_id")["segments"].to_list()


def table(*forms):
    return [{"variety": "A", "concept": f"c{n}", "form": form} for n, form in enumerate(forms)]


@pytest.mark.parametrize(
    ("profile", "words"),
    [
        ("xsampa", {"Sa:ms@": "ʃ aː m s ə", "t_hE~N": "tʰ ɛ̃ ŋ", '"r\\Ed': "ɹ ɛ d", "?\\ajn": "ʕ a j n"}),
        ("arpabet", {"D AO1 G": "d ɔ ɡ", "SH IY1 P": "ʃ i p", "AH0 B AH1 V": "ə b ʌ v"}),
        ("arabist", {"ṣāḥib": "sˤ aː ħ i b", "ǧamal": "d͡ʒ a m a l", "ʿayn": "ʕ a j n", "šaṭṭ": "ʃ a tˤ tˤ"}),
        (
            "arabic",
            {
                "قَلْب": "q a l b",
                "يَوْم": "j a w m",
                "نُور": "n uː r",
                "كَبِير": "k a b iː r",
                "دَلْو": "d a l w",
                "بَاب": "b aː b",
                "سِنّ": "s i n n",
                "سَمَكَة": "s a m a k a",
            },
        ),
    ],
)
def test_built_in_profiles(study_of, profile, words):
    study = study_of(table(*words), profile=profile)
    assert segments(study) == list(words.values())
    assert study.sql("select form from forms order by elicitation_id")["form"].to_list() == list(words)


def test_readings_differ_by_variety_and_are_remembered(study_of):
    text = "variety,concept,form\nCairo,x,قَمَر\nGulf,x,قَمَر\n"
    assert segments(study_of(text, profile="arabic", reading="Cairo:ق=ʔ")) == ["ʔ a m a r", "q a m a r"]
    assert segments(study_of(text + "Cairo,y,قَلْب\n"))[-1] == "ʔ a l b"


def test_unvocalised_script_is_not_guessed(study_of):
    with pytest.raises(IsolectError, match="Arabic script"):
        study_of(table("قلب"))
    with pytest.raises(IsolectError, match=r"row 3, column C: .* lacks its short vowels"):
        study_of(table("قَمَر", "قلب"), profile="arabic")


def test_a_mix_of_notations_is_not_guessed(study_of):
    with pytest.raises(IsolectError, match="mix Arabist"):
        study_of(table("ṣāḥib", "ʿayn", "maːʃi", "majja"))


def test_a_profile_of_ones_own(study_of, write):
    profile = write("Grapheme\tIPA\nsh\tʃ\nch\ttʃ\naa\taː\n", "profile.tsv")
    assert segments(study_of(table("shaams", "chas"), profile=str(profile))) == ["ʃ aː m s", "t͡ʃ a s"]
