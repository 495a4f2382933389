"""Cronbach's α: how well the concepts agree about which lects are far apart."""

import numpy as np

from isolect.analysis.arrays import Floats

# Random subsets of the concepts at each size of the curve.
SUBSETS = 100
# A correlation over fewer pairs of lects is ±1 whatever the data.
FEWEST_PAIRS = 3
# A concept is constant if its squared deviations are less than this share of its squares: that is rounding error.
_ROUNDING = 1e-11
# Alpha is undefined where negative correlations bring its denominator down to this.
_LEAST_DENOMINATOR = 1e-9


class Correlations:
    """The correlation of each two concepts' distances, over the pairs of lects that have both."""

    def __init__(self, n_items: int) -> None:
        self._n, self._x, self._xx, self._xy = np.zeros((4, n_items, n_items))

    def add(self, contributions: Floats) -> None:
        """Add a block of pairs of lects, as `Contributions.between` gives it."""
        distance = both_directions(*contributions)
        missing = np.isnan(distance)
        distance[missing] = 0
        present = 1.0 - missing
        self._n += present @ present.T
        self._x += distance @ present.T
        self._xx += (distance * distance) @ present.T
        self._xy += distance @ distance.T

    def matrix(self) -> Floats:
        """The correlations so far: NaN on the diagonal, and where a concept is constant or too few pairs have both."""
        with np.errstate(divide="ignore", invalid="ignore"):
            squares = self._xx - self._x**2 / self._n
            varies = (squares > _ROUNDING * self._xx) & (self._n >= FEWEST_PAIRS)
            r = (self._xy - self._x * self._x.T / self._n) / np.sqrt(squares * squares.T)
        # Rounded, since the matrix products add in an order that depends on the threads.
        return np.where(varies & varies.T & ~np.eye(len(r), dtype=bool), r.round(9), np.nan)


def both_directions(s_ab: Floats, n_ab: Floats, s_ba: Floats, n_ba: Floats) -> Floats:
    """Average the means of the two directions; NaN unless both exist."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return (s_ab / n_ab + s_ba / n_ba) / 2


def alpha_curve(r: Floats, random: np.random.Generator) -> dict[str, object] | None:
    """Compute alpha for random subsets of each size, as the columns of stat_reliability.

    Only concepts that have a correlation in `r` are used. The result is None if all of them together have no alpha.
    """
    usable = ~np.isnan(r).all(axis=1)
    if usable.sum() < 2:
        return None
    r = r[np.ix_(usable, usable)]
    sizes = np.arange(2, len(r) + 1)
    mean_r = _mean_correlations(r, random)
    alphas = np.ma.divide(sizes * mean_r, np.ma.masked_less_equal(1 + (sizes - 1) * mean_r, _LEAST_DENOMINATOR))
    known = alphas.count(axis=0) > 0
    alphas, mean_rs = (values[:, known].filled(np.nan) for values in (alphas, mean_r))
    if not known[-1]:
        return None
    low, high = np.nanpercentile(alphas, [2.5, 97.5], axis=0)
    return {
        "n_concepts": sizes[known],
        "alpha": np.nanmean(alphas, axis=0),
        "alpha_low": low,
        "alpha_high": high,
        "mean_r": np.nanmean(mean_rs, axis=0),
    }


def _mean_correlations(r: Floats, random: np.random.Generator) -> np.ma.MaskedArray:
    """For each of SUBSETS random orders, the mean correlation among its first 2, 3, ... concepts."""
    defined = ~np.isnan(r)
    r = np.nan_to_num(r)
    means = []
    for _ in range(SUBSETS):
        place = random.permutation(len(r))
        order = np.argsort(place)
        earlier = place[:, None] > place
        totals, counts = ((values * earlier).sum(axis=1)[order].cumsum()[1:] for values in (r, defined))
        means.append(np.ma.divide(totals, counts))
    return np.ma.stack(means)
