"""A forest plot: on each line a name and two estimates with their intervals."""

from collections.abc import Sequence
from dataclasses import dataclass

from isolect.reports.figures.colours import BLUE, ORANGE
from isolect.reports.figures.svg import FAINT, Scale, Svg, widest, x_axis
from isolect.reports.wording import interval, number

Estimate = tuple[float | None, float | None, float | None]  # a mean, and the low and high end of its interval
_LINE_HEIGHT = 24


@dataclass(frozen=True)
class Forest:
    """Each name has one estimate that is drawn with a filled dot, and under it one with a hollow dot."""

    names: list[str]
    filled: Sequence[Estimate]
    hollow: Sequence[Estimate]
    legend: tuple[str, str]  # what the filled and the hollow dots stand for
    axis_title: str
    marks_zero: bool = False


def draw_forest(forest: Forest, title: str) -> str:
    """Draw two estimates with their intervals on each line, one filled and one hollow."""
    left = widest(forest.names) + 16
    bottom = 34 + _LINE_HEIGHT * len(forest.names)
    width = max(570 - left, 290)
    svg = Svg(left + width, bottom + 44)
    values = [value for estimate in (*forest.filled, *forest.hollow) for value in estimate]
    if forest.marks_zero:
        values.append(0)
    x = Scale.over(values, left, left + width - 16)
    x_axis(svg, x, 30, bottom, forest.axis_title)
    svg.legend(max(left - 90, 4), 12, [(forest.legend[0], BLUE, False), (forest.legend[1], ORANGE, True)])
    if forest.marks_zero:
        svg.line([(x(0), 30), (x(0), bottom)], FAINT)
    for place, (name, filled, hollow) in enumerate(zip(forest.names, forest.filled, forest.hollow, strict=True)):
        middle = 46 + _LINE_HEIGHT * place
        svg.text(left - 10, middle, name, "end")
        _draw_estimate(svg, filled, x, middle - 4, hollow=False)
        _draw_estimate(svg, hollow, x, middle + 4, hollow=True)
    return svg.render(title)


def _draw_estimate(svg: Svg, estimate: Estimate, x: Scale, y: float, hollow: bool) -> None:
    mean, low, high = estimate
    colour = ORANGE if hollow else BLUE
    if low is not None and high is not None:
        svg.line([(x(low), y), (x(high), y)], colour, 1.5)
    if mean is not None:
        svg.dot(x(mean), y, colour, 3.2, hollow, f"{number(mean)} ({interval(low, high)})")
