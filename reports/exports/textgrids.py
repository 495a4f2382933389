"""A TextGrid for each recording, to check in Praat and to load back."""

import os
from dataclasses import dataclass, field
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlencode

import soundfile
from duckdb import DuckDBPyConnection as Connection
from praatio import textgrid

from isolect.reports.outputs import output_file
from isolect.schema.errors import IsolectError
from isolect.schema.locations import Locations, stamp_of
from isolect.schema.statements import Queries
from isolect.schema.textgrids import LANDMARKS, ORIGINAL, SEGMENTS, WORDS, Spans, checksum
from isolect.schema.wording import counted, listed

QUERIES = Queries("isolect.reports.exports")
Row = dict[str, Any]  # of textgrids.sql, or one of its words


class Interval(NamedTuple):
    start: float
    end: float
    label: str


def write_textgrids(connection: Connection, study: Path, folder: Path, spans: Spans) -> str:
    """Write every recording's TextGrid into `folder`, and say what was written.

    They lie in the same subfolders as the recordings do, since many share a name. `spans` replace stored times.
    """
    recordings = QUERIES.rows(connection, "textgrids", path=None)
    if not recordings:
        raise IsolectError("The study has no recordings.")
    for recording in recordings:
        words = [word | spans.get(word["elicitation_id"], {}) for word in recording["words"]]
        recording["words"] = sorted(words, key=itemgetter("start"))
    locate = Locations(connection, study.parent)
    sounds = [locate(recording["path"]) for recording in recordings]
    root = os.path.commonpath([sound.parent for sound in sounds])
    written: set[Path] = set()
    unreadable = []
    n_left_out = 0
    for recording, sound in zip(recordings, sounds, strict=True):
        file = folder / sound.relative_to(root).with_suffix(".TextGrid")
        if file in written:  # as for a.wav beside a.mp3
            file = file.with_stem(sound.name)
        try:
            n_left_out += _write_textgrid(recording, sound, file)
            written.add(file)
        except soundfile.LibsndfileError:
            unreadable.append(sound.name)
    folder.mkdir(exist_ok=True)
    message = f"{counted(len(written), 'TextGrid')}. After correcting them in Praat, load the folder or single files."
    if unreadable:
        message += f" None for the unreadable {listed(unreadable)}."
    if n_left_out:
        message += f" Left out, since they overlap others: {counted(n_left_out, 'word')}."
    return message


def write_one_textgrid(connection: Connection, study: Path, recording: str, file: Path | None) -> Path:
    """Write one recording's TextGrid to `file`, or else beside the study. `recording` is its path in the study."""
    file = file or _unused_name(study, Path(recording).stem)
    [row] = QUERIES.rows(connection, "textgrids", path=recording)
    with output_file(connection, study, file) as draft:
        _write_textgrid(row, Locations(connection, study.parent)(recording), draft)
    return file


def _unused_name(study: Path, stem: str) -> Path:
    """A name beside the study that no file has, since a TextGrid that exists may hold corrections."""
    file = study.with_name(f"{stem} review.TextGrid")
    number = 1
    while file.exists():
        number += 1
        file = study.with_name(f"{stem} review {number}.TextGrid")
    return file


def _write_textgrid(recording: Row, sound: Path, file: Path) -> int:
    """Write a recording's tiers. Returns the number of words that their tier had no room for."""
    tiers = _Tiers(recording["path"], soundfile.info(sound).duration, stamp_of(sound))
    for word in recording["words"]:
        tiers.add_word(word)
    file.parent.mkdir(parents=True, exist_ok=True)
    tiers.as_textgrid().save(str(file), "long_textgrid", includeBlankSpaces=True)
    return len(recording["words"]) - len(tiers.words)


@dataclass
class _Tiers:
    """The tiers of one recording, filled word by word in the order of time."""

    recording: str
    duration: float
    stamp: str | None  # the checksum of the sound file
    words: list[Interval] = field(default_factory=list)
    segments: list[Interval] = field(default_factory=list)
    doubts: list[Interval] = field(default_factory=list)
    landmarks: dict[float, str] = field(default_factory=dict)
    originals: list[tuple[float, str]] = field(default_factory=list)

    def add_word(self, word: Row) -> None:
        """Add a word with its segments and landmarks, unless it lies mostly under the earlier words."""
        label = f"{' '.join(word['concept'].split())} #{len(self.words) + 1}"
        span = self._fit(self.words, Interval(word["start"], word["end"] or self.duration, label))
        if span is None:
            return
        if word["doubt"]:
            self.doubts.append(Interval(span.start, span.end, word["doubt"]))
        marks = []
        for segment in word["segments"]:
            fitted = self._fit(self.segments, Interval(segment["start"], segment["end"], segment["label"]))
            if fitted:
                marks.append(fitted)
        landmarks = {point["time"]: point["label"] for point in word["landmarks"] if point["time"] < self.duration}
        self.landmarks |= landmarks
        marks += [Interval(time, time, vowel) for time, vowel in landmarks.items()]
        self.originals.append(((span.start + span.end) / 2, self._original(word, span, marks)))

    def _fit(self, tier: list[Interval], interval: Interval) -> Interval | None:
        """Add an interval to a tier, cut to the room after the others, and return it. None if most of it has none."""
        start = max(interval.start, tier[-1].end if tier else 0)
        end = min(interval.end, self.duration)
        if start >= (interval.start + end) / 2:
            return None
        tier.append(Interval(start, end, interval.label))
        return tier[-1]

    def _original(self, word: Row, span: Interval, marks: list[Interval]) -> str:
        """A label that records which word this is and how it was written, so that loading can tell what changed."""
        return urlencode(
            {
                "recording": self.recording,
                "stamp": self.stamp,
                "word": span.label,
                "concept": word["loaded_concept"],
                "repetition": word["repetition"],
                "loaded_start": word["loaded_start"],
                "segments": word["transcribed"],
                "span": checksum(*span),
                "marks": " ".join(checksum(*mark) for mark in marks),
            }
        )

    def as_textgrid(self) -> textgrid.Textgrid:
        grid = textgrid.Textgrid(0, self.duration)
        grid.addTier(textgrid.IntervalTier(WORDS, self.words, 0, self.duration))
        grid.addTier(textgrid.IntervalTier(SEGMENTS, self.segments, 0, self.duration))
        if self.doubts:
            grid.addTier(textgrid.IntervalTier("doubts", self.doubts, 0, self.duration))
        grid.addTier(textgrid.PointTier(LANDMARKS, list(self.landmarks.items()), 0, self.duration))
        grid.addTier(textgrid.PointTier(ORIGINAL, self.originals, 0, self.duration))
        return grid
