"""Classes of sounds that often turn into one another, and the costs with which words are first aligned."""

import numpy as np

from isolect.analysis.alignment.costs import CostTable
from isolect.analysis.arrays import Floats, Ints
from isolect.analysis.costs.inventory import Inventory, may_align
from isolect.analysis.costs.pmi import unlikeness_of
from isolect.analysis.phonetics.features import Phoneme

CONSONANTS = ("p", "f", "m", "w", "t", "θ", "s", "ʃ", "t͡s", "c", "n", "ŋ", "l", "r", "j", "k", "x", "h", "ʔ")
CLASSES = (*CONSONANTS, "i", "y", "u", "e", "ə", "o", "a", "tone", "other", "gap")


# Borders on the feature space's scales. Constriction runs from closed to open, and place from the glottis to the lips.
_CLOSED_BELOW, _APPROXIMANT_ABOVE, _CLOSE_VOWEL_BELOW, _OPEN_VOWEL_ABOVE = 0.1, 0.25, 0.7, 0.9
_CENTRAL_FROM, _CENTRAL, _CENTRAL_TO = 0.37, 0.4, 0.43
# Each is the border just behind the place that it names.
_UVULAR, _PALATAL, _POSTALVEOLAR, _ALVEOLAR, _DENTAL, _LABIAL = 0.15, 0.45, 0.55, 0.65, 0.795, 0.85


def _class_of(phoneme: Phoneme) -> str:
    """The name of a phoneme's class in CLASSES. Voicing plays no part."""
    if phoneme.kind == "vowel":
        return _vowel_class(phoneme)
    if phoneme.kind == "consonant":
        return _consonant_class(phoneme)
    return "tone" if phoneme.kind == "tone" else "other"


def _vowel_class(phoneme: Phoneme) -> str:
    place, constriction = phoneme.values["place"], phoneme.values["constriction"]
    if constriction > _OPEN_VOWEL_ABOVE:
        return "a"
    if _CENTRAL_FROM < place < _CENTRAL_TO:
        return "ə"
    if place < _CENTRAL:
        return "u" if constriction < _CLOSE_VOWEL_BELOW else "o"
    if phoneme.values["rounding"] > 0.5:
        return "y"
    return "i" if constriction < _CLOSE_VOWEL_BELOW else "e"


def _consonant_class(phoneme: Phoneme) -> str:
    """Name the class of a consonant by a typical member, from its manner and then its place."""
    values = phoneme.values
    place, constriction = values["place"], values["constriction"]
    if values["nasal"] == 1 and constriction < _CLOSED_BELOW:
        return _by_place(place, {_LABIAL: "m", _PALATAL: "n"}, "ŋ")
    if values["lateral"] > 0.5:
        return "l"
    if values["trill"]:
        return "r"
    if constriction > _APPROXIMANT_ABOVE:
        if place > _LABIAL or place < _PALATAL:
            return "w"
        return "j" if place < _POSTALVEOLAR else "r"
    if constriction >= _CLOSED_BELOW:
        return _by_place(place, {_LABIAL: "f", _DENTAL: "θ", _ALVEOLAR: "s", _PALATAL: "ʃ", _UVULAR: "x"}, "h")
    if values["affrication"]:
        return _by_place(place, {_LABIAL: "p", _ALVEOLAR: "t͡s", _PALATAL: "c", _UVULAR: "k"}, "ʔ")
    if _PALATAL < place < _POSTALVEOLAR:
        return "c"
    return _by_place(place, {_LABIAL: "p", _PALATAL: "t", _UVULAR: "k"}, "ʔ")


def _by_place(place: float, classes: dict[float, str], backmost: str) -> str:
    """The class of the first border, going back from the lips, that the place lies in front of."""
    return next((name for border, name in classes.items() if place > border), backmost)


def classes_of(inventory: Inventory) -> Ints:
    """The number of each segment's class in CLASSES, and last that of the gap."""
    return np.array([*(CLASSES.index(_class_of(phoneme)) for phoneme in inventory.phonemes), CLASSES.index("gap")])


# What the first alignment charges: for any change, for a change of class, for the most unlike sounds, and for a gap.
_ANY_CHANGE, _OTHER_CLASS, _UNLIKENESS, _GAP = 0.1, 0.4, 0.9, 0.8
_VOWEL_WEIGHT = 0.5  # Consonants outlast vowels and tones, so those weigh less.


def first_costs(inventory: Inventory) -> CostTable:
    """The costs with which words are aligned, before anything is known of their correspondences."""
    classes = classes_of(inventory)[:-1]
    is_change = 1 - np.eye(len(inventory))
    weight = np.where(inventory.of_kind("consonant") | inventory.of_kind("unknown"), 1.0, _VOWEL_WEIGHT)
    unlike = np.minimum(unlikeness_of(inventory), 2) / 2
    change = _ANY_CHANGE + _OTHER_CLASS * (classes[:, None] != classes) + _UNLIKENESS * unlike
    substitution = change * is_change * np.maximum.outer(weight, weight)
    return CostTable(substitution, _GAP * weight, _GAP * weight).only(may_align(inventory))


def first_odds(classes: Ints) -> Floats:
    """For each two segments or the gap: roughly, the log odds that words which align them are cognate."""
    is_vowel = (classes >= len(CONSONANTS)) & (classes < CLASSES.index("tone"))
    odds = np.where(classes[:, None] == classes, 1.0, -1.0)  # the same class, or another
    odds[np.outer(is_vowel, is_vowel)] = -0.2  # Different vowels say little.
    odds[np.diag_indices(len(classes))] = np.where(is_vowel, 1.0, 2.0)  # the very same segment
    odds[-1] = odds[:, -1] = -0.6  # a gap
    return odds
