"""Drawing SVG: elements, text, scales and axes."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

from wcwidth import wcswidth

from isolect.reports.wording import is_right_to_left, isolated

INK = "#1c2430"
FAINT = "#5b6573"
GRID = "#e3e7ec"
FONTS = "'Noto Sans', 'Segoe UI', 'DejaVu Sans', 'Helvetica Neue', Arial, sans-serif"
LONGEST_LABEL = 32
LABEL_ENDING = 8  # A shortened name keeps this many last letters, since long names often differ only there.
LETTER_WIDTH = 0.58  # of the font's size; a little over the average
TICK_SPACING = 70
# Keeps text legible over lines and colours.
HALO: dict[str, Any] = {"stroke": "#fff", "stroke_width": 2.5, "paint_order": "stroke", "stroke_linejoin": "round"}
# Where a name is tried, in order, as steps from its point; and how many times that far.
_NAME_STEPS = ((7, 0), (-7, 0), (0, -12), (0, 12), (5, -11), (5, 11), (-5, -11), (-5, 11))
_NAME_REACHES = (1, 2.4, 3.8)

Box = tuple[float, float, float, float]  # left, top, right, bottom


class Svg:
    """A drawing that elements are added to, each over the earlier ones."""

    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        self._parts: list[str] = []

    def add(self, tag: str, tip: str = "", /, **attributes: object) -> None:
        """Add an element. `tip` shows on hovering."""
        self._parts.append(element(tag, f"<title>{escaped(tip)}</title>" if tip else "", **attributes))

    def add_markup(self, markup: str) -> None:
        self._parts.append(markup)

    def text(
        self, x: float, y: float, text: str, anchor: str = "start", size: float = 12, turn: int = 0, **more: object
    ) -> None:
        """Add text that is centred on y, and turned clockwise by `turn` degrees."""
        placed = {"transform": f"translate({x:.1f} {y:.1f}) rotate({turn})"} if turn else {"x": x, "y": y}
        self._parts.append(
            element("text", escaped(text), **placed, dy=size * 0.35, text_anchor=anchor, font_size=size, **more)
        )

    def line(
        self, points: Iterable[tuple[float, float]], stroke: str = INK, width: float = 1, tip: str = "", **more: object
    ) -> None:
        self.add("polyline", tip, points=point_list(points), fill="none", stroke=stroke, stroke_width=width, **more)

    def dot(
        self, x: float, y: float, colour: str, radius: float = 4, hollow: bool = False, tip: str = "", **more: object
    ) -> None:
        paint = {"fill": "#fff", "stroke": colour, "stroke_width": 1.5} if hollow else {"fill": colour}
        self.add("circle", tip, cx=x, cy=y, r=radius, **paint, **more)

    def legend(self, x: float, y: float, entries: Sequence[tuple[str, str, bool]]) -> None:
        """Add a row of labels, each with its colour and whether its dot is hollow."""
        for label, colour, hollow in entries:
            self.dot(x + 5, y, colour, hollow=hollow)
            self.text(x + 14, y, label)
            x += text_width(label) + 34

    def render(self, title: str, **attributes: object) -> str:
        """The finished SVG, on white. `title` is for screen readers."""
        size = {"width": round(self.width), "height": round(self.height)}
        return element(
            "svg",
            element("rect", fill="#fff", **size) + "".join(self._parts),
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {size['width']} {size['height']}",
            **size,
            role="img",
            aria_label=title,
            font_family=FONTS,
            fill=INK,
            **attributes,
        )


def element(tag: str, content: str = "", /, **attributes: object) -> str:
    """The markup of one element. In an attribute's name _ stands for -, and a last _ is dropped, as in `class_`."""
    written = "".join(_attribute(name, value) for name, value in attributes.items())
    return f"<{tag}{written}>{content}</{tag}>" if content else f"<{tag}{written}/>"


def _attribute(name: str, value: object) -> str:
    text = f"{round(value, 2):g}" if isinstance(value, float) else escaped(str(value))
    return f' {name.rstrip("_").replace("_", "-")}="{text}"'


def point_list(points: Iterable[Sequence[float]]) -> str:
    """Points as SVG lists them: '1.0,2.0 3.0,4.0'."""
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def escaped(text: str) -> str:
    """Text that is safe in XML. Control characters become spaces, since XML cannot hold them even escaped."""
    return escape(re.sub("[\x00-\x1f\ufffe\uffff]", " ", text))


def label(name: str) -> str:
    """A name made short enough for a chart, and set apart if it runs from right to left."""
    short = name
    if len(name) > LONGEST_LABEL:
        short = name[: LONGEST_LABEL - LABEL_ENDING - 1] + "…" + name[-LABEL_ENDING:]
    return isolated(short) if is_right_to_left(name) else short


def text_width(text: str, size: float = 12) -> float:
    """Estimate a text's width in pixels, on the wide side."""
    return max(wcswidth(text), 0) * size * LETTER_WIDTH + 2


def widest(texts: Iterable[str], size: float = 12) -> float:
    return max((text_width(text, size) for text in texts), default=0)


@dataclass(frozen=True)
class Scale:
    """Turns the values from `low` to `high` into the pixels from `start` to `end`, when called."""

    low: float
    high: float
    start: float
    end: float

    @classmethod
    def over(cls, values: Iterable[float | None], start: float, end: float, margin: float = 0.04) -> "Scale":
        """A scale that holds all the values, with `margin` of their range to spare at each end."""
        known = [value for value in values if value is not None]
        low, high = min(known), max(known)
        spare = (high - low) * margin
        if high - low <= 1e-12:  # All the values are one, but a scale needs some range.
            spare = abs(high) / 10 or 0.5
        return cls(low - spare, high + spare, start, end)

    def __call__(self, value: float) -> float:
        return float(self.start + (value - self.low) / (self.high - self.low) * (self.end - self.start))

    def ticks(self, whole: bool = False) -> list[tuple[float, str]]:
        """Round values about `TICK_SPACING` pixels apart, with their labels. `whole` allows no fractions."""
        n_steps = max(abs(self.end - self.start) / TICK_SPACING, 2)
        step = round_number((self.high - self.low) / n_steps)
        if whole:
            step = max(step, 1)
        decimals = max(0, -math.floor(math.log10(step)))
        slack = 1e-9  # keeps a tick that lies on an end but for rounding
        first = math.ceil(self.low / step - slack)
        last = math.floor(self.high / step + slack)
        values = [step * multiple for multiple in range(first, last + 1)]
        return [(value, f"{value:z,.{decimals}f}".replace("-", "−")) for value in values]


def round_number(about: float) -> float:
    """The nearest number that is 1, 2 or 5 times a power of ten."""
    power = 10.0 ** math.floor(math.log10(about))
    return power * min((1, 2, 5, 10), key=lambda step: abs(math.log(step * power / about)))


def x_axis(svg: Svg, x: Scale, top: float, bottom: float, title: str, whole: bool = False) -> None:
    """Draw upright grid lines from `top` to `bottom`, with their values and the title below."""
    for value, text in x.ticks(whole):
        svg.line([(x(value), top), (x(value), bottom)], GRID)
        svg.text(x(value), bottom + 12, text, "middle", 11, fill=FAINT)
    svg.text((x.start + x.end) / 2, bottom + 31, title, "middle")


def axes(svg: Svg, x: Scale, y: Scale, x_title: str, y_title: str, whole_x: bool = False) -> None:
    """Draw the grid, values and titles of both axes."""
    x_axis(svg, x, y.end, y.start, x_title, whole_x)
    for value, text in y.ticks():
        svg.line([(x.start, y(value)), (x.end, y(value))], GRID)
        svg.text(x.start - 6, y(value), text, "end", 11, fill=FAINT)
    svg.text(12, (y.start + y.end) / 2, y_title, "middle", turn=-90)


def claim(taken: list[Box], box: Box) -> bool:
    """Add the box to those that are taken, if it overlaps none of them. Returns whether it did."""
    left, top, right, bottom = box
    for other_left, other_top, other_right, other_bottom in taken:
        if left < other_right and other_left < right and top < other_bottom and other_top < bottom:
            return False
    taken.append(box)
    return True


def place_labels(svg: Svg, points: Sequence[tuple[float, float, str]], size: float = 11) -> int:
    """Put each name where it covers nothing: beside its point, or at the end of a line. Returns how many are left."""
    taken = [(x - 4, y - 4, x + 4, y + 4) for x, y, _ in points]
    unnamed = sorted(points, reverse=True)  # Names go to the right if they can, so those on the right choose first.
    for reach in _NAME_REACHES:
        unnamed = [point for point in unnamed if not _place_label(svg, point, size, reach, taken)]
    return len(unnamed)


def _place_label(svg: Svg, point: tuple[float, float, str], size: float, reach: float, taken: list[Box]) -> bool:
    """Write a point's name in the first free place around it. Returns whether there was one."""
    x, y, name = point
    width = text_width(label(name), size)
    for dx, dy in _NAME_STEPS:
        name_x, name_y = x + dx * reach, y + dy * reach
        anchor, share_before = _anchor_towards(dx)
        left = name_x - share_before * width
        right = left + width
        top, bottom = name_y - size / 2 - 1, name_y + size / 2 + 1
        is_inside = left > 0 and top > 0 and right < svg.width and bottom < svg.height
        if is_inside and claim(taken, (left, top, right, bottom)):
            if reach > 1:  # A line leads to a far name, and stops just short of it.
                svg.line([(x, y), (name_x - dx * 0.3, name_y - dy * 0.45)], INK, 0.6, pointer_events="none")
            svg.text(name_x, name_y, label(name), anchor, size, **HALO, pointer_events="none")
            return True
    return False


def _anchor_towards(dx: float) -> tuple[str, float]:
    """The anchor of a name that lies `dx` to the right of its point, and the share of the name left of the anchor."""
    if dx > 0:
        return "start", 0.0
    if dx < 0:
        return "end", 1.0
    return "middle", 0.5
