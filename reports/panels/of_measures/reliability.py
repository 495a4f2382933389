"""How far a measure can be trusted: Cronbach's α, convergence, and agreement with outside matrices."""

import polars as pl

from isolect.reports.figures.curves import draw_alpha, draw_convergence
from isolect.reports.figures.scatter import Comparison, draw_validation
from isolect.reports.panels.declarations import (
    BOTH_LEVELS,
    NO_STATISTICS,
    Figure,
    Panel,
    Part,
    Section,
    Table,
    has_statistics,
)
from isolect.reports.panels.subject import Missing, Subject
from isolect.reports.wording import number

RELIABILITY = Section(
    "Reliability and validation", Part.MEASURE, applies=has_statistics, participant_title="Reliability"
)
NO_MATRIX = "Load coordinates, or a matrix of perceptual distances or intelligibility scores, to validate this measure."
MOST_CURVES = 4
MOST_POINTS = 2000  # the limit of validation_points.sql


def alpha(subject: Subject) -> Panel:
    """Cronbach's α by the length of the list."""
    too_little = f"Cronbach's α takes three {subject.plural} and two {subject.item}s that vary."
    rows, sql = subject.require("reliability/alpha", too_little)
    caption = (
        f"α is {number(rows['alpha'][-1], 2)} for the {rows['n_concepts'][-1]} {subject.item}s that vary. "
        "The band holds 95% of random subsets of each size, and the dashes mark the usual threshold of 0.7."
    )
    return Panel("Reliability", caption, sql, draw_alpha(rows, subject.item))


def convergence(subject: Subject) -> Panel:
    """How one speaker's means settle as the list grows, for a few hearers from the nearest to the farthest."""
    rows, sql = subject.require("reliability/convergence", NO_STATISTICS)
    curves = sorted(rows.partition_by("hearer"), key=lambda curve: curve["mean"][-1])
    if len(curves) > MOST_CURVES:
        last = len(curves) - 1
        curves = [curves[round(place * last / (MOST_CURVES - 1))] for place in range(MOST_CURVES)]
    caption = (
        f"The mean from {rows['speaker'][0]} to some hearers as {subject.item}s are added in random order. The band "
        "holds 95% of 100 orders. It has to close at the full list, so it is no confidence interval."
    )
    return Panel("Convergence", caption, sql, draw_convergence(curves, subject.item))


def averaged_correlations(subject: Subject) -> pl.DataFrame:
    """The measure's correlation with each outside matrix that has one, with the two directions averaged."""
    return subject.ask("reliability/validation").rows.filter(directions="averaged").drop_nulls("r")


def validation(subject: Subject) -> Panel:
    """The measure's distances against those of each outside matrix."""
    tests = averaged_correlations(subject)
    if tests.is_empty():
        raise Missing(NO_MATRIX)
    comparisons = []
    queries = []
    for matrix, r, p in tests.select("matrix", "r", "p_value").rows():
        points, sql = subject.ask("reliability/validation_points", matrix=matrix)
        comparisons.append(Comparison(matrix, r, p, points))
        queries.append(sql)
    caption = "A dot is a pair of varieties, with its directions averaged."
    if max(tests["n_pairs"]) > MOST_POINTS:
        caption += f" {MOST_POINTS:,} pairs are drawn; the correlation is of them all."
    return Panel("Validation", caption, "\n\n".join(queries), draw_validation(comparisons))


PANELS = (
    Figure(name="alpha", section=RELIABILITY, levels=BOTH_LEVELS, maker=alpha),
    Figure(name="convergence", section=RELIABILITY, levels=BOTH_LEVELS, maker=convergence),
    Figure(name="validation", section=RELIABILITY, maker=validation),
    Table(
        name="mantel",
        section=RELIABILITY,
        query="reliability/validation",
        title="Correlations",
        caption="Pearson's r, with Mantel's two-sided test.",
        otherwise=NO_MATRIX,
    ),
    Table(
        name="incoherence",
        section=RELIABILITY,
        query="reliability/incoherence",
        title="Local incoherence",
        caption="0 if the most alike sites are also the nearest.",
        otherwise=NO_MATRIX,
    ),
)
