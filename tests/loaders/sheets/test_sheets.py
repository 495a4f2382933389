import unicodedata

import openpyxl
import pytest
from support.reading import forms
from support.sheets import EXPECTED, LAYOUTS, ROWS, SHEET, VARIETIES, turned, write_sheet

from isolect import IsolectError, Study

pytestmark = pytest.mark.held_open

CODES = {"dog": "111", "sun": "111", "moon": "111", "nose": "123"}
CODE_SHEET = [SHEET[0], *([concept, *codes] for concept, codes in CODES.items())]
CODED = [(v, c, form, [CODES[c][VARIETIES.index(v)]]) for v, c, form in EXPECTED]


@pytest.fixture
def load(tmp_path, study_at):
    def load(rows, /, name="sheet.csv", sheets=None, separator=",", encoding="utf-8", **options):
        path = tmp_path / name
        write_sheet(path, rows, sheets, separator, encoding)
        study = study_at(tmp_path / f"{name}.duckdb")
        study.load(path, **options)
        return study

    return load


@pytest.mark.parametrize("rows", LAYOUTS)
def test_layouts(load, rows):
    assert forms(load(rows, "a.csv")) == EXPECTED


def test_an_opendocument_sheet(load):
    assert forms(load(SHEET, "a.ods")) == EXPECTED


@pytest.mark.parametrize(("separator", "encoding"), [(";", "utf-8-sig"), ("\t", "utf-16"), ("|", "utf-8")])
def test_separators_encodings_and_unicode_forms(load, separator, encoding):
    rows = [[unicodedata.normalize("NFD", cell) for cell in row] for row in SHEET]
    assert forms(load(rows, separator=separator, encoding=encoding)) == EXPECTED


@pytest.mark.parametrize("heading", ["", "cog"])
@pytest.mark.parametrize("way", [list, turned])
def test_codes_beside_the_forms(load, way, heading):
    rows = [["", *(cell for variety in VARIETIES for cell in (variety, heading))]]
    rows += [[c, *(cell for pair in zip(ROWS[c], CODES[c], strict=True) for cell in pair)] for c in ROWS]
    assert forms(load(way(rows)), "cognate_sets") == CODED


def test_codes_under_the_forms(load):
    rows = [SHEET[0], *(row for c in ROWS for row in ([c, *ROWS[c]], ["", *map(int, CODES[c])]))]
    assert forms(load(rows, "a.xlsx"), "cognate_sets") == CODED


def test_codes_and_sites_on_other_sheets(load):
    sites = [["Site", "Lat", "Lon"], ["Cairo", 30.0, 31.25]]
    study = load(SHEET, "a.xlsx", {"Cognates": [CODE_SHEET[0], *CODE_SHEET[:0:-1]], "Sites": sites})
    assert forms(study, "cognate_sets") == CODED
    assert study.sql("select variety from varieties where longitude = 31.25").item() == "Cairo"


def test_several_tables_need_a_choice(load):
    with pytest.raises(IsolectError, match="--sheet"):
        load(SHEET[:3], "a.xlsx", {"Final": SHEET})
    assert forms(load(SHEET[:3], "a.xlsx", {"Final": SHEET}, sheet="Final")) == EXPECTED


def test_a_merged_form_holds_for_each_variety(tmp_path):
    book = openpyxl.Workbook()
    for row in [["A title"], *SHEET]:
        book.active.append(row)
    book.active.merge_cells("A1:D1")
    book.active.merge_cells("B4:C4")
    book.save(tmp_path / "a.xlsx")
    study = Study(tmp_path / "study.duckdb")
    study.load(tmp_path / "a.xlsx")
    assert forms(study) == EXPECTED


def test_an_unclear_orientation_is_asked_for_and_remembered(load):
    rows = [["", "p", "q"], ["x", "pa", "ki"], ["y", "su", "lo"]]
    with pytest.raises(IsolectError, match="--rows concepts"):
        load(rows)
    load(rows, rows="varieties")
    assert ("y", "q", "lu") in forms(load([*rows[:2], ["y", "su", "lu"]]))


def test_a_form_without_a_heading_is_refused(load):
    with pytest.raises(IsolectError, match='row 6, column B: "ʔanf" has no concept'):
        load([*SHEET, ["", "ʔanf", "", ""]])


@pytest.mark.parametrize(
    ("latitude", "longitude"),
    [("30.5", "-31.26"), ("30,5", "-31,26"), ("30°30′N", "31°15′36″W"), ("N 30° 30'", "W 31° 15.6'")],
)
def test_site_lists(load, write, latitude, longitude):
    study = load(SHEET)
    study.load(
        write([{"Name": "FES (old town)", "Latitude": latitude, "Longitude": longitude, "Region": "n"}], "s.csv")
    )
    found = study.sql("select latitude, longitude from varieties where variety = 'Fès' and extra['Region'] = 'n'")
    assert found.row(0) == pytest.approx((30.5, -31.26))


@pytest.mark.parametrize(
    "text", ["Village,Lat (S),Long (W)\nCairo,30.5,31°15′\n", "Site,Latitude,N/S,Longitude,E/W\nCairo,30.5,S,31.25,W\n"]
)
def test_hemispheres_outside_the_cell(load, write, text):
    study = load(SHEET)
    study.load(write(text, "sites.csv"))
    assert study.sql("select latitude, longitude from varieties where variety = 'Cairo'").row(0) == (-30.5, -31.25)


def test_headings_in_two_rows(load):
    rows = [["English", "Gulf", "", "Cairo", "", "Fès", ""], ["", *["old", "young"] * 3]]
    rows += [[concept, *(form for form in own for _ in range(2))] for concept, own in ROWS.items()]
    assert {row[0] for row in forms(load(rows))} == {f"{v} {age}" for v in VARIETIES for age in ("old", "young")}


def test_codes_typed_into_the_cells_are_not_taken_for_tones(load):
    with pytest.raises(IsolectError, match="most forms end in a number"):
        load([SHEET[0], *([row[0], *(f"{form} 1" for form in row[1:])] for row in SHEET[1:])])


def test_names_that_differ_in_case(study_of):
    study = study_of("variety,concept,form\nA,nose,pa\nB,nose,pe\nC,NOSE,pi\nA,Fly,ta\nA,fly,ku\n")
    assert sorted(study.sql("select concept from concepts")["concept"]) == ["Fly", "fly", "nose"]


def test_participant_and_concept_lists(study_of, write):
    study = study_of("variety,participant,concept,form\nA,p1,dog,kalb\nB,p2,dog,kelb\n")
    study.load(
        write("participant,variety,age\np1,A,61\n", "people.csv"),
        write("concept,context\ndog,The dog barks.\n", "concepts.csv"),
    )
    assert study.sql("select extra['age'] from participants where participant = 'p1'").item() == "61"
    assert study.sql("select context from concepts").item() == "The dog barks."


def test_too_many_varieties(study_of):
    with pytest.raises(IsolectError, match="limit of 10,000"):
        study_of("variety,concept,form\n" + "".join(f"v{n},x,pa\n" for n in range(10_001)))


def test_a_long_table_under_a_fieldworkers_headings_is_no_wide_sheet(study_of):
    text = "".join(f"{variety},Ann,{concept},{form},{concept} 1.wav\n" for variety, concept, form in EXPECTED)
    study = study_of("village,speaker,word,IPA,file\n" + text)
    assert study.sql("select variety, concept, form from forms order by all").rows() == EXPECTED
    assert "head it audio" in str(study.load(study.path.with_suffix(""))[0])
    with pytest.raises(IsolectError, match="come back row after row"):
        study_of("village,speaker,Wort,Lautung,Datei\n" + text, "other.csv")


def test_a_column_of_spellings_is_pointed_out(study_of, write):
    rows = [["Gloss", "Ortsüblich", *VARIETIES, "Bemerkungen"], *([c, "Wort", *ROWS[c], "so gesagt"] for c in ROWS)]
    study = study_of("\n".join(map(",".join, rows)))
    assert study.sql("select count(*) from varieties").item() == 4
    assert '--without "Ortsüblich"' in str(study.load(study.path.with_suffix(""))[0])


@pytest.mark.parametrize("mark", ["〃", "same as Gulf", "id."])
def test_a_ditto_is_not_dropped_unasked(study_of, mark):
    text = "\n".join(map(",".join, SHEET)).replace("ʃams,ʃams", f"ʃams,{mark}")
    with pytest.raises(IsolectError, match=r"row 3, column C: .* stands for another cell"):
        study_of(text)
    assert study_of(text, missing=[mark]).sql("select count(*) from forms").item() == 11


def test_a_list_of_sites_is_followed_when_it_is_corrected(study_of, write):
    study = study_of("\n".join(map(",".join, SHEET)))
    study.load(write("site,latitude,longitude\nGulf,25,51\nCairo,30,31\nFez,34,-5\n", "sites.csv"))
    study.load(write("site,latitude,longitude\nGulf,,\nFès,34,-5\n", "sites.csv"))
    found = study.sql("select variety, latitude from varieties order by all").rows()
    assert found == [("Cairo", None), ("Fès", 34), ("Gulf", None)]
