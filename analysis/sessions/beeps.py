"""Finding the sync beeps to the millisecond."""

from pathlib import Path

import numpy as np

from isolect.analysis.arrays import Floats
from isolect.analysis.sessions.scanning import BEEP_HARMONICS, BEEP_HERTZ, BEEP_SECONDS, STEP, Scan, runs_of, smoothed
from isolect.analysis.sound.audio.samples import RATE, Unusable, read_clip

_MOST_CANDIDATES = 200
_PER_MILLISECOND = RATE // 1000
_BEEP_MILLISECONDS = round(1000 * BEEP_SECONDS)
# A candidate has this share of its power at the beep's harmonics, over most of a beep's length.
_LEAST_SHARE = 0.45
_MOST_OF_A_BEEP = round(0.8 * BEEP_SECONDS / STEP)  # frames
_SEARCH_SECONDS = 1.2  # to each side of a candidate
_PADDING_SECONDS = 0.1  # of silence, so that a beep at the very start of the file has an onset too
# The onset is the steepest rise between two short windows, near the rough start. In milliseconds.
_ONSET_REACH, _ONSET_WINDOW = 120, 20


def find_beeps(path: Path, sound: Scan) -> Floats:
    """When each beep of a recording starts, in seconds and in order."""
    share = smoothed(sound.beep_share, _MOST_OF_A_BEEP)
    peaks = [first + share[first:last].argmax() for first, last in runs_of(share > _LEAST_SHARE)]
    candidates = sorted(peaks, key=lambda peak: -share[peak])[:_MOST_CANDIDATES]
    onsets = (_onset(path, peak * STEP, sound.duration) for peak in candidates)
    beeps = np.sort([onset for onset in onsets if onset is not None])
    # Two candidates may lead to the same beep.
    return beeps[np.diff(beeps, prepend=-1) > BEEP_SECONDS / 2]


class _Tone:
    """How strongly a clip holds the beep's harmonics. Times are milliseconds from the start of its padding."""

    def __init__(self, samples: Floats) -> None:
        whole_milliseconds = samples[: len(samples) // _PER_MILLISECOND * _PER_MILLISECOND]
        padded = np.pad(whole_milliseconds, round(_PADDING_SECONDS * RATE))
        turns = np.outer(BEEP_HARMONICS, np.arange(len(padded))) * BEEP_HERTZ / RATE
        shifted = padded * np.exp(-2j * np.pi * turns)  # Each harmonic is now at 0 Hz.
        by_millisecond = shifted.reshape(len(BEEP_HARMONICS), -1, _PER_MILLISECOND).mean(axis=2)
        self.length = by_millisecond.shape[1]
        self._sums = np.pad(np.cumsum(by_millisecond, axis=1), ((0, 0), (1, 0)))

    def strength(self, starts: np.ndarray, width: int) -> Floats:
        """The amplitude in a window from each start. A tone whose phase wanders cancels itself in a wide one."""
        first, last = np.clip([starts, starts + width], 0, self.length)
        return np.asarray(np.linalg.norm(self._sums[:, last] - self._sums[:, first], axis=0) / width)


def _onset(path: Path, middle: float, duration: float) -> float | None:
    """When the beep around this time starts, or None if the sound there is no beep."""
    try:
        clip = read_clip(path, max(middle - _SEARCH_SECONDS, 0), min(middle + _SEARCH_SECONDS, duration - 0.05))
    except Unusable:
        return None
    tone = _Tone(clip.samples)
    starts = np.arange(tone.length)
    fifth = _BEEP_MILLISECONDS // 5
    by_fifth = [tone.strength(starts + offset, fifth) for offset in range(0, _BEEP_MILLISECONDS, fifth)]
    rough = int(np.sum(by_fifth, axis=0).argmax())
    if not _is_beep(tone, rough):
        return None
    near = np.arange(max(rough - _ONSET_REACH, 0), rough + _ONSET_REACH)
    rise = tone.strength(near, _ONSET_WINDOW) - tone.strength(near - _ONSET_WINDOW, _ONSET_WINDOW)
    return clip.start - _PADDING_SECONDS + float(near[rise.argmax()]) / 1000


def _is_beep(tone: _Tone, start: int) -> bool:
    """Whether a steady tone starts here. A voice can pass through the beep's pitch, but cannot hold its phase."""
    narrow, wide = 40, 200  # milliseconds
    pieces = tone.strength(start + np.arange(narrow, _BEEP_MILLISECONDS - narrow, narrow), narrow)
    held = tone.strength(start + np.arange(wide // 2, _BEEP_MILLISECONDS - wide, wide), wide).mean()
    before = tone.strength(np.array([start - wide - wide // 2]), wide)[0]
    loses_phase = held < 0.8 * pieces.mean()
    has_gaps = np.quantile(pieces, 0.1) < 0.4 * np.median(pieces)
    began_earlier = before > 0.4 * held
    return not (loses_phase or has_gaps or began_earlier)
