"""What phonetics says of each broad class of sounds, before any recording is heard."""

from typing import NamedTuple

from isolect.analysis.phonetics.features import Phoneme


class SoundClass(NamedTuple):
    """What a class sounds like: the means and spreads of its cues (loudness, murmur, hiss and voicing)."""

    means: tuple[float, float, float, float]
    spreads: tuple[float, float, float, float]
    seconds: float  # its usual length in a word said on its own


CLASSES = {
    "pause": SoundClass((0.05, 0.05, -0.3, 0.45), (0.15, 0.2, 1.0, 0.25), 0.1),
    "close vowel": SoundClass((0.72, 0.88, -1.5, 0.9), (0.2, 0.17, 1.2, 0.17), 0.12),
    "vowel": SoundClass((0.85, 0.82, -2.2, 0.88), (0.17, 0.2, 1.1, 0.18), 0.13),
    "nasal": SoundClass((0.52, 0.85, -1.8, 0.92), (0.2, 0.17, 1.1, 0.15), 0.09),
    "approximant": SoundClass((0.62, 0.8, -1.7, 0.87), (0.22, 0.2, 1.2, 0.18), 0.075),
    "voiced fricative": SoundClass((0.42, 0.62, -0.5, 0.75), (0.24, 0.25, 1.4, 0.25), 0.085),
    "voiced stop": SoundClass((0.3, 0.58, -1.0, 0.75), (0.26, 0.27, 1.2, 0.25), 0.08),
    "sibilant": SoundClass((0.42, 0.18, 0.8, 0.4), (0.24, 0.22, 1.1, 0.2), 0.13),
    "fricative": SoundClass((0.38, 0.25, -0.6, 0.45), (0.26, 0.27, 1.1, 0.22), 0.1),
    "stop": SoundClass((0.22, 0.2, -0.5, 0.45), (0.25, 0.25, 1.1, 0.22), 0.1),
}


# Borders on the feature space's scales. Constriction runs from closed to open, and place from the glottis to the lips.
_CLOSED_BELOW = 0.1
_APPROXIMANT_ABOVE = 0.25
_TAP_BELOW = 0.35
_CLOSE_VOWEL_BELOW = 0.7
_THROAT_BELOW = 0.15
_SIBILANT_FROM, _SIBILANT_TO = 0.52, 0.8
_LENGTHENING = 0.8  # A long sound lasts this much longer than a short one.


def class_of(phoneme: Phoneme) -> str:
    """The name of a phoneme's class in CLASSES."""
    constriction, place = phoneme.values["constriction"], phoneme.values["place"]
    is_voiced = phoneme.values["voicing"] > 0.5
    if phoneme.kind == "vowel":
        if not is_voiced:
            return "fricative"
        return "close vowel" if constriction < _CLOSE_VOWEL_BELOW else "vowel"
    if phoneme.kind == "unknown":
        return "voiced fricative"  # The middle of every cue.
    if not is_voiced:
        if constriction < _CLOSED_BELOW and not phoneme.values["affrication"]:
            return "stop"
        return "sibilant" if _SIBILANT_FROM < place < _SIBILANT_TO else "fricative"
    if constriction < _CLOSED_BELOW:
        return "nasal" if phoneme.values["nasal"] == 1 else "voiced stop"
    # The pharyngeal is a fricative on the chart, but is said as an approximant.
    return "approximant" if constriction > _APPROXIMANT_ABOVE or place < _THROAT_BELOW else "voiced fricative"


def usual_seconds(phoneme: Phoneme) -> float:
    """How long a phoneme usually lasts: as its class, but more if long, and half if a tap or non-syllabic."""
    values = phoneme.values
    longer = values["vowel_length"] + values["gemination"] + values["diphthong"] + values["aspiration"] / 2
    brief = 0.5 if _APPROXIMANT_ABOVE < values["constriction"] < _TAP_BELOW or values["syllabicity"] < 0 else 1
    return CLASSES[class_of(phoneme)].seconds * (1 + _LENGTHENING * max(longer, -0.5)) * brief
