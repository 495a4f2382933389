"""Loading files: read, split, segment, store, and drop the results that this outdates."""

import os
import tempfile
from dataclasses import replace
from pathlib import Path

import polars as pl
from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.inventory import apply_corrections
from isolect.analysis.measures.word_index import index_words
from isolect.loaders.annotated import SOUND_ENDINGS, with_annotations
from isolect.loaders.cognate_review import store_review
from isolect.loaders.contents import Contents
from isolect.loaders.following import fill_session_forms, follow_corrections, lost_reviews
from isolect.loaders.matching import give_varieties, match_names
from isolect.loaders.names import tidy_name
from isolect.loaders.notation import profile_for
from isolect.loaders.options import Options
from isolect.loaders.reading import read_source
from isolect.loaders.remembered import recall, to_remember
from isolect.loaders.reviewed_textgrids import reviewed_among, store_reviewed
from isolect.loaders.summary import Loaded
from isolect.loaders.transcriptions import segment_forms
from isolect.loaders.variants import split_cells
from isolect.loaders.writer import store
from isolect.schema.errors import IsolectError
from isolect.schema.locations import unused_corrections
from isolect.schema.queries import column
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
        sounds = [source for source in sources if source.lower().endswith(SOUND_ENDINGS)]
        whose = with_annotations(sources)
        sources = list(whose)
        options = replace(options, audio=options.audio or sounds[0]) if len(sounds) == len(sources) == 1 else options
        reviewed = reviewed_among(sources)
        sources = [source for source in sources if source not in reviewed]
        known, found = set(column(connection, "select lect from lects where level = 'variety'")), []
        # Maps, lists and matrices speak of varieties that the other files may bring, so they come last.
        for source in sorted(sources, key=lambda source: source.lower().endswith((".kml", ".kmz", "json"))):
            own = replace(options, participant=options.participant or whose[source])
            for contents in _read(connection, folder, source, own, known):
                found.append((source, contents))
                known = known | contents.varieties_with_data()
        found.sort(key=lambda one: (not one[1].varieties_with_data(), one[1].matrix.height > 0))
        loaded = []
        for source, contents in found:
            if contents.review.height:
                loaded.append(store_review(connection, contents))
                continue
            match_names(connection, contents)
            loaded.append(store(connection, folder, source, contents, options.overlap))
        if reviewed or any(contents.forms["audio"].count() for _, contents in found):
            follow_corrections(connection, folder)
        loaded += [store_reviewed(connection, reviewed)] if reviewed else []
    except IsolectError as error:
        raise IsolectError(f"{error} Nothing was loaded.") from None
    fill_session_forms(connection)
    closing = filter(None, [lost_reviews(connection), unused_corrections(connection), drop_outdated(connection)])
    loaded[-1] = replace(loaded[-1], notes=(*loaded[-1].notes, *closing))
    index_words(connection)
    return loaded


def _leave_out(contents: Contents, names: tuple[str, ...]) -> None:
    found: set[str] = set()
    for part in ("forms", "feature_values", "formants", "varieties", "participants", "concepts") if names else ():
        frame = getattr(contents, part)
        for role in {"variety", "concept"} & set(frame.columns):
            found |= set(frame[role].unique()) & set(map(tidy_name, names))
            frame = frame.filter(~pl.col(role).is_in(found, nulls_equal=True))
        setattr(contents, part, frame)
    if unfound := set(filter(None, map(tidy_name, names))) - found:
        contents.notes.append(f"Nothing to leave out is called {listed(sorted(unfound))}.")
    if found:
        contents.notes.append(f'Left out, as asked: {listed(sorted(found))}. To load all, give --without "".')


def _read(connection: Connection, folder: Path, source: str, options: Options, known: set[str]) -> list[Contents]:
    if options.audio:
        options = replace(options, audio=os.path.relpath(options.audio, Path(source).parent))
    options, rules, recalled = recall(connection, folder, source, options)
    with tempfile.TemporaryDirectory() as scratch:
        found = read_source(source, options, known, Path(scratch))
    found[0].notes += [recalled] * bool(recalled)
    for contents in found:
        contents.options = to_remember(options)
        give_varieties(connection, contents, options, Path(source))
        _leave_out(contents, options.without or ())
        if not contents.is_word_list:
            continue
        if len(varieties := known | set(contents.forms["variety"].unique())) > MOST_VARIETIES:
            raise IsolectError(
                f"{contents.place}: {len(varieties):,} varieties are over the limit of {MOST_VARIETIES:,}."
            )
        profile = profile_for(contents, options, rules)
        contents.options |= {"notation": profile.notation, "rules": profile.rules}
        if contents.has_cells:
            split_cells(contents, options, profile.notation)
        segment_forms(contents, profile)
    return found
