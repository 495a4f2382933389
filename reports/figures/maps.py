"""The maps: beams, a network, a reference point, clusters, and the colours of the scaling."""

import numpy as np
import polars as pl
from scipy.spatial import Delaunay, KDTree

from isolect.reports.figures.base_map import WIDTH, BaseMap
from isolect.reports.figures.colours import as_hex, as_image, colour_bar, of_cluster, ramp
from isolect.reports.figures.intervals import NO_STATISTICS
from isolect.reports.figures.svg import Scale, Svg, element, pairs, plain
from isolect.reports.panels import Missing, Panel, Subject, number

NO_PLACES = (
    "Maps take coordinates for three or more varieties: add the columns latitude and longitude, or load a list of "
    "sites, a KML file or GeoJSON."
)
MOST_BEAMS = 2500
PALEST = 0.15  # The very end of the ramp would vanish as a line.


def _base(subject: Subject) -> tuple[BaseMap, pl.DataFrame, str]:
    sites, sql = subject.ask("sites")
    if sites.height < 3:
        raise Missing(NO_PLACES)
    return BaseMap(sites, subject.connection.sql("from map_shapes").pl()), sites, sql


def _unmapped(subject: Subject, base: BaseMap) -> str:
    absent = sorted(set(subject.lects) - set(base.names))
    moved = " On all the maps, crowded sites are set a little apart." * base.moved
    return moved + f" Without coordinates: {', '.join(absent[:5])}{', …' * (len(absent) > 5)}." * bool(absent)


def _lines(base: BaseMap, links: pl.DataFrame, title: str) -> str:
    """The closest pairs are darkest, and drawn last."""
    if links.is_empty():
        raise Missing("No two varieties with coordinates share a word.")
    svg, at = base.start(), dict(zip(base.names, base.points.tolist(), strict=True))
    # Among many lines, a few extreme ones must not wash out the rest.
    scale = Scale.over(np.percentile(links["distance"], [2, 98] if links.height > 200 else [0, 100]), 16, 236, margin=0)
    closeness = (scale.high - links["distance"].to_numpy()) / (scale.high - scale.low)
    few = links.height < 200
    for (a, b, distance), colour in reversed(
        list(zip(links.rows(), ramp(PALEST + (1 - PALEST) * closeness.clip(0, 1)), strict=True))
    ):
        svg.line([at[a], at[b]], as_hex(colour), 2.6 if few else 1.2, tip=f"{a} – {b}: {number(distance)}" * few)
    base.finish(svg)
    colour_bar(svg, scale, base.height + 10, "mean distance", shares=(1, PALEST))
    return svg.render(title)


def beam_map(subject: Subject) -> Panel:
    base, (links, sql) = _base(subject)[0], subject.ask("site_pairs")
    caption = "Each two varieties are joined by a line: the darker, the more alike."
    caption += f" Only the {MOST_BEAMS:,} most alike of {links.height:,} pairs are drawn." * (links.height > MOST_BEAMS)
    return Panel("Beam map", caption, sql, _lines(base, links[:MOST_BEAMS], "Beam map"))


def network_map(subject: Subject) -> Panel:
    base, (links, sql) = _base(subject)[0], subject.ask("site_pairs")
    # Joggled, so that sites on one line can be triangulated too.
    triangles = Delaunay(base.points, qhull_options="QJ").simplices if len(base.points) > 3 else np.array([[0, 1, 2]])
    sides = np.unique(np.sort(triangles[:, [[0, 1], [1, 2], [0, 2]]].reshape(-1, 2)), axis=0)
    lengths = np.linalg.norm(base.points[sides[:, 0]] - base.points[sides[:, 1]], axis=1)
    # The long ones only run around the edge, but a remote site keeps its shortest.
    shortest = np.full(len(base.points), np.inf)
    np.minimum.at(shortest, sides, lengths[:, None])
    sides = sides[(lengths <= 3 * np.median(lengths)) | (lengths == shortest[sides].max(axis=1))]
    neighbours = pl.DataFrame([sorted(base.names[site] for site in side) for side in sides], ["a", "b"], orient="row")
    svg = _lines(base, links.join(neighbours, ["a", "b"], "semi", maintain_order="left"), "Network map")
    return Panel("Network map", "Only neighbours are joined, so pale lines show where the boundaries run.", sql, svg)


def _filled(subject: Subject, base: BaseMap, colours: list[str], purpose: str) -> Svg:
    svg = base.start()
    cells = "".join(
        element(
            "path",
            element("title", plain(name)),
            d=path,
            fill=colour,
            stroke="#fff",
            stroke_width=0.5,
            fill_rule="evenodd",
            data_lect=subject.lects.index(name),
        )
        for name, path, colour in zip(base.names, base.cells, colours, strict=True)
    )
    svg.add_markup(base.on_land(cells, subject.measure + purpose))
    return svg


def reference_map(subject: Subject) -> Panel:
    base = _base(subject)[0]
    focus = subject.require("focus", "No two varieties share a word.")[0]["lect"][0]
    rows, sql = subject.ask("from_reference", focus=focus)
    # One scale for every reference, since the page lets the reader choose another.
    means = subject.ask("cells")[0]["mean"].drop_nulls().to_numpy()
    scale, from_focus = Scale.over([means.min(), means.max()], 16, 236, margin=0), dict(rows.drop_nulls().rows())
    shares = [(from_focus.get(name, np.nan) - scale.low) / (scale.high - scale.low) for name in base.names]
    colours = [
        "#d55e00" if name == focus else as_hex(colour) for name, colour in zip(base.names, ramp(shares), strict=True)
    ]
    svg = _filled(subject, base, colours, "reference")
    base.finish(svg, dots=len(base.names) <= 100)
    colour_bar(svg, scale, base.height + 10, "mean distance")
    caption = f"How far each variety is from one of them (in orange): at first from {focus}, as the speaker."
    caption += _unmapped(subject, base)
    return Panel(
        "Reference point map", caption, sql, svg.render("Reference point map", data_focus=subject.lects.index(focus))
    )


def cluster_map(subject: Subject) -> Panel:
    base, sites, sql = _base(subject)
    if not sites["cluster"].count():
        raise Missing(NO_STATISTICS)
    svg = _filled(subject, base, [of_cluster(cluster) for cluster in sites["cluster"]], "clusters")
    base.finish(svg, dots=len(base.names) <= 100)
    for place, cluster in enumerate(sites["cluster"].drop_nulls().unique().sort()):
        svg.legend(16 + 33 * place, base.height + 20, [(str(cluster), of_cluster(cluster), False)])
    return Panel(
        "Cluster map",
        "The clusters of the dendrogram. Its support values say how firm they are.",
        sql,
        svg.render("Cluster map"),
    )


def mds_map(subject: Subject) -> Panel:
    base, sites, sql = _base(subject)
    coordinates, island = (
        sites.select("x", "y", "z").to_numpy().astype(float),
        sites["island"].fill_null(False).to_numpy(),
    )
    scaled = ~np.isnan(coordinates[:, 0])
    if not (mainland := scaled & ~island).any():
        raise Missing(NO_STATISTICS)
    low, high = coordinates[scaled].min(axis=0), coordinates[scaled].max(axis=0)
    colours = 20 + 225 * (coordinates - low) / np.maximum(high - low, 1e-12)
    pixels = np.stack(np.meshgrid(np.arange(1, WIDTH, 2), np.arange(1, base.height, 2)), axis=-1)
    # Inverse distance weighting. The fourth power lets far sites fade before they are dropped.
    apart, nearest = KDTree(base.points[mainland]).query(pixels, list(range(1, min(mainland.sum(), 16) + 1)))
    weights = (apart + 1e-3) ** -4
    blend = np.einsum("yxk,yxkc->yxc", weights, colours[mainland][nearest]) / weights.sum(axis=-1)[..., None]
    svg = base.start()
    image = element(
        "image",
        href=as_image(blend.round().astype(np.uint8)),
        width=WIDTH,
        height=base.height,
        preserveAspectRatio="none",
    )
    svg.add_markup(base.on_land(image, subject.measure + "mds"))
    for site in np.flatnonzero(scaled & island):
        diamond = base.points[site] + [[0, -8], [7, 0], [0, 8], [-7, 0]]
        svg.add("polygon", base.names[site], points=pairs(diamond), fill=as_hex(colours[site]), stroke="#fff")
    base.finish(svg)
    caption = (
        "The three dimensions of classical scaling as red, green and blue, blended between the sites: like colours are "
        "like dialects. If those hues are hard for you to tell apart, the cluster map shows the main divisions."
    )
    caption += " Diamonds are dialect islands, which colour nothing around them." * bool(island.any())
    return Panel("Colour map", caption, sql, svg.render("Map of the scaling in colours"))
