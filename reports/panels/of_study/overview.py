"""The study as a whole: how its measures agree, how much data it has, and likely slips."""

from isolect.reports.figures.matrices import draw_correlations
from isolect.reports.panels.declarations import Figure, Panel, Part, Section, Table
from isolect.reports.panels.subject import Missing, Subject, analysed_subjects

STUDY = Section("The study", Part.STUDY)
MOST_COMPARED = 200  # the limit of measures_compared.sql


def _is_analysed(study: Subject) -> bool:
    return bool(analysed_subjects(study.connection))


def _has_varieties(study: Subject) -> bool:
    return bool(study.lects)


def measures_compared(study: Subject) -> Panel:
    """The correlation between each two measures."""
    rows, sql = study.ask("study/measures_compared")
    if rows["measure"].n_unique() < 2 or len(study.lects) < 3:
        raise Missing("This takes two measures on three or more varieties: isolect analyze STUDY --measure pmi.")
    caption = "Pearson's r between the measures, over speakers and hearers."
    if len(study.lects) > MOST_COMPARED:
        caption += f" On {MOST_COMPARED} of the varieties."
    return Panel("Measures compared", caption, sql, draw_correlations(rows))


PANELS = (
    Figure(name="measures_compared", section=STUDY, applies=_is_analysed, maker=measures_compared),
    Table(
        name="coverage",
        section=STUDY,
        applies=_has_varieties,
        query="study/coverage",
        title="Data coverage",
        caption="Thinnest lists first. Forms are counted once per concept.",
        otherwise="The study is empty.",
    ),
    Table(
        name="problems",
        section=STUDY,
        applies=_has_varieties,
        query="study/problems",
        title="To check",
        caption="Likely slips, by kind. isolect check names every cell.",
        otherwise="isolect check finds nothing amiss.",
    ),
)
