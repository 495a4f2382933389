"""What all the maps of a study share: projection, outline, and each site's share of the land."""

import hashlib
import math
from functools import cached_property
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import ArrayLike, NDArray
from scipy.spatial import KDTree, Voronoi

from isolect.reports.figures.svg import FAINT, GRID, INK, Scale, Svg, element, place_labels, point_list, round_number

Points = NDArray[np.float64]
WIDTH = 520
TALLEST = 560
MARGIN = 34
MARGIN_WITHOUT_OUTLINE = MARGIN * 1.7  # leaves room for the discs around the outermost sites
FOOT = 44  # under the map, for the key and the scale bar
MOST_NAMED_SITES = 40
KM_PER_DEGREE = 111.195
_LEAST_SQUEEZE = 0.1  # Near a pole the map would otherwise have no width.
_LEAST_DEGREES = 0.01  # Sites that all lie in one spot still need an extent.
_NOTICEABLE_MOVE = 3  # pixels
_GOLDEN_ANGLE = 2.4  # in radians; its multiples never repeat a direction
_MOST_PUSHES = 200


class _Shape(NamedTuple):
    name: str
    kind: str  # "area" or "line"
    rings: list[Points]  # in degrees


class BaseMap:
    """The sites and the outline, projected to pixels. A map is drawn between its `start` and `finish`.

    It is equirectangular, and true to scale at the middle latitude. `shapes` are the rows of map_shapes.
    """

    def __init__(self, sites: pl.DataFrame, shapes: pl.DataFrame) -> None:
        self.names: list[str] = sites["variety"].to_list()
        degrees = sites.select("longitude", "latitude").to_numpy()
        outline = [
            _Shape(name, kind, [np.array(ring) for ring in rings])
            for name, kind, rings in shapes.select("name", "kind", "rings").rows()
        ]
        self._cut = _longitude_opposite(degrees[:, 0])
        middle_latitude = (degrees[:, 1].min() + degrees[:, 1].max()) / 2
        self._squeeze = max(math.cos(math.radians(middle_latitude)), _LEAST_SQUEEZE)
        self._fit_view(degrees, [ring for shape in outline for ring in shape.rings])

        true_points = self.project(degrees)
        self.points = _spread(true_points, least=17 if len(degrees) <= MOST_NAMED_SITES else 2)
        self.moved = bool(np.abs(self.points - true_points).max() > _NOTICEABLE_MOVE)
        self._lands = [(shape.name, self._path(shape)) for shape in outline if shape.kind == "area"]
        self._lines = [self._path(shape) for shape in outline if shape.kind == "line"]

    def _fit_view(self, sites: Points, rings: list[Points]) -> None:
        """Set the zoom, height and origin, so that the map holds the sites and the outline near them."""
        flat = self._flattened(sites)
        reach = max(np.ptp(flat, axis=0).max(), _LEAST_DEGREES)
        # An outline widens the view, but that of a whole continent must not shrink the sites to a dot.
        lowest, highest = flat.min(axis=0) - reach / 3, flat.max(axis=0) + reach / 3
        view = np.concatenate([flat, *(self._flattened(ring).clip(lowest, highest) for ring in rings)])
        extent = np.maximum(np.ptp(view, axis=0), reach / 4)  # Sites in a row must not make a sliver.
        margin = MARGIN if rings else MARGIN_WITHOUT_OUTLINE
        self._zoom = min((WIDTH - 2 * margin) / extent[0], (TALLEST - 2 * margin) / extent[1])
        self.height = float(extent[1] * self._zoom + 2 * margin)
        self._origin = np.array([WIDTH, self.height]) / 2 - (view.min(axis=0) + view.max(axis=0)) / 2 * self._zoom

    def project(self, degrees: ArrayLike) -> Points:
        """Rows of longitude and latitude as pixels."""
        return np.asarray(self._flattened(degrees) * self._zoom + self._origin)

    def _flattened(self, degrees: ArrayLike) -> Points:
        """Rows of longitude and latitude on a plane, whose unit is a degree of latitude and whose y runs south."""
        east, north = np.asarray(degrees, float).T[:2]
        return np.column_stack([(east - self._cut) % 360 * self._squeeze, -north])

    def _path(self, shape: _Shape) -> str:
        """A shape as an SVG path, without the points that fall on the same pixel as the one before."""
        ending = "Z" if shape.kind == "area" else ""
        parts = []
        for points in map(self.project, shape.rings):
            is_new_pixel = np.diff(points.round(), axis=0, prepend=np.nan).any(axis=1)
            parts.append("M" + point_list(points[is_new_pixel]) + ending)
        return "".join(parts)

    @cached_property
    def cells(self) -> list[str]:
        """A path for each site: its own area if every site has one, or else all that is nearest to it."""
        own_areas = ["".join(path for land, path in self._lands if land == name) for name in self.names]
        if all(own_areas):
            return own_areas
        far_corners = np.array([[-1, -1], [-1, 1], [1, -1], [1, 1]]) * 5000  # They close the outermost cells.
        diagram = Voronoi(np.concatenate([self.points, far_corners]))
        regions = diagram.point_region[: len(self.points)]
        return ["M" + point_list(diagram.vertices[diagram.regions[region]]) + "Z" for region in regions]

    def start(self) -> Svg:
        """Begin a map with the graticule and the land."""
        svg = Svg(WIDTH, self.height + FOOT)
        self._draw_graticule(svg)
        lands = [element("path", d=path, fill="#f4f4f0", fill_rule="evenodd") for _, path in self._lands]
        svg.add_markup(self._framed("".join(lands)))
        return svg

    def _draw_graticule(self, svg: Svg) -> None:
        """Draw meridians and parallels, labelled where there is room."""
        corners = np.array([[0, 0], [WIDTH, self.height]])
        (west, north), (east, south) = (corners - self._origin) / self._zoom * [1 / self._squeeze, -1]
        x = Scale(west + self._cut, east + self._cut, 0, WIDTH)
        y = Scale(south, north, self.height, 0)
        for value, _ in x.ticks():
            longitude = (value + 180) % 360 - 180
            svg.line([(x(value), 0), (x(value), self.height)], GRID)
            if 0 < x(value) < WIDTH - 36:
                svg.text(x(value) + 2, 8, _in_degrees(longitude, "E", "W"), size=9, fill=FAINT)
        for latitude, _ in y.ticks():
            if abs(latitude) <= 90 and y(latitude) > 26:
                svg.line([(0, y(latitude)), (WIDTH, y(latitude))], GRID)
                svg.text(2, y(latitude) - 6, _in_degrees(latitude, "N", "S"), size=9, fill=FAINT)

    def on_land(self, markup: str, purpose: str) -> str:
        """Clip markup to the outline, or else to a disc around each site. `purpose` keeps the clip's id unique."""
        if self._lands:
            clip = "".join(element("path", d=path, clip_rule="evenodd") for _, path in self._lands)
        else:
            to_nearest_site = KDTree(self.points).query(self.points, 2)[0][:, 1]
            radius = float(np.clip(1.6 * np.median(to_nearest_site), 14, 34))  # Most discs then run together.
            clip = "".join(element("circle", cx=float(x), cy=float(y), r=radius) for x, y in self.points)
        name = "land-" + hashlib.sha256(purpose.encode()).hexdigest()[:10]
        return self._framed(element("clipPath", clip, id=name) + element("g", markup, clip_path=f"url(#{name})"))

    def finish(self, svg: Svg, dots: bool = True) -> None:
        """End a map with its borders, sites, names and scale bar."""
        paths = [path for _, path in self._lands] + self._lines
        borders = [element("path", d=path, fill="none", stroke="#7b8591", stroke_width=0.7) for path in paths]
        svg.add_markup(self._framed("".join(borders)))
        sites = [(x, y, name) for (x, y), name in zip(self.points.tolist(), self.names, strict=True)]
        are_few = len(sites) <= MOST_NAMED_SITES
        if dots:
            for x, y, name in sites:
                svg.dot(x, y, INK, 2.5 if are_few else 1, tip=name, stroke="#fff", stroke_width=0.6 if are_few else 0)
        if are_few:
            place_labels(svg, sites, 10)
        self._draw_scale_bar(svg)

    def _draw_scale_bar(self, svg: Svg) -> None:
        """Draw a round number of kilometres, about 70 pixels long."""
        km = round_number(70 / self._zoom * KM_PER_DEGREE)
        length = km / KM_PER_DEGREE * self._zoom
        y = self.height + 16
        svg.line([(WIDTH - 10 - length, y), (WIDTH - 10, y)], width=2)
        svg.text(WIDTH - 10 - length / 2, y + 12, f"{km:,g} km", "middle", 10)

    def _framed(self, markup: str) -> str:
        """Cut off what lies outside the map, by putting the markup in an inner svg."""
        return element("svg", markup, width=WIDTH, height=self.height) if markup else ""


def _longitude_opposite(longitudes: Points) -> float:
    """The middle of the widest stretch without a site. Cut there, sites around the date line stay together."""
    east = np.sort(longitudes % 360)
    gaps = np.diff(east, append=east[0] + 360)
    return float(east[gaps.argmax()] + gaps.max() / 2)


def _in_degrees(value: float, positive: str, negative: str) -> str:
    """'5°E', '5°W' or '0°'."""
    if value == 0:
        return "0°"
    return f"{abs(value):g}°{positive if value > 0 else negative}"


def _spread(points: Points, least: float) -> Points:
    """Push apart the sites that are nearer than `least` pixels."""
    # A hair's breadth, each its own way, gives sites in one spot a direction.
    turns = _GOLDEN_ANGLE * np.arange(len(points))
    points = points + 0.01 * np.column_stack([np.cos(turns), np.sin(turns)])
    for _ in range(_MOST_PUSHES):
        # Each push closes half of what a pair lacks, so nearly far enough has to do.
        a, b = KDTree(points).query_pairs(least * 0.95, output_type="ndarray").T
        if not len(a):
            break
        apart = points[a] - points[b]
        push = apart * (least / np.linalg.norm(apart, axis=1) - 1)[:, None] / 4
        np.add.at(points, a, push)
        np.add.at(points, b, -push)
    return np.asarray(points)
