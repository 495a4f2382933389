"""Vowel charts: F2 from right to left and F1 downwards, so that they lie as on the IPA chart."""

import math

import polars as pl

from isolect.reports.figures.colours import CATEGORIES
from isolect.reports.figures.svg import FAINT, GRID, HALO, Box, Scale, Svg, claim, label, point_list, text_width
from isolect.reports.wording import number

ACROSS = 3  # charts in a row
_WIDTH, _HEIGHT = 350, 300  # of one chart
# Yellow and pale grey cannot be read as a letter on white.
_COLOURS = [colour for colour in CATEGORIES if colour not in ("#f0e442", "#bbbbbb")]
_STEPS_ASIDE = ((18, 0), (-18, 0), (0, -16), (0, 16))
_ELLIPSE_CORNERS = 32


def draw_vowel_charts(vowels: pl.DataFrame, normalised: bool, title: str) -> str:
    """Draw one chart for each `lect` in the rows of vowel_ellipses.sql, all on the same scales."""
    by_use = vowels.group_by("vowel").agg(pl.col("n").sum()).sort("n", "vowel", descending=True)["vowel"]
    colours = {vowel: _COLOURS[place % len(_COLOURS)] for place, vowel in enumerate(by_use)}
    f1_extremes = _extremes(vowels, "f1")
    f2_extremes = _extremes(vowels, "f2")
    charts = vowels.partition_by("lect")
    svg = Svg(_WIDTH * min(len(charts), ACROSS), _HEIGHT * math.ceil(len(charts) / ACROSS))
    for place, chart in enumerate(charts):
        left, top = _WIDTH * (place % ACROSS), _HEIGHT * (place // ACROSS)
        x = Scale.over(f2_extremes, left + _WIDTH - 14, left + 58)
        y = Scale.over(f1_extremes, top + 30, top + _HEIGHT - 46)
        _draw_frame(svg, x, y, " (normalised)" if normalised else " (Hz)", label(str(chart["lect"][0])))
        _draw_vowels(svg, chart, x, y, colours, decimals=2 if normalised else 0)
    return svg.render(title)


def _extremes(vowels: pl.DataFrame, formant: str) -> list[float]:
    """How far the ellipses reach in "f1" or "f2": one standard deviation to either side of each mean."""
    deviations = vowels[f"{formant}_variance"].sqrt()
    return [*(vowels[formant] - deviations), *(vowels[formant] + deviations)]


def _draw_vowels(svg: Svg, vowels: pl.DataFrame, x: Scale, y: Scale, colours: dict[str, str], decimals: int) -> None:
    """Draw one chart's ellipses, and over them its symbols. The commonest vowels choose their places first."""
    for row in vowels.iter_rows(named=True):
        colour = colours[row["vowel"]]
        svg.add("polygon", points=_ellipse(row, x, y), fill=colour, fill_opacity=0.1, stroke=colour, stroke_opacity=0.7)
    taken: list[Box] = []
    for row in vowels.sort("n", descending=True, maintain_order=True).iter_rows(named=True):
        mean = (x(row["f2"]), y(row["f1"]))
        _draw_symbol(svg, mean, label(row["vowel"]), colours[row["vowel"]], taken)
        tip = f"{row['vowel']}: F1 {number(row['f1'], decimals)}, F2 {number(row['f2'], decimals)}, n = {row['n']}"
        svg.dot(*mean, "transparent", 9, tip=tip)


def _draw_symbol(svg: Svg, mean: tuple[float, float], vowel: str, colour: str, taken: list[Box]) -> None:
    """Write a vowel at its mean. Where it would cover another, it steps aside and leaves a dot there."""
    size = 15 if len(vowel) < 4 else 10
    place = _free_place(mean, text_width(vowel, size) / 2 - 1, taken)
    if place != mean:
        svg.line([mean, place], colour, 0.7)
        svg.dot(*mean, colour, 1.6)
    svg.text(*place, vowel, "middle", size, fill=colour, font_weight="bold", **HALO)


def _free_place(mean: tuple[float, float], half_width: float, taken: list[Box]) -> tuple[float, float]:
    """Claim the nearest free place for a symbol. If there is none, it stays at its mean."""
    aside = [(mean[0] + reach * dx, mean[1] + reach * dy) for reach in (1, 1.8) for dx, dy in _STEPS_ASIDE]
    for x, y in (mean, *aside):
        if claim(taken, (x - half_width, y - 6, x + half_width, y + 6)):
            return x, y
    return mean


def _draw_frame(svg: Svg, x: Scale, y: Scale, unit: str, title: str) -> None:
    """Draw one chart's grid, values and titles."""
    for value, text in x.ticks():
        svg.line([(x(value), y.start), (x(value), y.end)], GRID)
        svg.text(x(value), y.end + 11, text, "middle", 10, fill=FAINT)
    for value, text in y.ticks():
        svg.line([(x.end, y(value)), (x.start, y(value))], GRID)
        svg.text(x.end - 5, y(value), text, "end", 10, fill=FAINT)
    svg.text((x.start + x.end) / 2, y.start - 14, title, "middle", 13, font_weight="bold")
    svg.text((x.start + x.end) / 2, y.end + 27, "F2" + unit, "middle", 11)
    svg.text(x.end - 44, (y.start + y.end) / 2, "F1" + unit, "middle", 11, turn=-90)


def _ellipse(row: dict[str, float], x: Scale, y: Scale) -> str:
    """The points of a vowel's ellipse of one standard deviation.

    It is the unit circle, multiplied by the Cholesky factor of the covariances.
    """
    across = math.sqrt(row["f2_variance"])
    slant = row["covariance"] / across if across else 0.0
    down = math.sqrt(max(row["f1_variance"] - slant**2, 0))
    angles = (corner * math.tau / _ELLIPSE_CORNERS for corner in range(_ELLIPSE_CORNERS))
    circle = ((math.cos(angle), math.sin(angle)) for angle in angles)
    return point_list((x(row["f2"] + across * cos), y(row["f1"] + slant * cos + down * sin)) for cos, sin in circle)
