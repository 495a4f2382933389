"""The maps: a reference point, clusters, the colours of the scaling, beams and a network."""

import polars as pl

from isolect.reports.figures.base_map import BaseMap
from isolect.reports.figures.maps import (
    Areas,
    draw_cluster_map,
    draw_colour_map,
    draw_links,
    draw_reference_map,
    neighbouring_sites,
)
from isolect.reports.panels.declarations import NO_STATISTICS, Figure, Panel, Part, Section, has_statistics
from isolect.reports.panels.subject import Missing, Subject

MAPS = Section("Maps", Part.MEASURE, applies=has_statistics)
NO_PLACES = (
    "Maps take coordinates for three or more varieties: add the columns latitude and longitude, or load a list of "
    "sites, a KML file or GeoJSON."
)
MOST_BEAMS = 2500  # More would hide each other, and swell the page.
MOST_NAMED_AS_UNMAPPED = 5


def reference_map(subject: Subject) -> Panel:
    """Each variety's area, coloured by its distance from one of them."""
    base = _base_map(subject)
    focus = subject.require("distances/focus", "No two varieties share a word.").rows["lect"][0]
    rows, sql = subject.ask("maps/from_reference", focus=focus)
    # One scale for every reference, since the page lets the reader choose another.
    means = subject.ask("distances/cells").rows["mean"].drop_nulls().to_numpy()
    areas = Areas(base, subject.lects, subject.measure)
    svg = draw_reference_map(areas, focus, dict(rows.drop_nulls().rows()), (means.min(), means.max()))
    caption = f"How far each variety is from one of them (in orange): at first from {focus}, as the speaker."
    if base.moved:
        caption += " On all the maps, crowded sites are set a little apart."
    unmapped = sorted(set(subject.lects) - set(base.names))
    if unmapped:
        more = ", …" if len(unmapped) > MOST_NAMED_AS_UNMAPPED else ""
        caption += f" Without coordinates: {', '.join(unmapped[:MOST_NAMED_AS_UNMAPPED])}{more}."
    return Panel("Reference point map", caption, sql, svg)


def cluster_map(subject: Subject) -> Panel:
    """Each variety's area, in the colour of its cluster."""
    base = _base_map(subject)
    sites, sql = subject.ask("maps/sites")
    if not sites["cluster"].count():
        raise Missing(NO_STATISTICS)
    svg = draw_cluster_map(Areas(base, subject.lects, subject.measure), sites["cluster"])
    return Panel("Cluster map", "The clusters of the dendrogram. Its support values say how firm they are.", sql, svg)


def mds_map(subject: Subject) -> Panel:
    """The three dimensions of the classical scaling, as red, green and blue."""
    base = _base_map(subject)
    sites, sql = subject.ask("maps/sites")
    sites = sites.with_columns(pl.col("island").fill_null(False))
    if sites.filter(pl.col("x").is_not_nan(), ~pl.col("island")).is_empty():
        raise Missing(NO_STATISTICS)
    caption = (
        "The three dimensions of classical scaling as red, green and blue, blended between the sites: like colours are "
        "like dialects. If those hues are hard for you to tell apart, the cluster map shows the main divisions."
    )
    if sites["island"].any():
        caption += " Diamonds are dialect islands, which colour nothing around them."
    return Panel("Colour map", caption, sql, draw_colour_map(base, sites, subject.measure))


def beam_map(subject: Subject) -> Panel:
    """A line between each two varieties."""
    base = _base_map(subject)
    links, sql = subject.ask("maps/site_pairs")
    caption = "Each two varieties are joined by a line: the darker, the more alike."
    if links.height > MOST_BEAMS:
        caption += f" Only the {MOST_BEAMS:,} most alike of {links.height:,} pairs are drawn."
    return _map_of_links("Beam map", caption, sql, base, links[:MOST_BEAMS])


def network_map(subject: Subject) -> Panel:
    """A line between each two neighbouring varieties."""
    base = _base_map(subject)
    links, sql = subject.ask("maps/site_pairs")
    links = links.join(neighbouring_sites(base), ["a", "b"], "semi", maintain_order="left")
    caption = "Only neighbours are joined, so pale lines show where the boundaries run."
    return _map_of_links("Network map", caption, sql, base, links)


def _map_of_links(title: str, caption: str, sql: str, base: BaseMap, links: pl.DataFrame) -> Panel:
    if links.is_empty():
        raise Missing("No two varieties with coordinates share a word.")
    return Panel(title, caption, sql, draw_links(base, links, title))


def _base_map(subject: Subject) -> BaseMap:
    """The study's sites and outline, projected. Raises `Missing` if too few varieties have coordinates."""
    sites = subject.ask("maps/sites").rows
    if sites.height < 3:
        raise Missing(NO_PLACES)
    return BaseMap(sites, subject.connection.sql("from map_shapes").pl())


PANELS = (
    Figure(name="reference_map", section=MAPS, maker=reference_map),
    Figure(name="cluster_map", section=MAPS, maker=cluster_map),
    Figure(name="mds_map", section=MAPS, maker=mds_map),
    Figure(name="beam_map", section=MAPS, maker=beam_map),
    Figure(name="network_map", section=MAPS, maker=network_map),
)
