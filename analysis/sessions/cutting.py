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
_PADDING, _DEPTH = 0.08, 42  # seconds, decibels
_END_MARGIN = 0.1  # A word that ends within so many seconds of the recording's end may have been cut off.
_LEAST_OVERLAP = 0.2  # seconds of a stretch that a page must have to claim a part of it
# In cutting a stretch in two, in seconds: how far from the page's turn, and the least for each part and for the whole.
_DIP_REACH, _SHORTEST_PART, _SHORTEST_PAIR = 0.45, 0.25, 0.9
_DIP_FRAMES = 9
# A cut is doubted if another stretch has this share of its sound, if less than this share of it is on its page, if it
# is longer than this in seconds, or if its length against the median of its repetitions is outside this range.
_RIVAL_SHARE = 0.3
_LEAST_ON_PAGE = 0.7
_LONGEST_WORD = 4
_LEAST_RATIO, _MOST_RATIO = 0.5, 1.9


class Item(NamedTuple):
    """One saying of one form, as the prompter asked for it."""

    concept: str
    round: int
    word: int  # which of the participant's forms in that round
    repetition: int

    def __str__(self) -> str:
        form = f", form {self.word}" if self.word > 1 else ""
        return f"{self.concept} (round {self.round}{form}, repetition {self.repetition})"


class Page(NamedTuple):
    """A line of the log."""

    start: float
    end: float
    item: Item | None = None  # None where the people only talk
    status: str = "ok"  # or bad, which also spoils the item's earlier sayings; or any other word for not said


@dataclass
class Cut:
    """Where a word lies in the recording, in seconds, and why that may be wrong."""

    start: float
    end: float
    doubt: str | None = None


@dataclass
class Cuts:
    """The result of cutting a session: the items that were found, and those that are lacking."""

    beeps: tuple[float, ...]
    said: str  # what to tell the user about the clock
    duration: float
    found: dict[Item, Cut] = field(default_factory=dict)
    lacking: dict[Item, tuple[float, str]] = field(default_factory=dict)  # when, and why


def cut_session(path: Path, pages: list[Page], logged_beeps: Floats) -> Cuts:
    """Find the word of each page in a session's recording. `pages` are in order of time."""
    sound = scan(path)
    beeps = find_beeps(path, sound)
    speech = stretches_of(sound, beeps)
    logged_windows = _windows_of(pages)
    is_said = np.array([page.item is not None and page.status == "ok" for page in pages])
    fit = Fit(logged_windows[is_said], speech, sound.duration + _RUN_ON)
    clock, note = synchronise(logged_beeps, beeps, fit)
    windows = clock(logged_windows)
    is_sure = is_said.copy()
    is_sure[is_said] = fit.sure_pages(clock)
    by_page = _stretches_by_page(sound, speech, windows, is_said)

    cuts = Cuts(clock.beeps, note, sound.duration)
    for place, page in enumerate(pages):
        if not page.item:
            continue
        start, end = windows[place].tolist()
        stretches = by_page[place]
        if page.status == "bad":
            cuts.found.pop(page.item, None)
            cuts.lacking.pop(page.item, None)
        elif is_sure[place] and stretches and stretches[-1][1] < sound.duration - _END_MARGIN:
            cuts.found[page.item] = _loudest(sound, stretches, start, end)
            cuts.lacking.pop(page.item, None)
        elif is_said[place] and page.item not in cuts.found:
            cuts.lacking[page.item] = (start, _why_lacking(start, end, sound.duration, is_sure[place]))
    _doubt_odd_lengths(cuts.found)
    _pad(cuts.found, sound.duration)
    return cuts


def _windows_of(pages: list[Page]) -> Floats:
    """The start and end of the time in which each page's word may lie: the page and a little more, up to the next."""
    starts, ends = np.array([(page.start, page.end) for page in pages]).T
    next_starts = np.append(starts[1:], np.inf)
    return np.column_stack([starts, np.minimum(ends + _RUN_ON, next_starts).clip(starts)])


def _why_lacking(start: float, end: float, duration: float, is_sure: bool) -> str:
    if end > duration - _END_MARGIN:
        return "after the recording stops"
    if start < 0:
        return "before the recording starts"
    return "without speech" if is_sure else "where the speech stops fitting the log"


def _stretches_by_page(
    sound: Scan, speech: Floats, windows: Floats, is_said: np.ndarray
) -> dict[int, list[tuple[float, float]]]:
    """Give each stretch of speech to the page that has most of it.

    One that holds the words of several pages is cut at its dips, and shared among those that still need a word.
    """
    by_page, shared = defaultdict(list), []
    for start, end in speech.tolist():
        pages = np.arange(np.searchsorted(windows[:, 1], start), np.searchsorted(windows[:, 0], end))
        overlap = np.minimum(windows[pages, 1], end) - np.maximum(windows[pages, 0], start)
        claiming = pages[overlap > _LEAST_OVERLAP]
        if len(claiming) > 1:
            shared.append((start, end, claiming.tolist(), int(pages[overlap.argmax()])))
        elif len(pages):
            by_page[int(pages[overlap.argmax()])].append((start, end))
    for start, end, pages, main_page in shared:
        wanting = [page for page in pages if page == main_page or not by_page[page] or not is_said[page]]
        dips = [_dip(sound, windows[page, 0], start, end) for page in wanting[1:]]
        if None in dips:
            wanting, dips = [main_page], []
        edges = [start, *filter(None, dips), end]
        for page, piece in zip(wanting, pairwise(edges), strict=True):
            by_page[page] = sorted([*by_page[page], piece])
    return by_page


def _dip(sound: Scan, turn: float, start: float, end: float) -> float | None:
    """The quietest moment of a stretch near the turn of a page, if there is enough for a word on both sides."""
    first = round(max(turn - _DIP_REACH, start + _SHORTEST_PART) / STEP)
    last = round(min(turn + _DIP_REACH, end - _SHORTEST_PART) / STEP)
    if last - first <= _DIP_FRAMES or end - start < _SHORTEST_PAIR:
        return None
    levels = np.convolve(sound.level[first:last], np.ones(_DIP_FRAMES), "valid")
    return float((first + _DIP_FRAMES // 2 + levels.argmin()) * STEP)


def _loudest(sound: Scan, stretches: list[tuple[float, float]], page_start: float, page_end: float) -> Cut:
    """Cut out the loudest of a page's stretches. The participant is nearest the microphone, so it is theirs."""
    levels = [sound.level[round(start / STEP) : round(end / STEP)] for start, end in stretches]
    mass = np.array([(10 ** (level / 20)).sum() for level in levels])
    best = int(mass.argmax())
    heard = np.flatnonzero(levels[best] > levels[best].max() - _DEPTH)
    cut = Cut(*(stretches[best][0] + STEP * np.array([heard[0], heard[-1] + 1])).tolist())
    rivals = int((mass > _RIVAL_SHARE * mass[best]).sum())
    if rivals > 1:
        cut.doubt = f"{rivals} stretches of speech; the loudest was taken"
    elif min(cut.end, page_end) - max(cut.start, page_start) < _LEAST_ON_PAGE * (cut.end - cut.start):
        cut.doubt = "much of it lies outside its page"
    elif cut.end - cut.start > _LONGEST_WORD:
        cut.doubt = "it is long for a word"
    return cut


def _doubt_odd_lengths(cuts: dict[Item, Cut]) -> None:
    """Doubt each cut that is much longer or shorter than the repetitions of its form usually are."""
    by_form = defaultdict(list)
    for item, cut in cuts.items():
        by_form[item.concept, item.round, item.word].append(cut)
    for repetitions in by_form.values():
        usual = np.median([cut.end - cut.start for cut in repetitions])
        for cut in repetitions:
            ratio = (cut.end - cut.start) / usual
            if not cut.doubt and not _LEAST_RATIO < ratio < _MOST_RATIO:
                cut.doubt = f"much {'longer' if ratio > 1 else 'shorter'} than its other repetitions"


def _pad(cuts: dict[Item, Cut], duration: float) -> None:
    """Widen each cut by a little silence, but never past halfway to its neighbour."""
    ordered = sorted(cuts.values(), key=lambda cut: cut.start)
    limits = [0, *((earlier.end + later.start) / 2 for earlier, later in pairwise(ordered)), duration - 0.02]
    for cut, (least, most) in zip(ordered, pairwise(limits), strict=False):
        cut.start, cut.end = round(max(cut.start - _PADDING, least), 3), round(min(cut.end + _PADDING, most), 3)
