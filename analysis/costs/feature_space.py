"""Abunasser's feature space: a substitution costs the weighted Manhattan distance, an indel a constant.

A weighted scale whose points may move is a row of steps, each with its own cost. So every cost is linear in one
vector of non-negative *parameters*: the steps of place, those of constriction, the other weights, and the indel.
"""

from collections.abc import Mapping

import numpy as np

from isolect.analysis.alignment.costs import CostTable
from isolect.analysis.arrays import Flags, Floats, Ints
from isolect.analysis.costs.inventory import Inventory
from isolect.analysis.phonetics.chart import CONSTRICTIONS, PLACES
from isolect.analysis.phonetics.features import FURTHER_FEATURES, THESIS_FEATURES, TONE_FEATURES

SCALES = {"place": PLACES, "constriction": CONSTRICTIONS}
# For each scale: the column of `Inventory.formants` that measures it, and the points between which vowels lie.
_VOWEL_RANGES = {"place": (1, "velar", "palatal"), "constriction": (0, "high_vowel", "low_vowel")}
# Where the steps of each scale lie among the parameters.
_STEPS = (slice(0, len(PLACES) - 1), slice(len(PLACES) - 1, len(PLACES) + len(CONSTRICTIONS) - 2))
SOUND_FEATURES = (*THESIS_FEATURES, *FURTHER_FEATURES)
WEIGHTS = (*SOUND_FEATURES, "tone", "other")
DEFAULT_PARAMETERS = np.concatenate(
    [*(np.diff(list(points.values())) for points in SCALES.values()), np.ones(len(WEIGHTS) + 1)]
)

# Pairs of segments that are costed at once, to bound memory.
_PAIRS_AT_ONCE = 200_000

Named = dict[tuple[str, str], float]


def coordinates(inventory: Inventory) -> Floats:
    """Place each segment in the feature space.

    A segment's row has how much of each step it has passed, then its other features, and last its three tone levels.
    """
    steps = []
    for scale, points in SCALES.items():
        marks = np.array(list(points.values()))
        steps.append(np.clip((inventory[scale][:, None] - marks[:-1]) / np.diff(marks), 0, 1))
        # A measured vowel lies on the line through the ends of the vowels' range, and may lie beyond them.
        formant, first, last = _VOWEL_RANGES[scale]
        measured = ~np.isnan(inventory.formants[:, formant])
        passed = marks[1:]
        within = (points[first] < passed) & (passed <= points[last])
        steps[-1][measured] = np.where(within, inventory.formants[measured, formant, None], passed <= points[first])
    return np.column_stack([*steps, *(inventory[name] for name in (*SOUND_FEATURES, *TONE_FEATURES))])


def differences(inventory: Inventory, a: Ints, b: Ints) -> Floats:
    """Count how many times each parameter enters the cost of substituting segment `b[i]` for `a[i]`.

    With measured vowels the counts of the steps keep their signs; pass them through `oriented` before use.
    """
    points = coordinates(inventory)
    apart = points[a] - points[b]
    n_signed = _STEPS[1].stop if has_measured_vowels(inventory) else 0
    apart[:, n_signed:] = np.abs(apart[:, n_signed:])
    other = np.unique([phoneme.other for phoneme in inventory.phonemes], return_inverse=True)[1]
    sounds, tones = apart[:, : -len(TONE_FEATURES)], apart[:, -len(TONE_FEATURES) :]
    indels = np.zeros(len(a))
    counts = np.column_stack([sounds, tones.mean(axis=1), other[a] != other[b], indels])
    # Nothing is known of an unknown symbol, so replacing it costs what dropping it does.
    unknown = inventory.either("unknown")[a, b]
    counts[unknown] = 0
    counts[unknown & (a != b), -1] = 1
    return counts


def vowel_steps() -> Flags:
    """Mark the parameters that the measured F1′ and F2′ are multiplied by: the steps within the vowels' range."""
    chosen = np.zeros(len(DEFAULT_PARAMETERS), bool)
    for steps, (scale, (_, first, last)) in zip(_STEPS, _VOWEL_RANGES.items(), strict=True):
        passed = np.array(list(SCALES[scale].values()))[1:]
        chosen[steps] = (SCALES[scale][first] < passed) & (passed <= SCALES[scale][last])
    return chosen


def has_measured_vowels(inventory: Inventory) -> bool:
    return not np.isnan(inventory.formants).all()


def oriented(counts: Floats, parameters: Floats) -> Floats:
    """Flip the signs of `differences`, in place, so that no distance along a scale is negative.

    Whether a vowel beyond the range lies before or behind a consonant depends on the lengths of the steps.
    """
    for steps in _STEPS:
        counts[np.einsum("ij,j->i", counts[:, steps], parameters[steps]) < 0, steps] *= -1
    return counts


def feature_costs(inventory: Inventory, parameters: Floats) -> CostTable:
    """Make the cost table of an inventory under these parameters. A tone may not replace a sound."""
    size = len(inventory)
    substitution = np.zeros((size, size))
    rows = max(1, _PAIRS_AT_ONCE // max(size, 1))
    for first in range(0, size, rows):
        a, b = np.divmod(np.arange(first * size, min(first + rows, size) * size), size)
        substitution[a, b] = np.einsum("ij,j->i", oriented(differences(inventory, a, b), parameters), parameters)
    substitution[inventory.tone_with_sound()] = np.inf
    indel = np.full(size, parameters[-1])
    return CostTable(substitution, indel, indel)


def named(parameters: Floats) -> Named:
    """Convert parameters to the thesis's terms, by (kind, name): weights, and positions from 0 to 1 on each scale."""
    values = {}
    first = 0
    for scale, points in SCALES.items():
        positions = np.concatenate([[0], np.cumsum(parameters[first : first + len(points) - 1])])
        values["weight", scale] = float(positions[-1])
        values |= {(scale, name): float(at / positions[-1]) for name, at in zip(points, positions, strict=True)}
        first += len(points) - 1
    values |= {("weight", name): float(value) for name, value in zip(WEIGHTS, parameters[first:-1], strict=True)}
    return values | {("indel", "indel"): float(parameters[-1])}


def from_named(values: Mapping[tuple[str, str], float]) -> Floats:
    """Convert weights and positions back to parameters; the inverse of `named`."""
    steps = [
        values["weight", scale] * np.diff([values[scale, name] for name in points]) for scale, points in SCALES.items()
    ]
    return np.concatenate([*steps, [values["weight", name] for name in WEIGHTS], [values["indel", "indel"]]])
