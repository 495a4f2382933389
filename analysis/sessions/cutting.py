"""Giving each logged item its stretch of speech."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from isolect.analysis.arrays import Floats
from isolect.analysis.sessions.beeps import find_beeps
from isolect.analysis.sessions.clock import Fit, synchronise
from isolect.analysis.sessions.scanning import STEP, Scan, scan, stretches_of

# A word may run on into the pause after its page.
_RUN_ON = 0.5
# The aligner wants a little silence around a word. Sound this far below the word's peak is not part of it.
_PADDING, _DEPTH = 0.08, 42


class Item(NamedTuple):
    concept: str
    round: int
    word: int  # which of the participant's forms in that round
    repetition: int

    def __str__(self) -> str:
        form = f", form {self.word}" * (self.word > 1)
        return f"{self.concept} (round {self.round}{form}, repetition {self.repetition})"


class Page(NamedTuple):
    """A line of the log."""

    start: float
    end: float
    item: Item | None = None  # None where the people only talk
    status: str = "ok"  # or bad, which also spoils the item's earlier sayings; or any other word for not said


@dataclass
class Cut:
    start: float
    end: float
    doubt: str | None = None


@dataclass
class Cuts:
    beeps: tuple[float, ...]
    said: str  # of the clock
    duration: float
    found: dict[Item, Cut] = field(default_factory=dict)
    lacking: dict[Item, tuple[float, str]] = field(default_factory=dict)  # when, and why


def cut_session(path: Path, pages: list[Page], logged_beeps: Floats) -> Cuts:
    """`pages` are in order of time."""
    sound = scan(path)
    beeps = find_beeps(path, sound)
    speech, windows = stretches_of(sound, beeps), np.array([page[:2] for page in pages])
    windows[:, 1] = np.minimum(windows[:, 1] + _RUN_ON, np.append(windows[1:, 0], np.inf)).clip(windows[:, 0])
    is_said = np.array([page.item is not None and page.status == "ok" for page in pages])
    fit = Fit(windows[is_said], speech, sound.duration + _RUN_ON)
    clock, said = synchronise(logged_beeps, beeps, fit)
    windows, is_sure = clock(windows), is_said.copy()
    is_sure[is_said] = fit.sure_pages(clock)
    cuts, owned = Cuts(clock.beeps, said, sound.duration), _shared_out(sound, speech, windows, is_said)
    for place, page in enumerate(pages):
        if not page.item:
            continue
        start, end = windows[place].tolist()
        if page.status == "bad":
            cuts.found.pop(page.item, None)
            cuts.lacking.pop(page.item, None)
        elif is_sure[place] and owned[place] and owned[place][-1][1] < sound.duration - 0.1:
            cuts.found[page.item] = _best(sound, owned[place], start, end)
            cuts.lacking.pop(page.item, None)
        elif is_said[place] and page.item not in cuts.found:
            outside = (
                "after the recording stops"
                if end > sound.duration - 0.1
                else "before the recording starts" * (start < 0)
            )
            cuts.lacking[page.item] = (
                start,
                outside or ("without speech" if is_sure[place] else "where the speech stops fitting the log"),
            )
    _compare_repetitions(cuts.found)
    _pad(cuts.found, sound.duration)
    return cuts


def _shared_out(
    sound: Scan, speech: Floats, windows: Floats, is_said: np.ndarray
) -> dict[int, list[tuple[float, float]]]:
    """A stretch goes to the page that has most of it. One that holds the words of several pages is cut at its dips."""
    owned, shared = defaultdict(list), []
    for start, end in speech.tolist():
        pages = np.arange(np.searchsorted(windows[:, 1], start), np.searchsorted(windows[:, 0], end))
        overlap = np.minimum(windows[pages, 1], end) - np.maximum(windows[pages, 0], start)
        if (overlap > 0.2).sum() > 1:
            shared.append((start, end, pages[overlap > 0.2].tolist(), int(pages[overlap.argmax()])))
        elif len(pages):
            owned[int(pages[overlap.argmax()])].append((start, end))
    for start, end, pages, most in shared:
        wanting = [page for page in pages if page == most or not owned[page] or not is_said[page]]
        dips = [_dip(sound, windows[page, 0], start, end) for page in wanting[1:]]
        if None in dips:
            wanting, dips = [most], []
        edges = [start, *filter(None, dips), end]
        for page, piece in zip(wanting, pairwise(edges), strict=True):
            owned[page] = sorted([*owned[page], piece])
    return owned


def _dip(sound: Scan, near: float, start: float, end: float) -> float | None:
    """The quietest moment near the turn of a page, if there is enough for a word on both sides."""
    first, last = round(max(near - 0.45, start + 0.25) / STEP), round(min(near + 0.45, end - 0.25) / STEP)
    if last - first < 10 or end - start < 0.9:
        return None
    return float((first + 4 + np.convolve(sound.level[first:last], np.ones(9), "valid").argmin()) * STEP)


def _best(sound: Scan, stretches: list[tuple[float, float]], first: float, last: float) -> Cut:
    """The participant is nearest the microphone, so the loudest is theirs."""
    levels = [sound.level[round(start / STEP) : round(end / STEP)] for start, end in stretches]
    mass = np.array([(10 ** (level / 20)).sum() for level in levels])
    best = int(mass.argmax())
    heard = np.flatnonzero(levels[best] > levels[best].max() - _DEPTH)
    cut = Cut(*(stretches[best][0] + STEP * np.array([heard[0], heard[-1] + 1])).tolist())
    if (rivals := int((mass > 0.3 * mass[best]).sum())) > 1:
        cut.doubt = f"{rivals} stretches of speech; the loudest was taken"
    elif min(cut.end, last) - max(cut.start, first) < 0.7 * (cut.end - cut.start):
        cut.doubt = "much of it lies outside its page"
    elif cut.end - cut.start > 4:
        cut.doubt = "it is long for a word"
    return cut


def _compare_repetitions(cuts: dict[Item, Cut]) -> None:
    lengths = defaultdict(list)
    for item, cut in cuts.items():
        lengths[item[:3]].append(cut.end - cut.start)
    for item, cut in cuts.items():
        ratio = (cut.end - cut.start) / np.median(lengths[item[:3]])
        if not cut.doubt and not 0.5 < ratio < 1.9:
            cut.doubt = f"much {'longer' if ratio > 1 else 'shorter'} than its other repetitions"


def _pad(cuts: dict[Item, Cut], duration: float) -> None:
    """Never into a neighbour."""
    ordered = sorted(cuts.values(), key=lambda cut: cut.start)
    limits = [0, *((one.end + other.start) / 2 for one, other in pairwise(ordered)), duration - 0.02]
    for cut, (least, most) in zip(ordered, pairwise(limits), strict=False):
        cut.start, cut.end = round(max(cut.start - _PADDING, least), 3), round(min(cut.end + _PADDING, most), 3)
