"""Edits stay with the right rows when files are split, relabelled, or changed one at a time."""

import shutil

from support.other_programs import edit
from support.word_lists import BASE

SWAPPED = BASE.replace("Amman", "@").replace("Cairo", "Amman").replace("@", "Cairo")
MORE = "variety,concept,form\nAmman,sun,ʃams\nAmman,moon,ʔamar\n"
CORRECTION = "update elicitations set form = 'samaki' where form = 'samake'"


def fish(study):
    return dict(study.sql("select variety, form from forms where concept = 'fish'").rows())


def test_answers_that_were_mislabelled_take_their_edits_along_but_not_their_coordinates(base, write):
    edit(base, f"{CORRECTION}; update varieties set latitude = 32, longitude = 36 where variety = 'Amman'")
    base.load(write(SWAPPED))
    assert fish(base) == {"Gulf": "simat͡ʃ", "Cairo": "samaki", "Amman": "samak"}
    assert base.sql("select variety from varieties where latitude = 32").item() == "Amman"


def test_names_that_were_swapped_in_the_study_are_not_swapped_back_by_the_same_change_in_the_file(base, write):
    edit(base, "update varieties set variety = if(variety = 'Amman', 'Cairo', 'Amman') where variety <> 'Gulf'")
    base.load(write(SWAPPED))
    assert fish(base) == {"Gulf": "simat͡ʃ", "Cairo": "samake", "Amman": "samak"}


def test_a_variety_that_is_renamed_one_file_at_a_time_keeps_its_edits(base, write):
    base.load(write(MORE, "more.csv"))
    edit(base, "update varieties set latitude = 32, longitude = 36 where variety = 'Amman'")
    edit(base, "update participants set participant = 'P3' where participant_id = 3")
    placed = (
        "select variety, participant from varieties join participants using (variety_id) where varieties.latitude = 32"
    )
    assert 'has both: "Amman"' in str(base.load(write(BASE.replace("Amman", "Salt")))[0])
    assert sorted(base.sql(placed).rows()) == [("Amman", "P3"), ("Salt", "P3")]
    base.load(write(MORE.replace("Amman", "Salt"), "more.csv"))
    assert base.sql(placed).rows() == [("Salt", "P3")]
    assert base.sql("select count(*), bool_and(applies) from edits").row(0) == (3, True)


def test_a_deleted_variety_stays_so_under_a_new_name_in_one_of_its_files(base, write):
    base.load(write(MORE, "more.csv"))
    edit(base, "delete from varieties where variety = 'Amman'")
    assert "Not in use: 5 forms" in str(base.load(write(BASE.replace("Amman", "Salt")))[0])
    assert set(fish(base)) == {"Gulf", "Cairo"}


def test_two_names_of_one_file_are_never_joined_by_an_edit(base, write):
    edit(base, "update concepts set concept = 'hound' where concept = 'dog'")
    base.load(write("variety,concept,form\nFes,hound,sluɡi\nFes,dog,kəlb\n", "fes.csv"))
    assert base.sql("select count(distinct concept) from forms where variety = 'Fes'").item() == 2


def test_edits_follow_rows_into_the_other_half_of_a_file(base, write):
    edit(base, CORRECTION)
    heading, *rows = BASE.splitlines(keepends=True)
    halves = [heading + "".join(row for row in rows if ("Amman" in row) == wanted) for wanted in (False, True)]
    base.load(write(halves[0]), write(halves[1], "amman.csv"))
    assert fish(base)["Amman"] == "samaki"


def test_a_feature_value_that_another_file_repeats_keeps_its_edit(study_of, write):
    study = study_of("variety,f,g\nA,x,y\nB,x,z\nC,w,z\n", kind="features", rows="varieties")
    edit(study, "update feature_values set variant = 'q' where variant = 'w'")
    study.load(write("variety,f,h\nC,w,k\nA,x,l\n", "more.csv"), kind="features", rows="varieties")
    assert sorted(study.sql("select variant from feature_values where feature = 'f'")["variant"]) == ["q", "x", "x"]


def test_a_new_repetition_is_not_taken_for_a_deleted_one(study_of, write):
    text = "variety,concept,form,repetition\nA,dog,kalb,1\nA,dog,kalb,2\nB,dog,kalb,2\n"
    study = study_of(text)
    edit(study, "delete from elicitations where repetition = 1")
    study.load(write(text.replace(",1", ",3")))
    assert sorted(study.sql("select repetition from elicitations")["repetition"]) == [2, 2, 3]


def test_the_next_villages_file_of_the_same_name_is_not_the_last_one_moved(study_of, write, tmp_path):
    text = "variety,concept,form\n" + "".join(f"Aru,c{a}{b},{a}{b}\n" for a in "ptkmn" for b in "aiue")
    study = study_of(BASE)
    study.load(write(text, "Aru/list.csv"))
    shutil.move(tmp_path / "Aru", tmp_path / "done")
    study.load(write(text.replace("Aru", "Bel").replace(",pa", ",so"), "Bel/list.csv"))
    assert study.sql("from varieties where variety in ('Aru', 'Bel')").height == 2


def test_segments_that_only_repeat_a_corrected_form_go_with_it(base):
    base.sql("update elicitations set form = 'huːt', segments = 'h uː t' where form = 'samake'", write=True)
    base.sql("delete from stored_edits where column_name = 'form'", write=True)
    assert base.sql("select segments from elicitations where form = 'samake'").item() == "s a m a k e"


def test_corrections_between_close_dialects_are_no_swap(study_of, write):
    grid = "variety,f1,f2,f3,f4,f5\nA,{},1,1,0\nB,{},1,1,0\nC,0,0,0,0,1\n"
    study = study_of(grid.format("1,0", "0,1"), kind="features", rows="varieties")
    edit(study, "update feature_values set present = true where feature = 'f5' and variety_id = 1")
    assert "same variety" not in str(study.load(write(grid.format("0,1", "1,0")))[0])
    having_f5 = "select variety from feature_values join varieties using (variety_id) where feature = 'f5' and present"
    assert sorted(study.sql(having_f5)["variety"]) == ["A", "C"]


def test_a_swap_does_not_disturb_a_renaming_beside_it(base, write):
    edit(base, "update varieties set latitude = 25, longitude = 51 where variety = 'Gulf'")
    base.load(write(SWAPPED.replace("Gulf", "Doha")))
    assert base.sql("select variety from varieties where latitude = 25").item() == "Doha"


def test_sites_that_exchange_coordinates_keep_their_names(base, write):
    base.load(write("site,lat,lon\nCairo,32,36\nAmman,30,31\n", "sites.csv"))
    assert "new name" not in str(base.load(write("site,lat,lon\nCairo,30,31\nAmman,32,36\n", "sites.csv"))[0])


def test_an_edit_of_one_matrix_never_passes_to_another(base, write):
    square = ",Gulf,Cairo,Amman\nGulf,0,1,2\nCairo,1,0,3\nAmman,2,3,0\n"
    base.load(write(square, "heard.csv"))
    edit(base, "delete from matrix_values where value = 2")
    base.load(write(",Gulf,Cairo\nGulf,0,1\nCairo,1,0\n", "heard.csv"))
    base.load(write(square.replace("2", "7"), "read.csv"))
    assert base.sql("from matrix_values where value = 7").height == 2


def test_an_inserted_form_follows_a_renaming_that_a_list_lags_behind(base, write):
    base.load(write(MORE, "more.csv"), write("variety,lat,lon\nAmman,32,36\n", "sites.csv"))
    edit(base, "insert into elicitations (participant_id, concept_id, form) values (3, 1, 'xaʃm')")
    base.load(write(BASE.replace("Amman", "Salt")))
    base.load(write(MORE.replace("Amman", "Salt"), "more.csv"))
    assert base.sql("select variety from forms where form = 'xaʃm'").item() == "Salt"
