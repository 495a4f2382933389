"""Charts of how the lects group: the dendrogram and the scaling."""

from isolect.reports.figures.colours import of_cluster
from isolect.reports.figures.intervals import NO_STATISTICS
from isolect.reports.figures.svg import FAINT, HALO, INK, Scale, Svg, axes, label, place_labels, widest, x_axis
from isolect.reports.panels import Panel, Subject, number

MOST_LEAVES, LEAVES_WHEN_FOLDED = 90, 40
MOST_NAMED_POINTS = 90
LINKAGES = {"complete": "Complete link", "upgma": "UPGMA", "wpgma": "WPGMA", "ward": "Ward's method"}


def dendrogram(subject: Subject) -> Panel:
    merges, sql = subject.require("dendrogram", NO_STATISTICS)
    order, n = subject.ask("lect_order")[0], merges.height + 1
    shown = merges if n <= MOST_LEAVES else merges[-LEAVES_WHEN_FOLDED + 1 :]
    # A tip is a run of leaves that no merge shown divides.
    firsts = sorted({1, *shown["split_leaf"]})
    tips = list(zip(firsts, [first - 1 for first in firsts[1:]] + [n], strict=True))
    names = [label(order["lect"][first - 1]) + f" and {last - first} more" * (last > first) for first, last in tips]
    pitch = 22 if len(tips) <= 30 else 16
    svg = Svg(370 + widest(names), pitch * len(tips) + 62)
    x = Scale(0, max(shown["height"]) * 1.02 or 1, 340, 26)
    x_axis(svg, x, 8, svg.height - 46, "distance at which groups merge")

    def colour(first: int, last: int) -> str:
        own, other = order["cluster"][first - 1], order["cluster"][last - 1]
        return of_cluster(own) if own == other else FAINT

    at = {tip: (x(0), 20.0 + pitch * place) for place, tip in enumerate(tips)}
    for tip, name in zip(tips, names, strict=True):
        svg.dot(x(0) + 8, at[tip][1], colour(*tip))
        svg.text(x(0) + 17, at[tip][1], name)
    supports = []
    for height, support, first, split, last in shown.select(
        "height", "support", "first_leaf", "split_leaf", "last_leaf"
    ).rows():
        upper, lower = at[first, split - 1], at[split, last]
        svg.line([upper, (x(height), upper[1]), (x(height), lower[1]), lower], colour(first, last), 1.6)
        at[first, last] = (x(height), (upper[1] + lower[1]) / 2)
        supports.append((*at[first, last], support))
    for left, middle, support in supports[:-1]:  # The root is always found.
        svg.text(
            left - 3,
            middle - 7,
            f"{support * 100:.0f}",
            "end",
            9.5,
            fill=INK if support >= 0.7 else FAINT,
            font_weight="bold" if support >= 0.7 else "normal",
            **HALO,
        )
    caption = (
        f"{LINKAGES[merges['linkage'][0]]} on the mean of both directions, coloured as {merges['k'][0]} clusters. "
        f"Numbers give the percentage of resampled {subject.item} lists with exactly that group; from 70 they are bold."
    )
    caption += f" The {n:,} {subject.plural} are folded into {len(tips)} branches." * (len(tips) < n)
    return Panel("Dendrogram", caption, sql, svg.render("Dendrogram"))


def mds(subject: Subject) -> Panel:
    rows, sql = subject.require("mds", NO_STATISTICS)
    # One unit is as long across as up, so that distances can be read off.
    x = Scale.over(rows["x"], 62, 555, margin=0.12)
    per_pixel, middle = (x.high - x.low) / (x.end - x.start), (min(rows["y"]) + max(rows["y"])) / 2
    height = max((max(rows["y"]) - min(rows["y"])) / per_pixel + 60, 160)
    y = Scale(middle - height * per_pixel / 2, middle + height * per_pixel / 2, height + 12, 12)
    svg = Svg(570, height + 58)
    axes(svg, x, y, "first dimension", "second dimension")
    points = [(x(across), y(up), name) for across, up, name in rows.select("x", "y", "lect").rows()]
    for (across, up, name), cluster in zip(points, rows["cluster"], strict=True):
        svg.dot(across, up, of_cluster(cluster), 4.5 if rows.height <= MOST_NAMED_POINTS else 3, tip=name, opacity=0.9)
    unnamed = place_labels(svg, points) if rows.height <= MOST_NAMED_POINTS else rows.height
    caption = (
        f"Kruskal's non-metric scaling, coloured by cluster. Stress is {number(rows['stress'][0])}, and the distances "
        f"here correlate with the measure's at r = {number(rows['r'][0], 2)}."
    )
    if rows["stress"][0] is not None and rows["stress"][0] < 0.01:
        caption += " It keeps only the order of the distances: at so low a stress, a group may shrink to one dot."
    caption += " Point at a dot for a name that has no room." * bool(unnamed)
    return Panel("Multidimensional scaling", caption, sql, svg.render("Multidimensional scaling"))
