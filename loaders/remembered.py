"""The options that a study remembers for each file."""

import json
from pathlib import Path
from typing import NamedTuple

from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.phonetics.profiles import Rule
from isolect.loaders.options import Options
from isolect.loaders.sources import name_in_study
from isolect.schema.queries import scalar


class Recalled(NamedTuple):
    options: Options
    rules: tuple[Rule, ...]  # of the transcription profile
    note: str


def recall(connection: Connection, folder: Path, source: str, given: Options) -> Recalled:
    """Those of the file's last load hold where no others are given."""
    query = "select options from sources where source = ? and sheet is not distinct from ?"
    earlier = json.loads(scalar(connection, query, [name_in_study(source, folder), given.sheet]) or "{}")
    notation, rules = earlier.pop("notation", None), tuple(map(tuple, earlier.pop("rules", [])))
    recalled = [
        f"--{name.replace('_', '-')} {value or chr(34) * 2}"
        for name, values in earlier.items()
        if name not in given.given()
        for value in (values if isinstance(values, list) else [values])
    ]
    options = Options(**(earlier | ({"profile": notation} if notation and notation != "ipa" else {}) | given.given()))
    note = f"As at its last load: {' '.join(recalled)}." if recalled else ""
    return Recalled(options, () if given.profile or given.reading else rules, note)


def to_remember(options: Options) -> dict[str, object]:
    """A profile is remembered as its notation and rules, since its file may be gone."""
    kept = {key: value for key, value in options.given().items() if key not in ("overlap", "reading", "profile")}
    return kept | ({"profile": "ipa"} if options.profile == ("ipa",) else {})
