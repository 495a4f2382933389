"""Vowel charts: F2 from right to left and F1 downwards, so that they lie as on the IPA chart."""

import math

import polars as pl

from isolect.reports.figures.colours import CATEGORIES
from isolect.reports.figures.svg import FAINT, GRID, HALO, Box, Scale, Svg, claim, label, pairs, text_width
from isolect.reports.panels import Panel, Subject, number

NO_VOWELS = "Vowel charts come with recordings and isolect formants STUDY, or with a formant table."
MOST_CHARTS, MOST_VOWELS, ACROSS = 60, 24, 3
_WIDTH, _HEIGHT = 350, 300
# Yellow cannot be read as a letter on white.
_COLOURS = [colour for colour in CATEGORIES if colour not in ("#f0e442", "#bbbbbb")]
_ASIDE = ((18, 0), (-18, 0), (0, -16), (0, 16))
_NAMES = {"nearey1": "Nearey 1", "nearey2": "Nearey 2", "lobanov": "Lobanov"}


def vowel_chart(subject: Subject) -> Panel:
    return _charts(subject, normalised=True)


def raw_vowel_chart(subject: Subject) -> Panel:
    return _charts(subject, normalised=False)


def _charts(subject: Subject, normalised: bool) -> Panel:
    rows, sql = subject.require("vowel_ellipses", NO_VOWELS, normalised=normalised)
    lects = rows["lect"].unique(maintain_order=True).to_list()
    shown = rows.filter(
        pl.col("lect").is_in(lects[:MOST_CHARTS]),
        pl.col("n").rank("ordinal", descending=True).over("lect") <= MOST_VOWELS,
    ).with_columns(pl.col("f1_variance", "f2_variance", "covariance").fill_null(0) * (pl.col("n") > 2))
    by_use = shown.group_by("vowel").agg(pl.col("n").sum()).sort("n", "vowel", descending=True)["vowel"]
    colours = {vowel: _COLOURS[place % len(_COLOURS)] for place, vowel in enumerate(by_use)}
    f1, f2 = (
        [*(shown[f] - shown[f"{f}_variance"].sqrt()), *(shown[f] + shown[f"{f}_variance"].sqrt())] for f in ("f1", "f2")
    )
    count = min(len(lects), MOST_CHARTS)
    svg, unit = (
        Svg(_WIDTH * min(count, ACROSS), _HEIGHT * math.ceil(count / ACROSS)),
        " (normalised)" if normalised else " (Hz)",
    )
    for place, ((lect,), own) in enumerate(shown.group_by("lect", maintain_order=True)):
        left, top = _WIDTH * (place % ACROSS), _HEIGHT * (place // ACROSS)
        x, y = Scale.over(f2, left + _WIDTH - 14, left + 58), Scale.over(f1, top + 30, top + _HEIGHT - 46)
        _frame(svg, x, y, unit, label(str(lect)))
        for row in own.iter_rows(named=True):
            svg.add(
                "polygon",
                points=_ellipse(row, x, y),
                fill=colours[row["vowel"]],
                fill_opacity=0.1,
                stroke=colours[row["vowel"]],
                stroke_opacity=0.7,
            )
        taken: list[Box] = []
        for row in own.sort("n", descending=True, maintain_order=True).iter_rows(named=True):
            at, decimals = (x(row["f2"]), y(row["f1"])), 2 * normalised
            _symbol(svg, *at, label(row["vowel"]), colours[row["vowel"]], taken)
            tip = f"{row['vowel']}: F1 {number(row['f1'], decimals)}, F2 {number(row['f2'], decimals)}, n = {row['n']}"
            svg.dot(*at, "transparent", 9, tip=tip)
    title = f"Vowels by {subject.level}, {'normalised' if normalised else 'as measured'}"
    caption = "A symbol is the mean of the kept tokens and, from three of them, its ellipse one standard deviation."
    caption += f" Each participant is normalised by {_NAMES[rows['normalisation'][0]]}." * normalised
    caption += " Voices differ, so compare varieties in the normalised chart." * (
        not normalised and subject.level == "variety"
    )
    caption += f" The first {MOST_CHARTS} of {len(lects):,} are drawn." * (len(lects) > MOST_CHARTS)
    caption += f" Each chart has its {MOST_VOWELS} commonest vowels." * (
        max(rows["lect"].value_counts()["count"]) > MOST_VOWELS
    )
    return Panel(title, caption, sql, svg.render(title), wide=count > 1)


def _symbol(svg: Svg, x: float, y: float, vowel: str, colour: str, taken: list[Box]) -> None:
    """Where it would cover another, it steps aside and leaves a dot at the mean."""
    size = 15 if len(vowel) < 4 else 10
    half = text_width(vowel, size) / 2 - 1
    places = [(x, y), *((x + far * dx, y + far * dy) for far in (1, 1.8) for dx, dy in _ASIDE)]
    a, b = next(((a, b) for a, b in places if claim(taken, (a - half, b - 6, a + half, b + 6))), (x, y))
    if (a, b) != (x, y):
        svg.line([(x, y), (a, b)], colour, 0.7)
        svg.dot(x, y, colour, 1.6)
    svg.text(a, b, vowel, "middle", size, fill=colour, font_weight="bold", **HALO)


def _frame(svg: Svg, x: Scale, y: Scale, unit: str, title: str) -> None:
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
    """The unit circle through the Cholesky factor of the covariances."""
    across = math.sqrt(row["f2_variance"])
    slant = row["covariance"] / across if across else 0.0
    down = math.sqrt(max(row["f1_variance"] - slant**2, 0))
    circle = ((math.cos(step * math.pi / 16), math.sin(step * math.pi / 16)) for step in range(32))
    return pairs((x(row["f2"] + across * c), y(row["f1"] + slant * c + down * s)) for c, s in circle)
