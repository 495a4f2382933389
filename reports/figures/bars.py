"""Bar charts: the fitted weights, and the histograms of distances between cognates and between other words."""

import polars as pl

from isolect.reports.figures.colours import BLUE, ORANGE
from isolect.reports.figures.svg import FAINT, Scale, Svg, axes, widest, x_axis
from isolect.reports.wording import number

_BIN_WIDTH = 0.05  # as in separation.sql


def draw_weights(rows: pl.DataFrame) -> str:
    """Draw one bar for each row's `parameter` and `value`. The cost of an indel stands out in orange."""
    names = [name.replace("_", " ") for name in rows["parameter"]]
    left = widest(names) + 16
    svg = Svg(520, 20 * rows.height + 58)
    x = Scale(0, max(rows["value"]) * 1.14, left, 510)  # with room for the number after the longest bar
    x_axis(svg, x, 6, svg.height - 46, "cost")
    for place, (name, value) in enumerate(zip(names, rows["value"], strict=True)):
        y = 18 + 20 * place
        svg.add("rect", x=left, y=y - 7, width=x(value) - left, height=14, fill=ORANGE if name == "indel" else BLUE)
        svg.text(left - 8, y, name, "end")
        svg.text(x(value) + 5, y, number(value, 2), size=11, fill=FAINT)
    return svg.render("Fitted feature weights")


def draw_separation(rows: pl.DataFrame) -> str:
    """Draw two histograms over each other, from rows of `cognate`, `distance_from` and `share`."""
    svg = Svg(520, 330)
    x = Scale(0, max(rows["distance_from"]) + _BIN_WIDTH, 62, 505)
    y = Scale(0, max(rows["share"]) * 1.04, 285, 32)
    axes(svg, x, y, "distance between two forms of one concept", "share of the pairs")
    svg.legend(62, 12, [("cognates", BLUE, False), ("other words", ORANGE, False)])
    width = max(x(_BIN_WIDTH) - x(0) - 0.5, 0.5)
    for is_cognate, start, share in rows.rows():
        colour = BLUE if is_cognate else ORANGE
        svg.add("rect", x=x(start), y=y(share), width=width, height=y(0) - y(share), fill=colour, opacity=0.6)
    return svg.render("Distances of cognates and of other words")
