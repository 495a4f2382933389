"""Storing what files hold: each in the place of whatever it continues, and then one build."""

from dataclasses import dataclass
from pathlib import Path

from duckdb import DuckDBPyConnection as Connection

from isolect.loaders.contents import Contents
from isolect.loaders.store.building import build, follow_corrections
from isolect.loaders.store.edits import capture_edits, remember_checksums
from isolect.loaders.store.following import Followed
from isolect.loaders.store.format_1.recovering import recover, sources_to_recover
from isolect.loaders.store.kinds import KINDS, RECORDINGS, UTTERANCES
from isolect.loaders.store.numbering import number_names
from isolect.loaders.store.recognising import File, Kin, Recogniser
from isolect.loaders.store.rows import Rows
from isolect.loaders.store.sources import Source, Sources
from isolect.schema.locations import Locations, renew_stamps


@dataclass(frozen=True)
class Stored:
    """What became of one file, or of one sheet."""

    contents: Contents
    source: Source
    kin: Kin
    followed: Followed


class Store:
    """One change to the study's sources: `put` any number of files, and then `finish`."""

    def __init__(self, connection: Connection, folder: Path) -> None:
        self._changed_tables = capture_edits(connection)
        self._connection, self._folder = connection, folder
        self.sources = Sources(connection, folder)
        self.recogniser = Recogniser(self.sources)
        self._of_format_1 = sources_to_recover(connection)
        self._has_recovered = False
        self._stored: list[Stored] = []

    def recover(self, kin: Kin, rows: Rows) -> None:
        """Learn from incoming rows what a study of format 1 could not keep. It must come before any `put`."""
        earlier = [source for source in kin.all if source.source_id in self._of_format_1]
        for source in earlier:
            recover(self._connection, self.sources, source, rows)
            self._of_format_1.remove(source.source_id)
        if earlier:
            self._has_recovered = True

    def put(self, file: File, contents: Contents, rows: Rows, kin: Kin) -> Stored:
        """Put a file's rows in the place of those that it continues."""
        if self._has_recovered:
            self._capture_recovered_edits()
        source = kin.earlier_version or self.sources.add(file.path, file.sheet, contents.layout)
        if source.replaced_by and not kin.stays_aside:  # Its rows' numbers now belong to the file that stood in for it.
            self.sources.set_rows(source, {})
            source.replaced_by = None
        followed = self.sources.follow(kin.all, rows)
        for repeated in kin.repeated:
            repeated.replaced_by = source.source_id
        for superseded in kin.superseded:
            self.sources.drop(superseded)
        for other in self.lists_beside(source):
            other.source = file.path
        source.source, source.sheet, source.checksum = file.path, file.sheet, file.checksum
        source.layout, source.options = contents.layout, contents.options
        source.loaded_in = str(self._folder.resolve()) if RECORDINGS in rows or UTTERANCES in rows else None
        self.sources.set_rows(source, followed.rows)
        self.recogniser.has_found(source)
        self._stored.append(Stored(contents, source, kin, followed))
        return self._stored[-1]

    def lists_beside(self, source: Source) -> list[Source]:
        """The lists on a workbook's other sheets, which are loaded along with its words."""
        if source.sheet is not None:
            return []
        return [
            other
            for other in self.sources.by_id.values()
            if other.source == source.source
            and other.layout.startswith("list ")
            and other.sheet
            and "sheet" not in other.options
        ]

    def finish(self) -> None:
        self._changed_tables |= self.sources.save()
        self._connection.execute("delete from format_1_rows where source_id not in (select source_id from sources)")
        build(self._connection, self._changed_tables)
        recordings = [one.followed.rows[RECORDINGS] for one in self._stored if RECORDINGS in one.followed.rows]
        if paths := {path for frame in recordings for path in frame["path"]}:
            renew_stamps(self._connection, Locations(self._connection, self._folder), only=paths)
            follow_corrections(self._connection)
            remember_checksums(self._connection, ["recordings"])

    def _capture_recovered_edits(self) -> None:
        self.sources.save()
        number_names(self._connection)
        self._changed_tables |= capture_edits(self._connection, {kind.table for kind in KINDS})
        self.sources.read_rows()
        self._has_recovered = False
