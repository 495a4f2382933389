"""Acoustic costs after Heeringa: distances between the Bark spectra of sample sounds of equal duration.

The samples are synthesised from each segment's features by a source-filter model, directly as spectra: three
frames of 22 critical bands, in decibels above silence. An indel costs the distance to silence.
"""

import numpy as np

from isolect.analysis.alignment.costs import CostTable
from isolect.analysis.arrays import Floats
from isolect.analysis.costs.inventory import Inventory
from isolect.analysis.phonetics.features import Phoneme

_FRAMES, _BANDS = 3, 22
_POINTS_PER_BAND = 16
# The frequencies at which spectra are computed: the middles of equal parts of each band.
_BARKS = np.arange(0.5, _BANDS + 0.5, 1 / _POINTS_PER_BAND) + 0.5 / _POINTS_PER_BAND
_HERTZ = 1960 * (_BARKS + 0.53) / (26.28 - _BARKS)  # Traunmüller's formula, inverted
_SILENCE_DB = -50  # below a vowel's strongest band

# By place, from glottal to bilabial in tenths: the second formant, and the centre and level of friction.
_PLACES = np.linspace(0, 1, 11)
_LOCUS = (1500, 1200, 1100, 1300, 1500, 2250, 1950, 1700, 1500, 1100, 900)
_NOISE_HERTZ = (1300, 1100, 1300, 1800, 2500, 3500, 3000, 5500, 6000, 5000, 2500)
_NOISE_DB = (-28, -22, -20, -20, -20, -18, -12, -14, -28, -27, -30)
# Neither a tone nor an unknown symbol has a spectrum. An unknown one costs about what an average sound does.
_TONE_COST, _UNKNOWN_COST = 3.0, 20.0


def spectral_costs(inventory: Inventory) -> CostTable:
    """Cost a substitution by the distance between two spectrograms, and an indel by that to silence."""
    from scipy.spatial.distance import cdist

    spectra = np.array([_spectrogram(phoneme) for phoneme in inventory.phonemes]).reshape(
        len(inventory), _FRAMES, _BANDS
    )
    # The root mean square over bands, averaged over frames.
    distance = sum(cdist(spectra[:, frame], spectra[:, frame]) for frame in range(_FRAMES)) / (
        _FRAMES * np.sqrt(_BANDS)
    )
    substitution = np.select(
        [inventory.either("unknown"), inventory.tone_with_sound(), inventory.either("tone")],
        [_UNKNOWN_COST, np.inf, _TONE_COST],
        distance,
    )
    np.fill_diagonal(substitution, 0)
    to_silence = np.sqrt((spectra**2).mean(axis=2)).mean(axis=1)
    indel = np.select(
        [inventory.of_kind("unknown"), inventory.of_kind("tone")], [_UNKNOWN_COST, _TONE_COST], to_silence
    )
    return CostTable(substitution, indel, indel)


def _spectrogram(phoneme: Phoneme) -> Floats:
    """Synthesise a phoneme's level in each band, in three frames: onset, middle and release."""
    values = phoneme.values
    voicing = np.clip(values["voicing"], 0, 1)
    closure = values["constriction"]
    resonance = _resonance(usual_formants(phoneme), values["nasal"])
    breath = _friction(0.0) * (values["aspiration"] + values["breathy"]) * 4
    voiced = voicing * resonance + (1 - voicing) * _friction(0.0)
    voice_bar = voicing * _peak(200, 1.2, -18)
    friction = _friction(values["place"]) * (1 - voicing / 2) + voice_bar
    # A consonant ends in the onset of the voice, whose formants show its secondary articulation.
    if phoneme.kind == "vowel":
        frames = [voiced] * 3
    elif closure >= 0.3:  # An approximant; or a flap or trill, which is briefly shut in the middle.
        dip = (0.05 if closure < 0.35 else 0.15) ** values["trill"]
        frames = [voiced * 0.2, voiced * 0.2 * dip, voiced * 0.3]
    elif closure > 0.1:  # A fricative.
        frames = [friction, friction, friction + resonance * 0.02]
    else:  # A plosive, nasal or affricate.
        shut = voice_bar + values["nasal"] * voicing * (_peak(260, 1.2, -4) + resonance * 0.01)
        burst = _friction(values["place"]) * (1 - values["nasal"]) * (1 + 3 * (values["ejective"] + values["click"]))
        frames = [shut, shut + values["affrication"] * friction, shut + burst + resonance * 0.02]
    power = np.array([frames[0], frames[1], frames[2] + breath]).reshape(_FRAMES, _BANDS, _POINTS_PER_BAND).mean(axis=2)
    return np.asarray(10 * np.log10(power + 1e-12) - _SILENCE_DB).clip(min=0)


def usual_formants(phoneme: Phoneme) -> tuple[float, float, float]:
    """Estimate a phoneme's first three formants from its features, in hertz, for an adult man."""
    values = phoneme.values
    place, rounding = values["place"], values["rounding"]
    openness = float(np.interp(values["constriction"], [0.6, 1], [0, 1]))
    is_glide = values["constriction"] >= 0.3 and 0.3 <= place <= 0.5
    if phoneme.kind == "vowel" or is_glide:
        frontness = float(np.interp(place, [0.3, 0.5, 0.7], [0, 1, 0.4]))
        front, back = 2300 - 750 * openness, 1150 - 50 * openness
        second = back + (front - back) * frontness - rounding * (400 - 200 * openness)
    else:
        frontness = 0.5
        second = float(np.interp(place, _PLACES, _LOCUS)) - 300 * rounding
    second += (2200 - second) * values["palatalisation"] / 2
    second += (900 - second) * min(values["velarisation"] + values["emphatic"], 1) / 2
    throat = values["emphatic"]  # A narrow throat raises F1.
    if phoneme.kind == "consonant":
        throat += float(np.interp(place, [0, 0.1, 0.3], [0.5, 1.5, 0]))
    first = 280 + 500 * openness + 150 * throat + 80 * values["lateral"]
    r_like = (
        phoneme.kind == "consonant" and 0.55 < place <= 0.7 and values["constriction"] >= 0.3 and not values["lateral"]
    )
    third = 2450 + 550 * frontness * (1 - openness) * (1 - rounding) + 200 * values["lateral"]
    return float(first), second, third - 700 * max(values["rhoticity"], r_like)


def friction_of(phoneme: Phoneme) -> float:
    """The frequency in hertz around which a phoneme's friction lies."""
    return float(np.interp(phoneme.values["place"], _PLACES, _NOISE_HERTZ))


def _resonance(formants: tuple[float, float, float], nasal: float) -> Floats:
    """The power of a voice falling 6 dB an octave, through a cascade of resonators; 1 in its strongest band."""
    power = 1 / (1 + (_HERTZ / 150) ** 2)
    for centre in (*formants, 3500, 4500, 5500):
        width = 60 + centre / 30 + 120 * nasal
        power = power * centre**4 / ((centre**2 - _HERTZ**2) ** 2 + (width * _HERTZ) ** 2)
    power = power / power.reshape(_BANDS, _POINTS_PER_BAND).mean(axis=1).max()
    return np.asarray(power + nasal * _peak(260, 1.2, -8))


def _friction(place: float) -> Floats:
    """The power spectrum of friction at a place of articulation."""
    level = float(np.interp(place, _PLACES, _NOISE_DB))
    width = 4.0 if level < -25 else 2.2  # Weak friction is also diffuse.
    return _peak(float(np.interp(place, _PLACES, _NOISE_HERTZ)), width, level)


def _peak(hertz: float, barks: float, decibels: float) -> Floats:
    """A bell-shaped power spectrum around `hertz`, `barks` wide and `decibels` high."""
    centre = 26.81 * hertz / (1960 + hertz) - 0.53
    return np.asarray(10 ** (decibels / 10) * np.exp(-(((_BARKS - centre) / barks) ** 2) / 2))
