"""One number per pair of forms, such that the nearest form has the smallest.

A key orders by cost, then by the longer divisor (the smaller quotient), then cognates first. It is a whole
number held in a float, and infinite for a pair that may not match.
"""

from typing import NamedTuple

import numpy as np

from isolect.analysis.alignment.costs import STEPS
from isolect.analysis.arrays import Floats, Ints
from isolect.analysis.compiled import compiled, inlined
from isolect.analysis.measures.measure import Measure
from isolect.analysis.measures.settings import NORMALISATIONS, PAIRINGS, WORDS
from isolect.analysis.words.cognacy import are_cognate
from isolect.analysis.words.lexicon import CognateSets

# The places of the values in WORDS, PAIRINGS and NORMALISATIONS, since compiled code takes no strings.
ALL, COGNATES, NEAREST_IF_COGNATE = range(3)
NEAREST, BILBAO, GABMAP = range(3)
LONGER, SUM, ALIGNMENT, NONE = range(4)


class Rules(NamedTuple):
    """A measure's settings as compiled code reads them."""

    words: int
    pairing: int
    normalisation: int
    cognacy: bool  # the distance is 0 for cognates and 1 for others
    by_length: bool  # ratio of sums: a word weighs as much as its divisor
    by_concept: bool  # a concept counts once, however many words it has
    every_word_counts: bool  # and with the same weight
    symmetric: bool
    ticks_per_unit: float


def rules_of(measure: Measure, ticks_per_unit: float = 1.0, symmetric: bool = True) -> Rules:
    return Rules(
        words=WORDS.index(measure.words),
        pairing=PAIRINGS.index(measure.pairing),
        normalisation=NORMALISATIONS.index(measure.normalisation),
        cognacy=measure.method.by_cognacy,
        by_length=measure.averaging == "ratio_of_sums",
        by_concept=measure.method.by_cognacy or measure.pairing != "nearest",
        every_word_counts=measure.words == "all" and measure.averaging == "mean_of_ratios",
        symmetric=symmetric,
        ticks_per_unit=ticks_per_unit,
    )


@inlined
def key_of(score: float, spoken_length: float, known_length: float, normalisation: int) -> float:
    """Pack a score's cost, and what the normalisation divides it by, into a key."""
    ticks = np.floor(score / STEPS)
    substitutions = score - ticks * STEPS
    both = spoken_length + known_length
    divisor = max(spoken_length, known_length)
    divisor = both if normalisation == SUM else divisor
    divisor = both - substitutions if normalisation == ALIGNMENT else divisor
    divisor = 1.0 if normalisation == NONE else max(divisor, 1.0)
    return float(2 * (ticks * STEPS + (STEPS - divisor)))


@inlined
def read_key(key: float, rules: Rules) -> tuple[float, float]:
    """Unpack a key into the distance and its weight; both are 0 for a pair that does not count."""
    half = np.floor(key / 2)
    ticks = np.floor(half / STEPS)
    divisor = STEPS - (half - ticks * STEPS)
    counts = key - 2 * half == 0  # An infinite key leaves NaN here.
    distance = ticks / (divisor * rules.ticks_per_unit)
    weight = divisor if rules.by_length else 1.0
    return (distance if counts else 0.0), (weight if counts else 0.0)


@compiled
def scores_to_keys(
    keys: Floats,
    offsets: Ints,
    form_starts: Ints,
    lengths: Floats,
    sets: CognateSets,
    rules: Rules,
    share: int,
    shares: int,
) -> None:
    """Turn each concept's square of scores into keys, in place."""
    for concept in range(len(form_starts) - 1):
        first, size = form_starts[concept], form_starts[concept + 1] - form_starts[concept]
        own_lengths = lengths[first : first + size]
        for f in range(size * share // shares, size * (share + 1) // shares):
            row, length = keys[offsets[concept] + f * size :], own_lengths[f]
            if rules.cognacy:
                for g in range(size):
                    row[g] = key_of(0.0 if are_cognate(sets, first + f, first + g) else STEPS, 1.0, 1.0, NONE)
                continue
            for g in range(size):
                row[g] = key_of(row[g], length, own_lengths[g], rules.normalisation)
            if rules.words != ALL:
                for g in range(size):
                    if not are_cognate(sets, first + f, first + g):
                        row[g] += np.inf if rules.words == COGNATES else 1.0
