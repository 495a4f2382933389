"""What the report says. How it behaves in a browser is tested in tests/slow."""

import json
import re

import pytest
from support.reading import text_of
from support.word_lists import WORDS

from isolect import IsolectError, Study

pytestmark = pytest.mark.held_open


def test_findings_claim_what_the_tests_support(demo):
    page = text_of((demo.path.parent / "report.html").read_text("utf-8"))
    lexical, cognate = re.search(
        r"lexical .*?(The closest.*?) cognate .*?(The closest.*?) pronunciation ", page, re.S
    ).groups()
    n = demo.sql(
        "select count(*) from asymmetry where (measure, level) = ('lexical', 'variety') and p_adjusted < 0.05"
    ).item()
    assert n and f"differ significantly in {n} of 10 pairs" in lexical and "due to synonym counts" in lexical
    assert (
        demo.sql("select min(p_adjusted) from asymmetry where (measure, level) = ('cognate', 'variety')").item() > 0.05
    )
    assert "No difference between the two directions is significant" in cognate and "than the reverse" not in cognate
    for role, p in demo.sql("select role, p_value from rankings where measure = 'lexical' and rank = 1").rows():
        sentence = re.search(rf"With Modern Standard as {role},.*?\(p [<=]", lexical)[0]
        assert ("significantly closer" in sentence) == (p < 0.05)


def test_own_templates_and_sections(isolect, study, write, tmp_path):
    write('{% extends "isolect/report.html" %}{% block methods %}By {{ title }}.{% endblock %}', "own/report.html")
    write("h1 { color: teal }", "own/report.css")
    write(
        "-- Long words\n-- Over four segments.\nselect form, segments from forms where len(segments) > 4",
        "own/long.sql",
    )
    output = tmp_path / "report.html"
    isolect("report", study.path, "-o", output, "--templates", tmp_path / "own", "--section", tmp_path / "own")
    page = output.read_text("utf-8")
    assert all(part in page for part in ("By words.", "teal", "Long words", "Over four segments.", "q a m a r"))
    for option, bad in (
        ("--section", write("drop table elicitations", "bad.sql")),
        ("--templates", write("{% if %}", "bad/report.html").parent),
    ):
        assert bad.name in isolect("report", study.path, "-o", output, option, bad, fails=True)
    assert output.read_text("utf-8") == page


KML = """<kml xmlns="http://www.opengis.net/kml/2.2"><Document>
<Placemark><name>A</name><Point><coordinates>4,50,0</coordinates></Point></Placemark>
<Placemark><name>B</name><ExtendedData><Data name="island"><value>yes</value></Data></ExtendedData>
  <Point><coordinates>5, 51</coordinates></Point></Placemark>
<Placemark><name>C</name><Polygon><outerBoundaryIs><LinearRing>
  <coordinates>3,49 9,49 9,52 3,52 3,49</coordinates></LinearRing></outerBoundaryIs></Polygon></Placemark>
</Document></kml>"""
GEOJSON = json.dumps(
    {
        "type": "FeatureCollection",
        "features": [
            {"type": "Feature", "properties": properties, "geometry": {"type": kind, "coordinates": coordinates}}
            for properties, kind, coordinates in [
                ({"Name": "A"}, "Point", [4, 50, 0]),
                ({"name": "B", "island": True}, "Point", [5, 51]),
                ({"name": "C"}, "MultiPolygon", [[[[3, 49], [9, 49], [9, 52], [3, 52], [3, 49]]]]),
            ]
        ],
    }
)


@pytest.mark.parametrize(("text", "name"), [(KML, "map.kml"), (GEOJSON, "map.json")])
def test_maps_load_in_any_order(write, tmp_path, text, name):
    study = Study(tmp_path / "study.duckdb")
    for _ in range(2):
        study.load(write(text, name), write(WORDS))
    places = study.sql("select variety, longitude, latitude, island from varieties order by variety").rows()
    assert places == [("A", 4, 50, None), ("B", 5, 51, True), ("C", 6, 50.5, None)]
    assert study.sql("select name, kind, len(rings[1]) from map_shapes").rows() == [("C", "area", 5)]
    assert "Diamonds are dialect islands" in str(study.export("mds_map", tmp_path / "map.svg", "lexical"))
    with pytest.raises(IsolectError, match="WGS 84"):
        study.load(write(text.replace("51", "5100"), name))
    with pytest.raises(IsolectError, match="cannot be read as"):
        study.load(write(text[:-30], name))
