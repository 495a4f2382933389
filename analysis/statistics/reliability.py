"""Cronbach's α: how well the concepts agree about which lects are far apart."""

import numpy as np

from isolect.analysis.arrays import Floats

SUBSETS = 100
# A correlation over fewer pairs of lects is ±1 whatever the data.
FEWEST_PAIRS = 3


class Correlations:
    """Between each two concepts, over the pairs of lects that have both. Pairs are added a block at a time."""

    def __init__(self, n_items: int) -> None:
        self._n, self._x, self._xx, self._xy = np.zeros((4, n_items, n_items))

    def add(self, contributions: Floats) -> None:
        distance = both_directions(*contributions)
        missing = np.isnan(distance)
        distance[missing] = 0
        present = 1.0 - missing
        self._n += present @ present.T
        self._x += distance @ present.T
        self._xx += (distance * distance) @ present.T
        self._xy += distance @ distance.T

    def matrix(self) -> Floats:
        """NaN on the diagonal, and where a concept is constant or too few pairs have both."""
        with np.errstate(divide="ignore", invalid="ignore"):
            squares = self._xx - self._x**2 / self._n
            varies = (squares > 1e-11 * self._xx) & (self._n >= FEWEST_PAIRS)
            r = (self._xy - self._x * self._x.T / self._n) / np.sqrt(squares * squares.T)
        # Rounded, since the matrix products add in an order that depends on the threads.
        return np.where(varies & varies.T & ~np.eye(len(r), dtype=bool), r.round(9), np.nan)


def both_directions(s_ab: Floats, n_ab: Floats, s_ba: Floats, n_ba: Floats) -> Floats:
    """The mean of the two means; NaN unless both exist."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return (s_ab / n_ab + s_ba / n_ba) / 2


def alpha_curve(r: Floats, random: np.random.Generator) -> dict[str, object] | None:
    """The columns of stat_reliability, from the concepts that correlate with any other."""
    usable = ~np.isnan(r).all(axis=1)
    if usable.sum() < 2:
        return None
    r = r[np.ix_(usable, usable)]
    defined, r = ~np.isnan(r), np.nan_to_num(r)
    sizes, means = np.arange(2, len(r) + 1), []
    for _ in range(SUBSETS):
        place = random.permutation(len(r))
        earlier, order = place[:, None] > place, np.argsort(place)
        totals, counts = ((values * earlier).sum(axis=1)[order].cumsum()[1:] for values in (r, defined))
        means.append(np.ma.divide(totals, counts))
    mean_r = np.ma.array(means)
    alphas = np.ma.divide(sizes * mean_r, np.ma.masked_less_equal(1 + (sizes - 1) * mean_r, 1e-9))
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
