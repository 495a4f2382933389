"""The speaker × hearer heat map."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from isolect.reports.figures.colours import as_hex, as_image, colour_bar, ramp
from isolect.reports.figures.svg import INK, Scale, Svg, label, widest
from isolect.reports.panels import Missing, Panel, Subject, interval, number

# The most lects for which a cell has room for its interval, for its mean, and for a name.
WITH_INTERVALS, WITH_MEANS, WITH_NAMES = 9, 26, 90
MOST_PIXELS = 1400


def square_of(cells: pl.DataFrame, lects: list[str], column: str) -> NDArray[np.float64]:
    """Rows are speakers; NaN where there is no figure."""
    a, b = (cells[side].cast(pl.Enum(lects)).to_physical().to_numpy() for side in ("speaker", "hearer"))
    square = np.full((len(lects), len(lects)), np.nan)
    square[a, b] = cells[column].cast(pl.Float64).to_numpy()
    return square


def heat_map(subject: Subject) -> Panel:
    (cells, sql), lects = subject.ask("cells"), subject.lects
    means, n = square_of(cells, lects, "mean"), len(lects)
    if np.isnan(means).all():
        raise Missing(f"No two {subject.plural} share a {subject.item} that this measure can use.")
    width, height = (92.0, 52.0) if n <= WITH_INTERVALS else (32.0, 24.0) if n <= WITH_MEANS else (760 / n,) * 2
    size = min(12, height * 0.95)
    names = [label(lect) for lect in lects] if n <= WITH_NAMES else []
    room, upright = widest(names, size), widest(names, size) < width - 4
    turn = 0 if upright else -50 if width > 20 else -90
    left, top = room + 34, 44 if upright else room * (0.8 if turn == -50 else 0.9) + 34
    svg = Svg(max(left + n * width + (room * 0.62 if turn == -50 else 10), left + 380), top + n * height + 52)
    scale = Scale.over([np.nanmin(means), np.nanmax(means)], left, left + 240, margin=0)
    shares = (means - scale.low) / (scale.high - scale.low)
    colours = ramp(shares)
    colours[np.diag_indices(n)] = 255

    svg.text(12, top + n * height / 2, "speaker", "middle", turn=-90, font_weight="bold")
    svg.text(left + n * width / 2, 12, "hearer", "middle", font_weight="bold")
    for place, name in enumerate(names):
        svg.text(left - 6, top + (place + 0.5) * height, name, "end", size)
        svg.text(
            left + (place + 0.5) * width,
            top - (10 if upright else 6),
            name,
            "middle" if upright else "start",
            size,
            turn=turn,
        )
    area = {"x": left, "y": top, "width": n * width, "height": n * height}
    if n > WITH_MEANS:
        step = -(-n // MOST_PIXELS)
        # Enlarged, for viewers that would otherwise blur the cells.
        pixels = colours[::step, ::step].repeat(max(760 // n, 1), axis=0).repeat(max(760 // n, 1), axis=1)
        svg.add(
            "image",
            href=as_image(pixels, few_colours=True),
            **area,
            preserveAspectRatio="none",
            image_rendering="pixelated",
        )
    else:
        for cell in cells.sort("speaker", "hearer").iter_rows(named=True):
            a, b = lects.index(cell["speaker"]), lects.index(cell["hearer"])
            x, y, ink = left + (b + 0.5) * width, top + (a + 0.5) * height, "#fff" if shares[a, b] > 0.62 else INK
            svg.add(
                "rect",
                x=x - width / 2,
                y=y - height / 2,
                width=width - 1,
                height=height - 1,
                fill=as_hex(colours[a, b]),
            )
            if n > WITH_INTERVALS or cell["mean"] is None:
                svg.text(x, y, number(cell["mean"], 2 if scale.high < 10 else 1), "middle", 10, fill=ink)
                continue
            svg.text(x, y - 14, number(cell["mean"]), "middle", 13, fill=ink, font_weight="bold")
            svg.text(x, y + 2, interval(cell["ci_low"], cell["ci_high"]), "middle", 10, fill=ink)
            svg.text(x, y + 15, f"{cell['n_words']} / {cell['n_concepts']}", "middle", 10, fill=ink)
    svg.add("rect", class_="cells", **area, fill="#fff", fill_opacity=0)
    colour_bar(svg, scale, top + n * height + 16, "mean distance")

    caption = "How far each speaker's words are from each hearer's. Darker is farther."
    if n <= WITH_INTERVALS:
        caption += f" Under each mean stand its 95% interval and the numbers of words and {subject.item}s."
    if n > WITH_NAMES:
        caption += f" With {n:,} {subject.plural} there is no room for names: point at a cell to read it."
    if np.isnan(means).sum() > n:
        caption += " Grey cells have nothing to compare."
    order = " In the order of the dendrogram." * subject.about["has_statistics"]
    return Panel("Speaker × hearer", caption + order, sql, svg.render(f"Heat map of {subject.measure}"))
