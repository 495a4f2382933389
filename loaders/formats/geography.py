"""Maps as KML, KMZ or GeoJSON. Points place the varieties of their names; polygons and lines are the outline."""

import json
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

import numpy as np
import polars as pl

from isolect.loaders.contents import SHAPES, Contents
from isolect.loaders.formats.format import Format, InputFile
from isolect.loaders.names import tidy_name
from isolect.schema.errors import IsolectError
from isolect.schema.wording import counted

MOST_BYTES = 200_000_000
_NAME_KEYS = ("variety", "name", "site", "doculect", "language", "label", "title")

_BYTES_TO_JUDGE_BY = 2000  # GeoJSON names a Feature or a FeatureCollection near its start.
_PARSING_ERRORS = (
    ValueError,
    KeyError,
    TypeError,
    AttributeError,
    StopIteration,
    ElementTree.ParseError,
    zipfile.BadZipFile,
)

Place = tuple[float, float, bool | None]  # longitude, latitude, and whether it is a dialect island


class Shape(NamedTuple):
    name: str
    island: bool | None  # whether it is a dialect island
    kind: str  # point, area or line
    rings: list[list[list[float]]]  # each a list of [longitude, latitude]


def _is_map(file: InputFile) -> bool:
    if file.ending == ".json" and file.path.is_file():
        with file.path.open("rb") as opened:
            return b'"Feature' in opened.read(_BYTES_TO_JUDGE_BY)
    return file.ending in (".kml", ".kmz", ".geojson") and file.path.is_file()


def _read(file: InputFile) -> Contents:
    """Read where a map places varieties, and its outlines."""
    language = "GeoJSON" if file.ending.endswith("json") else "KML"
    shapes = _shapes(file.path, language)
    places = _places(shapes, file)
    notes = []
    if n_unnamed := sum(shape.kind == "point" and not shape.name for shape in shapes):
        notes.append(f"Left out: {counted(n_unnamed, 'point')} without a name.")
    columns = {"variety": pl.String(), "longitude": pl.Float64(), "latitude": pl.Float64(), "island": pl.Boolean()}
    outlines = [(shape.name, shape.kind, shape.rings) for shape in shapes if shape.kind != "point"]
    return Contents(
        str(file.path),
        f"{language} map",
        varieties=pl.DataFrame([(name, *place) for name, place in places.items()], columns, orient="row"),
        shapes=pl.DataFrame(outlines, SHAPES, orient="row"),
        notes=notes,
    )


FORMAT = Format(_is_map, _read)


def _shapes(path: Path, language: str) -> list[Shape]:
    """Parse a map's shapes, and check that they are in degrees."""
    try:
        shapes = list(_geojson_shapes(json.loads(path.read_bytes())) if language == "GeoJSON" else _kml_shapes(path))
        rings = [np.array(ring, float).reshape(-1, 2) for shape in shapes for ring in shape.rings]
    except _PARSING_ERRORS as error:
        raise IsolectError(f"{path} cannot be read as {language}: {error}.") from None
    if not shapes:
        raise IsolectError(f"{path} holds no points, polygons or lines.")
    if not all(len(ring) and (np.abs(ring) <= [360, 90]).all() for ring in rings):
        raise IsolectError(f"{path} has coordinates that are no longitude and latitude. Save it in WGS 84.")
    return shapes


def _places(shapes: list[Shape], file: InputFile) -> dict[str, Place]:
    """Place each named point. A known variety that has only areas lies in the middle of its largest one."""
    places: dict[str, Place] = {}
    for name, island, kind, rings in shapes:
        east, north = rings[0][0]
        if kind == "point" and name and places.setdefault(name, (east, north, island))[:2] != (east, north):
            raise IsolectError(f'{file.path}: two different points are called "{name}". Rename or remove one.')
    largest_first = sorted(shapes, key=lambda shape: -np.ptp(shape.rings[0], axis=0).prod())
    for name, island, kind, rings in largest_first:
        if kind == "area" and name in file.known_varieties:
            east, north = (np.min(rings[0], axis=0) + np.max(rings[0], axis=0)) / 2
            places.setdefault(name, (east, north, island))
    return places


def _is_island(properties: dict[str, Any]) -> bool | None:
    return str(properties["island"]).strip().lower() in ("true", "yes", "1") if "island" in properties else None


def _kml_shapes(path: Path) -> Iterator[Shape]:
    """Yield the shapes of each placemark in a KML file, zipped or not."""
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            member = next(entry for entry in archive.infolist() if entry.filename.lower().endswith(".kml"))
            if member.file_size > MOST_BYTES:
                raise IsolectError(f"{path} unpacks to more than the limit of {MOST_BYTES // 10**6} MB.")
            root = ElementTree.fromstring(archive.read(member))
    else:
        root = ElementTree.parse(path).getroot()
    for mark in root.iterfind(".//{*}Placemark"):
        data = [*mark.iterfind(".//{*}Data"), *mark.iterfind(".//{*}SimpleData")]
        properties = {entry.get("name", "").lower(): "".join(entry.itertext()) for entry in data}
        for tag, kind in (("Point", "point"), ("Polygon", "area"), ("LineString", "line")):
            for shape in mark.iterfind(f".//{{*}}{tag}"):
                texts = [(entry.text or "").replace(", ", ",") for entry in shape.iterfind(".//{*}coordinates")]
                rings = [[[float(value) for value in point.split(",")[:2]] for point in text.split()] for text in texts]
                yield Shape(tidy_name(mark.findtext("{*}name") or ""), _is_island(properties), kind, rings or [[]])


def _geojson_shapes(node: dict[str, Any], properties: dict[str, Any] | None = None) -> Iterator[Shape]:
    """Yield the shapes in and under a GeoJSON node. One without properties has those of its parent."""
    properties = {key.lower(): value for key, value in (node.get("properties") or properties or {}).items()}
    for child in [*node.get("features", []), *node.get("geometries", []), *filter(None, [node.get("geometry")])]:
        yield from _geojson_shapes(child, properties)
    if "coordinates" in node:
        name = tidy_name(str(next((properties[key] for key in _NAME_KEYS if properties.get(key) is not None), "")))
        single = node["type"].removeprefix("Multi")
        for part in node["coordinates"] if single != node["type"] else [node["coordinates"]]:
            kind_and_rings = {"Point": ("point", [[part]]), "LineString": ("line", [part]), "Polygon": ("area", part)}
            kind, rings = kind_and_rings[single]
            rings = [[[float(value) for value in point[:2]] for point in ring] for ring in rings]
            yield Shape(name, _is_island(properties), kind, rings or [[]])
