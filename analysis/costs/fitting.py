"""Fitting the feature space: the parameters that best separate cognates from other words."""

from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize

from isolect.analysis.arrays import Flags, Floats
from isolect.analysis.costs.feature_space import DEFAULT_PARAMETERS, from_named, named, vowel_steps
from isolect.analysis.costs.form_pairs import FormPairs
from isolect.analysis.costs.separation import Landscape, Sample, Separation
from isolect.schema.progress import progress
from isolect.schema.threads import thread_count

STARTS = 6
FOLDS = 5
# Of cognates, and of other words. With fewer, a standard deviation means nothing.
FEWEST_PAIRS = 5
# The range of a parameter, where an indel costs 1.
# The floor keeps different sounds apart, however little the difference tells about cognacy.
BOUNDS = (1e-4, 20.0)
# A random start is the defaults, each times a factor from this range.
_START_FACTORS = (0.05, 1.5)
_PAIRS_WORTH_THREADS = 2000


@dataclass(frozen=True)
class Fit:
    """The fitted parameters, and how well they separate cognates from other words."""

    parameters: Floats
    figures: dict[str, object]  # a row of run_fits


class _Summit(NamedTuple):
    """Where a climb ended: the separation factor there, and the parameters."""

    factor: float
    parameters: Floats


def can_fit(pairs: FormPairs) -> bool:
    """Whether there are enough pairs of cognates, and of other words, to fit to."""
    return bool(np.bincount(pairs.cognate, pairs.weight, 2).min() >= FEWEST_PAIRS)


def sizes_of(pairs: FormPairs) -> dict[str, object]:
    """Count the pairs of cognates and of other words, as columns of run_fits."""
    others, cognates = np.bincount(pairs.cognate, pairs.weight, 2)
    return {"n_cognate_pairs": round(cognates), "n_non_cognate_pairs": round(others)}


def fit(sample: Sample, seed: int) -> Fit:
    """Find the parameters with the highest separation factor, and cross-validate the fit.

    The best of several climbs wins: one from the defaults, and the rest from random starts. Each fold of the
    concepts is then measured under a climb from the defaults that has not seen it.
    """
    random = np.random.default_rng(seed)
    pairs = sample.pairs
    whole = Landscape(sample)
    factors = random.uniform(*_START_FACTORS, (STARTS - 1, len(DEFAULT_PARAMETERS)))
    starts = [DEFAULT_PARAMETERS, *(DEFAULT_PARAMETERS * factors)]
    folds = _folds(pairs, random)

    with ThreadPoolExecutor(thread_count() if len(pairs.weight) > _PAIRS_WORTH_THREADS else 1) as pool:
        climbs = [pool.submit(_climb, whole, start) for start in starts]
        tests = [pool.submit(_held_out_distances, sample, fold) for fold in folds]
        with progress("fitting feature weights", len(climbs) + len(tests)) as done:
            jobs: list[Future[Any]] = [*climbs, *tests]
            for number, _ in enumerate(as_completed(jobs), 1):
                done(number)
    best = max((climb.result() for climb in climbs), key=lambda summit: summit.factor)
    # Through their stored form, so that the same costs can be rebuilt from it.
    parameters = from_named(named(best.parameters))

    held_out_factor = None
    if folds:
        predicted = np.zeros(len(pairs.weight))
        for fold, test in zip(folds, tests, strict=True):
            predicted[fold] = test.result()
        held_out_factor = Separation.of(predicted, pairs).factor
    return Fit(parameters, _figures(whole, parameters, held_out_factor))


def _folds(pairs: FormPairs, random: np.random.Generator) -> list[Flags]:
    """Deal the concepts into folds, and mark each fold's pairs. There are none if any would leave too few to fit."""
    concepts, concept = np.unique(pairs.concept, return_inverse=True)
    fold_of_pair = random.permutation(len(concepts))[concept] % FOLDS
    folds = [fold_of_pair == number for number in np.unique(fold_of_pair)]
    return folds if all(can_fit(pairs[~fold]) for fold in folds) else []


def _held_out_distances(sample: Sample, fold: Flags) -> Floats:
    """The distances of a fold's pairs, under parameters fitted to all the others."""
    summit = _climb(Landscape(sample.part(~fold)), DEFAULT_PARAMETERS)
    return Landscape(sample.part(fold)).distances(summit.parameters)


def _figures(landscape: Landscape, parameters: Floats, held_out_factor: float | None) -> dict[str, object]:
    """Describe a fit as a row of run_fits."""
    pairs = landscape.pairs
    fitted = Separation.of(landscape.distances(parameters), pairs)
    notes = []
    if pairs.sampled:
        notes.append("fitted on a sample of the pairs")
    if held_out_factor is None:
        notes.append("too few pairs to hold any out")
    return sizes_of(pairs) | {
        "separation": fitted.factor,
        "held_out_separation": held_out_factor,
        "unit_separation": Separation.of(landscape.distances(None), pairs).factor,
        "cognate_mean": fitted.means[0],
        "cognate_sd": fitted.sds[0],
        "non_cognate_mean": fitted.means[1],
        "non_cognate_sd": fitted.sds[1],
        "note": "; ".join(notes) or None,
    }


def _climb(landscape: Landscape, start: Floats) -> _Summit:
    """Climb from `start` to the nearest summit. Its parameters are scaled to a mean non-cognate distance of 1."""
    # The factor ignores scale, so the indel stays 1. So does the weight of a feature that no word has.
    free = landscape.varies.copy()
    free[-1] = False
    parameters = DEFAULT_PARAMETERS.copy()

    bounds = np.tile(BOUNDS, (len(parameters), 1))
    # Formants vary among cognates, so a free fit would give them no weight, and leave nothing acoustic.
    kept = vowel_steps() & landscape.has_measured_vowels
    bounds[kept, 0] = DEFAULT_PARAMETERS[kept]

    def loss_and_gradient(values: Floats) -> tuple[float, Floats]:
        parameters[free] = values
        factor, gradient = landscape.climb(parameters)
        return -factor, -gradient[free]

    if free.any():
        options = {"ftol": 1e-6, "maxfun": 200, "maxls": 8}
        optimum = minimize(
            loss_and_gradient,
            start.clip(*bounds.T)[free],
            jac=True,
            method="L-BFGS-B",
            bounds=bounds[free],
            options=options,
        )
        parameters[free] = optimum.x
    separation = Separation.of(landscape.distances(parameters), landscape.pairs)
    return _Summit(separation.factor, parameters / (separation.means[1] or 1.0))
