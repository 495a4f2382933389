"""The study's recorded words, with their files found and their TextGrids and corrections looked up."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.phonetics.features import Phoneme, phoneme_of
from isolect.analysis.sound.audio.annotations import Stretch, Tier, read_annotation
from isolect.analysis.sound.audio.marks import Marks, TierReading, WordQuery, marks_in, within
from isolect.analysis.sound.audio.samples import Unusable
from isolect.analysis.sound.vowels.landmarks import place_of_landmark
from isolect.analysis.sound.vowels.words import Word
from isolect.schema.errors import IsolectError
from isolect.schema.locations import Locations
from isolect.schema.statements import records
from isolect.schema.textgrids import Spans

Row = dict[str, Any]  # of the view recorded_words
_CACHED_TEXTGRIDS = 64
_CORRECTIONS = """
    select stamp, start = "end", start, "end", label, rowid, coalesce(transcribed_as, '')
    from corrected_times order by all
"""


class RecordedWords:
    """Turns rows of the view recorded_words into words that are ready to be measured."""

    def __init__(self, connection: Connection, locate: Locations, phonemes: Mapping[str, Phoneme]) -> None:
        self._locate = locate
        self._phonemes = phonemes
        self._textgrid = lru_cache(_CACHED_TEXTGRIDS)(self._read_textgrid)
        # The corrections from Praat, by the checksum of their sound file.
        intervals: dict[str, list[Stretch]] = defaultdict(list)
        self._points: dict[str, list[Stretch]] = defaultdict(list)
        # For each point: its turn in the order of loading, and the segments that its word had then.
        self._history: dict[tuple[str, Stretch], tuple[int, str]] = {}
        for stamp, is_point, start, end, label, turn, segments in connection.execute(_CORRECTIONS).fetchall():
            stretch = Stretch(start, end, label)
            if is_point:
                self._points[stamp].append(stretch)
                self._history[stamp, stretch] = (turn, segments)
            else:
                intervals[stamp].append(stretch)
        self._corrected = {stamp: TierReading(Tier("segments", stretches)) for stamp, stretches in intervals.items()}

    def stamp(self, row: Row) -> str:
        """The checksums of the word's sound file and TextGrid as they are now."""
        return " ".join(self._locate.stamp(row[name]) or "" for name in ("path", "textgrid_path"))

    def is_missing(self, row: Row) -> bool:
        """Whether the word's sound file cannot be found."""
        return self._locate.stamp(row["path"]) is None

    def word(self, row: Row) -> Word:
        """The word with all that has been marked for it, or with the `trouble` that keeps it from being measured."""
        sounds = {
            position: segment
            for position, segment in enumerate(row["segments"].split(), 1)
            if (self._phonemes.get(segment) or phoneme_of(segment)).kind != "tone"
        }
        path = self._locate(row["path"])
        word = Word(row["elicitation_id"], path, row["start"], row["end"], list(sounds.values()), list(sounds))
        try:
            if not sounds:
                raise Unusable("untranscribed", "a word has only tones")
            word.marks = self._marks(word, row)
        except Unusable as unusable:
            word.trouble = (unusable.problem, str(unusable))
        else:
            word.marks.landmarks = self._landmarks(word, row)
        return word

    def _marks(self, word: Word, row: Row) -> Marks:
        """The word's marked times: from the user's corrections if there are any, or else from its TextGrid."""
        query = WordQuery(word.sounds, word.start, word.end, row["repetition"])
        corrected = self._corrected.get(row["sound_stamp"])
        marks = marks_in([corrected], query) if corrected else Marks()
        if row["textgrid_path"] and not marks.times:
            tiers = self._textgrid(row["textgrid_path"])
            marks = marks_in(tiers, query._replace(names=(row["form"], row["script"], row["concept"])))
            is_placed = word.start is not None or marks.times or marks.span
            if not is_placed and any(tier.has_more_than(word.sounds) for tier in tiers):
                name = row["form"] or row["concept"]
                raise Unusable("not found", f'its TextGrid has several words, but not "{name}"')
        elif row["is_shared"]:
            raise Unusable("ambiguous", "different forms point to the same sound: give each its start and end")
        return marks

    def _landmarks(self, word: Word, row: Row) -> dict[int, float]:
        """The landmarks that the user has set in this word. Of two for one vowel, the one loaded later counts."""
        stamp = row["sound_stamp"]
        start, end = word.marks.span or (word.start, word.end)
        points = within(self._points.get(stamp, []), start, end)
        landmarks = {}
        for (_, then), point in sorted((self._history[stamp, point], point) for point in points):
            place = place_of_landmark(point, word.marks.times, word.positions, then.split(), row["segments"].split())
            if place is not None:
                landmarks[place] = point.start
        return landmarks

    def _read_textgrid(self, path: str) -> list[TierReading]:
        try:
            tiers = read_annotation(self._locate(path), Path(path).name).tiers
        except IsolectError as error:
            raise Unusable("no textgrid", str(error).rstrip(".")) from None
        return [TierReading(tier) for tier in tiers if not tier.of_points]


def spans_in_textgrids(connection: Connection, folder: Path) -> Spans:
    """The start and end of each word that has none in the study, but is found in its TextGrid."""
    rows = records(connection, 'from recorded_words where textgrid_path is not null and coalesce(start, "end") is null')
    words = map(RecordedWords(connection, Locations(connection, folder), {}).word, rows)
    return {
        word.elicitation_id: {"start": word.marks.span[0], "end": word.marks.span[1]}
        for word in words
        if word.marks.span
    }
