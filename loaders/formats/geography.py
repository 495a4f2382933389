"""Maps as KML, KMZ or GeoJSON. Points place the varieties of their names; polygons and lines are the outline."""

import json
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
import polars as pl

from isolect.loaders.contents import SHAPES, Contents
from isolect.loaders.names import tidy_name
from isolect.schema.errors import IsolectError
from isolect.schema.wording import counted

MOST_BYTES = 200_000_000
_NAME_KEYS = ("variety", "name", "site", "doculect", "language", "label", "title")

# name, whether it is a dialect island, kind (point, area or line), rings
Shape = tuple[str, bool | None, str, list[list[list[float]]]]


def is_geography(path: Path) -> bool:
    if path.suffix.lower() == ".json":
        with path.open("rb") as file:
            return b'"Feature' in file.read(2000)
    return path.suffix.lower() in (".kml", ".kmz", ".geojson")


def read_geography(path: Path, varieties_known: set[str]) -> Contents:
    is_json = path.suffix.lower().endswith("json")
    try:
        shapes = list(_geojson_shapes(json.loads(path.read_bytes())) if is_json else _kml_shapes(path))
        rings = [np.array(ring, float).reshape(-1, 2) for *_, own in shapes for ring in own]
    except (
        ValueError,
        KeyError,
        TypeError,
        AttributeError,
        StopIteration,
        ElementTree.ParseError,
        zipfile.BadZipFile,
    ) as error:
        raise IsolectError(f"{path} cannot be read as {'GeoJSON' if is_json else 'KML'}: {error}.") from None
    if not shapes:
        raise IsolectError(f"{path} holds no points, polygons or lines.")
    if not all(len(ring) and (np.abs(ring) <= [360, 90]).all() for ring in rings):
        raise IsolectError(f"{path} has coordinates that are no longitude and latitude. Save it in WGS 84.")

    places: dict[str, tuple[float, float, bool | None]] = {}
    for name, island, kind, own in shapes:
        east, north = own[0][0]
        if kind == "point" and name and places.setdefault(name, (east, north, island))[:2] != (east, north):
            raise IsolectError(f'{path}: two different points are called "{name}". Rename or remove one.')
    # A variety that has only an area lies in the middle of its largest one.
    for name, island, kind, own in sorted(shapes, key=lambda shape: -np.ptp(shape[3][0], axis=0).prod()):
        if kind == "area" and name in varieties_known:
            east, north = (np.min(own[0], axis=0) + np.max(own[0], axis=0)) / 2
            places.setdefault(name, (east, north, island))
    notes = []
    if unnamed := sum(kind == "point" and not name for name, _, kind, _ in shapes):
        notes.append(f"Left out: {counted(unnamed, 'point')} without a name.")
    columns = {"variety": pl.String(), "longitude": pl.Float64(), "latitude": pl.Float64(), "island": pl.Boolean()}
    return Contents(
        str(path),
        "GeoJSON map" if is_json else "KML map",
        varieties=pl.DataFrame([(name, *place) for name, place in places.items()], columns, orient="row"),
        shapes=pl.DataFrame(
            [(name, kind, own) for name, _, kind, own in shapes if kind != "point"], SHAPES, orient="row"
        ),
        notes=notes,
    )


def _is_island(properties: dict[str, Any]) -> bool | None:
    return str(properties["island"]).strip().lower() in ("true", "yes", "1") if "island" in properties else None


def _kml_shapes(path: Path) -> Iterator[Shape]:
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            member = next(one for one in archive.infolist() if one.filename.lower().endswith(".kml"))
            if member.file_size > MOST_BYTES:
                raise IsolectError(f"{path} unpacks to more than the limit of {MOST_BYTES // 10**6} MB.")
            root = ElementTree.fromstring(archive.read(member))
    else:
        root = ElementTree.parse(path).getroot()
    for mark in root.iterfind(".//{*}Placemark"):
        data = [*mark.iterfind(".//{*}Data"), *mark.iterfind(".//{*}SimpleData")]
        properties = {one.get("name", "").lower(): "".join(one.itertext()) for one in data}
        for tag, kind in (("Point", "point"), ("Polygon", "area"), ("LineString", "line")):
            for shape in mark.iterfind(f".//{{*}}{tag}"):
                texts = [(one.text or "").replace(", ", ",") for one in shape.iterfind(".//{*}coordinates")]
                rings = [[[float(value) for value in point.split(",")[:2]] for point in text.split()] for text in texts]
                yield tidy_name(mark.findtext("{*}name") or ""), _is_island(properties), kind, rings or [[]]


def _geojson_shapes(node: dict[str, Any], properties: dict[str, Any] | None = None) -> Iterator[Shape]:
    properties = {key.lower(): value for key, value in (node.get("properties") or properties or {}).items()}
    for child in [*node.get("features", []), *node.get("geometries", []), *filter(None, [node.get("geometry")])]:
        yield from _geojson_shapes(child, properties)
    if "coordinates" in node:
        name = tidy_name(str(next((properties[key] for key in _NAME_KEYS if properties.get(key) is not None), "")))
        single = node["type"].removeprefix("Multi")
        for part in node["coordinates"] if single != node["type"] else [node["coordinates"]]:
            kind, rings = {"Point": ("point", [[part]]), "LineString": ("line", [part]), "Polygon": ("area", part)}[
                single
            ]
            yield (
                name,
                _is_island(properties),
                kind,
                [[[float(v) for v in point[:2]] for point in ring] for ring in rings] or [[]],
            )
