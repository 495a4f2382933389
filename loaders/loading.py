"""Loading files: read, segment, store, and drop the results that this outdates."""

from dataclasses import replace
from pathlib import Path

from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.inventory import apply_corrections
from isolect.analysis.measures.word_index import index_words
from isolect.loaders.reading import read_word_list
from isolect.loaders.transcriptions import segment_forms
from isolect.loaders.writer import Loaded, store
from isolect.schema.errors import IsolectError
from isolect.schema.results import drop_runs, stale_runs
from isolect.schema.wording import listed


def load(connection: Connection, folder: Path, paths: list[Path], encoding: str, overlap: str | None) -> list[Loaded]:
    """`folder` is the study's."""
    if not paths:
        raise IsolectError("Name a file to load.")
    if overlap not in (None, "replace", "add"):
        raise IsolectError(f'overlap is "{overlap}", but must be replace or add.')
    apply_corrections(connection)
    loaded = []
    for path in paths:
        try:
            file, word_list = read_word_list(path, encoding)
            segment_forms(word_list)
            loaded.append(store(connection, folder, file, word_list, overlap))
        except IsolectError as error:
            raise IsolectError(f"{error} Nothing was loaded.") from None
    if any(one.n_added or one.n_removed or one.n_changed for one in loaded) and (stale := stale_runs(connection)):
        connection.execute("insert into dropped_runs select measure, level from stale_results")
        drop_runs(connection, [run["run_id"] for run in stale])
        note = f"Dropped as out of date: the results of {listed(dict.fromkeys(run['measure'] for run in stale))}."
        loaded[-1] = replace(loaded[-1], notes=(*loaded[-1].notes, note))
    index_words(connection)
    return loaded
