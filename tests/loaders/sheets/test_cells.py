import pytest
from hypothesis import given
from hypothesis import strategies as st

from isolect import IsolectError
from isolect.loaders.options import Options
from isolect.loaders.sheets.cells import CellParser

pytestmark = pytest.mark.held_open

WORD = st.text("ptkbdɡʃʔaeiuəɛː", min_size=2, max_size=8)


def forms(cell, **options):
    return [variant.form for variant in CellParser(Options(**options)).variants(cell)]


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("a / b", ["a", "b"]),
        ("a, b; c\nd", ["a", "b", "c", "d"]),
        ("nuni ~ tsinuni", ["nuni", "tsinuni"]),
        ("kalb (rare, old)", ["kalb"]),
        ("kalb [Smith 1990]", ["kalb"]),
        ("kalb ‘hound’, d͡ʒaru", ["kalb", "d͡ʒaru"]),
        ("kalb (pl. kilaːb", ["kalb"]),
        ("[kalb]", ["kalb"]),
        ("[kalb], [kelb]", ["kalb", "kelb"]),
        ("/kalb/", ["kalb"]),
        ("/kalb/ [kælb]", ["kælb"]),
        ("*kalb", ["kalb"]),
        ("(ə)hu", ["əhu", "hu"]),
        ("inta(m), inti(f)", ["inta", "inti"]),
        ("ha?", ["ha?"]),
        ("raːs, pl. ruːs", ["raːs"]),
        ("ʔamar or hilaːl (new or old)", ["ʔamar", "hilaːl"]),
        ("1. kəlb 2. d͡ʒru 3. sluɡi", ["kəlb", "d͡ʒru", "sluɡi"]),
        ("ras(rare)", ["ras"]),
        ("ʕeːn 'eye, spring'", ["ʕeːn"]),
        ("k'al, t'am", ["k'al", "t'am"]),
        ("‘ašā’", ["‘ašā’"]),
        ("(ʕafja)", ["ʕafja"]),
        ("كَلْب، جَرْو", ["كَلْب", "جَرْو"]),
        ("kalb / ?", ["kalb"]),
        ("NA", ["NA"]),
        ("null", ["null"]),
        *((mark, []) for mark in ("---", "?", "—", "n/a", "(not recorded)", "∅", "(same as hand)", "see 3")),
        ("didn't know", []),
    ],
)
def test_cells(cell, expected):
    assert forms(cell) == expected


def test_optional_sounds_on_request():
    assert forms("(ə)hu", optional="keep") == ["əhu"]
    assert forms("(ə)hu", optional="drop") == ["hu"]


@given(
    st.lists(
        st.tuples(WORD, st.sampled_from(["{}", "[{}]", "{} (a note, with / marks)", "{} [cf. x; y]"])), min_size=1
    ),
    st.sampled_from([" / ", "/", ", ", ",", "; ", "\n"]),
)
def test_words_come_back_however_they_are_dressed(words, separator):
    assert forms(separator.join(dress.format(word) for word, dress in words)) == [word for word, _ in words]


@given(st.text("ab ()[]/,;~?*-‘’“”\n", max_size=25))
def test_any_cell_gives_trimmed_forms_made_of_its_own_letters(cell):
    for form in forms(cell):
        assert form == form.strip() != ""
        assert set(form) <= set(cell) | {" "}


def test_the_cell_is_kept_and_codes_follow_its_words(study_of):
    study = study_of('variety,concept,form,cognate\nA,dog,"kalb (old), d͡ʒaru ~ d͡ʒiru","1, 2"\nB,dog,kelb,1\n')
    assert study.sql(
        "select form, note, cognate_sets from forms where variety = 'A' order by elicitation_id"
    ).rows() == [
        ("kalb", "old", ["1"]),
        ("d͡ʒaru", None, ["2"]),
        ("d͡ʒiru", None, ["2"]),
    ]
    assert study.sql("select distinct cell from forms where variety = 'A'").item() == "kalb (old), d͡ʒaru ~ d͡ʒiru"


def test_one_word_may_be_in_two_sets(study_of):
    study = study_of('variety,concept,form,cognate\nA,dog,kalb,"1, 2"\nB,dog,kelb,"dog, old"\n')
    assert study.sql("select cognate_sets from forms order by variety").rows() == [(["1", "2"],), (["dog, old"],)]


def test_no_such_word_is_kept_apart_from_not_recorded(study_of):
    study = study_of("variety,concept,form\nA,dog,kalb\nB,dog,kelb\nA,snow,∅\nB,snow,θald͡ʒ\nA,ice,?\nB,ice,d͡ʒaliːd\n")
    assert study.sql("select variety, concept from lexical_gaps").rows() == [("A", "snow")]
    study.analyze("lexical")
    assert study.sql("select mean from variation where speaker <> hearer")["mean"].to_list() == [0.25, 0.25]


def test_na_is_a_word_until_it_recurs(study_of):
    assert study_of("variety,concept,form\nA,I,NA\nB,I,nan\n").sql("from forms").height == 2
    text = "variety,concept,form\nA,x,NA\nA,y,NA\nA,z,NA\nA,w,pa\nB,w,pa\n"
    with pytest.raises(IsolectError, match="--missing NA"):
        study_of(text, "many.csv")
    assert study_of(text, "many.csv", missing="NA").sql("from forms").height == 2


@pytest.mark.parametrize(("cell", "limit"), [("pa / " * 201, "200 variants"), ("pa" * 5001, "10,000 characters")])
def test_limits(study_of, cell, limit):
    with pytest.raises(IsolectError, match=f"row 2, column C: .*{limit}"):
        study_of(f"variety,concept,form\nA,x,{cell}\n")
