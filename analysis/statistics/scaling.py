"""Multidimensional scaling: classical, and Kruskal's non-metric."""

import numpy as np
from scipy.linalg import eigh
from scipy.optimize import isotonic_regression
from scipy.spatial.distance import pdist, squareform

from isolect.analysis.arrays import Floats

MOST_STEPS = 300
LEAST_GAIN = 1e-6  # in stress, per step
# Results are rounded to this, since linear algebra's last digits vary with the number of threads.
_DECIMALS = 9


def classical(distances: Floats) -> Floats:
    """Place each lect in three dimensions by classical scaling. A dimension that the distances do not need is 0."""
    products = squareform(distances) ** 2 / -2
    products -= products.mean(axis=0)
    products -= products.mean(axis=1)[:, None]
    values, vectors = eigh(products, subset_by_index=[len(products) - 3, len(products) - 1])
    values = np.where(values > 1e-12 * values.max(), values, 0)
    return _oriented((vectors * np.sqrt(values))[:, ::-1])


class RankOrder:
    """The order of some distances, which a configuration should follow. Equal distances should stay equal."""

    def __init__(self, distances: Floats) -> None:
        self._distances = distances
        _, self._rank, self._ties = np.unique(distances, return_inverse=True, return_counts=True)

    def nonmetric(self, start: Floats) -> Floats:
        """Move the points from `start` until their distances follow the order as well as they can.

        This is SMACOF: monotone regression alternates with Guttman's transform, which lowers the stress at each step.
        """
        points = start
        last_stress = np.inf
        for _ in range(MOST_STEPS):
            apart = pdist(points)
            wanted, stress = self._fit(apart)
            if last_stress - stress < LEAST_GAIN or not wanted.any():
                break
            wanted *= np.linalg.norm(self._distances) / np.linalg.norm(wanted)
            pulls = squareform(np.divide(wanted, apart, out=np.zeros(len(apart)), where=apart > 0))
            points = (pulls.sum(axis=1)[:, None] * points - pulls @ points) / len(points)
            last_stress = stress
        # Rotate to the principal axes, so that the first has the most spread.
        return _oriented(points @ np.linalg.svd(points, full_matrices=False)[2].T)

    def figures(self, points: Floats) -> dict[str, float | None]:
        """Judge a configuration: its stress, and the correlation of its distances with the real ones."""
        apart = pdist(points)
        varies = min(np.ptp(apart), np.ptp(self._distances)) > 1e-9
        r = round(float(np.corrcoef(apart, self._distances)[0, 1]), _DECIMALS) if varies else None
        return {"stress": round(self._fit(apart)[1], _DECIMALS) if apart.any() else None, "r": r}

    def _fit(self, apart: Floats) -> tuple[Floats, float]:
        """Find the values nearest to `apart` that keep the order, and Kruskal's stress-1 against them."""
        wanted = isotonic_regression(np.bincount(self._rank, apart) / self._ties, weights=self._ties).x[self._rank]
        return wanted, float(np.linalg.norm(apart - wanted)) / (float(np.linalg.norm(apart)) or 1.0)


def _oriented(points: Floats) -> Floats:
    """Round the points, and turn each axis towards its most extreme lect, so that the result is always the same."""
    points = points.round(_DECIMALS)
    extreme = points[np.abs(points).argmax(axis=0), np.arange(points.shape[1])]
    return points * np.where(extreme < 0, -1, 1) + 0.0  # Adding 0 turns -0 into 0.
