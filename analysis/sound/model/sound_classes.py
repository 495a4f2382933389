"""What phonetics says of each broad class of sounds, before any recording is heard."""

from typing import NamedTuple

from isolect.analysis.phonetics.features import Phoneme


class SoundClass(NamedTuple):
    """The means and spreads are of the cues: loudness, murmur, hiss and voicing."""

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


def class_of(phoneme: Phoneme) -> str:
    values, voiced = phoneme.values, phoneme.values["voicing"] > 0.5
    if phoneme.kind == "vowel":
        return "fricative" if not voiced else "close vowel" if values["constriction"] < 0.7 else "vowel"
    if phoneme.kind == "unknown":
        return "voiced fricative"  # The middle of every cue.
    if not voiced:
        if values["constriction"] < 0.1 and not values["affrication"]:
            return "stop"
        return "sibilant" if 0.52 < values["place"] < 0.8 else "fricative"
    if values["constriction"] < 0.1:
        return "nasal" if values["nasal"] == 1 else "voiced stop"
    # The pharyngeal is a fricative on the chart, but is said as an approximant.
    return "approximant" if values["constriction"] > 0.25 or values["place"] < 0.15 else "voiced fricative"


def usual_seconds(phoneme: Phoneme) -> float:
    values = phoneme.values
    longer = values["vowel_length"] + values["gemination"] + values["diphthong"] + values["aspiration"] / 2
    brief = 0.5 if 0.25 < values["constriction"] < 0.35 or values["syllabicity"] < 0 else 1
    return CLASSES[class_of(phoneme)].seconds * (1 + 0.8 * max(longer, -0.5)) * brief
