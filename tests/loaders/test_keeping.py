"""Checking, removing and fetching, and that a study survives what goes wrong."""

import functools
import http.server
import shutil
import sys
import threading
import zipfile

import pytest
from support.checks import check_the_study_survives
from support.other_programs import KILL
from support.reading import contents

from isolect import IsolectError, Study
from isolect.loaders.formats import archives

FORMS = "select variety, concept, form from forms order by all"


def test_a_dry_run_changes_nothing(study, write, isolect, tmp_path):
    before, more = contents(study), write("variety,concept,form\nD,dog,kulb\n", "more.csv")
    assert "1 form" in isolect("load", study.path, more, "--dry-run")
    assert contents(study) == before
    isolect("load", tmp_path / "new.duckdb", more, "--dry-run")
    assert not list(tmp_path.glob("*new.duckdb*"))


def test_removing_a_source_restores_the_results(study, write, isolect):
    results = "select speaker, hearer, mean from variation order by all"
    study.analyze("lexical")
    forms, means = study.sql(FORMS), study.sql(results)
    study.load(write("variety,concept,form\nD,dog,kulb\nA,sun,ʃims\n", "more.csv"))
    assert "2 forms and 1 variety" in isolect("remove", study.path, "--source", "more.csv")
    study.analyze("lexical")
    assert study.sql(FORMS).equals(forms) and study.sql(results).equals(means)


def test_where_a_participant_lives_goes_when_the_file_stops_saying_so(study_of, write):
    text = "variety,participant,concept,form,latitude,longitude\nA,x,dog,pa,{}\nA,y,dog,ba,3,4\n"
    study, places = study_of(text.format("1,2")), "select latitude from participants order by participant"
    study.load(write("variety,participant,concept,form\nA,y,sun,ti\n", "more.csv"))
    study.load(write(text.format(",")))
    assert study.sql(places).rows() == [(None,), (3,)]
    study.remove(source="words.csv")
    assert study.sql(places).rows() == [(None,)]


def test_a_site_list_takes_its_coordinates_along(study, write):
    study.load(write("site,lon,lat,region\nA,1,2,north\nZ,3,4,south\n", "sites.csv"))
    study.load(write("site,lat,lon,altitude\nA,,,900\nB,5,6,20\n", "more.csv"))
    assert study.sql("select extra['region'], extra['altitude'] from varieties where variety = 'A'").row(0) == (
        "north",
        "900",
    )
    assert study.sql("select min(latitude) from varieties").item() == 2
    assert "1 variety and 2 locations" in study.remove(source="sites.csv")
    assert study.sql("select variety, latitude from varieties order by all").rows() == [
        ("A", None),
        ("B", 5),
        ("C", None),
    ]


def test_a_removed_variety_stays_out(study, write, tmp_path):
    study.analyze()
    study.remove(variety="C")
    assert not study.sql("from variation where speaker = 'C'").height
    corrected = write((tmp_path / "words.csv").read_text(encoding="utf-8") + "C,tooth,sinn,1\n")
    assert 'Left out, as asked: "C"' in str(study.load(corrected)[0])
    assert set(study.sql(FORMS)["variety"]) == {"A", "B"}
    with pytest.raises(IsolectError, match='no variety "C"'):
        study.remove(variety="C")
    study.load(corrected, without="")
    assert study.sql("from forms where variety = 'C'").height == 4


def test_check_names_each_kind_with_its_cell(study_of, isolect):
    rows = [
        f"{variety},c{n},{form},1"
        for variety in ("North", "South", "Hills", "Coast")
        for n, form in enumerate(["t͡ʃalb", "ʃams", "ɡamar", "maːʔ"])
    ]
    rows[0], rows[1], rows[2], rows[3] = "North,c0,tʃalb,1", "North,c1,ʃаms,1", "North,c2,ɡa%ar,", "North,c3,Water,2"
    rows += ["north.,c0,t͡ʃalb,1", "Coast,c0,t͡ʃalp,1", "Coast,c1,ʃamz,1", "Hills,c2,ɡamar,1"]
    rows[6] = "South,c2,xuːlixuːlixuːlixuːli,1"
    study = study_of("\n".join(["variety,concept,form,cognate", *rows]))
    assert {
        ("one sound spelled two ways", "words.csv, row 2, column C"),
        ("look-alike letters", "words.csv, row 3, column C"),
        ("unknown symbols", "words.csv, row 4, column C"),
        ("uncoded cognates", "words.csv, row 4, column C"),
        ("forms that look like orthography", "words.csv, row 5, column C"),
        ("outlying forms", "words.csv, row 8, column C"),
        ("uneven synonym counts", "words.csv, row 14, column C"),
        ("near-duplicate variety names", "words.csv, row 18, column C"),
        ("thin coverage", "words.csv, row 18, column C"),
    } <= set(study.check().select("problem", "place").rows())
    assert "а (U+0430) looks like a" in isolect("check", study.path)


def test_a_clean_list_has_no_problems(study_of, isolect):
    assert "Nothing looks amiss" in isolect("check", study_of("variety,concept,form\nA,x,ʃa\nB,x,ʃe\n").path)


@pytest.fixture
def cldf(study, tmp_path):
    study.export("cldf", tmp_path / "site" / "cldf")
    shutil.make_archive(tmp_path / "site" / "dataset", "zip", tmp_path / "site", "cldf")
    return tmp_path / "site"


@pytest.fixture
def site(cldf):
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=cldf)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize("source", ["{cldf}/dataset.zip", "{site}/dataset.zip", "{site}/cldf/Wordlist-metadata.json"])
def test_cldf_zipped_or_by_url(study, cldf, site, tmp_path, source):
    other = Study(tmp_path / "other.duckdb")
    for _ in range(2):
        other.load(source.format(cldf=cldf, site=site))
        assert other.sql(FORMS).equals(study.sql(FORMS))


def test_a_dead_link(study, site):
    with pytest.raises(IsolectError, match=r"cannot be fetched.*404"):
        study.load(f"{site}/gone.zip")


def test_an_archive_is_judged_by_its_unpacked_size(study, tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MOST_BYTES", 10**6)
    with zipfile.ZipFile(tmp_path / "big.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("forms.csv", "a" * 2 * 10**6)
    with pytest.raises(IsolectError, match="over the limit of 1 MB"):
        study.load(tmp_path / "big.zip")


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")
@pytest.mark.parametrize(("command", "mishap"), [("load", KILL)], ids=["killed-load"])
def test_the_study_survives(study, write, command, mishap):
    check_the_study_survives(study, write, command, mishap)
