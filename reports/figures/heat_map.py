"""The speaker × hearer heat map."""

import math
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from isolect.reports.figures.colours import as_hex, as_image, colour_bar, ink_on_ramp, ramp
from isolect.reports.figures.svg import Scale, Svg, label, widest
from isolect.reports.wording import interval, number

# The most varieties or participants for which a cell has room for its interval, for its mean, and for a name.
WITH_INTERVALS = 9
WITH_MEANS = 26
WITH_NAMES = 90
IMAGE_SIDE = 760  # of a heat map whose cells hold no text
MOST_PIXELS = 1400  # A larger square is thinned to this many rows and columns.
_SLANTED, _VERTICAL = -50, -90  # turns of the hearers' names, in degrees


def square_of(cells: pl.DataFrame, lects: list[str], column: str) -> NDArray[np.float64]:
    """One column of the cells as a square, whose rows are speakers and columns hearers. NaN stands for no figure."""
    speakers, hearers = (cells[side].cast(pl.Enum(lects)).to_physical().to_numpy() for side in ("speaker", "hearer"))
    square = np.full((len(lects), len(lects)), np.nan)
    square[speakers, hearers] = cells[column].cast(pl.Float64).to_numpy()
    return square


@dataclass(frozen=True)
class _Layout:
    """Where the square of cells lies, and how its names are set."""

    n_lects: int
    names: list[str]  # none if they have no room
    cell_width: float
    cell_height: float
    font_size: float
    turn: int  # of the hearers' names
    left: float
    top: float
    right_margin: float

    @property
    def width(self) -> float:
        return self.n_lects * self.cell_width

    @property
    def height(self) -> float:
        return self.n_lects * self.cell_height


def draw_heat_map(cells: pl.DataFrame, lects: list[str], means: NDArray[np.float64], title: str) -> str:
    """Draw the rows of cells.sql in the order of `lects`. `means` is the square of their means."""
    layout = _lay_out(lects)
    left, top = layout.left, layout.top
    svg = Svg(max(left + layout.width + layout.right_margin, left + 380), top + layout.height + 52)
    scale = Scale.over([np.nanmin(means), np.nanmax(means)], left, left + 240, margin=0)
    shares = (means - scale.low) / (scale.high - scale.low)
    area = {"x": left, "y": top, "width": layout.width, "height": layout.height}

    _draw_names(svg, layout)
    if len(lects) > WITH_MEANS:
        svg.add("image", href=_as_picture(shares), **area, preserveAspectRatio="none", image_rendering="pixelated")
    else:
        _draw_cells(svg, layout, cells, lects, shares, decimals=2 if scale.high < 10 else 1)
    svg.add("rect", class_="cells", **area, fill="#fff", fill_opacity=0)  # The page's script listens to this.
    colour_bar(svg, scale, top + layout.height + 16, "mean distance")
    return svg.render(title)


def _lay_out(lects: list[str]) -> _Layout:
    """Size the cells for what they will hold, and turn the hearers' names as far as they need."""
    n_lects = len(lects)
    if n_lects <= WITH_INTERVALS:
        cell_width, cell_height = 92.0, 52.0
    elif n_lects <= WITH_MEANS:
        cell_width, cell_height = 32.0, 24.0
    else:
        cell_width = cell_height = IMAGE_SIDE / n_lects
    font_size = min(12, cell_height * 0.95)
    names = [label(lect) for lect in lects] if n_lects <= WITH_NAMES else []
    name_width = widest(names, font_size)
    right_margin = 10.0
    if name_width < cell_width - 4:
        turn = 0
        top = 44.0
    elif cell_width > 20:
        turn = _SLANTED
        top = name_width * 0.8 + 34
        right_margin = name_width * 0.62  # The last name leans out this far.
    else:
        turn = _VERTICAL
        top = name_width * 0.9 + 34
    return _Layout(n_lects, names, cell_width, cell_height, font_size, turn, name_width + 34, top, right_margin)


def _draw_names(svg: Svg, layout: _Layout) -> None:
    """Write the speakers down the left side, and the hearers along the top."""
    svg.text(12, layout.top + layout.height / 2, "speaker", "middle", turn=-90, font_weight="bold")
    svg.text(layout.left + layout.width / 2, 12, "hearer", "middle", font_weight="bold")
    for place, name in enumerate(layout.names):
        svg.text(layout.left - 6, layout.top + (place + 0.5) * layout.cell_height, name, "end", layout.font_size)
        x = layout.left + (place + 0.5) * layout.cell_width
        if layout.turn:
            svg.text(x, layout.top - 6, name, "start", layout.font_size, turn=layout.turn)
        else:
            svg.text(x, layout.top - 10, name, "middle", layout.font_size)


def _colours(shares: NDArray[np.float64]) -> NDArray[np.uint8]:
    """The colour of each cell, with a white diagonal."""
    colours = ramp(shares)
    colours[np.diag_indices(len(shares))] = 255
    return colours


def _as_picture(shares: NDArray[np.float64]) -> str:
    """The cells as one PNG. It is enlarged, for viewers that would otherwise blur them."""
    step = math.ceil(len(shares) / MOST_PIXELS)
    enlargement = max(IMAGE_SIDE // len(shares), 1)
    pixels = _colours(shares)[::step, ::step].repeat(enlargement, axis=0).repeat(enlargement, axis=1)
    return as_image(pixels, few_colours=True)


def _draw_cells(
    svg: Svg, layout: _Layout, cells: pl.DataFrame, lects: list[str], shares: NDArray[np.float64], decimals: int
) -> None:
    """Draw each cell with its mean and, if there is room, its interval and counts. `decimals` is for a mean alone."""
    colours = _colours(shares)
    width, height = layout.cell_width, layout.cell_height
    for cell in cells.sort("speaker", "hearer").iter_rows(named=True):
        row, column = lects.index(cell["speaker"]), lects.index(cell["hearer"])
        x = layout.left + (column + 0.5) * width
        y = layout.top + (row + 0.5) * height
        fill = as_hex(colours[row, column])
        ink = ink_on_ramp(shares[row, column])
        svg.add("rect", x=x - width / 2, y=y - height / 2, width=width - 1, height=height - 1, fill=fill)
        if len(lects) > WITH_INTERVALS or cell["mean"] is None:
            svg.text(x, y, number(cell["mean"], decimals), "middle", 10, fill=ink)
        else:
            svg.text(x, y - 14, number(cell["mean"]), "middle", 13, fill=ink, font_weight="bold")
            svg.text(x, y + 2, interval(cell["ci_low"], cell["ci_high"]), "middle", 10, fill=ink)
            svg.text(x, y + 15, f"{cell['n_words']} / {cell['n_concepts']}", "middle", 10, fill=ink)
