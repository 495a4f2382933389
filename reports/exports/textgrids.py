"""A TextGrid for each recording, to check in Praat and to load back."""

import os
from itertools import count
from operator import itemgetter
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import soundfile
from duckdb import DuckDBPyConnection as Connection
from praatio import textgrid

from isolect.reports.outputs import output_file
from isolect.reports.panels import QUERIES
from isolect.schema.errors import IsolectError
from isolect.schema.locations import Locations, stamp_of
from isolect.schema.textgrids import LANDMARKS, ORIGINAL, SEGMENTS, WORDS, Spans, checksum
from isolect.schema.wording import counted, listed

Interval = tuple[float, float, str]


def write_textgrids(connection: Connection, study: Path, folder: Path, spans: Spans) -> str:
    """In the same folders as the recordings have, since many share a name."""
    recordings, locate = QUERIES.rows(connection, "textgrids", path=None), Locations(connection, study.parent)
    if not recordings:
        raise IsolectError("The study has no recordings.")
    for row in recordings:
        row["words"] = sorted(
            (word | spans.get(word["elicitation_id"], {}) for word in row["words"]), key=itemgetter("start")
        )
    paths = [locate(row["path"]) for row in recordings]
    root, taken, unread, overlapping = os.path.commonpath([path.parent for path in paths]), set(), [], 0
    for row, path in zip(recordings, paths, strict=True):
        file = folder / path.relative_to(root).with_suffix(".TextGrid")
        file = file.with_stem(path.name) if file in taken else file
        try:
            overlapping += _write_textgrid(row, path, file)
            taken.add(file)
        except soundfile.LibsndfileError:
            unread.append(path.name)
    folder.mkdir(exist_ok=True)
    said = f"{counted(len(taken), 'TextGrid')}. After correcting them in Praat, load the folder or single files."
    said += f" None for the unreadable {listed(unread)}." * bool(unread)
    return said + f" Left out, since they overlap others: {counted(overlapping, 'word')}." * bool(overlapping)


def write_one_textgrid(connection: Connection, study: Path, recording: str, file: Path | None) -> Path:
    """`recording` is its path in the study. A TextGrid that exists may hold corrections, so it is never overwritten."""
    stem = Path(recording).stem
    names = (study.with_name(f"{stem} review{f' {number}' * (number > 1)}.TextGrid") for number in count(1))
    file = file or next(name for name in names if not name.exists())
    [row] = QUERIES.rows(connection, "textgrids", path=recording)
    with output_file(connection, study, file) as draft:
        _write_textgrid(row, Locations(connection, study.parent)(recording), draft)
    return file


def _write_textgrid(row: dict[str, Any], sound: Path, file: Path) -> int:
    """`row` is one of textgrids.sql. Returns the number of words that the tier had no room for."""
    duration, stamp = soundfile.info(sound).duration, stamp_of(sound)
    words: list[Interval] = []
    segments: list[Interval] = []
    landmarks: dict[float, str] = {}
    originals, doubts = [], []
    for word in row["words"]:
        span = (word["start"], word["end"] or duration, f"{' '.join(word['concept'].split())} #{len(words) + 1}")
        if not _fit(words, span, duration):
            continue
        first = len(segments)
        doubts += [(*words[-1][:2], word["doubt"])] * bool(word["doubt"])
        for one in word["segments"]:
            _fit(segments, (one["start"], one["end"], one["label"]), duration)
        points = {one["time"]: one["label"] for one in word["landmarks"] if one["time"] < duration}
        marks = [*segments[first:], *((time, time, label) for time, label in points.items())]
        original = {"recording": row["path"], "stamp": stamp, "word": span[2], "concept": word["loaded_concept"]}
        original |= {name: word[name] for name in ("repetition", "loaded_start")}
        original |= {"segments": word["transcribed"]}
        original |= {"span": checksum(*words[-1]), "marks": " ".join(checksum(*mark) for mark in marks)}
        originals.append(((words[-1][0] + words[-1][1]) / 2, urlencode(original)))
        landmarks |= points
    grid = textgrid.Textgrid(0, duration)
    for name, intervals in ((WORDS, words), (SEGMENTS, segments), *[("doubts", doubts)] * bool(doubts)):
        grid.addTier(textgrid.IntervalTier(name, intervals, 0, duration))
    for name, marked in ((LANDMARKS, list(landmarks.items())), (ORIGINAL, originals)):
        grid.addTier(textgrid.PointTier(name, marked, 0, duration))
    file.parent.mkdir(parents=True, exist_ok=True)
    grid.save(str(file), "long_textgrid", includeBlankSpaces=True)
    return len(row["words"]) - len(words)


def _fit(tier: list[Interval], interval: Interval, duration: float) -> bool:
    """Add it after the others, unless most of it lies under them."""
    start, end = max(interval[0], tier[-1][1] if tier else 0), min(interval[1], duration)
    if fits := start < (interval[0] + end) / 2:
        tier.append((start, end, interval[2]))
    return fits
