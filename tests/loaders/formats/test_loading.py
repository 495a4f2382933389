import pycldf
import pytest
from support.word_lists import WORDS

from isolect import IsolectError, Study

FORMS = "select variety, concept, form from forms order by elicitation_id"


@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
def test_separators_a_title_and_windows_habits(study, study_of, separator):
    text = "\ufeffMy list\n\n" + WORDS.replace("variety", " Variety ").replace(",", separator) + "\n\n"
    assert study_of(text.replace("\n", "\r\n"), "other.txt").sql(FORMS).equals(study.sql(FORMS))


def test_encodings(study, write, tmp_path):
    other = Study(tmp_path / "other.duckdb")
    other.load(write(WORDS, "wide.csv", "utf-16"))
    assert other.sql(FORMS).equals(study.sql(FORMS))
    latin = write("variety,concept,form\nØ,x,bø\n", "latin.csv", "cp1252")
    with pytest.raises(IsolectError, match=r"line 2: .*--encoding"):
        other.load(latin)
    other.load(latin, encoding="windows-1252")
    assert other.sql(FORMS).row(-1) == ("Ø", "x", "bø")


def test_optional_and_other_columns_are_kept(study_of):
    study = study_of(
        "variety,participant,concept,form,script,round,repetition,audio,start,end,latitude,longitude,Comment,context\n"
        'A,p,dog,kalb,كلب,2,3,wav/a.wav,0.5,"1,25",30.1,31.2,"said, twice",The dog barks.\n'
    )
    row = study.sql("""select script, round, repetition, audio, start, "end", extra['Comment'] from forms""").row(0)
    assert row == ("كلب", 2, 3, "wav/a.wav", 0.5, 1.25, "said, twice")
    assert study.sql("select latitude, longitude, context from varieties, concepts").row(0) == (
        30.1,
        31.2,
        "The dog barks.",
    )


def test_words_that_look_like_missing_values_are_words(study_of):
    study = study_of("variety,concept,form\nNA,null,nan\nNone,null,null\n")
    assert study.sql(FORMS).rows() == [("NA", "null", "nan"), ("None", "null", "null")]


def test_lingpy(study_of):
    study = study_of(
        "# Wordlist\n@author: x\nID\tDOCULECT\tCONCEPT\tIPA\tTOKENS\tCOGID\n#\n"
        '1\tA\tx\t"tʃa\ttʃ a\t7\n2\tB\tx\tka\tk + a\t-7\n3\tC\tx\tpa\t\t0\n'
    )
    assert study.sql("select form, segments, cognate_sets, loan from forms order by variety").rows() == [
        ('"tʃa', ["tʃ", "a"], ["7"], None),
        ("ka", ["k", "a"], ["7"], True),
        ("pa", ["p", "a"], None, None),
    ]


@pytest.mark.parametrize(("heading", "sets"), [("cognate", ["0 big one"]), ("COGIDS", ["big", "one"])])
def test_only_list_columns_are_split(study_of, heading, sets):
    study = study_of(f"variety,concept,form,{heading}\nA,x,pa,0 big one\n")
    assert study.sql("select cognate_sets from forms").item().to_list() == sets


def test_participants_of_one_name_stay_apart(study_of):
    study = study_of("variety,participant,concept,form\nA,1,x,pa\nB,1,x,ba\nB,2,x,ma\nC,,x,fa\n")
    assert sorted(study.sql("select participant from forms")["participant"]) == ["1 (A)", "1 (B)", "2", "C"]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("A,x,,3,1", "row 2: there is a cognate code but no form"),
        ("A,x,pa,,1\n\n,x,pa,,1", "row 4: a form has no variety"),
        ("A,x,pa,,first", 'row 2: round is "first"'),
        ("A,x,pa,ba,1,1", "row 2: there are 6 cells under 5 headings"),
        ('A,x,"pa,,1\nB,x,ba,,1', "row 2: a quotation mark"),
        (f"A,x,{'a' * 401},,1", "row 2: .* limit of 400"),
    ],
)
def test_errors_name_the_row(study_of, rows, message):
    with pytest.raises(
        IsolectError, match=f"words.csv, {message.replace(':', '(, column C)?:', 1)}.* Nothing was loaded."
    ):
        study_of(f"variety,concept,form,cognate,round\n{rows}\n")


def test_what_is_left_out_or_unknown_is_said(study, write):
    [loaded] = study.load(write("variety,concept,form,script\nD,dog,,\nD,sun,-,\nD,moon,a§,\nE,dog,,كلب\n", "b.csv"))
    for said in ("1 row without a form", '"-"', '"§"', "1 form without segments"):
        assert said in str(loaded)


def test_gabmap(study_of):
    study = study_of("# a comment\n\tdog\tsun\tsun\nA\tkalb / kalb / ka/b\t\tʃams\n# B\tx\nC\t\tʃəms\n", "table.txt")
    assert study.sql(FORMS).rows() == [
        *[("A", "dog", "kalb")] * 2,
        ("A", "dog", "ka/b"),
        ("C", "sun (1)", "ʃəms"),
        ("A", "sun (2)", "ʃams"),
    ]


def test_cldf(tmp_path):
    dataset = pycldf.Wordlist.in_dir(tmp_path / "cldf")
    for table in ("LanguageTable", "ParameterTable", "CognateTable"):
        dataset.add_component(table)
    dataset.write(
        LanguageTable=[{"ID": "a", "Name": "Aa", "Latitude": 1.5, "Longitude": 2}, {"ID": "b"}],
        ParameterTable=[{"ID": "r1", "Name": "river"}, {"ID": "r2", "Name": "river"}],
        FormTable=[
            {
                "ID": "1",
                "Language_ID": "a",
                "Parameter_ID": "r1",
                "Form": "kia",
                "Segments": ["k", "i/j", "+", "a"],
            },
            {"ID": "2", "Language_ID": "b", "Parameter_ID": "r2", "Form": "river"},
        ],
        CognateTable=[{"ID": n, "Form_ID": "1", "Cognateset_ID": n} for n in "78"],
    )
    for source in (tmp_path, tmp_path / "cldf", dataset.tablegroup._fname):
        study = Study(tmp_path / "study.duckdb")
        study.load(source)
        assert study.sql("select variety, concept, segments, cognate_sets from forms order by all").rows() == [
            ("Aa", "river (r1)", ["k", "j", "a"], ["7", "8"]),
            ("b", "river (r2)", None, None),
        ]
    assert study.sql("select latitude from varieties order by variety").rows() == [(1.5,), (None,)]
    with pytest.raises(IsolectError, match="input"):
        study.export("forms", tmp_path / "cldf" / "forms.csv")


def test_cldf_follows_its_metadata_and_keeps_undescribed_columns(tmp_path, write):
    dataset = pycldf.Wordlist.in_dir(tmp_path)
    dataset["FormTable", "Segments"].null = ["NA"]
    dataset.write(FormTable=[])
    write("Form,ID,Language_ID,Parameter_ID,Segments,Mine\nkia,1,a,r,NA,x\nkua,2,b,r,NA,\n", "forms.csv")
    study = Study(tmp_path / "study.duckdb")
    study.load(tmp_path)
    found = study.sql("select variety, segments, extra['Mine'] from forms order by all").rows()
    assert found == [("a", ["k", "i", "a"], "x"), ("b", ["k", "u", "a"], None)]
    write("ID,Language_ID,Parameter_ID\n1,a,r\n", "forms.csv")
    with pytest.raises(IsolectError, match="lacks the column Form"):
        study.load(tmp_path)


def test_a_corrected_file_replaces_what_it_brought(study, write):
    study.load(write(WORDS.replace("\nC,", "\nCairo,").replace("moon", "month")))
    assert study.sql("select variety from varieties order by all")["variety"].to_list() == ["A", "B", "Cairo"]
    assert study.sql("select count(*), count(distinct concept) from forms").row(0) == (10, 3)
    assert study.sql("select count(*) from concepts").item() == 3


def test_a_new_version_under_a_new_name_is_not_added_to_the_old_unasked(study, write):
    study.load(write(WORDS, "copy.csv"))
    assert study.sql("select count(*) from forms").item() == 10
    second = write(WORDS.replace("kelb", "kilb"), "v2.csv")
    with pytest.raises(IsolectError, match="repeats 9 of the 10 rows"):
        study.load(second)
    study.load(second, overlap="replace")
    assert study.sql("select form from forms where form like 'k_lb' order by all").rows() == [
        ("kalb",),
        ("kilb",),
    ]


def test_a_namesake_in_another_folder_replaces_nothing_unasked(study, write):
    with pytest.raises(IsolectError, match="--overlap"):
        study.load(write(WORDS.replace("\nC,", "\nD,"), "other/words.csv"))


def test_names_beside_different_ids_are_not_merged(study_of):
    study = study_of("Language_ID,Parameter_ID,Parameter_Name,Form\na,r1,river,ho\na,r2,river,kaŋ\na,s,sun,zi\n")
    assert study.sql(FORMS)["concept"].to_list() == ["river (r1)", "river (r2)", "sun"]


def test_marks_for_no_judgement_and_an_empty_cognate_column(study_of):
    study = study_of("variety,concept,form,cognacy,cogids\nA,x,pa,,NA\nB,x,ku,,?\nC,x,ka,,4\n")
    assert study.sql("select cognate_sets from forms order by variety").to_series().to_list() == [None, None, ["4"]]
