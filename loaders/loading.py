"""Loading files: read, segment, store, and drop the results that this outdates."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.inventory import apply_corrections
from isolect.analysis.measures.word_index import index_words
from isolect.loaders.geography import is_geography
from isolect.loaders.options import Options
from isolect.loaders.reading import read_file
from isolect.loaders.summary import Loaded
from isolect.loaders.transcriptions import segment_forms
from isolect.loaders.writer import store
from isolect.schema.errors import IsolectError
from isolect.schema.queries import column
from isolect.schema.results import drop_runs, stale_runs
from isolect.schema.wording import listed


def load(connection: Connection, folder: Path, paths: list[Path], options: Options) -> list[Loaded]:
    """`folder` is the study's."""
    if not paths:
        raise IsolectError("Name a file to load.")
    apply_corrections(connection)
    with _all_or_nothing():
        files, known, loaded = [], set(column(connection, "select lect from lects where level = 'variety'")), []
        # Maps, and then matrices, speak of varieties that the other files may bring.
        for path in sorted(paths, key=lambda path: path.is_file() and is_geography(path)):
            files.append(read_file(path, options, known))
            known = (
                known
                | set(files[-1][1].forms["variety"].unique())
                | set(files[-1][1].feature_values["variety"].unique())
            )
        for file, contents in sorted(files, key=lambda found: not found[1].matrix.is_empty()):
            if contents.is_word_list:
                segment_forms(contents)
            loaded.append(store(connection, folder, file, contents, options.overlap))
    if stale := stale_runs(connection):
        connection.execute("insert into dropped_runs select measure, level, kind from stale_results")
        drop_runs(connection, [run["run_id"] for run in stale])
        what = "results" if any(run["kind"] == "measure" for run in stale) else "statistics"
        note = f"Dropped as out of date: the {what} of {listed(dict.fromkeys(run['measure'] for run in stale))}."
        loaded[-1] = replace(loaded[-1], notes=(*loaded[-1].notes, note))
    index_words(connection)
    return loaded


@contextmanager
def _all_or_nothing() -> Iterator[None]:
    try:
        yield
    except IsolectError as error:
        raise IsolectError(f"{error} Nothing was loaded.") from None
