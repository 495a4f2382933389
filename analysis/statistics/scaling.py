"""Multidimensional scaling: classical, and Kruskal's non-metric."""

import numpy as np
from scipy.linalg import eigh
from scipy.optimize import isotonic_regression
from scipy.spatial.distance import pdist, squareform

from isolect.analysis.arrays import Floats

MOST_STEPS = 300
LEAST_GAIN = 1e-6  # in stress, per step


def classical(distances: Floats) -> Floats:
    """Three coordinates per lect; one that the distances have no use for is 0."""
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
        """Alternate monotone regression with Guttman's transform (SMACOF), which lowers the stress at each step."""
        points, last = start, np.inf
        for _ in range(MOST_STEPS):
            apart = pdist(points)
            wanted, stress = self._fit(apart)
            if last - stress < LEAST_GAIN or not wanted.any():
                break
            wanted *= np.linalg.norm(self._distances) / np.linalg.norm(wanted)
            pulls = squareform(np.divide(wanted, apart, out=np.zeros(len(apart)), where=apart > 0))
            points, last = (pulls.sum(axis=1)[:, None] * points - pulls @ points) / len(points), stress
        return _oriented(points @ np.linalg.svd(points, full_matrices=False)[2].T)

    def figures(self, points: Floats) -> dict[str, float | None]:
        apart = pdist(points)
        varies = min(np.ptp(apart), np.ptp(self._distances)) > 1e-9
        r = round(float(np.corrcoef(apart, self._distances)[0, 1]), 9) if varies else None
        return {"stress": round(self._fit(apart)[1], 9) if apart.any() else None, "r": r}

    def _fit(self, apart: Floats) -> tuple[Floats, float]:
        """The nearest values that keep the order, and Kruskal's stress-1."""
        wanted = isotonic_regression(np.bincount(self._rank, apart) / self._ties, weights=self._ties).x[self._rank]
        return wanted, float(np.linalg.norm(apart - wanted)) / (float(np.linalg.norm(apart)) or 1.0)


def _oriented(points: Floats) -> Floats:
    """Each axis points towards its most extreme lect. Rounded, since linear algebra's last digits vary by thread."""
    points = points.round(9)
    extreme = points[np.abs(points).argmax(axis=0), np.arange(points.shape[1])]
    return points * np.where(extreme < 0, -1, 1) + 0.0
