"""Loading files: read, split, segment, store, and drop the results that this outdates."""

import json
import tempfile
from dataclasses import replace
from pathlib import Path

import polars as pl
from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.inventory import apply_corrections
from isolect.analysis.measures.word_index import index_words
from isolect.loaders.contents import Contents
from isolect.loaders.matching import match_names
from isolect.loaders.names import tidy_name
from isolect.loaders.notation import profile_for
from isolect.loaders.options import Options
from isolect.loaders.reading import read_source
from isolect.loaders.sources import name_in_study
from isolect.loaders.summary import Loaded
from isolect.loaders.transcriptions import segment_forms
from isolect.loaders.variants import split_cells
from isolect.loaders.writer import store
from isolect.schema.errors import IsolectError
from isolect.schema.queries import column, scalar
from isolect.schema.results import drop_outdated
from isolect.schema.wording import listed

# Far above the largest atlases. The sums of so many take some ten gigabytes.
MOST_VARIETIES = 10_000


def load(connection: Connection, folder: Path, sources: list[str], options: Options) -> list[Loaded]:
    """`folder` is the study's."""
    if not sources:
        raise IsolectError("Name a file to load.")
    apply_corrections(connection)
    try:
        known, found = set(column(connection, "select lect from lects where level = 'variety'")), []
        # Maps, lists and matrices speak of varieties that the other files may bring, so they come last.
        for source in sorted(sources, key=lambda source: source.lower().endswith((".kml", ".kmz", "json"))):
            for contents in _read(connection, folder, source, options, known):
                found.append((source, contents))
                known = known | contents.varieties_with_data()
        found.sort(
            key=lambda one: (one[1].forms.is_empty() and one[1].feature_values.is_empty(), one[1].matrix.height > 0)
        )
        loaded = []
        for source, contents in found:
            match_names(connection, contents)
            loaded.append(store(connection, folder, source, contents, options.overlap))
    except IsolectError as error:
        raise IsolectError(f"{error} Nothing was loaded.") from None
    if dropped := drop_outdated(connection):
        loaded[-1] = replace(loaded[-1], notes=(*loaded[-1].notes, dropped))
    index_words(connection)
    return loaded


def _leave_out(contents: Contents, names: tuple[str, ...]) -> None:
    found: set[str] = set()
    for part in ("forms", "feature_values", "varieties", "participants", "concepts") if names else ():
        frame = getattr(contents, part)
        for role in {"variety", "concept"} & set(frame.columns):
            found |= set(frame[role].unique()) & set(map(tidy_name, names))
            frame = frame.filter(~pl.col(role).is_in(found))
        setattr(contents, part, frame)
    if found:
        contents.notes.append(f'Left out, as asked: {listed(sorted(found))}. To load all, give --without "".')


def _read(connection: Connection, folder: Path, source: str, options: Options, known: set[str]) -> list[Contents]:
    """With the options of the file's last load, where no others are given."""
    query = "select options from sources where source = ? and sheet is not distinct from ?"
    earlier = json.loads(scalar(connection, query, [name_in_study(source, folder), options.sheet]) or "{}")
    notation, rules = earlier.pop("notation", None), tuple(map(tuple, earlier.pop("rules", [])))
    recalled = [
        f"--{name.replace('_', '-')} {value or chr(34) * 2}"
        for name, values in earlier.items()
        if name not in options.given()
        for value in (values if isinstance(values, list) else [values])
    ]
    is_told = options.profile or options.reading
    options = Options(**(earlier | ({"profile": notation} if notation and notation != "ipa" else {}) | options.given()))
    with tempfile.TemporaryDirectory() as scratch:
        found = read_source(source, options, known, Path(scratch))
    if recalled:
        found[0].notes.append(f"As at its last load: {' '.join(recalled)}.")
    for contents in found:
        contents.options = {
            key: value for key, value in options.given().items() if key not in ("overlap", "reading", "profile")
        }
        _leave_out(contents, options.without or ())
        if not contents.is_word_list:
            continue
        if len(varieties := known | set(contents.forms["variety"].unique())) > MOST_VARIETIES:
            raise IsolectError(
                f"{contents.place}: {len(varieties):,} varieties are over the limit of {MOST_VARIETIES:,}."
            )
        profile = profile_for(contents, options, () if is_told else rules)
        if options.profile == ("ipa",):
            contents.options["profile"] = "ipa"
        contents.options |= {"notation": profile.notation, "rules": profile.rules}
        if contents.has_cells:
            split_cells(contents, options, profile.notation)
        segment_forms(contents, profile)
    return found
