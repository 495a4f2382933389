"""Colours that readers with any common colour blindness can tell apart."""

import base64
import io

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image

from isolect.reports.figures.svg import FAINT, INK, Scale, Svg

# Okabe and Ito's palette, then four of Paul Tol's.
CATEGORIES = (
    *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442", "#555555"),
    *("#332288", "#999933", "#882255", "#bbbbbb"),
)
BLUE = CATEGORIES[0]
ORANGE = CATEGORIES[5]
# Equally spaced stops, from pale yellow to dark blue. It darkens steadily, so it also reads in grey.
RAMP = np.array([[252, 250, 214], [188, 226, 184], [92, 184, 192], [42, 118, 176], [24, 42, 108]])
NO_DATA = (221, 221, 221)
_DARK_FROM = 0.62  # Past this share of the ramp, white text reads better than dark.
_STEPS_IN_A_PAGE = 256  # Neighbouring steps then differ by at most 2 in 255.


def of_cluster(cluster: int | None) -> str:
    """The colour of a cluster, counted from 1; grey for none."""
    return CATEGORIES[cluster - 1] if cluster else as_hex(NO_DATA)


def ink_on_ramp(share: float) -> str:
    """The colour for text on the ramp's colour at `share`."""
    return "#fff" if share > _DARK_FROM else INK


def colours_for_scripts() -> dict[str, object]:
    """The colours that a page's script paints with. The ramp comes as a list to look up, so it is defined only here."""
    steps = ramp(np.linspace(0, 1, _STEPS_IN_A_PAGE))
    return {"ramp": [as_hex(colour) for colour in steps], "noData": as_hex(NO_DATA), "chosen": ORANGE}


def ramp(shares: ArrayLike) -> NDArray[np.uint8]:
    """Red, green and blue for values from 0 to 1; grey for NaN."""
    values = np.asarray(shares, float)
    colours = np.stack([np.interp(values, np.linspace(0, 1, len(RAMP)), channel) for channel in RAMP.T], axis=-1)
    return np.where(np.isnan(colours), NO_DATA, colours).round().astype(np.uint8)


def as_hex(colour: ArrayLike) -> str:
    return "#" + bytes(np.asarray(colour, np.uint8)).hex()


def as_image(pixels: NDArray[np.uint8], few_colours: bool = False) -> str:
    """Pixels as a PNG in a data URL. `few_colours` makes it smaller, by using a palette."""
    image = Image.fromarray(pixels)
    if few_colours:
        image = image.quantize(128, dither=Image.Dither.NONE)
    file = io.BytesIO()
    image.save(file, "png")
    return "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()


def colour_bar(svg: Svg, scale: Scale, y: float, title: str, shares: tuple[float, float] = (0, 1)) -> None:
    """Draw the key to the ramp along `scale`. `shares` are the places on the ramp of its left and right end."""
    strip = as_image(ramp(np.linspace(*shares, 128)[None]))
    svg.add(
        "image", href=strip, x=scale.start, y=y, width=scale.end - scale.start, height=10, preserveAspectRatio="none"
    )
    for value, text in scale.ticks():
        svg.line([(scale(value), y + 10), (scale(value), y + 14)], FAINT)
        svg.text(scale(value), y + 22, text, "middle", 11, fill=FAINT)
    svg.text(scale.end + 12, y + 5, title, size=11)
