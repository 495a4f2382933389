"""What is drawn on a base map: lines between sites, coloured areas, or colours blended between the sites."""

from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.spatial import Delaunay, KDTree

from isolect.reports.figures.base_map import WIDTH, BaseMap, Points
from isolect.reports.figures.colours import ORANGE, as_hex, as_image, colour_bar, of_cluster, ramp
from isolect.reports.figures.svg import Scale, Svg, element, escaped, point_list
from isolect.reports.wording import number

PALEST = 0.15  # The very end of the ramp would vanish as a line.
_MANY_LINKS = 200  # From here lines are thin, and have no tips.
_MOST_DOTTED_AREAS = 100
_LONGEST_LINK = 3  # times the median length; longer sides only run around the edge
_SITES_BLENDED = 16  # A pixel takes its colour from this many nearest sites.
_KEY_ENDS = (16, 236)  # of the colour bar, in pixels


class Areas(NamedTuple):
    """A map on which each site's area is filled."""

    base: BaseMap
    lects: list[str]  # The page's script knows an area by its site's place in this list.
    measure: str  # keeps the ids in this map apart from those of other measures on the page


def draw_links(base: BaseMap, links: pl.DataFrame, title: str) -> str:
    """Draw a line for each row of `a`, `b` and `distance`. The closest pairs come first, and lie darkest on top."""
    svg = base.start()
    point_of = dict(zip(base.names, base.points.tolist(), strict=True))
    # Among many lines, a few extreme ones must not wash out the rest.
    percentiles = [2, 98] if links.height > _MANY_LINKS else [0, 100]
    scale = Scale.over(np.percentile(links["distance"], percentiles), *_KEY_ENDS, margin=0)
    closeness = (scale.high - links["distance"].to_numpy()) / (scale.high - scale.low)
    colours = ramp(PALEST + (1 - PALEST) * closeness.clip(0, 1))
    for (a, b, distance), colour in zip(links.rows()[::-1], colours[::-1], strict=True):
        if links.height < _MANY_LINKS:
            svg.line([point_of[a], point_of[b]], as_hex(colour), 2.6, tip=f"{a} – {b}: {number(distance)}")
        else:
            svg.line([point_of[a], point_of[b]], as_hex(colour), 1.2)
    base.finish(svg)
    colour_bar(svg, scale, base.height + 10, "mean distance", shares=(1, PALEST))
    return svg.render(title)


def neighbouring_sites(base: BaseMap) -> pl.DataFrame:
    """The names `a` < `b` of the sites that a side of the Delaunay triangulation joins, but for very long sides."""
    # QJ joggles the points, so that sites on one line can be triangulated too.
    triangles = Delaunay(base.points, qhull_options="QJ").simplices if len(base.points) > 3 else np.array([[0, 1, 2]])
    sides = np.unique(np.sort(triangles[:, [[0, 1], [1, 2], [0, 2]]].reshape(-1, 2)), axis=0)
    lengths = np.linalg.norm(base.points[sides[:, 0]] - base.points[sides[:, 1]], axis=1)
    shortest_of_site = np.full(len(base.points), np.inf)
    np.minimum.at(shortest_of_site, sides, lengths[:, None])
    is_short = lengths <= _LONGEST_LINK * np.median(lengths)
    is_a_sites_shortest = lengths == shortest_of_site[sides].max(axis=1)  # so that a remote site keeps one
    names = [sorted(base.names[site] for site in side) for side in sides[is_short | is_a_sites_shortest]]
    return pl.DataFrame(names, ["a", "b"], orient="row")


def draw_reference_map(areas: Areas, focus: str, distances: dict[str, float], extremes: tuple[float, float]) -> str:
    """Colour each area by its distance from the `focus`, on a scale between the `extremes`."""
    names = areas.base.names
    scale = Scale.over(extremes, *_KEY_ENDS, margin=0)
    shares = [(distances.get(name, np.nan) - scale.low) / (scale.high - scale.low) for name in names]
    colours = [ORANGE if name == focus else as_hex(colour) for name, colour in zip(names, ramp(shares), strict=True)]
    svg = _filled(areas, colours, "reference")
    colour_bar(svg, scale, areas.base.height + 10, "mean distance")
    return svg.render("Reference point map", data_focus=areas.lects.index(focus))


def draw_cluster_map(areas: Areas, clusters: pl.Series) -> str:
    """Colour each area by its site's cluster."""
    svg = _filled(areas, [of_cluster(cluster) for cluster in clusters], "clusters")
    for place, cluster in enumerate(clusters.drop_nulls().unique().sort()):
        svg.legend(16 + 33 * place, areas.base.height + 20, [(str(cluster), of_cluster(cluster), False)])
    return svg.render("Cluster map")


def _filled(areas: Areas, colours: list[str], purpose: str) -> Svg:
    """A map with each site's area in its colour, complete but for its key."""
    base = areas.base
    svg = base.start()
    cells = "".join(
        element(
            "path",
            element("title", escaped(name)),
            d=path,
            fill=colour,
            stroke="#fff",
            stroke_width=0.5,
            fill_rule="evenodd",
            data_lect=areas.lects.index(name),
        )
        for name, path, colour in zip(base.names, base.cells, colours, strict=True)
    )
    svg.add_markup(base.on_land(cells, areas.measure + purpose))
    base.finish(svg, dots=len(base.names) <= _MOST_DOTTED_AREAS)
    return svg


def draw_colour_map(base: BaseMap, sites: pl.DataFrame, measure: str) -> str:
    """Blend the sites' `x`, `y` and `z` as red, green and blue. A dialect `island` is a diamond, and is not blended."""
    coordinates = sites.select("x", "y", "z").to_numpy().astype(float)
    is_island = sites["island"].to_numpy()
    is_scaled = ~np.isnan(coordinates[:, 0])
    is_blended = is_scaled & ~is_island
    low, high = coordinates[is_scaled].min(axis=0), coordinates[is_scaled].max(axis=0)
    colours = 20 + 225 * (coordinates - low) / np.maximum(high - low, 1e-12)  # short of pure black and white
    pixels = _blended(base.points[is_blended], colours[is_blended], base.height)
    image = element("image", href=as_image(pixels), width=WIDTH, height=base.height, preserveAspectRatio="none")
    svg = base.start()
    svg.add_markup(base.on_land(image, measure + "mds"))
    for site in np.flatnonzero(is_scaled & is_island):
        diamond = base.points[site] + [[0, -8], [7, 0], [0, 8], [-7, 0]]
        svg.add("polygon", base.names[site], points=point_list(diamond), fill=as_hex(colours[site]), stroke="#fff")
    base.finish(svg)
    return svg.render("Map of the scaling in colours")


def _blended(points: Points, colours: NDArray[np.float64], height: float) -> NDArray[np.uint8]:
    """An image of the map at half its resolution, with the points' colours weighted by inverse distance."""
    pixels = np.stack(np.meshgrid(np.arange(1, WIDTH, 2), np.arange(1, height, 2)), axis=-1)
    ranks = list(range(1, min(len(points), _SITES_BLENDED) + 1))
    apart, nearest = KDTree(points).query(pixels, ranks)
    weights = (apart + 1e-3) ** -4  # The fourth power lets far sites fade before they are dropped.
    blend = np.einsum("yxk,yxkc->yxc", weights, colours[nearest]) / weights.sum(axis=-1)[..., None]
    return np.asarray(blend.round(), np.uint8)
