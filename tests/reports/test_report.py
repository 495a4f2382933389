"""The report: what it says, and how it behaves in a browser."""

import json
import re
from html import unescape
from xml.etree import ElementTree

import pytest
from conftest import WORDS
from PIL import Image
from playwright.sync_api import expect

from isolect import IsolectError, Study

HOSTILE = ["</script><img src=x onerror=alert(1)>", "=1+1", "O'Brien; drop table forms", "مصر {{ 7 * 7 }} $measure"]


def text_of(page):
    return unescape(re.sub(r"<script.*?</script>|<style.*?</style>|<[^>]+>", " ", page, flags=re.S))


def hostile_rows():
    forms = ["pata", "pita", "bitu", "mudu", "<b>"]
    return [
        {"variety": name, "concept": concept, "form": forms[(place + number) % 5][: 2 + number] + "a" * synonym}
        | {"cognate": place % 2, "latitude": place**2, "longitude": 179 + place}
        for place, name in enumerate(HOSTILE)
        for number, concept in enumerate(HOSTILE)
        for synonym in range(1 + (place > number))
    ]


@pytest.fixture
def visit(browser):
    """Open a report. It must raise no error or dialog, and ask for nothing but itself."""
    page, trouble = browser.new_page(viewport={"width": 1280, "height": 900}), []
    page.on("console", lambda message: trouble.append(message.text))
    page.on("pageerror", trouble.append)
    page.on("dialog", trouble.append)
    page.on("request", lambda r: trouble.append(r.url) if not re.match(r"data:|blob:|file:.*\.html$", r.url) else None)

    def visit(path):
        page.goto(path.as_uri())
        page.wait_for_selector(".run[data-state=ready]")
        return page

    yield visit
    page.close()
    assert trouble == []


def test_a_click_on_a_cell_shows_its_words(visit, demo):
    page = visit(demo.path.parent / "report.html")
    run = page.locator("#run-1")
    lects = demo.sql("select lect from clusters where measure = 'lexical' and chosen order by leaf")["lect"]
    box = run.locator(".cells").bounding_box()
    run.locator(".cells").click(position={"x": box["width"] * 0.7, "y": box["height"] * 0.3})
    words = demo.sql("from alignments('lexical', ?, ?)", [lects[1], lects[3]])
    expect(run.locator(".drill-down b")).to_contain_text(f"{words['distance'].mean():.3f}")
    rows = run.locator("[aria-label=Words] tbody tr")
    assert rows.count() == words.height
    word = words.filter(concept="I").row(0, named=True)
    assert rows.first.locator(".aligned span").all_inner_texts() == [
        x or "–" for pair in word["alignment"] for x in pair.values()
    ]
    commonest = demo.sql(
        "select n from correspondences('lexical', ?, ?) where a is distinct from b", [lects[1], lects[3]]
    )
    expect(run.locator("[aria-label='Sound correspondences'] tbody td").nth(2)).to_have_text(str(commonest["n"][0]))


def test_the_page_works_from_the_keyboard(visit, demo):
    page = visit(demo.path.parent / "report.html")
    page.locator("#tab-1").press("ArrowRight")
    page.wait_for_selector("#run-2[data-state=ready]")
    expect(page.locator("#run-1")).to_be_hidden()
    page.locator("#run-2 [data-name=heat_map] svg").first.press("ArrowRight")
    expect(page.locator("#run-2 .drill-down b")).to_contain_text("95% interval")
    page.emulate_media(media="print")
    expect(page.locator("#run-1")).to_be_visible()


def test_the_reference_map_follows_its_controls(visit, demo):
    figure = visit(demo.path.parent / "report.html").locator("#run-1 [data-name=reference_map]")
    figure.locator("select").first.select_option(label="Levantine")
    figure.locator("select").last.select_option("hearer")
    mean = demo.sql(
        "select mean from variation where (measure, speaker, hearer) = ('lexical', 'Gulf', 'Levantine')"
    ).item()
    [tip] = [tip for tip in figure.locator("[data-lect] title").all_text_contents() if "Gulf" in tip]
    assert f"{mean:.3f}" in tip


def test_charts_save_as_svg_and_png(visit, demo):
    page = visit(demo.path.parent / "report.html")
    for kind in ("SVG", "PNG"):
        with page.expect_download() as saved:
            page.locator("#run-1 [data-name=mds_map]").get_by_text(f"Save {kind}").click()
        if kind == "SVG":
            assert "Gulf" in "".join(ElementTree.parse(saved.value.path()).getroot().itertext())
        else:
            assert len(Image.open(saved.value.path()).getcolors(10**6)) > 100


def test_names_stay_text(visit, study_of, tmp_path):
    study = study_of(hostile_rows())
    study.define_measure(HOSTILE[0])
    study.statistics([HOSTILE[0], "cognate"], reference=HOSTILE[2])
    page = visit(study.report(tmp_path / "report.html"))
    page.locator("#tab-2").click()
    page.locator("#run-2 .drill-down select").first.select_option(label=HOSTILE[2])
    page.locator("#run-2 .drill-down select").last.select_option(label=HOSTILE[0])
    assert page.locator("img").count() == 0
    assert set(page.locator("#run-2 [aria-label=Words] tbody td:first-child").all_inner_texts()) == set(HOSTILE)
    # The SQL that the page shows is SQL that runs.
    queries = page.locator("#run-2 pre, #study pre").all_text_contents()
    with study:
        assert len(queries) > 15 and all(study.sql(query).height for query in queries)


def test_a_large_study_shows_less_and_says_so(visit, demo, tmp_path, monkeypatch):
    n_runs = demo.sql("select count(*) from runs where kind = 'measure'").item()
    monkeypatch.setattr("isolect.reports.drill_down.MOST_WORDS", n_runs * 700)
    monkeypatch.setattr("isolect.reports.drill_down.MOST_CELLS", 30)
    monkeypatch.setattr("isolect.reports.figures.heat_map.WITH_MEANS", 3)
    page = visit(demo.report(tmp_path / "report.html"))
    expect(page.locator("#run-1")).to_contain_text("holds the words of 2 of the 20 cells")
    expect(page.locator("#run-2")).to_contain_text("too large for this page")
    page.locator("#run-1 .drill-down select").first.select_option(label="Moroccan")
    page.locator("#run-1 .drill-down select").last.select_option(label="Gulf")
    expect(page.locator("#run-1 .drill-down pre")).to_have_text("from alignments('lexical', 'Moroccan', 'Gulf');")


def test_the_atlas_stays_small_and_works(visit, shared, tmp_path, isolect):
    isolect("run", shared / "gabmap" / "Dutch613.txt", shared / "gabmap" / "Dutch613.kml", "-o", tmp_path)
    assert (tmp_path / "report.html").stat().st_size < 15e6
    page = visit(tmp_path / "report.html")
    assert page.locator("[data-name=cluster_map] [data-lect]").count() == 613
    page.locator(".cells").click(position={"x": 300, "y": 100})
    expect(page.locator(".drill-down b")).to_contain_text("95% interval")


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


@pytest.mark.parametrize(
    "rows",
    [
        "A,x,pa\nB,x,ba",
        "A,x,pa\nB,y,ba",
        "A,x,pa\nB,x,pa\nC,x,pa\nA,y,ti\nB,y,ti\nC,y,ti",
        "A,x,pa\nA,x,pi\nB,x,ba\nC,y,ta",
    ],
)
def test_a_section_without_data_says_what_would_bring_it(study_of, tmp_path, rows):
    page = text_of(study_of(f"variety,concept,form\n{rows}\n").report(tmp_path / "report.html").read_text("utf-8"))
    assert "Maps take coordinates" in page and "needs cognate judgements" in page
    assert not re.search(r"\b(None|nan)\b", page)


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
