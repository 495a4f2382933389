"""Loading files: read each, store them all, and say what that did."""

import os
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl
from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.sound.audio.annotations import Annotation
from isolect.loaders.contents import Contents
from isolect.loaders.corrections.cognates import store_review
from isolect.loaders.corrections.times import store_reviewed
from isolect.loaders.formats.reading import read_source
from isolect.loaders.formats.speech.annotated import SOUND_ENDINGS, with_annotations
from isolect.loaders.formats.speech.corrected_textgrid import reviewed_among
from isolect.loaders.names import name_key, tidy_name
from isolect.loaders.options import Options
from isolect.loaders.remembered import Recalled, leave_out, recall, to_remember
from isolect.loaders.sheets.values import refuse_rows
from isolect.loaders.sheets.variants import split_cells
from isolect.loaders.store.recognising import File
from isolect.loaders.store.rows import Rows
from isolect.loaders.store.source_rows import keep_names_in_use, rows_in
from isolect.loaders.store.sources import Source
from isolect.loaders.store.storing import Store, Stored
from isolect.loaders.summary import Loaded, closing_notes, summarise
from isolect.loaders.transcriptions.notation import profile_for
from isolect.loaders.transcriptions.segmenting import segment_forms
from isolect.schema.errors import IsolectError
from isolect.schema.statements import Queries, column

QUERIES = Queries("isolect.loaders")
# Far above the largest atlases. The sums of so many take some ten gigabytes.
MOST_VARIETIES = 10_000
_MAP_ENDINGS = (".kml", ".kmz", "json")


@dataclass(frozen=True)
class _Read:
    """A file, or one sheet of it, that is ready to be stored."""

    file: File
    contents: Contents
    rows: Rows


def load(connection: Connection, folder: Path, files: list[str], options: Options) -> list[Loaded]:
    """Add files or URLs to the study that lies in `folder`, or bring it up to date with them."""
    if not files:
        raise IsolectError("Name a file to load.")
    try:
        participants = with_annotations(files)
        sounds = [file for file in files if file.lower().endswith(SOUND_ENDINGS)]
        if len(sounds) == len(participants) == 1:
            options = replace(options, audio=options.audio or sounds[0])
        corrected = reviewed_among(list(participants))
        wanted = {
            file: replace(options, participant=options.participant or participant)
            for file, participant in participants.items()
            if file not in corrected
        }
        loaded = _load(connection, folder, wanted, corrected, options.overlap)
    except IsolectError as error:
        raise IsolectError(f"{error} Nothing was loaded.") from None
    return [*loaded[:-1], replace(loaded[-1], notes=(*loaded[-1].notes, *closing_notes(connection)))]


def _load(
    connection: Connection,
    folder: Path,
    wanted: dict[str, Options],
    corrected: dict[str, Annotation],
    overlap: str | None,
) -> list[Loaded]:
    """Read and store the wanted files, and then the reviews and corrections, which speak of their forms."""
    store, varieties_before = Store(connection, folder), set(column(connection, "select variety from varieties"))
    segments_before = set(column(connection, "select segment from phonemes"))
    reader = _Reader(connection, store)
    # Maps, lists and matrices speak of varieties that the other files may bring, so they come last.
    files = sorted(wanted, key=lambda file: file.lower().endswith(_MAP_ENDINGS))
    found = [part for file in files for part in reader.read(file, wanted[file])]
    found.sort(key=lambda one: (not one.contents.has_answers, one.contents.matrix.height > 0))
    reviews = [one.contents for one in found if one.contents.review.height]
    stored = [
        store.put(one.file, one.contents, one.rows, store.recogniser.kin_of(one.file, one.rows, overlap))
        for one in found
        if not one.contents.review.height
    ]
    _empty_vanished_sheets(store, stored)
    store.finish()
    loaded = summarise(connection, folder, stored, varieties_before, segments_before)
    loaded += [store_review(connection, review) for review in reviews]
    return [*loaded, store_reviewed(connection, folder, corrected)] if corrected else loaded


def _empty_vanished_sheets(store: Store, stored: list[Stored]) -> None:
    """A list that a workbook no longer has takes its values along."""
    present = {one.source.source_id for one in stored}
    for one in stored:
        for sheet in store.lists_beside(one.source):
            if sheet.source_id not in present:
                store.sources.set_rows(sheet, store.sources.follow([sheet], {}).rows)
                sheet.layout = "list that its workbook no longer has"
                one.contents.notes.append(f'The sheet "{sheet.sheet}" is gone, and with it what it said.')


class _Reader:
    """Reads each file with the options that it had before, wherever it lay then."""

    def __init__(self, connection: Connection, store: Store) -> None:
        self._store = store
        self._varieties = set(column(connection, "select lect from lects where level = 'variety'"))
        participants = connection.execute(QUERIES.text("varieties_of_participants")).fetchall()
        self._variety_of = {name_key(name): variety for name, variety in participants}
        self._has_sources = bool(store.sources.by_id)

    def read(self, given: str, options: Options) -> list[_Read]:
        if options.audio:
            options = replace(options, audio=os.path.relpath(options.audio, Path(given).parent))
        file = File.at(given, options.sheet, self._store.sources.folder)
        found = (
            self._read_as_before(given, file, options)
            if self._has_sources
            else self._read_like(None, given, file, options)
        )
        for one in found:
            self._varieties |= one.contents.varieties_with_data()
        return found

    def _read_as_before(self, given: str, file: File, options: Options) -> list[_Read]:
        """Which source a file is shows only once it is read, so it may have to be read a second time."""
        recogniser = self._store.recogniser
        guess = recogniser.likeliest(file)
        is_sure = guess and (guess.is_at(file.path) or (file.checksum and guess.checksum == file.checksum))
        try:
            found = self._read_like(guess, given, file, options)
        except IsolectError:
            if is_sure or not guess:
                raise
            guess, found = None, self._read_like(None, given, file, options)
        kins = [recogniser.kin_of(one.file, one.rows, options.overlap or "undecided") for one in found]
        earlier = guess if is_sure else next(iter(kins[0].all), None)
        if _remembered(earlier, options) != _remembered(guess, options):
            found = self._read_like(earlier, given, file, options)
            kins = [recogniser.kin_of(one.file, one.rows, options.overlap or "undecided") for one in found]
        for one, kin in zip(found, kins, strict=True):
            self._store.recover(kin, one.rows)
        return found

    def _read_like(self, source: Source | None, given: str, file: File, options: Options) -> list[_Read]:
        recalled = _remembered(source, options)
        with tempfile.TemporaryDirectory() as scratch:
            parts = read_source(given, recalled.options, self._varieties, Path(scratch))
        if recalled.note:
            parts[0].notes.append(recalled.note)
        for contents in parts:
            self._prepare(contents, recalled, Path(given))
        beside, sources = Path(given).parent, self._store.sources
        return [_Read(replace(file, sheet=one.sheet), one, rows_in(one, beside, sources)) for one in parts]

    def _prepare(self, contents: Contents, recalled: Recalled, path: Path) -> None:
        """Name, leave out, split and segment, as the options say."""
        options, contents.options = recalled.options, to_remember(recalled)
        self._give_varieties(contents, options, path)
        is_emptied = leave_out(contents, recalled) and contents.forms.is_empty()
        if contents.is_word_list and not (is_emptied and recalled.removed):
            n_varieties = len(self._varieties | set(contents.forms["variety"].unique()))
            if n_varieties > MOST_VARIETIES:
                raise IsolectError(
                    f"{contents.place}: {n_varieties:,} varieties are over the limit of {MOST_VARIETIES:,}."
                )
            profile = profile_for(contents, options, recalled.rules)
            contents.options |= {"notation": profile.notation, "rules": profile.rules}
            if contents.has_cells:
                split_cells(contents, options, profile.notation)
            segment_forms(contents, profile)
        keep_names_in_use(contents)

    def _give_varieties(self, contents: Contents, options: Options, path: Path) -> None:
        """Where a file names no variety, a known participant keeps theirs. Others are of one named like the file."""
        for part in ("forms", "formants"):
            frame = getattr(contents, part)
            if not frame["variety"].null_count():
                continue
            if frame["variety"].count():
                refuse_rows(frame, pl.col("variety").is_null(), contents.place, "it names no variety, but others do.")
            known = {name: self._variety_of.get(name_key(name or "")) for name in frame["participant"].unique()}
            if None in known.values():
                contents.notes.append(
                    f'It names no variety, so that is called "{path.stem}". --variety gives another name.'
                )
            varieties = [known[name] or tidy_name(path.stem) for name in frame["participant"]]
            setattr(contents, part, frame.with_columns(pl.Series("variety", varieties)))
        for role in ("variety", "participant"):
            name = getattr(options, role)
            if name and name not in {
                *contents.forms[role],
                *contents.formants[role],
                *contents.utterances["participant"],
            }:
                contents.notes.append(
                    f"--{role} was not used: it is for annotations, and formant tables that name none."
                )


def _remembered(source: Source | None, given: Options) -> Recalled:
    return recall(source.options if source else {}, given)
