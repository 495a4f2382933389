"""Telling whether a file is new to the study, or one that it has had before: in the same place or another."""

from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

import polars as pl

from isolect.loaders.formats.archives import is_url
from isolect.loaders.store.kinds import FORMANTS, FORMS, PARTICIPANTS, RECORDINGS, Kind
from isolect.loaders.store.rows import Rows, hashes, main_kind, said_columns
from isolect.loaders.store.sources import SESSION, Source, Sources
from isolect.schema.database import is_database
from isolect.schema.errors import IsolectError
from isolect.schema.locations import path_in_study, stamp_of


@dataclass(frozen=True)
class File:
    """A file that is being loaded, or one sheet of it."""

    path: str  # as the study keeps it
    sheet: str | None
    checksum: str | None

    @classmethod
    def at(cls, given: str, sheet: str | None, folder: Path) -> "File":
        if is_url(given):
            return cls(given, sheet, None)
        return cls(
            path_in_study(Path(given), folder), sheet, None if is_database(Path(given)) else stamp_of(Path(given))
        )


@dataclass
class Kin:
    """What a file is to the sources that the study has."""

    earlier_version: Source | None = None  # whose place it takes
    superseded: list[Source] = field(default_factory=list)  # further sources that it replaces for good
    repeated: list[Source] = field(default_factory=list)  # other files, all of whose rows it has and stands in for
    stays_aside: bool = False  # whether a later file that has all its rows goes on standing in for it

    @property
    def all(self) -> list[Source]:
        return [*filter(None, [self.earlier_version]), *self.superseded, *self.repeated]


class Recogniser:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._hashes: dict[int, tuple[Rows, Kind | None, list[int]]] = {}
        self._was_missing = {one.source_id for one in sources.by_id.values() if self._is_missing(one)}

    def likeliest(self, file: File) -> Source | None:
        """Before a file is read, the source that it probably is: its options are the first to try."""
        sources = [one for one in self._sources.by_id.values() if one.sheet == file.sheet and one.layout != SESSION]
        name = PurePosixPath(file.path)
        missing = [one for one in sources if one.source_id in self._was_missing and not one.replaced_by]
        same_ending = [one for one in missing if PurePosixPath(one.source).suffix == name.suffix]
        candidates = [
            *(one for one in sources if one.is_at(file.path)),
            *(one for one in missing if file.checksum and one.checksum == file.checksum),
            *(one for one in sources if file.checksum and one.checksum == file.checksum and not one.replaced_by),
            *sorted(
                (one for one in missing if PurePosixPath(one.source).name == name.name),
                key=lambda one: -_common_end(one.source, file.path),
            ),
            *(same_ending if len(same_ending) == 1 else []),
        ]
        return candidates[0] if candidates else None

    def kin_of(self, file: File, rows: Rows, overlap: str | None) -> Kin:
        """Find the sources that a file continues.

        If it repeats most of another but not all, `overlap` must say "replace" or "add"; any other word passes over it.
        """
        likeliest, kind = self.likeliest(file), main_kind(rows)
        known = likeliest if likeliest and likeliest.is_at(file.path) else None
        if known and (known.replaced_by is None or self._is_within(rows, self._in_its_place(known))):
            return Kin(known, stays_aside=bool(known.replaced_by))
        if not known and likeliest and overlap != "add" and self._has_moved(likeliest, file, rows, overlap):
            return Kin(likeliest)
        kin = Kin(known)
        if kind is None or overlap == "add":
            return kin
        for other, n_repeated, n_rows in self._mostly_repeated(kind, rows):
            is_missing = other.source_id in self._was_missing
            # The same rows in another folder point to other recordings.
            is_copy = n_repeated == n_rows and (is_missing or not self._sounds_differ(rows, other))
            if (is_copy and is_missing) or (overlap == "replace" and not kin.superseded):
                kin.superseded.append(other)
            elif is_copy:
                kin.repeated.append(other)
            elif kind.adds_up and overlap is None:
                raise IsolectError(
                    f"{file.path} repeats {n_repeated:,} of the {n_rows:,} rows of {other.source}, which the study "
                    "already has. If it is a corrected version, give --overlap replace; "
                    "to keep both, give --overlap add."
                )
        if kin.superseded and not known:
            kin.earlier_version = kin.superseded.pop(0)
        return kin

    def has_found(self, source: Source) -> None:
        """Note that a source is no longer missing, so that no second file is taken for it."""
        self._was_missing.discard(source.source_id)

    def _is_missing(self, source: Source) -> bool:
        """Whether there is no file where the source was, seen from where the study is now."""
        return not is_url(source.source) and not (self._sources.folder.resolve() / source.source).resolve().exists()

    def _has_moved(self, source: Source, file: File, rows: Rows, overlap: str | None) -> bool:
        if source.source_id not in self._was_missing:
            return False
        if file.checksum and source.checksum == file.checksum:
            return True
        kind = main_kind(self._sources.rows_of(source))
        if not kind or not (overlap == "replace" or PurePosixPath(source.source).name == PurePosixPath(file.path).name):
            return False
        if overlap != "replace" and not _is_same_fieldwork(kind, self._sources.rows_of(source), rows):
            return False
        followed = self._sources.follow([source], rows)
        return followed.n_same[kind] + followed.n_changed[kind] > followed.n_removed[kind]

    def _mostly_repeated(self, kind: Kind, rows: Rows) -> list[tuple[Source, int, int]]:
        """The sources of which the rows repeat more than half, with both counts; the largest share first."""
        found, own = [], None
        for other in self._sources.in_force():
            their_kind, theirs = self._hashes_of(other)
            if their_kind is kind:
                own = own or set(_row_hashes(kind, rows))
                n_repeated = sum(one in own for one in theirs)
                if 2 * n_repeated > len(theirs):
                    found.append((other, n_repeated, len(theirs)))
        return sorted(found, key=lambda one: -one[1] / one[2])

    def _hashes_of(self, source: Source) -> tuple[Kind | None, list[int]]:
        """What a source is about, and the hashes of those rows. A session is never the copy of a file."""
        rows = self._sources.rows_of(source)
        if source.source_id not in self._hashes or self._hashes[source.source_id][0] is not rows:
            kind = None if source.layout == SESSION else main_kind(rows)
            self._hashes[source.source_id] = (rows, kind, _row_hashes(kind, rows).to_list() if kind else [])
        return self._hashes[source.source_id][1:]

    def _in_its_place(self, source: Source) -> Source:
        while source.replaced_by is not None:
            source = self._sources.by_id[source.replaced_by]
        return source

    def _is_within(self, rows: Rows, other: Source) -> bool:
        kind, theirs = main_kind(rows), self._sources.rows_of(other)
        return bool(
            kind and kind in theirs and _row_hashes(kind, rows).is_in(_row_hashes(kind, theirs).implode()).all()
        )

    def _sounds_differ(self, rows: Rows, other: Source) -> bool:
        theirs = self._sources.rows_of(other)
        return (
            RECORDINGS in rows
            and RECORDINGS in theirs
            and set(theirs[RECORDINGS]["path"]).isdisjoint(rows[RECORDINGS]["path"])
        )


def _is_same_fieldwork(kind: Kind, old: Rows, new: Rows) -> bool:
    """The next village's words.csv has much the same words, and so has the next session's words.TextGrid."""
    if kind not in new or PARTICIPANTS not in old or PARTICIPANTS not in new or not kind.adds_up:
        return True
    for name in ("variety", "participant"):
        before, after = (set(side[PARTICIPANTS][name].drop_nulls()) for side in (old, new))
        if before and after and before.isdisjoint(after):
            return False
    if kind is not FORMS or not (old[kind]["start"].count() and new[kind]["start"].count()):
        return True
    starts = old[kind]["start"].drop_nulls()
    return 2 * int(starts.is_in(new[kind]["start"].implode()).sum()) > len(starts)


def _row_hashes(kind: Kind, rows: Rows) -> pl.Series:
    """What a row of one file must share with a row of another to be a repeat of it."""
    frame = rows[kind].filter(~pl.col("is_gone")) if rows[kind]["is_gone"].any() else rows[kind]
    if not kind.adds_up:
        return hashes(frame, kind, said_columns(frame, kind))
    if kind is FORMANTS:  # A table without names takes them from its file, so its copy has others.
        return hashes(frame, kind, kind.content)
    return hashes(frame, kind, kind.keys[0])


def _common_end(one: str, other: str) -> int:
    """How many folders and names two paths have in common at their end."""
    pairs = zip(reversed(one.split("/")), reversed(other.split("/")), strict=False)
    return next((n for n, (a, b) in enumerate(pairs) if a != b), len(one))
