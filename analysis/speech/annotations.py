"""Praat's TextGrids and ELAN's files, as tiers of labelled stretches."""

import re
import warnings
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from isolect.schema.errors import IsolectError

ENDINGS = (".textgrid", ".eaf")
# What aligners and people write for no speech.
_PAUSE = re.compile(r"(?i)|sil|sp|spn|pau|pause|silence|<.*>|\{.*\}|[#_.…*-]+")


class Stretch(NamedTuple):
    """A point has no length."""

    start: float
    end: float
    label: str

    @property
    def middle(self) -> float:
        return (self.start + self.end) / 2


@dataclass(frozen=True)
class Tier:
    name: str
    stretches: list[Stretch]  # the labelled ones, in order
    of_points: bool = False
    participant: str | None = None


@dataclass(frozen=True)
class Annotation:
    tiers: list[Tier]
    duration: float | None = None
    media: list[str] = field(default_factory=list)  # the sound files that it names


def read_annotation(path: Path, name: str) -> Annotation:
    """`name` is the file's in messages."""
    if not path.is_file():
        raise IsolectError(f"{name}: there is no such file.")
    return _read_elan(path, name) if path.suffix.lower() == ".eaf" else _read_textgrid(path, name)


def _tidy(stretches: list[tuple[float, float, str]]) -> list[Stretch]:
    found = (Stretch(start, end, " ".join(label.split())) for start, end, label in stretches)
    return sorted(one for one in found if one.label and (one.start == one.end or not _PAUSE.fullmatch(one.label)))


def _read_textgrid(path: Path, name: str) -> Annotation:
    """By Praat's own code, which knows every layout and encoding that Praat has ever written."""
    import parselmouth
    from parselmouth.praat import call

    try:
        with warnings.catch_warnings(action="ignore"):
            grid = parselmouth.read(str(path))
        tiers = []
        for tier in range(1, call(grid, "Get number of tiers") + 1):
            of_points = not call(grid, "Is interval tier", tier)
            unit, first, last = ("point", "", "") if of_points else ("interval", "start ", "end ")
            stretches = [
                (
                    call(grid, f"Get {first}time of {unit}", tier, number),
                    call(grid, f"Get {last}time of {unit}", tier, number),
                    call(grid, f"Get label of {unit}", tier, number),
                )
                for number in range(1, call(grid, f"Get number of {unit}s", tier) + 1)
            ]
            tiers.append(Tier(call(grid, "Get tier name", tier), _tidy(stretches), of_points))
    except parselmouth.PraatError as error:
        raise IsolectError(f"{name} is no TextGrid that Praat can read: {str(error).splitlines()[0]}") from None
    return Annotation(tiers, grid.xmax)


def _read_elan(path: Path, name: str) -> Annotation:
    import pympi

    try:
        document = pympi.Elan.Eaf(str(path), suppress_version_warning=True)
        offset = next((int(one.get("TIME_ORIGIN", 0)) for one in document.media_descriptors), 0)
        tiers = [
            Tier(
                tier,
                _tidy(
                    [
                        ((start + offset) / 1000, (end + offset) / 1000, label or "")
                        for start, end, label, *_ in document.get_annotation_data_for_tier(tier)
                        if start is not None and end is not None
                    ]
                ),
                participant=document.get_parameters_for_tier(tier).get("PARTICIPANT"),
            )
            for tier in document.get_tier_names()
        ]
    except Exception as error:  # The library raises nothing more specific.
        raise IsolectError(f"{name} is no ELAN file that isolect can read: {error}") from None
    media = [
        one[key] for one in document.media_descriptors for key in ("RELATIVE_MEDIA_URL", "MEDIA_URL") if one.get(key)
    ]
    return Annotation(tiers, media=media)
