"""Fitting the feature space: the parameters that best separate cognates from other words."""

from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from typing import Any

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
# Of each kind: with fewer, a standard deviation means nothing.
FEWEST_PAIRS = 5
# In indels. The floor keeps different sounds apart, however little the difference tells about cognacy.
BOUNDS = (1e-4, 20.0)


@dataclass(frozen=True)
class Fit:
    parameters: Floats
    figures: dict[str, object]  # a row of run_fits


def can_fit(pairs: FormPairs) -> bool:
    return bool(np.bincount(pairs.cognate, pairs.weight, 2).min() >= FEWEST_PAIRS)


def sizes_of(pairs: FormPairs) -> dict[str, object]:
    others, cognates = np.bincount(pairs.cognate, pairs.weight, 2)
    return {"n_cognate_pairs": round(cognates), "n_non_cognate_pairs": round(others)}


def fit(sample: Sample, seed: int) -> Fit:
    """Climb from the defaults and from random starts; and from the defaults without each fifth of the concepts."""
    random, pairs, whole = np.random.default_rng(seed), sample.pairs, Landscape(sample)
    starts = [
        DEFAULT_PARAMETERS,
        *(DEFAULT_PARAMETERS * random.uniform(0.05, 1.5, (STARTS - 1, len(DEFAULT_PARAMETERS)))),
    ]
    concepts, concept = np.unique(pairs.concept, return_inverse=True)
    fold = random.permutation(len(concepts))[concept] % FOLDS
    unseen = [fold == number for number in np.unique(fold)]
    validate = all(can_fit(pairs[~test]) for test in unseen)

    def held_out(test: Flags) -> Floats:
        parameters = _climb(Landscape(sample.part(~test)), DEFAULT_PARAMETERS)[1]
        return Landscape(sample.part(test)).distances(parameters)

    with ThreadPoolExecutor(thread_count() if len(pairs.weight) > 2000 else 1) as pool:
        climbs = [pool.submit(_climb, whole, start) for start in starts]
        tests = [pool.submit(held_out, test) for test in unseen if validate]
        with progress("fitting feature weights", len(climbs) + len(tests)) as done:
            jobs: list[Future[Any]] = [*climbs, *tests]
            for number, _ in enumerate(as_completed(jobs), 1):
                done(number)
    # Through their stored form, so that the same costs can be rebuilt from it.
    parameters = from_named(named(max((climb.result() for climb in climbs), key=lambda found: found[0])[1]))
    fitted = Separation.of(whole.distances(parameters), pairs)
    predicted = np.zeros(len(fold))
    for test, job in zip(unseen, tests, strict=False):
        predicted[test] = job.result()

    notes = ["fitted on a sample of the pairs"] * pairs.sampled + ["too few pairs to hold any out"] * (not validate)
    figures = sizes_of(pairs) | {
        "separation": fitted.factor,
        "held_out_separation": Separation.of(predicted, pairs).factor if validate else None,
        "unit_separation": Separation.of(whole.distances(None), pairs).factor,
        "cognate_mean": fitted.means[0],
        "cognate_sd": fitted.sds[0],
        "non_cognate_mean": fitted.means[1],
        "non_cognate_sd": fitted.sds[1],
        "note": "; ".join(notes) or None,
    }
    return Fit(parameters, figures)


def _climb(landscape: Landscape, start: Floats) -> tuple[float, Floats]:
    """The factor at the nearest summit, and the parameters there, scaled to a mean non-cognate distance of 1."""
    # The factor ignores scale, so the indel stays 1. So does the weight of a feature that no word has.
    free = landscape.varies.copy()
    free[-1] = False
    parameters = DEFAULT_PARAMETERS.copy()

    bounds = np.tile(BOUNDS, (len(parameters), 1))
    # Formants vary among cognates, so a free fit would give them no weight, and leave nothing acoustic.
    kept = vowel_steps() & landscape.has_measured_vowels
    bounds[kept, 0] = DEFAULT_PARAMETERS[kept]

    def descend(values: Floats) -> tuple[float, Floats]:
        parameters[free] = values
        factor, gradient = landscape.climb(parameters)
        return -factor, -gradient[free]

    if free.any():
        options = {"ftol": 1e-6, "maxfun": 200, "maxls": 8}
        found = minimize(
            descend, start.clip(*bounds.T)[free], jac=True, method="L-BFGS-B", bounds=bounds[free], options=options
        )
        parameters[free] = found.x
    separation = Separation.of(landscape.distances(parameters), landscape.pairs)
    return separation.factor, parameters / (separation.means[1] or 1.0)
