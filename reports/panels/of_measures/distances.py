"""The distances themselves: the heat map, the means with their intervals, and the ranking."""

import numpy as np

from isolect.reports.figures.forest import Forest, draw_forest
from isolect.reports.figures.heat_map import WITH_INTERVALS, WITH_NAMES, draw_heat_map, square_of
from isolect.reports.figures.svg import label
from isolect.reports.panels.declarations import (
    BOTH_LEVELS,
    PARTICIPANTS,
    Figure,
    Panel,
    Part,
    Section,
    Table,
    has_statistics,
)
from isolect.reports.panels.subject import Missing, Subject

DISTANCES = Section("Distances", Part.MEASURE)
MOST_FOR_ALL_PAIRS = 8  # Eight varieties make 28 pairs, which still fit one chart.


def heat_map(subject: Subject) -> Panel:
    """The mean distance from each speaker to each hearer."""
    cells, sql = subject.ask("distances/cells")
    n_lects = len(subject.lects)
    means = square_of(cells, subject.lects, "mean")
    if np.isnan(means).all():
        raise Missing(f"No two {subject.plural} share a {subject.item} that this measure can use.")
    caption = "How far each speaker's words are from each hearer's. Darker is farther."
    if n_lects <= WITH_INTERVALS:
        caption += f" Under each mean stand its 95% interval and the numbers of words and {subject.item}s."
    if n_lects > WITH_NAMES:
        caption += f" With {n_lects:,} {subject.plural} there is no room for names: point at a cell to read it."
    if np.isnan(means).sum() > n_lects:  # The diagonal is always empty.
        caption += " Grey cells have nothing to compare."
    if has_statistics(subject):
        caption += " In the order of the dendrogram."
    svg = draw_heat_map(cells, subject.lects, means, f"Heat map of {subject.measure}")
    return Panel("Speaker × hearer", caption, sql, svg)


def intervals(subject: Subject) -> Panel:
    """The means of both directions with their intervals: of all pairs or, in a larger study, of those with one."""
    no_pair = f"This takes two {subject.plural} that share a {subject.item}."
    focus, is_reference = subject.require("distances/focus", no_pair).rows.row(0)
    all_pairs = len(subject.lects) <= MOST_FOR_ALL_PAIRS
    rows, sql = subject.require("distances/intervals", no_pair, focus=focus, all_pairs=all_pairs)
    caption = f"Means with 95% intervals, the {subject.item} being the sampling unit."
    if all_pairs:
        names = [f"{label(a)} – {label(b)}" for a, b in rows.select("a", "b").rows()]
        legend = ("first speaks, second hears", "the reverse")
    else:
        names = [label(hearer) for hearer in rows["b"]]
        legend = (f"{label(focus)} speaks", "it hears")
        caption += f" From and to {focus}, the {'reference' if is_reference else 'most central'} {subject.level}."
    if rows["n_pairs"][0] > rows.height:
        caption += f" {rows.height} of {rows['n_pairs'][0]:,} are shown, evenly spread from nearest to farthest."
    forest = Forest(
        names,
        filled=rows.select("mean", "ci_low", "ci_high").rows(),
        hollow=rows.select("back_mean", "back_low", "back_high").rows(),
        legend=legend,
        axis_title="mean distance",
    )
    return Panel("Intervals", caption, sql, draw_forest(forest, "Means with intervals"))


PANELS = (
    Figure(name="heat_map", section=DISTANCES, levels=BOTH_LEVELS, maker=heat_map),
    Figure(name="intervals", section=DISTANCES, levels=BOTH_LEVELS, maker=intervals),
    Table(
        name="ranking",
        section=DISTANCES,
        query="distances/ranking",
        title="Ranking from the reference",
        caption="Each rank is tested against the next, paired by concept and not adjusted; at most 25 are listed. A "
        "hearer with more forms per concept ranks closer for that reason alone.",
        otherwise="To rank the varieties from one of them: isolect statistics STUDY --reference NAME.",
    ),
    Table(
        name="within_between",
        section=DISTANCES,
        levels=PARTICIPANTS,
        query="distances/within_between",
        title="Within and between varieties",
        caption="Means over pairs of participants, with the closest and farthest pair; at most 60 rows.",
        otherwise="This takes participants.",
    ),
)
