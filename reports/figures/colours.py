"""Colours that readers with any common colour blindness can tell apart."""

import base64
import io

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image

from isolect.reports.figures.svg import FAINT, Scale, Svg

# Okabe and Ito's palette, then four of Paul Tol's.
CATEGORIES = (
    *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442", "#555555"),
    *("#332288", "#999933", "#882255", "#bbbbbb"),
)
BLUE, ORANGE = CATEGORIES[0], "#d55e00"
# It darkens steadily, so it also reads in grey.
RAMP = np.array([[252, 250, 214], [188, 226, 184], [92, 184, 192], [42, 118, 176], [24, 42, 108]])
NO_DATA = (221, 221, 221)


def of_cluster(cluster: int | None) -> str:
    return CATEGORIES[cluster - 1] if cluster else as_hex(NO_DATA)


def ramp(shares: ArrayLike) -> NDArray[np.uint8]:
    """Red, green and blue for values from 0 to 1; grey for NaN."""
    values = np.asarray(shares, float)
    colours = np.stack([np.interp(values, np.linspace(0, 1, len(RAMP)), channel) for channel in RAMP.T], axis=-1)
    return np.where(np.isnan(colours), NO_DATA, colours).round().astype(np.uint8)


def as_hex(colour: ArrayLike) -> str:
    return "#" + bytes(np.asarray(colour, np.uint8)).hex()


def as_image(pixels: NDArray[np.uint8], few_colours: bool = False) -> str:
    """A PNG, as a data URL."""
    file, image = io.BytesIO(), Image.fromarray(pixels)
    (image.quantize(128, dither=Image.Dither.NONE) if few_colours else image).save(file, "png")
    return "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()


def colour_bar(svg: Svg, scale: Scale, y: float, title: str, shares: tuple[float, float] = (0, 1)) -> None:
    size = {"width": scale.end - scale.start, "height": 10}
    svg.add(
        "image",
        href=as_image(ramp(np.linspace(*shares, 128)[None])),
        x=scale.start,
        y=y,
        **size,
        preserveAspectRatio="none",
    )
    for value, text in scale.ticks():
        svg.line([(scale(value), y + 10), (scale(value), y + 14)], FAINT)
        svg.text(scale(value), y + 22, text, "middle", 11, fill=FAINT)
    svg.text(scale.end + 12, y + 5, title, size=11)
