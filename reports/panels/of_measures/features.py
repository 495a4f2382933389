"""Features: the fitted weights, how well they separate cognates, and which features go together."""

from isolect.reports.figures.bars import draw_separation, draw_weights
from isolect.reports.figures.curves import draw_information
from isolect.reports.panels.declarations import Figure, Panel, Part, Section, Table, has_statistics
from isolect.reports.panels.subject import Missing, Subject
from isolect.reports.wording import number

FEATURES = Section("Features", Part.MEASURE, applies=has_statistics)
NO_FIT = "Weights are fitted by the measure features, which needs cognate judgements."
NO_INFORMATION = "Mutual information comes with a feature table, or a measure whose method is cosine."


def weights(subject: Subject) -> Panel:
    """The weights that were fitted to the whole study."""
    rows, sql = subject.require("features/weights", NO_FIT)
    caption = (
        "What a difference in each feature costs, fitted to the whole study; for place and constriction, across the "
        "whole range. A low weight means that cognates often differ in it. A rare feature's weight rests on few words."
    )
    return Panel("Fitted weights", caption, sql, draw_weights(rows))


def separation(subject: Subject) -> Panel:
    """The distances between cognates and between other words, under the fitted weights."""
    subject.require("features/weights", NO_FIT)
    if subject.about["costs"] != "features" or subject.about["method"] != "levenshtein" or subject.level != "variety":
        raise Missing("This is drawn for one fit to all the varieties, as in the measure features.")
    if subject.about["vowels"] == "measured":
        raise Missing("Distances of cognates and of other words are drawn for transcribed vowels only.")
    rows, sql = subject.require("features/separation", NO_FIT)
    fit = subject.ask("features/fits").rows.row(0, named=True)
    caption = (
        f"The separation factor is {number(fit['separation'], 2)} as fitted and "
        f"{number(fit['held_out_separation'], 2)} on held-out concepts, against {number(fit['unit_separation'], 2)} "
        "under unit costs."
    )
    return Panel("Cognates and other words", caption, sql, draw_separation(rows))


def information(subject: Subject) -> Panel:
    """The mean mutual information of the features, by the number of clusters."""
    rows, sql = subject.require("features/information_by_k", NO_INFORMATION)
    caption = (
        "The mean over all pairs of features, within the clusters of complete link. Small clusters raise it by chance."
    )
    return Panel("Mutual information", caption, sql, draw_information(rows))


PANELS = (
    Figure(name="weights", section=FEATURES, maker=weights),
    Figure(name="separation", section=FEATURES, maker=separation),
    Table(
        name="fits",
        section=FEATURES,
        query="features/fits",
        title="Separation factors",
        caption="Judge a fit by the held-out figure; at most 46 fits.",
        otherwise=NO_FIT,
    ),
    Figure(name="information", section=FEATURES, maker=information),
    Table(
        name="informative",
        section=FEATURES,
        query="features/information",
        title="Features that go together",
        caption="Over the whole study.",
        otherwise=NO_INFORMATION,
    ),
)
