"""Classes of sounds that often turn into one another, and the costs with which words are first aligned."""

import numpy as np

from isolect.analysis.alignment.costs import CostTable
from isolect.analysis.arrays import Floats, Ints
from isolect.analysis.costs.inventory import Inventory, may_align
from isolect.analysis.costs.pmi import unlikeness_of
from isolect.analysis.phonetics.features import Phoneme

CONSONANTS = ("p", "f", "m", "w", "t", "θ", "s", "ʃ", "t͡s", "c", "n", "ŋ", "l", "r", "j", "k", "x", "h", "ʔ")
CLASSES = (*CONSONANTS, "i", "y", "u", "e", "ə", "o", "a", "tone", "other", "gap")


def _class_of(phoneme: Phoneme) -> str:
    values = phoneme.values
    place, constriction = values["place"], values["constriction"]
    if phoneme.kind == "vowel":
        if constriction > 0.9:
            return "a"
        if 0.37 < place < 0.43:
            return "ə"
        if place < 0.4:
            return "u" if constriction < 0.7 else "o"
        return "y" if values["rounding"] > 0.5 else "i" if constriction < 0.7 else "e"
    if phoneme.kind != "consonant":
        return "tone" if phoneme.kind == "tone" else "other"
    if values["nasal"] == 1 and constriction < 0.1:
        return "m" if place > 0.85 else "n" if place > 0.45 else "ŋ"
    if values["lateral"] > 0.5 or values["trill"]:
        return "l" if values["lateral"] > 0.5 else "r"
    if constriction > 0.25:
        return "w" if place > 0.85 or place < 0.45 else "j" if place < 0.55 else "r"
    is_stop = constriction < 0.1
    if place > 0.85:
        return "p" if is_stop else "f"
    if place > 0.45 and is_stop:
        return (
            ("t͡s" if values["affrication"] else "t")
            if place > 0.65
            else "c"
            if values["affrication"] or place < 0.55
            else "t"
        )
    if place > 0.45:
        return "θ" if place > 0.795 else "s" if place > 0.65 else "ʃ"
    return ("k" if is_stop else "x") if place > 0.15 else "ʔ" if is_stop else "h"


def classes_of(inventory: Inventory) -> Ints:
    """By segment, and last for the gap."""
    return np.array([*(CLASSES.index(_class_of(phoneme)) for phoneme in inventory.phonemes), CLASSES.index("gap")])


def first_costs(inventory: Inventory) -> CostTable:
    """Consonants outlast vowels, so they weigh more."""
    classes, differ = classes_of(inventory)[:-1], 1 - np.eye(len(inventory))
    weight = np.where(inventory.of_kind("consonant") | inventory.of_kind("unknown"), 1.0, 0.5)
    unlike = np.minimum(unlikeness_of(inventory), 2) / 2
    substitution = (
        (0.1 + 0.4 * (classes[:, None] != classes) + 0.9 * unlike) * differ * np.maximum.outer(weight, weight)
    )
    return CostTable(substitution, 0.8 * weight, 0.8 * weight).only(may_align(inventory))


def first_odds(classes: Ints) -> Floats:
    """For each two segments or the gap: roughly, the log odds that words which align them are cognate."""
    is_vowel = (classes >= len(CONSONANTS)) & (classes < CLASSES.index("tone"))
    odds = np.where(classes[:, None] == classes, 1.0, -1.0)
    odds[np.outer(is_vowel, is_vowel)] = -0.2
    odds[np.diag_indices(len(classes))] = np.where(is_vowel, 1.0, 2.0)
    odds[-1] = odds[:, -1] = -0.6
    return odds
