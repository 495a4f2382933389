"""Praat's TextGrids and ELAN's files, as tiers of labelled stretches."""

import codecs
import re
import tempfile
import warnings
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from isolect.schema.errors import IsolectError
from isolect.schema.locations import stamp_of

ENDINGS = (".textgrid", ".eaf")
# What aligners and people write for no speech.
_PAUSE = re.compile(r"(?i)|sil|sp|spn|pau|pause|silence|<.*>|\{.*\}|[#_.…*-]+")
# In Praat's short text format: a string, in which a quotation mark is doubled, or a number.
_PRAAT_VALUE = re.compile(r'"((?:[^"]|"")*)"|(\S+)')


class Stretch(NamedTuple):
    """A labelled interval of a tier, in seconds. A point is a stretch that ends where it starts."""

    start: float
    end: float
    label: str

    @property
    def middle(self) -> float:
        return (self.start + self.end) / 2


@dataclass(frozen=True)
class Tier:
    """One row of an annotation, without its pauses."""

    name: str
    stretches: list[Stretch]  # the labelled ones, in order
    of_points: bool = False
    participant: str | None = None


@dataclass(frozen=True)
class Annotation:
    """The contents of a TextGrid or an ELAN file."""

    tiers: list[Tier]
    duration: float | None = None
    media: list[str] = field(default_factory=list)  # the sound files that it names


def read_annotation(path: Path, name: str) -> Annotation:
    """Read a TextGrid or an ELAN file. Messages call the file `name`."""
    if not path.is_file():
        raise IsolectError(f"{name}: there is no such file.")
    return _read(path, name, stamp_of(path))


@lru_cache(maxsize=1000)
def _read(path: Path, name: str, _stamp: str | None) -> Annotation:
    """Read a file by its ending, and cache the result, because a load looks into each file twice.

    `_stamp` keeps the cache from answering for a file that has changed.
    """
    return _read_elan(path, name) if path.suffix.lower() == ".eaf" else _read_textgrid(path, name)


def _without_pauses(intervals: list[tuple[float, float, str]]) -> list[Stretch]:
    """Sort the intervals, and drop those that are empty or mark a pause. A point may have any label."""
    stretches = (Stretch(start, end, " ".join(label.split())) for start, end, label in intervals)
    return sorted(
        stretch
        for stretch in stretches
        if stretch.label and (stretch.start == stretch.end or not _PAUSE.fullmatch(stretch.label))
    )


def _read_textgrid(path: Path, name: str) -> Annotation:
    """Read a TextGrid with Praat's own code, which knows every layout and encoding that Praat has ever written.

    Asking Praat for each interval is slow, so Praat saves the TextGrid again, in the one layout that is read here.
    """
    import parselmouth

    try:
        with warnings.catch_warnings(action="ignore"), tempfile.TemporaryDirectory() as folder:
            grid = parselmouth.read(str(path))
            if not isinstance(grid, parselmouth.TextGrid):
                raise IsolectError(f"{name} is no TextGrid that Praat can read: it holds a {grid.class_name}.")
            plain = Path(folder) / "plain"
            grid.save_as_short_text_file(str(plain))
            data = plain.read_bytes()
    except parselmouth.PraatError as error:
        raise IsolectError(f"{name} is no TextGrid that Praat can read: {str(error).splitlines()[0]}") from None
    text = data.decode("utf-16" if data.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF16_LE)) else "utf-8")
    return Annotation(_tiers_in_short_text(text), grid.xmax)


def _tiers_in_short_text(text: str) -> list[Tier]:
    """Parse the short text format, as Praat itself writes it."""
    values = (quoted.replace('""', '"') or bare for quoted, bare in _PRAAT_VALUE.findall(text.partition("<exists>")[2]))
    tiers = []
    for _ in range(int(next(values, "0"))):
        kind, tier_name, _start, _end, n_stretches = islice(values, 5)
        of_points = kind == "TextTier"
        stretches = []
        for _ in range(int(n_stretches)):
            start = float(next(values))
            end = start if of_points else float(next(values))
            stretches.append((start, end, next(values)))
        tiers.append(Tier(tier_name, _without_pauses(stretches), of_points))
    return tiers


def _read_elan(path: Path, name: str) -> Annotation:
    """Read an ELAN file. Its times are milliseconds from an origin that may lie some way into the sound."""
    import pympi

    tiers = []
    try:
        document = pympi.Elan.Eaf(str(path), suppress_version_warning=True)
        linked_files = document.media_descriptors
        offset = int(linked_files[0].get("TIME_ORIGIN", 0)) if linked_files else 0
        for tier in document.get_tier_names():
            intervals = [
                ((start + offset) / 1000, (end + offset) / 1000, label or "")
                for start, end, label, *_ in document.get_annotation_data_for_tier(tier)
                if start is not None and end is not None
            ]
            participant = document.get_parameters_for_tier(tier).get("PARTICIPANT")
            tiers.append(Tier(tier, _without_pauses(intervals), participant=participant))
    except Exception as error:  # The library raises nothing more specific.
        raise IsolectError(f"{name} is no ELAN file that isolect can read: {error}") from None
    media = [linked[key] for linked in linked_files for key in ("RELATIVE_MEDIA_URL", "MEDIA_URL") if linked.get(key)]
    return Annotation(tiers, media=media)
