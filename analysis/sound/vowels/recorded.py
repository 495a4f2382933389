"""The study's recorded words, with their files found and their TextGrids and corrections looked up."""

from collections import defaultdict
from collections.abc import Mapping
from difflib import SequenceMatcher
from functools import lru_cache
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.phonetics.features import Phoneme, phoneme_of
from isolect.analysis.phonetics.symbols import bare_letters
from isolect.analysis.sound.audio.annotations import Stretch, Tier, read_annotation
from isolect.analysis.sound.audio.marks import Marks, Reading, marks_in, within
from isolect.analysis.sound.audio.samples import Unusable
from isolect.analysis.sound.vowels.words import Word
from isolect.schema.errors import IsolectError
from isolect.schema.locations import Locations
from isolect.schema.statements import records
from isolect.schema.textgrids import Spans


class RecordedWords:
    """Rows are those of the view recorded_words."""

    def __init__(self, connection: Connection, locate: Locations, phonemes: Mapping[str, Phoneme]) -> None:
        self._locate, self._phonemes = locate, phonemes
        self._readings = lru_cache(64)(self._read)
        stretches, self._made_for = defaultdict(list), dict[tuple[str, Stretch], tuple[int, str]]()
        query = """select stamp, start = "end", start, "end", label, rowid, coalesce(transcribed_as, '')
            from corrected_times order by all"""
        for stamp, is_point, *stretch, turn, segments in connection.execute(query).fetchall():
            stretches[stamp, is_point].append(Stretch(*stretch))
            self._made_for[stamp, Stretch(*stretch)] = (turn, segments)
        self._corrected = {key: Reading(Tier("segments", own)) for key, own in stretches.items()}

    def stamp(self, row: dict[str, Any]) -> str:
        """Changes with the word's files."""
        return " ".join(self._locate.stamp(row[name]) or "" for name in ("path", "textgrid_path"))

    def is_missing(self, row: dict[str, Any]) -> bool:
        return self._locate.stamp(row["path"]) is None

    def word(self, row: dict[str, Any]) -> Word:
        sounds = {
            position: segment
            for position, segment in enumerate(row["segments"].split(), 1)
            if (self._phonemes.get(segment) or phoneme_of(segment)).kind != "tone"
        }
        word = Word(
            row["elicitation_id"], self._locate(row["path"]), row["start"], row["end"], [*sounds.values()], [*sounds]
        )
        try:
            if not sounds:
                raise Unusable("untranscribed", "a word has only tones")
            word.marks = self._marks(word, row)
        except Unusable as unusable:
            word.trouble = (unusable.problem, str(unusable))
        return word

    def _marks(self, word: Word, row: dict[str, Any]) -> Marks:
        where, marks = (word.start, word.end, row["repetition"]), Marks()
        if corrected := self._corrected.get((row["sound_stamp"], False)):
            marks = marks_in([corrected], word.sounds, [], *where)
        if row["textgrid_path"] and not marks.times:
            names = (row[name] for name in ("form", "script", "concept"))
            marks = marks_in(self._readings(row["textgrid_path"]), word.sounds, names, *where)
            if (
                word.start is None
                and not (marks.times or marks.span)
                and any(one.has_more_than(word.sounds) for one in self._readings(row["textgrid_path"]))
            ):
                raise Unusable(
                    "not found", f'its TextGrid has several words, but not "{row["form"] or row["concept"]}"'
                )
        elif row["is_shared"]:
            raise Unusable("ambiguous", "different forms point to the same sound: give each its start and end")
        if points := self._corrected.get((row["sound_stamp"], True)):
            own = within(points.tier.stretches, *(marks.span or (word.start, word.end)))
            for (_, then), point in sorted((self._made_for[row["sound_stamp"], point], point) for point in own):
                owners = _owners(point, word, marks, then.split(), row["segments"].split())
                marks.landmarks |= dict.fromkeys(owners[:1], point.start)
        return marks

    def _read(self, path: str) -> list[Reading]:
        try:
            tiers = read_annotation(self._locate(path), Path(path).name).tiers
        except IsolectError as error:
            raise Unusable("no textgrid", str(error).rstrip(".")) from None
        return [Reading(tier) for tier in tiers if not tier.of_points]


def spans_in_textgrids(connection: Connection, folder: Path) -> Spans:
    rows = records(connection, 'from recorded_words where textgrid_path is not null and coalesce(start, "end") is null')
    words = map(RecordedWords(connection, Locations(connection, folder), {}).word, rows)
    return {word.elicitation_id: {"start": span[0], "end": span[1]} for word in words if (span := word.marks.span)}


def _owners(point: Stretch, word: Word, marks: Marks, then: list[str], now: list[str]) -> list[int]:
    """Whose landmark a point may be: by where it lies among marked times, or else by its label, like "a 2".

    The label is of the segments that the word had `then`.
    """
    vowel, _, number = point.label.rpartition(" ")
    inside = [place for place, (start, end) in marks.times.items() if start <= point.start <= end]
    if marks.times or not number.isdecimal():
        return inside
    position = int(number)
    if then[position - 1 : position] == [vowel]:
        position = _position_now(position, then, now)
    elif not any(map(_is_vowel, now[position - 1 : position])):  # The label was typed in Praat.
        alike = (place for place, one in enumerate(now, 1) if bare_letters(one) == bare_letters(vowel))
        position = min(alike, key=lambda place: abs(place - int(number)), default=0)
    return [place for place, own in enumerate(word.positions) if own == position]


def _position_now(position: int, then: list[str], now: list[str]) -> int:
    """Of a vowel, after a transcription has changed; 0 if it is gone."""
    before, after = ([place for place, one in enumerate(side, 1) if _is_vowel(one)] for side in (then, now))
    if position not in before:
        return position
    if len(before) == len(after):
        return after[before.index(position)]
    for _, start, end, new_start, new_end in SequenceMatcher(None, then, now, autojunk=False).get_opcodes():
        if start < position <= end:
            rank = sum(start < one < position for one in before)
            in_its_place = [one for one in after if new_start < one <= new_end]
            return in_its_place[rank] if rank < len(in_its_place) else 0
    return 0


def _is_vowel(segment: str) -> bool:
    return phoneme_of(segment).kind == "vowel"
