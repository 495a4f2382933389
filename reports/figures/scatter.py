"""Scatter plots: gaps against list sizes, a measure against outside matrices, and the scaling."""

from typing import NamedTuple

import polars as pl

from isolect.reports.figures.colours import BLUE, ORANGE, of_cluster
from isolect.reports.figures.svg import Scale, Svg, axes, label, place_labels
from isolect.reports.wording import number, p_value

# From this many pairs, dots are small and have no tips.
_MANY_GAPS = 200
_MANY_DISTANCES = 300
MOST_NAMED_POINTS = 90
_PLOT_HEIGHT = 370


class Comparison(NamedTuple):
    """A measure beside one outside matrix."""

    matrix: str
    r: float
    p_value: float | None
    points: pl.DataFrame  # a, b, the outside value and the measure's distance


def draw_gaps_against_sizes(rows: pl.DataFrame) -> str:
    """Draw each pair's `gap` and `balanced_gap` against its `log_size_ratio`."""
    svg = Svg(520, _PLOT_HEIGHT)
    x = Scale.over(rows["log_size_ratio"], 62, 505)
    y = Scale.over([*rows["gap"], *rows["balanced_gap"]], 325, 32)
    axes(svg, x, y, "log of (a's forms per concept ÷ b's)", "gap: a → b less b → a")
    svg.legend(62, 12, [("gap", BLUE, False), ("with equal numbers of forms", ORANGE, True)])
    are_few = rows.height < _MANY_GAPS
    for column, colour, hollow in (("balanced_gap", ORANGE, True), ("gap", BLUE, False)):
        for a, b, ratio, gap in rows.select("a", "b", "log_size_ratio", column).drop_nulls().rows():
            tip = f"{a} – {b}" if are_few else ""
            svg.dot(x(ratio), y(gap), colour, 3.2 if are_few else 1.8, hollow, tip, opacity=0.8)
    return svg.render("Gaps against list sizes")


def draw_validation(comparisons: list[Comparison]) -> str:
    """Draw one plot for each outside matrix, each under the last."""
    svg = Svg(520, _PLOT_HEIGHT * len(comparisons))
    for place, (matrix, r, p, points) in enumerate(comparisons):
        top = _PLOT_HEIGHT * place
        x = Scale.over(points["outside"], 62, 500)
        y = Scale.over(points["distance"], top + 325, top + 32)
        axes(svg, x, y, "kilometres apart" if matrix == "geography" else label(matrix), "mean distance")
        svg.text(62, top + 14, f"r = {number(r, 2)}, {p_value(p)} by Mantel's test", font_weight="bold")
        for a, b, outside, distance in points.rows():
            if points.height < _MANY_DISTANCES:
                svg.dot(x(outside), y(distance), BLUE, 3.2, tip=f"{a} – {b}", opacity=0.7)
            else:
                svg.dot(x(outside), y(distance), BLUE, 1.8, opacity=0.4)
    return svg.render("The measure against outside matrices")


def draw_scaling(rows: pl.DataFrame) -> tuple[str, int]:
    """Draw each `lect` at its `x` and `y`, coloured by `cluster`. Returns the SVG, and how many names had no room."""
    # One unit is as long across as up, so that distances can be read off.
    x = Scale.over(rows["x"], 62, 555, margin=0.12)
    per_pixel = (x.high - x.low) / (x.end - x.start)
    middle = (min(rows["y"]) + max(rows["y"])) / 2
    height = max((max(rows["y"]) - min(rows["y"])) / per_pixel + 60, 160)
    y = Scale(middle - height * per_pixel / 2, middle + height * per_pixel / 2, height + 12, 12)
    svg = Svg(570, height + 58)
    axes(svg, x, y, "first dimension", "second dimension")
    are_few = rows.height <= MOST_NAMED_POINTS
    points = [(x(across), y(up), name) for across, up, name in rows.select("x", "y", "lect").rows()]
    for (across, up, name), cluster in zip(points, rows["cluster"], strict=True):
        svg.dot(across, up, of_cluster(cluster), 4.5 if are_few else 3, tip=name, opacity=0.9)
    n_unnamed = place_labels(svg, points) if are_few else rows.height
    return svg.render("Multidimensional scaling"), n_unnamed
