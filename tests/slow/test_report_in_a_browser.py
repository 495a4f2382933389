"""How the report behaves in a browser."""

import re
from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect
from support.word_lists import HOSTILE, hostile_rows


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
    monkeypatch.setattr("isolect.reports.pages.drill_down.MOST_WORDS", n_runs * 700)
    monkeypatch.setattr("isolect.reports.pages.drill_down.MOST_CELLS", 30)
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
