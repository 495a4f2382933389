"""Every panel, in the order of the report, and the sections that they fill."""

from duckdb import DuckDBPyConnection as Connection

from isolect.reports.panels.declarations import BOTH_LEVELS, Declaration, Figure, Panel, Part, Section
from isolect.reports.panels.of_measures import direction, distances, features, groups, maps, reliability, rules
from isolect.reports.panels.of_study import cognates, diphthongs, edits, elicitation, overview, phones, vowels
from isolect.reports.panels.subject import Missing, Subject

# A section stands where its first panel does.
PANELS: tuple[Declaration, ...] = (
    *rules.PANELS,
    *distances.PANELS,
    *direction.PANELS,
    *groups.PANELS,
    *maps.PANELS,
    *reliability.PANELS,
    *features.PANELS,
    *cognates.PANELS,
    *vowels.PANELS,
    *elicitation.PANELS,
    *phones.PANELS,
    *diphthongs.PANELS,
    *edits.PANELS,
    *overview.PANELS,
)
FIGURES = {declared.name: declared for declared in PANELS if isinstance(declared, Figure)}


def measure_sections(subject: Subject) -> dict[str, list[Panel]]:
    """The panels of one measure at one level, by the titles of their sections."""
    return _filled_sections(Part.MEASURE, [subject])


def topic_sections(connection: Connection) -> dict[str, list[Panel]]:
    """The panels of the topics that the study has anything for, by the titles of their sections."""
    return _filled_sections(Part.TOPIC, [Subject(connection, level=level) for level in BOTH_LEVELS])


def study_panels(connection: Connection) -> list[Panel]:
    """The panels under "The study"."""
    sections = _filled_sections(Part.STUDY, [Subject(connection, level=level) for level in BOTH_LEVELS])
    return [panel for panels in sections.values() for panel in panels]


def _filled_sections(part: Part, subjects: list[Subject]) -> dict[str, list[Panel]]:
    """The sections of a part that apply and have panels. The subjects differ only in level, and the first leads."""
    leading = subjects[0]
    filled: dict[str, list[Panel]] = {}
    for section in dict.fromkeys(declared.section for declared in PANELS):
        if section.part is part and section.applies(leading):
            filled.setdefault(section.title_at(leading.level), []).extend(_panels_in(section, subjects))
    return {title: panels for title, panels in filled.items() if panels}


def _panels_in(section: Section, subjects: list[Subject]) -> list[Panel]:
    """Make a section's panels. Where several lack data for the same reason, that is said once."""
    panels: list[Panel] = []
    for declared in PANELS:
        for subject in subjects:
            if declared.section == section and subject.level in declared.levels and declared.applies(subject):
                panel = _make(declared, subject)
                already_said = panel.missing and any(panel.missing == earlier.missing for earlier in panels)
                if not already_said:
                    panels.append(panel)
    return panels


def _make(declared: Declaration, subject: Subject) -> Panel:
    """The finished panel or, without data, one that says what would bring it."""
    try:
        panel = declared.make(subject)
    except Missing as missing:
        panel = Panel("", missing=str(missing))
    panel.name = declared.name
    return panel
