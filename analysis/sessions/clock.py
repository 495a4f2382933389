"""From the log's clock to the recording's: recording time = rate · log time + offset."""

from dataclasses import dataclass
from itertools import combinations, product

import numpy as np

from isolect.analysis.arrays import Flags, Floats, Ints
from isolect.schema.errors import IsolectError
from isolect.schema.wording import counted

# Quartz clocks differ by tens of parts in a million, and bad ones by hundreds.
MOST_DRIFT, _SLACK = 0.002, 0.3
_CONVINCING = 6  # log odds


@dataclass(frozen=True)
class Clock:
    rate: float
    offset: float
    beeps: tuple[float, ...]  # those that it rests on, in the recording

    @property
    def drift(self) -> str:
        return f"{(self.rate - 1) * 1e6:+z.0f} ppm"

    def __call__(self, times: Floats) -> Floats:
        return self.rate * times + self.offset


class Fit:
    """Whether speech keeps to the log's pages: `windows` are the starts and ends of those on which a word was said."""

    def __init__(self, windows: Floats, speech: Floats, duration: float) -> None:
        self._windows, self._speech, self._duration = windows, speech, duration
        self._least_margins = np.array([-0.1, -0.1])

    def by_page(self, clock: Clock) -> tuple[Flags, Flags]:
        """Whether each lies in the recording, and whether it has one stretch of speech, which keeps the margins."""
        inside, margins = self._margins(clock)
        return inside, np.all(margins > self._least_margins, axis=1)

    def learn_habits(self, clock: Clock) -> None:
        """People take a moment to start, and to turn the page. Asking for that too makes a chance fit rarer."""
        margins = self._margins(clock)[1][self._near_beep(clock)]
        if len(margins := margins[~np.isnan(margins[:, 0])]) >= 12:
            self._least_margins = np.clip(np.quantile(margins, 0.05, axis=0) - 0.12, -0.1, 0.5)

    def _margins(self, clock: Clock) -> tuple[Flags, Floats]:
        """The silence before and after each page's word; NaN where it has not just one."""
        start, end = clock(self._windows).T
        inside = (start >= 0) & (end <= self._duration)
        first, last = (np.searchsorted(self._speech.mean(axis=1), edge) for edge in (start, end))
        own = np.concatenate([self._speech, [[np.nan] * 2]])[np.where(inside & (last - first == 1), first, -1)]
        return inside, np.column_stack([own[:, 0] - start, end - own[:, 1]])

    def _near_beep(self, clock: Clock) -> Ints:
        """There the clock is surest."""
        inside = np.flatnonzero(self._margins(clock)[0])
        return inside[np.argsort(np.abs(clock(self._windows)[inside, 0] - clock.beeps[0]))[:40]]

    def score(self, clock: Clock) -> float:
        inside, fits = self.by_page(clock)
        return float(fits.sum() / max(inside.sum(), 1))

    def by_chance(self, clock: Clock) -> float:
        """Words come every few seconds, so any log fits any recording to some degree."""
        shifts = np.linspace(1.5, 12, 23)
        return float(np.mean([self.score(Clock(clock.rate, clock.offset + by, ())) for by in (*shifts, *-shifts)]))

    def is_convincing(self, clock: Clock) -> bool:
        """Two beeps the right time apart are much evidence already. With few pages, speech adds little to it."""
        score, chance, n_pages = self.score(clock), self.by_chance(clock), self.by_page(clock)[0].sum()
        if len(clock.beeps) > 1:
            return score > 0.3 if n_pages < 20 else 1 - score <= 0.7 * (1 - chance)
        return score > 0.6 and 1 - score <= 0.45 * (1 - chance)

    def sure_pages(self, clock: Clock) -> Flags:
        """With one beep, a recorder that was paused shows only in pages that stop fitting. Those near them go too."""
        inside, fits = self.by_page(clock)
        if len(clock.beeps) > 1:
            return inside
        usual, chance = (
            np.clip(fits[self._near_beep(clock)].mean(), 0.7, 0.97),
            np.clip(self.by_chance(clock), 0.05, 0.69),
        )
        # How much likelier each page is under a wrong clock than under the right one.
        evidence = np.log(np.where(fits, chance / usual, (1 - chance) / (1 - usual))) * inside
        beep, sure = np.searchsorted(clock(self._windows)[:, 0], clock.beeps[0]), inside.copy()
        for away in (np.arange(beep)[::-1], np.arange(beep, len(fits))):
            from_here = np.cumsum(evidence[away][::-1])[::-1]
            if from_here.max(initial=0) > _CONVINCING:
                sure[away[np.argmax(from_here > from_here.max() - _CONVINCING) :]] = False
        return sure


def synchronise(logged: Floats, found: Floats, fit: Fit) -> tuple[Clock, str]:
    """The clock, and what to say of it. `logged` and `found` are the times of the beeps."""
    if not len(logged):
        raise IsolectError("the log has no sync beep, so its times cannot be matched with the recording's.")
    if not len(found):
        raise IsolectError(
            "no sync beep (450 Hz, for a second) is in the recording, so the log cannot be matched with it."
        )
    clocks = [
        Clock(rate := (last - first) / (end - start), first - rate * start, (first, last))
        for (start, end), (first, last) in product(combinations(logged.tolist(), 2), combinations(found.tolist(), 2))
        if abs(last - first - (end - start)) < MOST_DRIFT * (end - start) + _SLACK
    ]
    if clocks:
        clock = max(clocks, key=lambda one: (fit.by_page(one)[1].sum(), one.beeps[1] - one.beeps[0]))
        said = f"Beeps at {clock.beeps[0]:.3f} s and {clock.beeps[1]:.3f} s: the clocks drift by {clock.drift}."
    elif min(len(logged), len(found)) > 1:
        raise IsolectError(
            f"the beeps are {np.ptp(found):,.1f} s apart in the recording, but {np.ptp(logged):,.1f} s in the log. "
            "It is the log of another recording, or the recorder was paused."
        )
    else:
        alone = (_from_one_beep(time, beep, fit) for time, beep in product(logged.tolist(), found.tolist()))
        clock = max(alone, key=lambda one: fit.by_page(one)[1].sum())
        said = f"One beep only, at {clock.beeps[0]:.3f} s ({counted(len(logged), 'beep')} logged): " + (
            "it gives the offset, and clock drift is not removed."
            if clock.rate == 1
            else f"it gives the offset but no drift. The speech shows one of about {clock.drift}, which is removed."
        )
    if len(clock.beeps) == 1:
        fit.learn_habits(clock)
    if not fit.is_convincing(clock):
        raise IsolectError(
            f"the speech does not keep to the log: {fit.score(clock):.0%} of its items have a word of their own, and "
            f"{fit.by_chance(clock):.0%} would by chance. It seems to be the log of another recording. {said}"
        )
    return clock, said


def _from_one_beep(logged: float, found: float, fit: Fit) -> Clock:
    """No drift, unless the speech clearly fits better with one: in two hours it can come to a whole word."""
    rates = 1 + np.linspace(-1, 1, 201) * MOST_DRIFT / 2
    fitting = np.array([fit.by_page(Clock(rate, found - rate * logged, ()))[1].sum() for rate in rates])
    margin = 5 + 0.005 * fitting.max()
    rate = 1.0 if fitting[100] >= fitting.max() - margin else float(np.median(rates[fitting >= fitting.max() - margin]))
    return Clock(rate, found - rate * logged, (found,))
