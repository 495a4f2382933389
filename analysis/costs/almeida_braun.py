"""Almeida and Braun's costs: steps along the rows and columns of the IPA chart."""

import numpy as np

from isolect.analysis.alignment.costs import CostTable
from isolect.analysis.arrays import Floats
from isolect.analysis.costs.inventory import Inventory
from isolect.analysis.phonetics.chart import RETROFLEX

# The chart's columns, glottal (11) to bilabial (1), by their places in the feature space.
_COLUMNS = {0.0: 11, 0.1: 10, 0.2: 9, 0.3: 8, 0.5: 7, RETROFLEX: 6, 0.6: 5, 0.7: 4, 0.8: 3, 0.9: 2, 1.0: 1}
# An indel costs the steps to the middle of the chart, in the scales of `_as_vowels` and `_as_consonants`.
_VOWEL_MIDDLE = np.array([2, 4, 0.5])
_CONSONANT_MIDDLE = np.array([6, 4.5, 0.5])
# The system has no place for tones or unknown symbols. An unknown one costs about what an average sound does.
_TONE_COST, _UNKNOWN_COST = 1.0, 4.0


def almeida_braun_costs(inventory: Inventory) -> CostTable:
    """Cost a substitution by the steps between two sounds, and an indel by those to the chart's middle."""
    vowel, consonant = inventory.of_kind("vowel"), inventory.of_kind("consonant")
    as_vowel, as_consonant = _as_vowels(inventory), _as_consonants(inventory)
    indel = np.select(
        [vowel, consonant, inventory.of_kind("tone")],
        [
            np.abs(as_vowel - _VOWEL_MIDDLE).sum(axis=1),
            np.abs(as_consonant - _CONSONANT_MIDDLE).sum(axis=1),
            _TONE_COST,
        ],
        _UNKNOWN_COST,
    )
    vowel_steps, consonant_steps = _steps(as_vowel), _steps(as_consonant)
    # A vowel and a consonant meet through the middles, or in one step between j and i or w and u.
    glide, high = consonant & inventory.based_on("jw"), vowel & inventory.based_on("iu")
    across = np.minimum(
        np.where(np.outer(vowel, glide), vowel_steps + 1, np.inf),
        np.where(np.outer(high, consonant), consonant_steps + 1, np.inf),
    )
    substitution = np.select(
        [inventory.either("unknown"), inventory.tone_with_sound(), inventory.either("tone")],
        [_UNKNOWN_COST, np.inf, _TONE_COST],
        np.minimum(np.minimum(across, across.T), indel[:, None] + indel),
    )
    substitution = np.where(np.outer(vowel, vowel), vowel_steps, substitution)
    substitution = np.where(np.outer(consonant, consonant), consonant_steps, substitution)
    np.fill_diagonal(substitution, 0)
    return CostTable(substitution, indel, indel)


def _steps(points: Floats) -> Floats:
    """The Manhattan distance between each two points."""
    return np.asarray(sum(np.abs(scale[:, None] - scale) for scale in points.T)).round(6)


def _as_vowels(inventory: Inventory) -> Floats:
    """Place every segment on the vowel chart: advancement 1–3, height 1–7, and rounding."""
    advancement = np.interp(inventory["place"], [0.3, 0.5], [3, 1])
    return np.column_stack(
        [advancement, np.interp(inventory["constriction"], [0.6, 1], [1, 7]), inventory["rounding"]]
    ).round(6)


def _as_consonants(inventory: Inventory) -> Floats:
    """Place every segment on the consonant chart: place 1–11, manner 1–8, and voice.

    The manners are plosive, nasal, trill, flap, fricative, lateral fricative, approximant and lateral approximant.
    """
    constriction = inventory["constriction"]
    flap_or_trill = np.where(constriction < 0.35, 4, 3)
    affricate = 3  # Midway between its plosive and its fricative.
    plosive_or_nasal = 1 + inventory["nasal"]
    fricative_to_approximant = np.interp(constriction, [0.2, 0.4], [5, 7]) + inventory["lateral"]
    manner = np.select(
        [inventory["trill"] == 1, inventory["affrication"] == 1, constriction < 0.1],
        [flap_or_trill, affricate, plosive_or_nasal],
        fricative_to_approximant,
    )
    place = np.interp(inventory["place"], list(_COLUMNS), list(_COLUMNS.values()))
    return np.column_stack([place, manner, inventory["voicing"]]).round(6)
