"""Edits in SQL follow their rows, and are kept where they cannot."""

import pytest
from support.other_programs import edit
from support.store import CORRECTION, EDITS, with_column
from support.word_lists import BASE

from isolect import IsolectError


def forms(study, where="true"):
    return study.sql(f"select form from forms where {where} order by form")["form"].to_list()


def test_an_edit_that_has_lost_its_row_is_shown_and_comes_back_with_it(base, write, isolect):
    edit(base, CORRECTION)
    assert "No longer applied: 1 edit" in isolect("load", base.path, write(BASE.replace("mənxaːr", "xaʃm")))
    assert forms(base, "variety = 'Amman' and concept = 'nose'") == ["xaʃm"]
    assert base.sql(EDITS).rows() == [("update", "form", "mənxaːr", "mənxiːr", False)]
    assert "mənxaːr → mənxiːr in elicitations, Amman, nose" in isolect("check", base.path)
    base.load(write(BASE))
    assert forms(base, "variety = 'Amman' and concept = 'nose'") == ["mənxiːr"]


def test_a_correction_that_the_file_takes_over_is_no_edit_any_more(base, write):
    edit(base, CORRECTION + "; update elicitations set loan = true where form = 'mənxiːr'")
    base.load(write(BASE.replace("mənxaːr", "mənxiːr")))
    assert base.sql(EDITS).rows() == [("update", "loan", None, "true", True)]


def test_where_the_file_changes_the_same_cell_the_file_counts(base, write):
    edit(base, "update elicitations set cognate_sets = ['5'] where form = 'mənxaːr'")
    base.load(write(BASE.replace("mənxaːr,2", "mənxaːr,7")))
    assert base.sql("select cognate_sets[1] from forms where form = 'mənxaːr'").item() == "7"
    assert "changed this too" in base.sql("select problem from edits").item()


def test_deleting_a_stored_edit_takes_it_back(base):
    before = base.sql("from forms order by elicitation_id")
    base.sql(
        CORRECTION + "; delete from elicitations where form = 'samak'; delete from varieties where variety = 'Gulf'",
        write=True,
    )
    edit(base, "delete from stored_edits")
    assert base.sql("from edits").is_empty()
    assert base.sql("from forms order by elicitation_id").equals(before)


def test_a_feature_value_outlasts_a_change_to_another_cell(study_of, write):
    text = "feature,A,B,C\nf,1,1,0\ng,1,0,1\n"
    study = study_of(text, kind="features")
    edit(study, "update feature_values set present = false where feature = 'f' and variety_id = 1")
    study.load(write(text.replace("g,1,0,1", "g,1,1,1")))
    found = study.sql("select feature, list(present order by variety_id) from feature_values group by 1 order by 1")
    assert found.rows() == [("f", [False, True, False]), ("g", [True, True, True])]


def test_an_entry_of_extra_outlasts_a_new_column(study_of, write):
    study = study_of(with_column(BASE, "Comment", "old"))
    edit(study, "update elicitations set extra = map {'Comment': 'mine'} where form = 'samak'")
    study.load(write(with_column(with_column(BASE, "Comment", "old"), "Source", "JS")))
    assert study.sql("select extra['Comment'], extra['Source'] from forms where form = 'samak'").row(0) == (
        "mine",
        "JS",
    )


def test_a_column_of_the_users_keeps_its_values(base, write):
    edit(base, "alter table varieties add speakers integer; update varieties set speakers = 7 where variety = 'Amman'")
    base.load(write(BASE.replace("Amman", "Salt")))
    assert base.sql("select variety from varieties where speakers = 7").item() == "Salt"


def test_a_copy_of_a_row_with_another_form_is_segmented_anew(base):
    edit(base, "insert into elicitations select * replace ('huːt' as form) from elicitations where form = 'samak'")
    assert base.sql(EDITS).height == 1
    assert base.sql("select segments from forms where form = 'huːt'").item().to_list() == ["h", "uː", "t"]


def test_a_second_correction_replaces_segments_that_were_set_for_the_first(base):
    base.sql("update elicitations set form = 'sai', segments = 's ai' where form = 'samak'", write=True)
    base.sql("update elicitations set form = 'sau' where form = 'sai'", write=True)
    assert base.sql("select segments from elicitations where form = 'sau'").item() == "s a u"


def test_an_inserted_row_waits_for_its_concept(base, write):
    edit(base, "insert into elicitations (participant_id, concept_id, form) values (1, 3, 'huːt')")
    without_fish = "\n".join(line for line in BASE.splitlines() if "fish" not in line)
    assert "No longer applied: 1 edit" in str(base.load(write(without_fish))[0])
    base.load(write(BASE))
    assert base.sql("select variety, concept from forms where form = 'huːt'").row(0) == ("Gulf", "fish")


def test_a_renamed_variety_answers_to_both_its_names(base, write):
    edit(base, "update varieties set variety = 'Cairene' where variety = 'Cairo'")
    base.load(write("variety,concept,form\nCairene,sun,ʃams\n", "new.csv"))
    base.load(write("variety,concept,form\nCairo,moon,ʔamar\n", "old.csv"))
    edit(base, "update varieties set variety = 'Egyptian' where variety = 'Cairene'")
    base.load(write(BASE))
    assert len(forms(base, "variety = 'Egyptian'")) == 5


def test_a_table_of_the_users_may_refer_to_varieties(base, write):
    edit(
        base,
        "create table notes (variety_id integer references varieties, note text); insert into notes values (1, 'x')",
    )
    base.load(write(BASE + "Fes,dog,kəlb,1\n"))
    assert base.sql("select variety from notes join varieties using (variety_id)").item() == "Gulf"


def test_a_form_over_the_limit_is_refused_and_nothing_changes(base):
    with pytest.raises(IsolectError, match="over 400 characters"):
        base.sql("update elicitations set form = repeat('a', 401) where form = 'samak'", write=True)
    assert "samak" in forms(base)
