"""Formants that do not hang on one setting: Burg's method at many ceilings, and what those analyses agree on.

The transcription plays no part, so a vowel is never pulled towards where its symbol says it should be.
"""

from collections.abc import Sequence

import numpy as np
import parselmouth
import soxr

from isolect.analysis.arrays import Floats
from isolect.analysis.sound.audio.samples import RATE, Clip

CEILINGS = np.arange(4000.0, 8001.0, 250.0)
USUAL_CEILING = 5500.0
# The frames around an instant, in seconds, and how much each counts.
AROUND = np.arange(-3, 4) * 0.01
_FRAME_WEIGHTS = np.exp(-((AROUND / 0.012) ** 2) / 2)
_N_POLES = 4
_MARGIN = 0.04  # Praat's window reaches 25 ms to each side.
# How far from the participant's ceiling, as a logarithm, an analysis still has a say.
_CEILING_SD = 0.25
PITCH_RANGE = (60.0, 600.0)
_LOWEST_F1 = 160  # Below this lies the hum of the mains, and no vowel.


def poles_at(clip: Clip, times: Floats) -> Floats:
    """[ceiling, time, pole, frequency or bandwidth], NaN where there is none."""
    samples, start = _stretch(clip, times.min() - _MARGIN, times.max() + _MARGIN)
    poles, instants = np.empty((len(CEILINGS), len(times), _N_POLES, 2)), times.tolist()
    for place, ceiling in enumerate(CEILINGS):
        # A telephone recording holds fewer than five formants.
        top = min(ceiling, clip.bandwidth)
        sound = parselmouth.Sound(soxr.resample(samples, RATE, 2 * top), 2 * top, start)
        found = sound.to_formant_burg(0.01, round(10 * top / ceiling) / 2, top)
        frequency, bandwidth = found.get_value_at_time, found.get_bandwidth_at_time
        poles[place] = [[(frequency(n, t), bandwidth(n, t)) for n in range(1, _N_POLES + 1)] for t in instants]
    return poles


def best_ceiling(vowels: Sequence[Floats]) -> float:
    """The one at which a participant's first three formants are sharpest and smoothest. Poles are from AROUND."""
    if not vowels:
        return USUAL_CEILING
    logs = np.log(np.array(vowels)[..., :3, :])
    roughness = np.nan_to_num(np.abs(np.diff(logs[..., 0], 2, axis=2)), nan=0.3).mean(axis=2).sum(axis=2)
    cost = np.log(roughness + 1e-3) + np.nan_to_num(logs[..., 1], nan=7).mean(axis=(2, 3))
    # With few vowels, an unusual ceiling must earn its place.
    return float(CEILINGS[(cost.sum(axis=0) + (np.log(CEILINGS / USUAL_CEILING) / 0.25) ** 2).argmin()])


def formants_from(poles: Floats, ceiling: float) -> Floats:
    """F1 to F3 at one frame, or amid the frames of AROUND; NaN where they are not found.

    Each analysis numbers its poles, and a weighted median settles which resonance is which formant. Then all the
    poles near that are averaged, whatever their number. Sharp ones count most: a spurious neighbour blunts a pole.
    """
    hertz, bandwidth = poles[..., 0], np.nan_to_num(poles[..., 1], nan=1000)
    frames = _FRAME_WEIGHTS if poles.shape[1] == len(AROUND) else np.ones(poles.shape[1])
    trust = np.exp(-((np.log(CEILINGS / ceiling) / _CEILING_SD) ** 2) / 2)[:, None] * frames
    votes = trust / np.exp(np.log(bandwidth[..., :2]).mean(axis=(1, 2)))[:, None]
    found = np.full(3, np.nan)
    for number in range(3):
        known = ~np.isnan(hertz[..., number])
        if votes[known].sum() < votes.sum() / 2:
            continue
        rough = np.quantile(hertz[..., number][known], 0.5, weights=votes[known], method="inverted_cdf")
        apart = np.nan_to_num(np.abs(hertz - rough), nan=1e5)
        weights = np.exp(-((apart / (0.04 * rough + 40)) ** 2) / 2) * (apart == apart.min(axis=2, keepdims=True))
        found[number] = np.average(np.nan_to_num(hertz), weights=weights * trust[..., None] * (bandwidth + 50) ** -1.5)
    # Two formants that came to rest on one resonance are not both found.
    found[1:][np.diff(found) < 30] = np.nan
    return found if found[0] > _LOWEST_F1 else np.full(3, np.nan)


def pitch_range(clips: Sequence[Clip]) -> tuple[float, float]:
    """A voice's own, from its quartiles, which rules out most errors of an octave."""
    tracks = [parselmouth.Sound(np.pad(clip.samples, RATE // 20), RATE).to_pitch(0.02, *PITCH_RANGE) for clip in clips]
    hertz = np.concatenate([[0], *(track.selected_array["frequency"] for track in tracks)])
    if np.count_nonzero(hertz) < 20:
        return PITCH_RANGE
    low, high = np.quantile(hertz[hertz > 0], [0.25, 0.75])
    return max(0.65 * low, 50), 1.9 * high


def pitch_at(clip: Clip, time: float, limits: tuple[float, float]) -> float:
    samples, start = _stretch(clip, time - 0.08, time + 0.08)
    return float(parselmouth.Sound(samples, RATE, start).to_pitch(0.01, *limits).get_value_at_time(time))


def _stretch(clip: Clip, start: float, end: float) -> tuple[Floats, float]:
    """With silence beyond the edges of the clip."""
    first, last = round(start * RATE), round(end * RATE)
    inside = clip.samples[max(first, 0) : max(last, 0)]
    return np.pad(inside, (max(-first, 0), max(last - max(first, 0) - len(inside), 0))), first / RATE
