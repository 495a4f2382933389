"""From the log's clock to the recording's: recording time = rate · log time + offset."""

from dataclasses import dataclass
from itertools import combinations, product

import numpy as np

from isolect.analysis.arrays import Flags, Floats, Ints
from isolect.schema.errors import IsolectError
from isolect.schema.wording import counted

# Quartz clocks differ by tens of parts in a million, and bad ones by hundreds.
MOST_DRIFT = 0.002
_SLACK = 0.3  # seconds by which two beeps may differ besides, since a browser can be late in playing one
_N_RATES = 201  # that are tried with one beep; odd, so that the middle one is no drift
_CONVINCING = 6  # log odds
# The least silence before and after a page's word, in seconds. At first a word may overlap the page's edge. With
# enough words, it is a little under nearly all of the participant's own margins, up to a limit.
_LEAST_MARGIN, _MOST_MARGIN, _MARGIN_SLACK = -0.1, 0.5, 0.12
_FEWEST_FOR_HABITS = 12
_PAGES_NEAR_BEEP = 40
_WRONG_OFFSETS = np.linspace(1.5, 12, 23)  # seconds, tried in both directions
_FEW_PAGES = 20


@dataclass(frozen=True)
class Clock:
    """Turns the log's times into the recording's, when it is called with them."""

    rate: float
    offset: float
    beeps: tuple[float, ...]  # those that it rests on, in the recording

    @property
    def drift(self) -> str:
        """How much faster the recorder's clock runs, as text for the user."""
        return f"{(self.rate - 1) * 1e6:+z.0f} ppm"

    def __call__(self, times: Floats) -> Floats:
        return self.rate * times + self.offset


class Fit:
    """Judges clocks by how well they make the speech keep to the log's pages.

    `windows` are the starts and ends of the pages on which a word was said, in the log's time. `speech` has those of
    the stretches of speech, in the recording's.
    """

    def __init__(self, windows: Floats, speech: Floats, duration: float) -> None:
        self._windows, self._speech, self._duration = windows, speech, duration
        self._least_margins = np.array([_LEAST_MARGIN, _LEAST_MARGIN])

    def by_page(self, clock: Clock) -> tuple[Flags, Flags]:
        """For each page: whether it lies in the recording, and whether it has just one word, within the margins."""
        inside, margins = self._margins(clock)
        return inside, np.all(margins > self._least_margins, axis=1)

    def n_fitting(self, clock: Clock) -> int:
        """How many pages have a word of their own."""
        return int(self.by_page(clock)[1].sum())

    def learn_habits(self, clock: Clock) -> None:
        """Learn how long the participant takes to start and to turn the page, and ask that of every page from now on.

        That makes a chance fit rarer.
        """
        margins = self._margins(clock)[1][self._near_beep(clock)]
        margins = margins[~np.isnan(margins[:, 0])]
        if len(margins) >= _FEWEST_FOR_HABITS:
            shortest = np.quantile(margins, 0.05, axis=0)
            self._least_margins = np.clip(shortest - _MARGIN_SLACK, _LEAST_MARGIN, _MOST_MARGIN)

    def _margins(self, clock: Clock) -> tuple[Flags, Floats]:
        """Whether each page lies in the recording, and the silence before and after its word.

        The silences are NaN for a page that has no stretch of speech, or several.
        """
        start, end = clock(self._windows).T
        inside = (start >= 0) & (end <= self._duration)
        first, last = (np.searchsorted(self._speech.mean(axis=1), edge) for edge in (start, end))
        word = np.concatenate([self._speech, [[np.nan] * 2]])[np.where(inside & (last - first == 1), first, -1)]
        return inside, np.column_stack([word[:, 0] - start, end - word[:, 1]])

    def _near_beep(self, clock: Clock) -> Ints:
        """The pages nearest the first beep, where the clock is surest."""
        inside = np.flatnonzero(self._margins(clock)[0])
        return inside[np.argsort(np.abs(clock(self._windows)[inside, 0] - clock.beeps[0]))[:_PAGES_NEAR_BEEP]]

    def score(self, clock: Clock) -> float:
        """The share of the pages in the recording that have a word of their own."""
        inside, fits = self.by_page(clock)
        return float(fits.sum() / max(inside.sum(), 1))

    def by_chance(self, clock: Clock) -> float:
        """The mean score of clocks that are wrong. Words come every few seconds, so any log fits to some degree."""
        shifts = (*_WRONG_OFFSETS, *-_WRONG_OFFSETS)
        return float(np.mean([self.score(Clock(clock.rate, clock.offset + shift, ())) for shift in shifts]))

    def is_convincing(self, clock: Clock) -> bool:
        """Whether clearly fewer pages fail to fit than would by chance.

        Two beeps the right time apart are much evidence already, so then less is asked, and least with few pages.
        """
        score = self.score(clock)
        misfits = 1 - score
        misfits_by_chance = 1 - self.by_chance(clock)
        if len(clock.beeps) <= 1:
            return score > 0.6 and misfits <= 0.45 * misfits_by_chance
        if self.by_page(clock)[0].sum() < _FEW_PAGES:
            return score > 0.3
        return misfits <= 0.7 * misfits_by_chance

    def sure_pages(self, clock: Clock) -> Flags:
        """Whether the clock can be trusted on each page. With two beeps, it can on all in the recording.

        With one, a recorder that was paused shows only in pages that stop fitting. Those, and those near them, are not
        sure.
        """
        inside, fits = self.by_page(clock)
        if len(clock.beeps) > 1:
            return inside
        # How often a page fits under the right clock and a wrong one: never certain, and always more for the right.
        usual = np.clip(fits[self._near_beep(clock)].mean(), 0.7, 0.97)
        chance = np.clip(self.by_chance(clock), 0.05, 0.69)
        # How much likelier each page is under a wrong clock than under the right one.
        evidence = np.log(np.where(fits, chance / usual, (1 - chance) / (1 - usual))) * inside
        beep = np.searchsorted(clock(self._windows)[:, 0], clock.beeps[0])
        sure = inside.copy()
        # Going away from the beep in each direction, find the page from which on the clock is likeliest to be wrong.
        for away in (np.arange(beep)[::-1], np.arange(beep, len(fits))):
            from_here = np.cumsum(evidence[away][::-1])[::-1]
            if from_here.max(initial=0) > _CONVINCING:
                sure[away[np.argmax(from_here > from_here.max() - _CONVINCING) :]] = False
        return sure


def synchronise(logged: Floats, heard: Floats, fit: Fit) -> tuple[Clock, str]:
    """Find the clock from the times of the beeps in the log and in the recording, or refuse the log.

    With it comes a sentence that tells the user what it rests on.
    """
    if not len(logged):
        raise IsolectError("the log has no sync beep, so its times cannot be matched with the recording's.")
    if not len(heard):
        raise IsolectError(
            "no sync beep (450 Hz, for a second) is in the recording, so the log cannot be matched with it."
        )
    if clocks := _from_two_beeps(logged, heard):
        clock = max(clocks, key=lambda clock: (fit.n_fitting(clock), clock.beeps[1] - clock.beeps[0]))
        note = f"Beeps at {clock.beeps[0]:.3f} s and {clock.beeps[1]:.3f} s: the clocks drift by {clock.drift}."
    elif min(len(logged), len(heard)) > 1:
        raise IsolectError(
            f"the beeps are {np.ptp(heard):,.1f} s apart in the recording, but {np.ptp(logged):,.1f} s in the log. "
            "It is the log of another recording, or the recorder was paused."
        )
    else:
        clocks = [_from_one_beep(time, beep, fit) for time, beep in product(logged.tolist(), heard.tolist())]
        clock = max(clocks, key=fit.n_fitting)
        note = f"One beep only, at {clock.beeps[0]:.3f} s ({counted(len(logged), 'beep')} logged): "
        if clock.rate == 1:
            note += "it gives the offset, and clock drift is not removed."
        else:
            note += f"it gives the offset but no drift. The speech shows one of about {clock.drift}, which is removed."
        fit.learn_habits(clock)
    if not fit.is_convincing(clock):
        raise IsolectError(
            f"the speech does not keep to the log: {fit.score(clock):.0%} of its items have a word of their own, and "
            f"{fit.by_chance(clock):.0%} would by chance. It seems to be the log of another recording. {note}"
        )
    return clock, note


def _from_two_beeps(logged: Floats, heard: Floats) -> list[Clock]:
    """A clock for each two logged beeps and two heard ones that are about as far apart."""
    clocks = []
    for (start, end), (first, last) in product(combinations(logged.tolist(), 2), combinations(heard.tolist(), 2)):
        if abs(last - first - (end - start)) < MOST_DRIFT * (end - start) + _SLACK:
            rate = (last - first) / (end - start)
            clocks.append(Clock(rate, first - rate * start, (first, last)))
    return clocks


def _from_one_beep(logged: float, heard: float, fit: Fit) -> Clock:
    """The clock through one beep. It has no drift, unless the speech clearly fits better with one.

    In two hours, drift can come to a whole word.
    """
    rates = 1 + np.linspace(-1, 1, _N_RATES) * MOST_DRIFT / 2
    n_fitting = np.array([fit.n_fitting(Clock(rate, heard - rate * logged, ())) for rate in rates])
    tolerance = 5 + 0.005 * n_fitting.max()  # pages
    is_among_best = n_fitting >= n_fitting.max() - tolerance
    rate = 1.0 if is_among_best[_N_RATES // 2] else float(np.median(rates[is_among_best]))
    return Clock(rate, heard - rate * logged, (heard,))
