"""Finding the sync beeps to the millisecond."""

from pathlib import Path

import numpy as np

from isolect.analysis.arrays import Floats
from isolect.analysis.sessions.scanning import BEEP_HERTZ, BEEP_SECONDS, STEP, Scan, runs_of, smoothed
from isolect.analysis.sound.audio.samples import RATE, Unusable, read_clip

_MOST_CANDIDATES = 200
_PER_MILLISECOND = RATE // 1000


def find_beeps(path: Path, sound: Scan) -> Floats:
    """When each starts, in seconds."""
    share = smoothed(sound.beep_share, round(0.8 * BEEP_SECONDS / STEP))
    peaks = [first + share[first:last].argmax() for first, last in runs_of(share > 0.45)]
    onsets = (
        _onset(path, peak * STEP, sound.duration)
        for peak in sorted(peaks, key=lambda at: -share[at])[:_MOST_CANDIDATES]
    )
    found = np.sort([onset for onset in onsets if onset is not None])
    return found[np.diff(found, prepend=-1) > BEEP_SECONDS / 2]


def _onset(path: Path, middle: float, duration: float) -> float | None:
    """A voice can pass through the beep's pitch, but cannot hold its phase for a second."""
    try:
        clip = read_clip(path, max(middle - 1.2, 0), min(middle + 1.2, duration - 0.05))
    except Unusable:
        return None
    # Silence before it, so that a beep at the very start of the file has an onset too.
    samples = np.pad(clip.samples[: len(clip.samples) // _PER_MILLISECOND * _PER_MILLISECOND], (RATE // 10, RATE // 10))
    turns = np.outer([1, 3, 5], np.arange(len(samples))) * BEEP_HERTZ / RATE
    tones = (samples * np.exp(-2j * np.pi * turns)).reshape(3, -1, _PER_MILLISECOND).mean(axis=2)
    sums, length = np.pad(np.cumsum(tones, axis=1), ((0, 0), (1, 0))), round(1000 * BEEP_SECONDS)

    def strength(starts: np.ndarray, width: int) -> Floats:
        ends = np.clip([starts, starts + width], 0, tones.shape[1])
        return np.asarray(np.linalg.norm(sums[:, ends[1]] - sums[:, ends[0]], axis=0) / width)

    starts = np.arange(tones.shape[1])
    rough = int(np.sum([strength(starts + part, length // 5) for part in range(0, length, length // 5)], 0).argmax())
    pieces = strength(rough + np.arange(40, length - 40, 40), 40)
    held = strength(rough + np.arange(100, length - 200, 200), 200).mean()
    before = strength(np.array([rough - 300]), 200)[0]
    if held < 0.8 * pieces.mean() or np.quantile(pieces, 0.1) < 0.4 * np.median(pieces) or before > 0.4 * held:
        return None
    near = np.arange(max(rough - 120, 0), rough + 120)
    return clip.start - 0.1 + float(near[(strength(near, 20) - strength(near - 20, 20)).argmax()]) / 1000
