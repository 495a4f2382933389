"""Drawing SVG: elements, text, scales and axes."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

from wcwidth import wcswidth

INK, FAINT, GRID = "#1c2430", "#5b6573", "#e3e7ec"
FONTS = "'Noto Sans', 'Segoe UI', 'DejaVu Sans', 'Helvetica Neue', Arial, sans-serif"
LONGEST_LABEL = 32
# Keeps text legible over lines and colours.
HALO: dict[str, Any] = {"stroke": "#fff", "stroke_width": 2.5, "paint_order": "stroke", "stroke_linejoin": "round"}
_ANCHORS = {1: ("start", 0.0), 0: ("middle", 0.5), -1: ("end", 1.0)}

Box = tuple[float, float, float, float]  # left, top, right, bottom


class Svg:
    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        self._parts: list[str] = []

    def add(self, tag: str, tip: str = "", /, **attributes: object) -> None:
        """`tip` shows on hovering. In an attribute's name, _ stands for -."""
        self._parts.append(element(tag, f"<title>{plain(tip)}</title>" if tip else "", **attributes))

    def add_markup(self, markup: str) -> None:
        self._parts.append(markup)

    def text(
        self, x: float, y: float, text: str, anchor: str = "start", size: float = 12, turn: int = 0, **more: object
    ) -> None:
        """Centred on y."""
        placed = {"transform": f"translate({x:.1f} {y:.1f}) rotate({turn})"} if turn else {"x": x, "y": y}
        self._parts.append(
            element("text", plain(text), **placed, dy=size * 0.35, text_anchor=anchor, font_size=size, **more)
        )

    def line(
        self, points: Iterable[tuple[float, float]], stroke: str = INK, width: float = 1, tip: str = "", **more: object
    ) -> None:
        self.add("polyline", tip, points=pairs(points), fill="none", stroke=stroke, stroke_width=width, **more)

    def dot(
        self, x: float, y: float, colour: str, radius: float = 4, hollow: bool = False, tip: str = "", **more: object
    ) -> None:
        paint = {"fill": "#fff", "stroke": colour, "stroke_width": 1.5} if hollow else {"fill": colour}
        self.add("circle", tip, cx=x, cy=y, r=radius, **paint, **more)

    def legend(self, x: float, y: float, entries: Sequence[tuple[str, str, bool]]) -> None:
        """A row of labels, each with its colour and whether its dot is hollow."""
        for label, colour, hollow in entries:
            self.dot(x + 5, y, colour, hollow=hollow)
            self.text(x + 14, y, label)
            x += text_width(label) + 34

    def render(self, title: str, **attributes: object) -> str:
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
    values = (
        f"{round(value, 2):g}" if isinstance(value, float) else plain(str(value)) for value in attributes.values()
    )
    names = (name.rstrip("_").replace("_", "-") for name in attributes)
    written = "".join(f' {name}="{value}"' for name, value in zip(names, values, strict=True))
    return f"<{tag}{written}>{content}</{tag}>" if content else f"<{tag}{written}/>"


def pairs(points: Iterable[Sequence[float]]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def plain(text: str) -> str:
    """XML can hold no control character, escaped or not."""
    return escape(re.sub("[\x00-\x1f\ufffe\uffff]", " ", text))


def label(name: str) -> str:
    """Short enough for a chart, and set apart if it runs from right to left."""
    short = name if len(name) <= LONGEST_LABEL else name[: LONGEST_LABEL - 9] + "…" + name[-8:]
    return f"\u2068{short}\u2069" if re.search("[\u0590-\u08ff]", name) else short


def text_width(text: str, size: float = 12) -> float:
    """An estimate, on the wide side."""
    return max(wcswidth(text), 0) * size * 0.58 + 2


def widest(texts: Iterable[str], size: float = 12) -> float:
    return max((text_width(text, size) for text in texts), default=0)


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    start: float
    end: float

    @classmethod
    def over(cls, values: Iterable[float | None], start: float, end: float, margin: float = 0.04) -> "Scale":
        known = [value for value in values if value is not None]
        low, high = min(known), max(known)
        spare = (high - low) * margin if high - low > 1e-12 else abs(high) / 10 or 0.5
        return cls(low - spare, high + spare, start, end)

    def __call__(self, value: float) -> float:
        return float(self.start + (value - self.low) / (self.high - self.low) * (self.end - self.start))

    def ticks(self, whole: bool = False) -> list[tuple[float, str]]:
        """Round values about 70 pixels apart, with their labels."""
        step = round_number((self.high - self.low) / max(abs(self.end - self.start) / 70, 2))
        step = max(step, 1) if whole else step
        decimals = max(0, -math.floor(math.log10(step)))
        values = [step * i for i in range(math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9) + 1)]
        return [(value, f"{value:z,.{decimals}f}".replace("-", "−")) for value in values]


def round_number(about: float) -> float:
    """1, 2 or 5 times a power of ten."""
    power = 10.0 ** math.floor(math.log10(about))
    return power * min((1, 2, 5, 10), key=lambda step: abs(math.log(step * power / about)))


def x_axis(svg: Svg, x: Scale, top: float, bottom: float, title: str, whole: bool = False) -> None:
    for value, text in x.ticks(whole):
        svg.line([(x(value), top), (x(value), bottom)], GRID)
        svg.text(x(value), bottom + 12, text, "middle", 11, fill=FAINT)
    svg.text((x.start + x.end) / 2, bottom + 31, title, "middle")


def axes(svg: Svg, x: Scale, y: Scale, x_title: str, y_title: str, whole_x: bool = False) -> None:
    x_axis(svg, x, y.end, y.start, x_title, whole_x)
    for value, text in y.ticks():
        svg.line([(x.start, y(value)), (x.end, y(value))], GRID)
        svg.text(x.start - 6, y(value), text, "end", 11, fill=FAINT)
    svg.text(12, (y.start + y.end) / 2, y_title, "middle", turn=-90)


def claim(taken: list[Box], box: Box) -> bool:
    """Take the box, if it overlaps none that is taken."""
    is_free = not any(box[0] < c and a < box[2] and box[1] < d and b < box[3] for a, b, c, d in taken)
    taken += [box] * is_free
    return is_free


def place_labels(svg: Svg, points: Sequence[tuple[float, float, str]], size: float = 11) -> int:
    """Put each name where it covers nothing: beside its point, or at the end of a line. Returns how many are left."""
    taken = [(x - 4, y - 4, x + 4, y + 4) for x, y, _ in points]
    points = sorted(points, reverse=True)  # Names go to the right if they can, so those on the right choose first.
    for reach in (1, 2.4, 3.8):
        points = [point for point in points if not _place(svg, *point, size, reach, taken)]
    return len(points)


def _place(svg: Svg, x: float, y: float, name: str, size: float, reach: float, taken: list[Box]) -> bool:
    width = text_width(label(name), size)
    for dx, dy in ((7, 0), (-7, 0), (0, -12), (0, 12), (5, -11), (5, 11), (-5, -11), (-5, 11)):
        at, (anchor, before) = (x + dx * reach, y + dy * reach), _ANCHORS[(dx > 0) - (dx < 0)]
        left = at[0] - before * width
        box = (left, at[1] - size / 2 - 1, left + width, at[1] + size / 2 + 1)
        if box[0] > 0 and box[1] > 0 and box[2] < svg.width and box[3] < svg.height and claim(taken, box):
            if reach > 1:
                svg.line([(x, y), (at[0] - dx * 0.3, at[1] - dy * 0.45)], INK, 0.6, pointer_events="none")
            svg.text(*at, label(name), anchor, size, **HALO, pointer_events="none")
            return True
    return False
