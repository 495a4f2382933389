"""Storing the times of words, segments and landmarks that a person corrected in Praat."""

from collections import Counter
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.sound.audio.annotations import Annotation
from isolect.loaders.formats.speech.corrected_textgrid import CorrectedTextGrid, CorrectedWord, read_corrections
from isolect.loaders.summary import Loaded
from isolect.schema.errors import IsolectError
from isolect.schema.locations import Locations, carry_corrections, format_1_stamp_of, renew_stamps
from isolect.schema.statements import Queries
from isolect.schema.wording import counted, listed

QUERIES = Queries("isolect.loaders.corrections")


def store_reviewed(connection: Connection, folder: Path, grids: dict[str, Annotation]) -> Loaded:
    """Keep what was changed in TextGrids that isolect wrote, in the study that lies in `folder`."""
    locate = Locations(connection, folder)
    renew_stamps(connection, locate)
    corrections = _Corrections(connection, locate)
    for source, grid in grids.items():
        corrections.add(source, read_corrections(grid, source))
    counts = corrections.counts
    holds = (
        f"Corrections: {counted(counts['moved'], 'word')} moved, {counted(counts['resegmented'], 'word')} with new "
        f"boundaries, {counted(counts['landmarks'], 'landmark')}."
    )
    place = next(iter(grids))
    if len(grids) > 1:
        place += f" and {len(grids) - 1:,} more"
    return Loaded(
        place,
        "TextGrid from isolect",
        holds,
        n_added=0,
        n_changed=counts.total(),
        n_removed=0,
        n_described=0,
        is_new=True,
        notes=tuple(corrections.notes()),
        corrects="times",
    )


class _Corrections:
    """Stores the corrections of one TextGrid after another, and keeps count."""

    def __init__(self, connection: Connection, locate: Locations) -> None:
        self._connection = connection
        self._locate = locate
        self._stamp_by_path = dict(connection.execute(QUERIES.text("recordings_in_use")).fetchall())
        self._stamps = set(self._stamp_by_path.values())
        self._changed_sounds: list[str] = []
        self._unknown_words: list[str] = []
        self.counts: Counter[str] = Counter()

    def add(self, source: str, grid: CorrectedTextGrid) -> None:
        stored_words = {
            (row["concept"], str(row["repetition"]), str(row["loaded_start"])): row
            for row in QUERIES.rows(self._connection, "words_in_recording", stamp=self._current_stamp(source, grid))
        }
        self._unknown_words += grid.added_labels
        for word in grid.words:
            if word.key in stored_words:
                self._add_word(word, stored_words[word.key])
            else:
                self._unknown_words.append(word.span.label)

    def notes(self) -> list[str]:
        notes = []
        if self._unknown_words:
            notes.append(
                f"Left out, since it is no word of that recording in the study: {listed(self._unknown_words)}."
            )
        if self._changed_sounds:
            notes.append(
                f"The sound has changed since its TextGrid was written, so check: {listed(self._changed_sounds)}."
            )
        if self.counts["relabelled"]:
            notes.append("Labels place segments, but do not change a transcription: do that in the word list.")
        return notes

    def _current_stamp(self, source: str, grid: CorrectedTextGrid) -> str:
        """Find the study's checksum for a TextGrid's recording: by its sound or, if that has changed, by its path."""
        if grid.stamp in self._stamps:
            return grid.stamp
        stamp: str | None = self._stamp_by_path.get(grid.recording)
        if not stamp:
            raise IsolectError(f'{source} is about the recording "{grid.recording}", which this study does not have.')
        sound = self._locate(grid.recording)
        if not sound.is_file() or format_1_stamp_of(sound) != grid.stamp:
            self._changed_sounds.append(grid.recording)
        carry_corrections(self._connection, grid.stamp, stamp)
        return stamp

    def _add_word(self, word: CorrectedWord, stored: dict[str, Any]) -> None:
        """Store one word's corrections. `stored` is its row of words_in_recording.sql."""
        values = stored | {"exported_segments": word.exported_segments, "start": word.span.start, "end": word.span.end}
        if word.is_moved:
            QUERIES.run(self._connection, "correct_span", **values)
            self.counts["moved"] += 1
        if word.segments:
            marks = [segment._asdict() for segment in word.segments]
            QUERIES.run(self._connection, "correct_times", **values, of_points=False, marks=marks)
            self.counts["resegmented"] += 1
            if not {segment.label for segment in word.segments} <= set((stored["segments"] or "").split()):
                self.counts["relabelled"] += 1
        if word.landmarks:
            marks = [landmark._asdict() for landmark in word.landmarks]
            QUERIES.run(self._connection, "correct_times", **values, of_points=True, marks=marks)
            self.counts["landmarks"] += len(word.landmarks)
