"""What all the maps of a study share: projection, outline, and each site's share of the land."""

import hashlib
import math
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import ArrayLike, NDArray
from scipy.spatial import KDTree, Voronoi

from isolect.reports.figures.svg import FAINT, GRID, Scale, Svg, element, pairs, place_labels, round_number

Points = NDArray[np.float64]
WIDTH, TALLEST, MARGIN, FOOT = 520, 560, 34, 44
MOST_NAMED_SITES = 40
KM_PER_DEGREE = 111.195


class BaseMap:
    """Equirectangular, true to scale at the middle latitude. `shapes` are the rows of map_shapes."""

    def __init__(self, sites: pl.DataFrame, shapes: pl.DataFrame) -> None:
        self.names: list[str] = sites["variety"].to_list()
        degrees = sites.select("longitude", "latitude").to_numpy()
        # The map is cut opposite the sites, so that those around the date line stay together.
        east = np.sort(degrees[:, 0] % 360)
        gaps = np.diff(east, append=east[0] + 360)
        self._cut = east[gaps.argmax()] + gaps.max() / 2
        rings = [
            (kind, name, [np.array(ring) for ring in own])
            for name, kind, own in shapes.select("name", "kind", "rings").rows()
        ]
        self._squeeze = max(math.cos(math.radians((degrees[:, 1].min() + degrees[:, 1].max()) / 2)), 0.1)
        flat = self._flattened(degrees)
        reach = max(np.ptp(flat, axis=0).max(), 0.01)
        # An outline widens the view, but that of a whole continent must not shrink the sites to a dot.
        outline = [
            self._flattened(ring).clip(flat.min(axis=0) - reach / 3, flat.max(axis=0) + reach / 3)
            for *_, own in rings
            for ring in own
        ]
        view = np.concatenate([flat, *outline])
        extent = np.maximum(np.ptp(view, axis=0), reach / 4)
        margin = MARGIN * (1 if outline else 1.7)
        self._zoom = min((WIDTH - 2 * margin) / extent[0], (TALLEST - 2 * margin) / extent[1])
        self.height = float(extent[1] * self._zoom + 2 * margin)
        self._origin = np.array([WIDTH, self.height]) / 2 - (view.min(axis=0) + view.max(axis=0)) / 2 * self._zoom
        self.points = _spread(self.project(degrees), 17 if len(degrees) <= MOST_NAMED_SITES else 2)
        self.moved = bool(np.abs(self.points - self.project(degrees)).max() > 3)
        self._lands = [(name, self._path(own, closed=True)) for kind, name, own in rings if kind == "area"]
        self._lines = [self._path(own, closed=False) for kind, _, own in rings if kind == "line"]

    def project(self, degrees: ArrayLike) -> Points:
        return np.asarray(self._flattened(degrees) * self._zoom + self._origin)

    def _flattened(self, degrees: ArrayLike) -> Points:
        east, north = np.asarray(degrees, float).T[:2]
        return np.column_stack([(east - self._cut) % 360 * self._squeeze, -north])

    def _path(self, rings: list[Points], closed: bool) -> str:
        """Points that fall within a pixel of the one before are dropped."""
        parts = []
        for points in map(self.project, rings):
            moved = np.diff(points.round(), axis=0, prepend=np.nan).any(axis=1)
            parts.append("M" + pairs(points[moved]) + "Z" * closed)
        return "".join(parts)

    @cached_property
    def cells(self) -> list[str]:
        """For each site, a path around its own area or else around all that is nearer to it than to another."""
        corners = np.array([[-1, -1], [-1, 1], [1, -1], [1, 1]]) * 5000
        diagram = Voronoi(np.concatenate([self.points, corners]))
        nearest = ["M" + pairs(diagram.vertices[diagram.regions[region]]) + "Z" for region in diagram.point_region[:-4]]
        own = ["".join(path for land, path in self._lands if land == name) for name in self.names]
        return own if all(own) else nearest

    def start(self) -> Svg:
        """The graticule and the land."""
        svg = Svg(WIDTH, self.height + FOOT)
        (west, north), (east, south) = (
            (np.array([[0, 0], [WIDTH, self.height]]) - self._origin) / self._zoom * [1 / self._squeeze, -1]
        )
        x, y = Scale(west + self._cut, east + self._cut, 0, WIDTH), Scale(south, north, self.height, 0)
        for value, _ in x.ticks():
            turned = (value + 180) % 360 - 180
            svg.line([(x(value), 0), (x(value), self.height)], GRID)
            if 0 < x(value) < WIDTH - 36:
                svg.text(
                    x(value) + 2, 8, f"{abs(turned):g}°{'E' if turned > 0 else 'W' * (turned < 0)}", size=9, fill=FAINT
                )
        for value, _ in y.ticks():
            if abs(value) <= 90 and y(value) > 26:
                svg.line([(0, y(value)), (WIDTH, y(value))], GRID)
                svg.text(
                    2, y(value) - 6, f"{abs(value):g}°{'N' if value > 0 else 'S' * (value < 0)}", size=9, fill=FAINT
                )
        svg.add_markup(
            self._framed(
                "".join(element("path", d=path, fill="#f4f4f0", fill_rule="evenodd") for _, path in self._lands)
            )
        )
        return svg

    def on_land(self, markup: str, purpose: str) -> str:
        """Clipped to the outline, or else to the sites' surroundings. `purpose` keeps the clip's id unique."""
        if self._lands:
            clip = "".join(element("path", d=path, clip_rule="evenodd") for _, path in self._lands)
        else:
            neighbour = KDTree(self.points).query(self.points, 2)[0][:, 1]
            radius = float(np.clip(1.6 * np.median(neighbour), 14, 34))
            clip = "".join(element("circle", cx=float(x), cy=float(y), r=radius) for x, y in self.points)
        name = "land-" + hashlib.sha256(purpose.encode()).hexdigest()[:10]
        return self._framed(element("clipPath", clip, id=name) + element("g", markup, clip_path=f"url(#{name})"))

    def finish(self, svg: Svg, dots: bool = True) -> None:
        """Borders, sites, names and the scale bar."""
        borders = [path for _, path in self._lands] + self._lines
        svg.add_markup(
            self._framed(
                "".join(element("path", d=path, fill="none", stroke="#7b8591", stroke_width=0.7) for path in borders)
            )
        )
        few = len(self.names) <= MOST_NAMED_SITES
        if dots:
            for (x, y), name in zip(self.points.tolist(), self.names, strict=True):
                svg.dot(x, y, "#1c2430", 2.5 if few else 1.0, tip=name, stroke="#fff", stroke_width=0.6 * few)
        if few:
            place_labels(svg, [(x, y, name) for (x, y), name in zip(self.points.tolist(), self.names, strict=True)], 10)
        km = round_number(70 / self._zoom * KM_PER_DEGREE)
        length, y = km / KM_PER_DEGREE * self._zoom, self.height + 16
        svg.line([(WIDTH - 10 - length, y), (WIDTH - 10, y)], width=2)
        svg.text(WIDTH - 10 - length / 2, y + 12, f"{km:,g} km", "middle", 10)

    def _framed(self, markup: str) -> str:
        """An inner svg cuts off what lies outside it."""
        return element("svg", markup, width=WIDTH, height=self.height) if markup else ""


def _spread(points: Points, least: float) -> Points:
    """Push apart the sites that are nearer than `least` pixels."""
    turns = 2.4 * np.arange(len(points))  # A hair's breadth, each its own way, gives sites in one spot a direction.
    points = points + 0.01 * np.column_stack([np.cos(turns), np.sin(turns)])
    for _ in range(200):
        a, b = KDTree(points).query_pairs(least * 0.95, output_type="ndarray").T
        if not len(a):
            break
        apart = points[a] - points[b]
        push = apart * (least / np.linalg.norm(apart, axis=1) - 1)[:, None] / 4
        np.add.at(points, a, push)
        np.add.at(points, b, -push)
    return np.asarray(points)
