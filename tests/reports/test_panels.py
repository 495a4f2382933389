"""The registry of panels, and what a declaration is enough for."""

import re
from importlib.resources import files

import duckdb

from isolect.reports.figures.colours import as_hex, colours_for_scripts, ramp
from isolect.reports.panels import registry
from isolect.reports.panels.declarations import PARTICIPANTS, Figure, Notice, Panel, Part, Section, Table
from isolect.reports.panels.subject import QUERIES, Subject


def test_a_declaration_says_where_and_when_its_panel_shows(monkeypatch):
    shown = Section("Shown", Part.MEASURE, participant_title="Shown for participants")
    hidden = Section("Hidden", Part.MEASURE, applies=lambda subject: False)
    declarations = (
        Figure(name="chart", section=shown, maker=lambda subject: Panel(subject.measure)),
        Notice(name="notice", section=shown, text="Load more."),
        Notice(name="same_notice", section=shown, text="Load more."),
        Notice(name="never", section=shown, text="Never.", applies=lambda subject: False),
        Notice(name="of_participants", section=shown, text="Record more.", levels=PARTICIPANTS),
        Notice(name="in_hidden", section=hidden, text="Hidden."),
    )
    monkeypatch.setattr(registry, "PANELS", declarations)

    def names(level):
        sections = registry.measure_sections(Subject(duckdb.connect(), "lexical", level))
        return {title: [panel.name for panel in panels] for title, panels in sections.items()}

    assert names("variety") == {"Shown": ["chart", "notice"]}
    assert names("participant") == {"Shown for participants": ["of_participants"]}


def test_every_table_has_its_query():
    assert all(QUERIES.text(declared.query) for declared in registry.PANELS if isinstance(declared, Table))


def test_a_name_is_declared_once_at_each_level():
    names = [(declared.name, level) for declared in registry.PANELS for level in declared.levels]
    assert len(names) == len(set(names))


def test_scripts_take_their_colours_from_python():
    steps = colours_for_scripts()["ramp"]
    assert (steps[0], steps[-1]) == (as_hex(ramp(0)), as_hex(ramp(1)))
    scripts = [file for file in (files("isolect.reports.pages") / "templates").iterdir() if file.name.endswith(".js")]
    assert scripts
    assert [file.name for file in scripts if re.search(r"#[0-9a-f]{6}|rgb\(", file.read_text("utf-8"))] == []
