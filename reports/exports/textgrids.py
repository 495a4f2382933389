"""A TextGrid for each recording, to check in Praat and to load back."""

import os
from pathlib import Path
from typing import Any

import soundfile
from duckdb import DuckDBPyConnection as Connection
from praatio import textgrid

from isolect.reports.panels import QUERIES
from isolect.schema.errors import IsolectError
from isolect.schema.locations import Locations
from isolect.schema.textgrids import LANDMARKS, RECORDING, SEGMENTS, WORDS
from isolect.schema.wording import counted, listed


def write_textgrids(connection: Connection, study: Path, folder: Path) -> str:
    """In the same folders as the recordings have, since many share a name."""
    recordings, locate = QUERIES.rows(connection, "textgrids"), Locations(connection, study.parent)
    if not recordings:
        raise IsolectError("The study has no recordings.")
    paths = [locate(row["path"]) for row in recordings]
    root, taken, unread, overlapping = os.path.commonpath([path.parent for path in paths]), set(), [], 0
    for row, path in zip(recordings, paths, strict=True):
        file = folder / path.relative_to(root).with_suffix(".TextGrid")
        file = file.with_stem(path.name) if file in taken else file
        try:
            overlapping += write_textgrid(row, soundfile.info(path).duration, file)
            taken.add(file)
        except soundfile.LibsndfileError:
            unread.append(path.name)
    folder.mkdir(exist_ok=True)
    said = f"{counted(len(taken), 'TextGrid')}. After correcting them in Praat, load the folder or single files."
    said += f" None for the unreadable {listed(unread)}." * bool(unread)
    return said + f" Left out, since they overlap others: {counted(overlapping, 'interval')}." * bool(overlapping)


def write_textgrid(row: dict[str, Any], duration: float, file: Path) -> int:
    """`row` is one of textgrids.sql. Returns the number of intervals that a tier had no room for."""
    grid, lost = textgrid.Textgrid(0, duration), 0
    for name in (WORDS, SEGMENTS):
        fitted: list[tuple[float, float, str]] = []
        for one in row[name] or []:
            start, end = one["start"], min(one["end"] or duration, duration)
            if start < end and (not fitted or start > fitted[-1][1] - 0.0005):
                fitted.append((max(start, fitted[-1][1] if fitted else 0), end, one["label"]))
            else:
                lost += 1
        grid.addTier(textgrid.IntervalTier(name, fitted, 0, duration))
    points = {one["time"]: one["label"] for one in row[LANDMARKS] or [] if one["time"] < duration}
    grid.addTier(textgrid.PointTier(LANDMARKS, list(points.items()), 0, duration))
    grid.addTier(textgrid.IntervalTier(RECORDING, [(0, duration, row["path"])], 0, duration))
    file.parent.mkdir(parents=True, exist_ok=True)
    grid.save(str(file), "long_textgrid", includeBlankSpaces=True)
    return lost
