"""Charts of estimates with their intervals: means, gaps and convergence."""

from collections.abc import Sequence

from isolect.reports.figures.colours import BLUE, CATEGORIES, ORANGE
from isolect.reports.figures.svg import FAINT, Scale, Svg, axes, label, pairs, widest, x_axis
from isolect.reports.panels import Missing, Panel, Subject, interval, number

Estimate = tuple[float | None, float | None, float | None]
NO_STATISTICS = "This takes the statistics of three or more varieties that share words: isolect statistics STUDY."


def _forest(
    names: list[str], rows: Sequence[tuple[Estimate, Estimate]], legend: tuple[str, str], title: str, zero: bool
) -> Svg:
    """Two estimates on each line: a filled dot above a hollow one."""
    left, bottom = widest(names) + 16, 34 + 24 * len(rows)
    width = max(570 - left, 290)
    svg = Svg(left + width, bottom + 44)
    x = Scale.over(
        [*(value for row in rows for estimate in row for value in estimate), *[0] * zero], left, left + width - 16
    )
    x_axis(svg, x, 30, bottom, title)
    svg.legend(max(left - 90, 4), 12, [(legend[0], BLUE, False), (legend[1], ORANGE, True)])
    if zero:
        svg.line([(x(0), 30), (x(0), bottom)], FAINT)
    for place, (name, row) in enumerate(zip(names, rows, strict=True)):
        middle = 46 + 24 * place
        svg.text(left - 10, middle, name, "end")
        for (mean, low, high), colour, y in zip(row, (BLUE, ORANGE), (middle - 4, middle + 4), strict=True):
            if low is not None and high is not None:
                svg.line([(x(low), y), (x(high), y)], colour, 1.5)
            if mean is not None:
                svg.dot(x(mean), y, colour, 3.2, colour == ORANGE, f"{number(mean)} ({interval(low, high)})")
    return svg


def intervals(subject: Subject) -> Panel:
    nothing = f"This takes two {subject.plural} that share a {subject.item}."
    focus, all_pairs = subject.require("focus", nothing)[0].row(0), len(subject.lects) <= 8
    rows, sql = subject.require("intervals", nothing, focus=focus[0], all_pairs=all_pairs)
    names = [f"{label(a)} – {label(b)}" if all_pairs else label(b) for a, b in rows.select("a", "b").rows()]
    both = list(
        zip(
            rows.select("mean", "ci_low", "ci_high").rows(),
            rows.select("back_mean", "back_low", "back_high").rows(),
            strict=True,
        )
    )
    legend = ("first speaks, second hears", "the reverse") if all_pairs else (f"{label(focus[0])} speaks", "it hears")
    caption = f"Means with 95% intervals, the {subject.item} being the sampling unit."
    if not all_pairs:
        caption += f" From and to {focus[0]}, the {'reference' if focus[1] else 'most central'} {subject.level}."
    if rows["n_pairs"][0] > rows.height:
        caption += f" {rows.height} of {rows['n_pairs'][0]:,} are shown, evenly spread from nearest to farthest."
    return Panel(
        "Intervals", caption, sql, _forest(names, both, legend, "mean distance", False).render("Means with intervals")
    )


NO_GAP = "No pair differs by direction. That takes synonyms, or a directional measure such as surprisal."


def asymmetry(subject: Subject) -> Panel:
    rows, sql = subject.require("largest_gaps", NO_GAP)
    names = [
        f"{'* ' * ((p or 0) < 0.05 and p is not None)}{label(speaker)} ({own:.2f}) → {label(hearer)} ({other:.2f})"
        for speaker, hearer, own, other, p in rows.select(
            "speaker", "hearer", "speaker_forms", "hearer_forms", "p_adjusted"
        ).rows()
    ]
    gaps = (rows.select(f"{part}gap", f"{part}ci_low", f"{part}ci_high").rows() for part in ("", "balanced_"))
    svg = _forest(
        names,
        list(zip(*gaps, strict=True)),
        ("gap", "with equal numbers of forms"),
        "this direction less the other",
        True,
    )
    caption = (
        "The largest gaps, with 95% intervals. The arrow runs from speaker to hearer in the easier direction, and "
        "brackets give forms per concept. * marks an adjusted p below 0.05. A gap that shrinks to 0 with equal "
        "numbers of forms is due to synonym counts, real or elicited."
    )
    return Panel("Asymmetry", caption, sql, svg.render("Gaps between the two directions"))


def list_sizes(subject: Subject) -> Panel:
    subject.require("largest_gaps", NO_GAP)
    rows, sql = subject.ask("gaps_and_sizes")
    if rows["log_size_ratio"].n_unique() < 3:
        raise Missing("This takes three or more lists that differ in their numbers of synonyms.")
    svg = Svg(520, 370)
    x, y = Scale.over(rows["log_size_ratio"], 62, 505), Scale.over([*rows["gap"], *rows["balanced_gap"]], 325, 32)
    axes(svg, x, y, "log of (a's forms per concept ÷ b's)", "gap: a → b less b → a")
    svg.legend(62, 12, [("gap", BLUE, False), ("with equal numbers of forms", ORANGE, True)])
    radius = 3.2 if rows.height < 200 else 1.8
    for column, colour in (("balanced_gap", ORANGE), ("gap", BLUE)):
        for a, b, ratio, gap in rows.select("a", "b", "log_size_ratio", column).drop_nulls().rows():
            svg.dot(x(ratio), y(gap), colour, radius, colour == ORANGE, f"{a} – {b}" * (rows.height < 200), opacity=0.8)
    caption = f"Each pair's gap against the sizes of its two lists (r = {number(rows['r'][0], 2)})."
    caption += f" {rows.height:,} of {rows['n_pairs'][0]:,} pairs are drawn." * (rows["n_pairs"][0] > rows.height)
    return Panel("Asymmetry and list sizes", caption, sql, svg.render("Gaps against list sizes"))


def convergence(subject: Subject) -> Panel:
    rows, sql = subject.require("convergence", NO_STATISTICS)
    curves = sorted(rows.partition_by("hearer"), key=lambda curve: curve["mean"][-1])
    curves = [curves[round(i * (len(curves) - 1) / 3)] for i in range(4)] if len(curves) > 4 else curves
    # The first few concepts swing across the whole range, and would flatten the rest.
    curves = [curve[curve.height // 20 :] for curve in curves]
    svg = Svg(440 + widest(label(curve["hearer"][0]) for curve in curves), 350)
    x = Scale.over([0, *(curve["n_concepts"][-1] for curve in curves)], 62, 420, margin=0)
    y = Scale.over([v for curve in curves for name in ("band_low", "band_high", "mean") for v in curve[name]], 305, 12)
    axes(svg, x, y, f"{subject.item}s so far", "mean distance", whole_x=True)
    free = y.start
    for curve, colour in zip(curves, CATEGORIES, strict=False):
        drawn = curve.gather_every(-(-curve.height // 150)).vstack(curve[-1:])
        low, high, mean = (
            [(x(n), y(v)) for n, v in drawn.select("n_concepts", name).rows()]
            for name in ("band_low", "band_high", "mean")
        )
        svg.add("polygon", points=pairs(low + high[::-1]), fill=colour, opacity=0.16)
        svg.line(mean, colour, 1.6)
        free = min(mean[-1][1], free - 14)
        svg.dot(x.end + 8, free, colour, 3)
        svg.text(x.end + 15, free, label(curve["hearer"][0]))
    caption = (
        f"The mean from {rows['speaker'][0]} to some hearers as {subject.item}s are added in random order. The band "
        "holds 95% of 100 orders. It has to close at the full list, so it is no confidence interval."
    )
    return Panel("Convergence", caption, sql, svg.render("Convergence of the means"))
