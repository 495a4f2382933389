"""Taking a source or a variety out of a study."""

from pathlib import Path, PurePosixPath

from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.measures.word_index import index_words
from isolect.loaders.following import fill_session_forms
from isolect.loaders.sources import QUERIES, name_in_study
from isolect.schema.errors import IsolectError
from isolect.schema.queries import column, records, scalar
from isolect.schema.results import drop_outdated
from isolect.schema.wording import counted, listed, suggestion


def remove(connection: Connection, folder: Path, source: str | None, variety: str | None) -> str:
    """Returns what was removed, in words."""
    if (source is None) == (variety is None):
        raise IsolectError("Name either a source or a variety to remove.")
    before = _sizes(connection)
    if source is not None:
        QUERIES.run(connection, "remove_sources", source_ids=_source_ids(connection, folder, source))
    else:
        known = column(connection, "select variety from varieties order by variety")
        if variety not in known:
            raise IsolectError(f'There is no variety "{variety}". {suggestion(str(variety), known)}')
        QUERIES.run(connection, "remove_variety", variety=variety)
    QUERIES.run(connection, "forget_unused")
    fill_session_forms(connection)
    gone = [counted(n, noun) for noun, left in _sizes(connection).items() if (n := before[noun] - left)]
    said = f'Removed "{source or variety}"{": " * bool(gone)}{" and ".join(gone)}.'
    index_words(connection)
    return f"{said} {drop_outdated(connection)}".strip()


def _sizes(connection: Connection) -> dict[str, int]:
    rows = {
        "form": "forms",
        "measured vowel": "formant_rows",
        "utterance": "utterances",
        "pronunciation": "pronunciations",
        "variety": "varieties",
        "location": "varieties where latitude is not null",
    }
    return {noun: scalar(connection, f"select count(*) from {table}") for noun, table in rows.items()}


def _source_ids(connection: Connection, folder: Path, source: str) -> list[int]:
    """By its path from here or from the study, or else by the name of its file."""
    sources = records(connection, "select source_id, source from sources order by source_id")
    exact = [row for row in sources if row["source"] in (source, name_in_study(source, folder))]
    found = exact or [row for row in sources if PurePosixPath(row["source"]).name == source]
    if not found:
        raise IsolectError(
            f'The study has no source "{source}". {suggestion(source, (row["source"] for row in sources))}'
        )
    if len(paths := {row["source"] for row in found}) > 1:
        raise IsolectError(f'"{source}" may be {listed(sorted(paths))}. Give its path.')
    return [row["source_id"] for row in found]
