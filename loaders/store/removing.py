"""Taking sources or varieties out of a study, so that nothing of them is left."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from duckdb import DuckDBPyConnection as Connection

from isolect.analysis import freshness
from isolect.loaders.names import name_key
from isolect.loaders.store import edits
from isolect.loaders.store.building import build
from isolect.loaders.store.edits import QUERIES
from isolect.loaders.store.kinds import KINDS
from isolect.loaders.store.recognising import File
from isolect.loaders.store.sources import REMOVED, SESSION, Source, hidden, read_sources, removal_mark, write_sources
from isolect.schema.database import set_info
from isolect.schema.errors import IsolectError
from isolect.schema.scrubbing import NEEDS_SCRUBBING
from isolect.schema.statements import column, scalar
from isolect.schema.wording import counted, listed, suggestion

# What the message counts, and the rows that it counts them by.
_COUNTED = {
    "form": "forms",
    "measured vowel": "formant_rows",
    "utterance": "utterances",
    "pronunciation": "pronunciations",
    "variety": "varieties",
    "location": "varieties where latitude is not null",
    "edit": "listed_edits()",
    "reviewed judgement": "placed_reviews where not as_in_file",
    "Praat correction": "(select stamp from corrected_times union all select stamp from corrected_spans)",
}


def remove(connection: Connection, folder: Path, files: Sequence[str], varieties: Sequence[str]) -> str:
    """Remove what the files brought, and the varieties. Returns what was removed, in words."""
    if not files and not varieties:
        raise IsolectError("Name a source or a variety to remove.")
    sources = read_sources(connection)
    outgoing = [source for file in files for source in _sources_called(file, sources, folder)]
    variety_ids = [_variety_id(connection, name) for name in varieties]
    before = _counts(connection)
    QUERIES.run(connection, "before_removal", source_ids=[one.source_id for one in outgoing], varieties=list(varieties))
    edits_before = _edits_of_source_rows(connection)
    if variety_ids:
        _remove_varieties(connection, dict(zip(varieties, variety_ids, strict=True)), edits_before)
        edits_before = _edits_of_source_rows(connection)
    notes = _remove_sources(connection, outgoing)
    _forget_orphaned_edits(connection, edits_before)
    build(connection, keep_edits_in_force=True)
    QUERIES.run(connection, "after_removal")
    edits.remember_checksums(connection)
    set_info(connection, NEEDS_SCRUBBING, "yes")
    gone = [counted(number, noun) for noun, number in (before - _counts(connection)).items()]
    said = f"Removed {listed([*files, *varieties])}" + (f": {_joined(gone)}." if gone else ".")
    notes.append(freshness.drop_outdated(connection))
    if of_sound := freshness.stale_jobs(connection, freshness.OF_SOUND):  # Their results name participants.
        freshness.drop(connection, of_sound)
        commands = " and ".join(sorted({f"`isolect {job.kind}`" for job in of_sound}))
        notes.append(f"Dropped as out of date: the results of {commands}.")
    return " ".join(filter(None, [said, *notes]))


def _joined(parts: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))


def _counts(connection: Connection) -> Counter[str]:
    return Counter({noun: scalar(connection, f"select count(*) from {rows}") for noun, rows in _COUNTED.items()})


def _variety_id(connection: Connection, name: str) -> int:
    known = dict(connection.execute("select variety, variety_id from varieties order by variety").fetchall())
    if name not in known:
        raise IsolectError(f'There is no variety "{name}". {suggestion(name, known)}')
    return int(known[name])


def _sources_called(file: str, sources: dict[int, Source], folder: Path) -> list[Source]:
    """Find a file by its path from here or from the study, or else by its name. A workbook may be several sources."""
    path = File.at(file, None, folder).path
    found = [one for one in sources.values() if one.is_at(file) or one.is_at(path)]
    found = found or [one for one in sources.values() if PurePosixPath(one.source).name == file]
    if not found:
        known = (one.source for one in sources.values() if one.layout != REMOVED)
        raise IsolectError(f'The study has no source "{file}". {suggestion(file, known)}')
    if len(paths := {one.source for one in found}) > 1:
        raise IsolectError(f'"{file}" may be {listed(sorted(paths))}. Give its path.')
    return found


def _remove_sources(connection: Connection, outgoing: list[Source]) -> list[str]:
    """Delete the sources with their rows. A file that one of them stood in for counts again. Returns notes."""
    sources, notes = read_sources(connection), []
    source_ids = sorted({one.source_id for one in outgoing} & sources.keys())
    for source_id in source_ids:
        stand_in = sources.pop(source_id).replaced_by
        if stand_in and stand_in not in source_ids:
            notes.append(f"Its rows stay, since {sources[stand_in].source} has them too.")
        for other in sources.values():
            if other.replaced_by == source_id:
                other.replaced_by = stand_in
                if stand_in is None and other.source_id not in source_ids:
                    notes.append(f"{other.source}, whose rows it repeated, counts again.")
    write_sources(connection, list(sources.values()))
    for table in ("sources", "format_1_rows", *(kind.source_table for kind in KINDS)):
        connection.execute(f"delete from {table} where list_contains(?::integer[], source_id)", [source_ids])
    return notes


def _edits_of_source_rows(connection: Connection) -> set[int]:
    """The edits whose row some source has, or has had. The rows that the user inserted are not among them."""
    rows = " union all ".join(f"select '{kind.table}', {kind.id_column} from {kind.source_table}" for kind in KINDS)
    query = f"""select edit_id from stored_edits semi join ({rows}) as known (table_name, row_id)
        using (table_name, row_id)
        anti join (from listed_edits() where action = 'insert') using (table_name, row_id)"""
    return set(column(connection, query))


def _forget_orphaned_edits(connection: Connection, edits_before: set[int]) -> None:
    orphaned = edits_before - _edits_of_source_rows(connection)
    connection.execute("delete from stored_edits where list_contains(?::bigint[], edit_id)", [list(orphaned)])


def _remove_varieties(connection: Connection, variety_ids: dict[str, int], edits_before: set[int]) -> None:
    """Delete the varieties from the working tables and the source rows alike, and tell their files to leave them out.

    A row that the user has moved from one of them to another variety stays, as a row that they inserted.
    """
    QUERIES.run(connection, "remove_varieties", variety_ids=list(variety_ids.values()))
    sources = read_sources(connection)
    for source_id, name, all_names in connection.execute(QUERIES.text("outgoing_names")).fetchall():
        _leave_out_from_now_on(sources[source_id], name, all_names, list(variety_ids))
    QUERIES.run(connection, "remove_source_rows_of_varieties")
    _forget_orphaned_edits(connection, edits_before)
    edits.capture_edits(connection, {kind.table for kind in KINDS})
    with_rows = " union ".join(f"select source_id from {kind.source_table}" for kind in KINDS)
    for source_id in sources.keys() - set(column(connection, with_rows)):
        if REMOVED in sources[source_id].options and sources[source_id].layout != REMOVED:
            _hide(sources[source_id])
    write_sources(connection, list(sources.values()))
    connection.execute(f"delete from sources where layout = '{SESSION}' and source_id not in ({with_rows})")


def _leave_out_from_now_on(source: Source, name: str, names_in_file: list[str], names_in_study: list[str]) -> None:
    """Mark a variety as removed: by its name in the file, and by the one that the user may yet give it there."""
    keys = [name_key(other) for other in names_in_file]
    marks = {removal_mark(name, exactly=keys.count(name_key(name)) > 1)}
    marks |= {removal_mark(other) for other in names_in_study if name_key(other) not in keys}
    source.options[REMOVED] = sorted(marks.union(source.options.get(REMOVED, [])))
    if "rules" in source.options:
        source.options["rules"] = [rule for rule in source.options["rules"] if rule[0] != name]


def _hide(source: Source) -> None:
    """A file that held nothing else may be named after what was removed, and so may its options."""
    if source.layout != SESSION:
        removed = source.options[REMOVED]
        if "variety" in source.options:  # Without that option, its rows would be named after the file.
            removed.append(removal_mark(PurePosixPath(source.source).stem))
        kept = {
            name: value
            for name, value in source.options.items()
            if name not in ("variety", "participant", "audio", "tier")
        }
        source.source, source.layout, source.loaded_in = hidden(source.source), REMOVED, None
        source.options = kept | {REMOVED: removed}
