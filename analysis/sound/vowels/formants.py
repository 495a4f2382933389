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
_N_FORMANTS = 3
_LEAST_FORMANT_GAP = 30  # Hz. Two formants that are closer have come to rest on one resonance.
# In choosing a ceiling: what a missing pole counts for, and how far from the usual a ceiling is expected to lie.
_MISSING_ROUGHNESS, _MISSING_LOG_BANDWIDTH = 0.3, 7
_USUAL_CEILING_SD = 0.25
_MISSING_BANDWIDTH = 1000  # Hz: so blunt that the pole has next to no say
# A voice's range is its quartiles of pitch times these, if it has enough voiced frames to tell.
_BELOW_QUARTILE, _ABOVE_QUARTILE = 0.65, 1.9
_FEWEST_VOICED_FRAMES = 20
_LOWEST_PITCH = 50
_PITCH_MARGIN = 0.08  # seconds to each side, for a few periods of the lowest pitch


def poles_at(clip: Clip, times: Floats) -> Floats:
    """Analyse a clip at these times, once with each of CEILINGS.

    The result is indexed by [ceiling, time, pole, frequency or bandwidth], and is NaN where there is no pole.
    """
    samples, start = _stretch(clip, times.min() - _MARGIN, times.max() + _MARGIN)
    poles = np.empty((len(CEILINGS), len(times), _N_POLES, 2))
    instants = times.tolist()
    for place, ceiling in enumerate(CEILINGS):
        # A telephone recording holds fewer than five formants.
        top = min(ceiling, clip.bandwidth)
        sound = parselmouth.Sound(soxr.resample(samples, RATE, 2 * top), 2 * top, start)
        n_formants = round(10 * top / ceiling) / 2  # Five under the ceiling; Praat takes halves.
        analysis = sound.to_formant_burg(0.01, n_formants, top)
        frequency, bandwidth = analysis.get_value_at_time, analysis.get_bandwidth_at_time
        poles[place] = [[(frequency(n, t), bandwidth(n, t)) for n in range(1, _N_POLES + 1)] for t in instants]
    return poles


def best_ceiling(vowels: Sequence[Floats]) -> float:
    """The ceiling at which a participant's first three formants are sharpest and smoothest.

    `vowels` has the poles of each vowel at the frames of AROUND.
    """
    if not vowels:
        return USUAL_CEILING
    logs = np.log(np.array(vowels)[..., :_N_FORMANTS, :])
    bends = np.abs(np.diff(logs[..., 0], 2, axis=2))
    roughness = np.nan_to_num(bends, nan=_MISSING_ROUGHNESS).mean(axis=2).sum(axis=2)
    bluntness = np.nan_to_num(logs[..., 1], nan=_MISSING_LOG_BANDWIDTH).mean(axis=(2, 3))
    cost = np.log(roughness + 1e-3) + bluntness
    # With few vowels, an unusual ceiling must earn its place.
    unusualness = (np.log(CEILINGS / USUAL_CEILING) / _USUAL_CEILING_SD) ** 2
    return float(CEILINGS[(cost.sum(axis=0) + unusualness).argmin()])


def formants_from(poles: Floats, ceiling: float) -> Floats:
    """F1 to F3 at one frame, or amid the frames of AROUND; NaN where they are not found.

    Each analysis numbers its poles, and a weighted median settles which resonance is which formant. Then all the
    poles near that are averaged, whatever their number. Sharp ones count most: a spurious neighbour blunts a pole.
    """
    hertz, bandwidth = poles[..., 0], np.nan_to_num(poles[..., 1], nan=_MISSING_BANDWIDTH)
    frames = _FRAME_WEIGHTS if poles.shape[1] == len(AROUND) else np.ones(poles.shape[1])
    trust = np.exp(-((np.log(CEILINGS / ceiling) / _CEILING_SD) ** 2) / 2)[:, None] * frames
    votes = trust / np.exp(np.log(bandwidth[..., :2]).mean(axis=(1, 2)))[:, None]
    formants = np.full(_N_FORMANTS, np.nan)
    for number in range(_N_FORMANTS):
        known = ~np.isnan(hertz[..., number])
        if votes[known].sum() < votes.sum() / 2:
            continue
        rough = np.quantile(hertz[..., number][known], 0.5, weights=votes[known], method="inverted_cdf")
        apart = np.nan_to_num(np.abs(hertz - rough), nan=1e5)
        tolerance = 0.04 * rough + 40  # Hz: higher formants are less exact.
        is_nearest = apart == apart.min(axis=2, keepdims=True)
        nearness = np.exp(-((apart / tolerance) ** 2) / 2) * is_nearest
        sharpness = (bandwidth + 50) ** -1.5  # The 50 Hz keep one very narrow pole from outvoting the rest.
        formants[number] = np.average(np.nan_to_num(hertz), weights=nearness * trust[..., None] * sharpness)
    formants[1:][np.diff(formants) < _LEAST_FORMANT_GAP] = np.nan
    return formants if formants[0] > _LOWEST_F1 else np.full(_N_FORMANTS, np.nan)


def pitch_range(clips: Sequence[Clip]) -> tuple[float, float]:
    """The range in which to seek this voice's pitch. Narrowing it rules out most errors of an octave."""
    tracks = [parselmouth.Sound(np.pad(clip.samples, RATE // 20), RATE).to_pitch(0.02, *PITCH_RANGE) for clip in clips]
    hertz = np.concatenate([[0], *(track.selected_array["frequency"] for track in tracks)])
    if np.count_nonzero(hertz) < _FEWEST_VOICED_FRAMES:
        return PITCH_RANGE
    low, high = np.quantile(hertz[hertz > 0], [0.25, 0.75])
    return max(_BELOW_QUARTILE * low, _LOWEST_PITCH), _ABOVE_QUARTILE * high


def pitch_at(clip: Clip, time: float, limits: tuple[float, float]) -> float:
    """The pitch in Hz at a time in the clip, or NaN if it is not voiced there."""
    samples, start = _stretch(clip, time - _PITCH_MARGIN, time + _PITCH_MARGIN)
    return float(parselmouth.Sound(samples, RATE, start).to_pitch(0.01, *limits).get_value_at_time(time))


def _stretch(clip: Clip, start: float, end: float) -> tuple[Floats, float]:
    """The samples between two times, with silence beyond the edges of the clip, and the time of the first."""
    first, last = round(start * RATE), round(end * RATE)
    inside = clip.samples[max(first, 0) : max(last, 0)]
    return np.pad(inside, (max(-first, 0), max(last - max(first, 0) - len(inside), 0))), first / RATE
