"""The dendrogram. A group is a run of leaves, known by its first and last one, counted from 1."""

import polars as pl

from isolect.reports.figures.colours import of_cluster
from isolect.reports.figures.svg import FAINT, HALO, INK, Scale, Svg, label, widest, x_axis

Group = tuple[int, int]
FIRM_SUPPORT = 0.7  # From here a group's support is bold.
_MOST_TIPS_WIDELY_SET = 30


def draw_dendrogram(merges: pl.DataFrame, leaves: pl.DataFrame) -> str:
    """Draw the rows of dendrogram.sql over the `leaves`, which have a `lect` and a `cluster`.

    If only the last merges are given, each group that none of them divides is folded into one tip.
    """
    firsts = sorted({1, *merges["split_leaf"]})
    lasts = [first - 1 for first in firsts[1:]] + [leaves.height]
    tips = list(zip(firsts, lasts, strict=True))
    names = [_tip_name(tip, leaves) for tip in tips]
    line_height = 22 if len(tips) <= _MOST_TIPS_WIDELY_SET else 16
    svg = Svg(370 + widest(names), line_height * len(tips) + 62)
    x = Scale(0, max(merges["height"]) * 1.02 or 1, 340, 26)
    x_axis(svg, x, 8, svg.height - 46, "distance at which groups merge")

    nodes: dict[Group, tuple[float, float]] = {}
    for place, (tip, name) in enumerate(zip(tips, names, strict=True)):
        y = 20.0 + line_height * place
        nodes[tip] = (x(0), y)
        svg.dot(x(0) + 8, y, _colour(tip, leaves))
        svg.text(x(0) + 17, y, name)
    for height, first, split, last in merges.select("height", "first_leaf", "split_leaf", "last_leaf").rows():
        upper_x, upper_y = nodes[first, split - 1]
        lower_x, lower_y = nodes[split, last]
        fork = [(upper_x, upper_y), (x(height), upper_y), (x(height), lower_y), (lower_x, lower_y)]
        svg.line(fork, _colour((first, last), leaves), 1.6)
        nodes[first, last] = (x(height), (upper_y + lower_y) / 2)
    # The last merge is the root, which every resample has.
    for first, last, support in merges.select("first_leaf", "last_leaf", "support").rows()[:-1]:
        _write_support(svg, *nodes[first, last], support)
    return svg.render("Dendrogram")


def _tip_name(tip: Group, leaves: pl.DataFrame) -> str:
    first, last = tip
    name = label(leaves["lect"][first - 1])
    return f"{name} and {last - first} more" if last > first else name


def _colour(group: Group, leaves: pl.DataFrame) -> str:
    """The colour of a group's cluster, or grey if it spans several."""
    first_cluster, last_cluster = (leaves["cluster"][leaf - 1] for leaf in group)
    return of_cluster(first_cluster) if first_cluster == last_cluster else FAINT


def _write_support(svg: Svg, x: float, y: float, support: float) -> None:
    is_firm = support >= FIRM_SUPPORT
    fill = INK if is_firm else FAINT
    weight = "bold" if is_firm else "normal"
    svg.text(x - 3, y - 7, f"{support * 100:.0f}", "end", 9.5, fill=fill, font_weight=weight, **HALO)
