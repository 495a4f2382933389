"""Line charts: Cronbach's α, the convergence of means, and mutual information."""

import math

import polars as pl

from isolect.reports.figures.colours import BLUE, CATEGORIES
from isolect.reports.figures.svg import FAINT, Scale, Svg, axes, label, point_list, widest
from isolect.reports.wording import RELIABLE_ALPHA, number

_LOWEST_ALPHA = -0.5  # On a very short list α has no lower bound, and would flatten the rest.
_MOST_POINTS = 150  # on one curve


def draw_information(rows: pl.DataFrame) -> str:
    """Draw rows of a number of clusters `k`, and `bits`."""
    svg = Svg(520, 300)
    x = Scale.over(rows["k"], 62, 505)
    y = Scale.over([0, *rows["bits"]], 255, 12)
    axes(svg, x, y, "number of clusters", "mean mutual information (bits)", whole_x=True)
    svg.line([(x(k), y(bits)) for k, bits in rows.rows()], BLUE, 2)
    for k, bits in rows.rows():
        svg.dot(x(k), y(bits), BLUE, tip=number(bits))
    return svg.render("Mutual information by number of clusters")


def draw_alpha(rows: pl.DataFrame, item: str) -> str:
    """Draw α and its band by the number of items. `item` is the word for them."""
    svg = Svg(520, 330)
    x = Scale(0, rows["n_concepts"][-1], 62, 505)
    y = Scale(max(min(0, *rows["alpha_low"]), _LOWEST_ALPHA), 1, 285, 12)
    axes(svg, x, y, f"{item}s", "Cronbach's α", whole_x=True)
    rows = rows.with_columns(pl.col("alpha_low", "alpha_high", "alpha").clip(lower_bound=y.low))
    low, high, mean = (_points(rows, column, x, y) for column in ("alpha_low", "alpha_high", "alpha"))
    svg.add("polygon", points=point_list(low + high[::-1]), fill=BLUE, opacity=0.18)
    svg.line([(x.start, y(RELIABLE_ALPHA)), (x.end, y(RELIABLE_ALPHA))], FAINT, stroke_dasharray="4 3")
    svg.line(mean, BLUE, 2)
    svg.dot(*mean[-1], BLUE, 3)
    return svg.render("Cronbach's alpha by length of list")


def draw_convergence(curves: list[pl.DataFrame], item: str) -> str:
    """Draw each hearer's running mean and its band. The curves come from the lowest to the highest."""
    # The first twentieth swings across the whole range, and would flatten the rest.
    curves = [curve[curve.height // 20 :] for curve in curves]
    columns = ("band_low", "band_high", "mean")
    svg = Svg(440 + widest(label(curve["hearer"][0]) for curve in curves), 350)
    x = Scale.over([0, *(curve["n_concepts"][-1] for curve in curves)], 62, 420, margin=0)
    y = Scale.over([value for curve in curves for column in columns for value in curve[column]], 305, 12)
    axes(svg, x, y, f"{item}s so far", "mean distance", whole_x=True)
    name_y = y.start
    for curve, colour in zip(curves, CATEGORIES, strict=False):
        thinned = curve.gather_every(math.ceil(curve.height / _MOST_POINTS)).vstack(curve[-1:])
        low, high, mean = (_points(thinned, column, x, y) for column in columns)
        svg.add("polygon", points=point_list(low + high[::-1]), fill=colour, opacity=0.16)
        svg.line(mean, colour, 1.6)
        _, end_y = mean[-1]
        name_y = min(end_y, name_y - 14)  # at the curve's end, but a line above the last name
        svg.dot(x.end + 8, name_y, colour, 3)
        svg.text(x.end + 15, name_y, label(curve["hearer"][0]))
    return svg.render("Convergence of the means")


def _points(rows: pl.DataFrame, column: str, x: Scale, y: Scale) -> list[tuple[float, float]]:
    """A column against `n_concepts`, in pixels."""
    return [(x(n_concepts), y(value)) for n_concepts, value in rows.select("n_concepts", column).rows()]
