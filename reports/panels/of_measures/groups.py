"""How the varieties or participants group: the dendrogram, the scaling, the clusters and what marks them."""

from isolect.reports.figures.dendrogram import draw_dendrogram
from isolect.reports.figures.scatter import draw_scaling
from isolect.reports.panels.declarations import (
    BOTH_LEVELS,
    NO_STATISTICS,
    Figure,
    Notice,
    Panel,
    Part,
    Section,
    Table,
    has_statistics,
)
from isolect.reports.panels.subject import Subject
from isolect.reports.wording import number

GROUPS = Section("Groups", Part.MEASURE, applies=has_statistics)
WITHOUT_STATISTICS = Section("Groups and reliability", Part.MEASURE, applies=lambda run: not has_statistics(run))
LINKAGES = {"complete": "Complete link", "upgma": "UPGMA", "wpgma": "WPGMA", "ward": "Ward's method"}
MOST_LEAVES = 90  # A taller dendrogram is folded.
BRANCHES_WHEN_FOLDED = 40
DEGENERATE_STRESS = 0.01  # Below this, non-metric scaling may have collapsed whole groups.


def dendrogram(subject: Subject) -> Panel:
    """The chosen clustering's tree, with the support of each group."""
    merges, sql = subject.require("groups/dendrogram", NO_STATISTICS)
    caption = (
        f"{LINKAGES[merges['linkage'][0]]} on the mean of both directions, coloured as {merges['k'][0]} clusters. "
        f"Numbers give the percentage of resampled {subject.item} lists with exactly that group; from 70 they are bold."
    )
    n_leaves = merges.height + 1
    if n_leaves > MOST_LEAVES:
        merges = merges.tail(BRANCHES_WHEN_FOLDED - 1)
        caption += f" The {n_leaves:,} {subject.plural} are folded into {BRANCHES_WHEN_FOLDED} branches."
    leaves = subject.ask("subjects/lect_order").rows.head(n_leaves)
    return Panel("Dendrogram", caption, sql, draw_dendrogram(merges, leaves))


def mds(subject: Subject) -> Panel:
    """The non-metric scaling in two dimensions."""
    rows, sql = subject.require("groups/mds", NO_STATISTICS)
    svg, n_unnamed = draw_scaling(rows)
    stress = rows["stress"][0]
    caption = (
        f"Kruskal's non-metric scaling, coloured by cluster. Stress is {number(stress)}, and the distances "
        f"here correlate with the measure's at r = {number(rows['r'][0], 2)}."
    )
    if stress is not None and stress < DEGENERATE_STRESS:
        caption += " It keeps only the order of the distances: at so low a stress, a group may shrink to one dot."
    if n_unnamed:
        caption += " Point at a dot for a name that has no room."
    return Panel("Multidimensional scaling", caption, sql, svg)


PANELS = (
    Figure(name="dendrogram", section=GROUPS, levels=BOTH_LEVELS, maker=dendrogram),
    Figure(name="mds", section=GROUPS, levels=BOTH_LEVELS, maker=mds),
    Table(
        name="clusters",
        section=GROUPS,
        levels=BOTH_LEVELS,
        query="groups/clusters",
        title="Clusters",
        otherwise=NO_STATISTICS,
    ),
    Table(
        name="shibboleths",
        section=GROUPS,
        levels=BOTH_LEVELS,
        query="groups/shibboleths",
        title="Shibboleths",
        caption="The five variants that best mark each cluster. Representativeness is the share of the cluster that "
        "has the variant; distinctiveness is 1 if nobody outside does.",
        otherwise=NO_STATISTICS,
    ),
    Notice(
        name="no_statistics",
        section=WITHOUT_STATISTICS,
        levels=BOTH_LEVELS,
        text="These come with: isolect statistics STUDY --level participant.",
    ),
)
