"""The feature optimiser against the hill climb of Abunasser (2015, Figure 5.1), on Georgis's Arabic word list.

Usage: python benchmarks/optimiser.py [FILE]   (default ../shared/data/arabic/arabic_data.csv; takes about four minutes)

The climb is written plainly, but scores each step with isolect's compiled kernel, and may move every weight that
isolect may. It should restart until five maxima have repeated; it is stopped after SECONDS, so its time is a floor.
"""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from isolect import Study
from isolect.analysis.costs.feature_space import DEFAULT_PARAMETERS, SCALES, from_named, named
from isolect.analysis.costs.fitting import fit
from isolect.analysis.costs.separation import Landscape, Sample, Separation
from isolect.analysis.words.lexicon import read_lexicon
from isolect.analysis.words.pairs import form_pairs
from isolect.analysis.words.selection import Selection
from isolect.analysis.words.stacks import stack_of
from isolect.schema.database import open_study

SECONDS = {"whole study": 100, "pair": 15}
REPEATS_TO_STOP = 5  # The thesis stops when so many maxima have been found again.


class HillClimb:
    """Abunasser's search for the weights that best separate cognates from other words."""

    def __init__(self, landscape):
        self.landscape = landscape
        default = named(DEFAULT_PARAMETERS)
        # A weight for a feature that no word has changes nothing.
        moves = {key: from_named(default | {key: 2.0}) != from_named(default) for key in default if key[0] == "weight"}
        self.variables = [key for key, moved in moves.items() if (moved & landscape.varies).any()]
        self.variables.append(("indel", "indel"))

    def factor(self, point):
        """The separation factor under a point's weights and positions."""
        return Separation.of(self.landscape.distances(from_named(point)), self.landscape.pairs).factor

    def best_step(self, point, neighbours):
        """The best of the neighbours, or the point itself if none is better."""
        best = max(neighbours, key=self.factor, default=point)
        return best if self.factor(best) > self.factor(point) else point

    def move_down(self, point, step):
        """Lower each weight, step by step, for as long as the factor does not fall."""
        moved = True
        while moved:
            moved = False
            for key in self.variables:
                while point[key] >= step:
                    lower = point | {key: round(point[key] - step, 2)}
                    if self.factor(lower) < self.factor(point):
                        break
                    point, moved = lower, True
        return point

    def move_positions(self, point, step):
        """Move the inner points of each scale between their neighbours, until no move helps."""
        while True:
            neighbours = [
                point | {(scale, name): round(value, 2)}
                for scale, points in SCALES.items()
                for before, name, after in zip(points, list(points)[1:], list(points)[2:], strict=False)
                for value in np.arange(point[scale, before], point[scale, after] + step / 2, step).clip(
                    max=point[scale, after]
                )
            ]
            better = self.best_step(point, neighbours)
            if better is point:
                return point
            point = better

    def climb(self, point, step):
        """Take the best step up or down in one weight, then move the positions, until neither helps."""
        while True:
            changes = [(key, round(point[key] + change, 2)) for key in self.variables for change in (-step, step)]
            better = self.best_step(point, [point | {key: value} for key, value in changes if value >= 0])
            better = self.move_positions(better, step)
            if better is point:
                return point
            point = better

    def run(self, seconds):
        """Climb from random starts. Returns the best factor, the number of starts, and whether it finished in time."""
        random = np.random.default_rng(1)
        end = time.perf_counter() + seconds
        maxima = []
        repeats = 0
        while repeats < REPEATS_TO_STOP and time.perf_counter() < end:
            point = named(DEFAULT_PARAMETERS) | {key: random.integers(51) / 10 for key in self.variables}
            for step in (0.1, 0.01):
                point = self.climb(self.move_down(point, step), step)
            if point in maxima:
                repeats += 1
            maxima.append(point)
        return max(map(self.factor, maxima)), len(maxima), repeats == REPEATS_TO_STOP


def contest(name, lexicon, seconds):
    """Print the separation that each optimiser reaches, and how much longer the climb takes."""
    sample = Sample(lexicon.texts, {}, form_pairs(lexicon, 10**9, seed=1), in_blocks=False)
    fit(sample, seed=1)  # Warm.
    start = time.perf_counter()
    ours = fit(sample, seed=1).figures
    middle = time.perf_counter()
    factor, starts, finished = HillClimb(Landscape(sample)).run(seconds)
    ratio = (time.perf_counter() - middle) / (middle - start)
    print(
        f"{name:12} isolect {ours['separation']:.4f} (held out {ours['held_out_separation']:.3f}, unit costs "
        f"{ours['unit_separation']:.3f})   climb {factor:.4f} in {starts} starts, {'' if finished else 'over '}"
        f"{ratio:.0f} times as long",
        flush=True,
    )


def main(source):
    with tempfile.TemporaryDirectory() as scratch:
        study = Study(Path(scratch) / "study.duckdb")
        study.load(source)
        with open_study(study.path) as connection:
            lexicon = read_lexicon(connection, Selection(judged_only=True), "variety")
    contest("whole study", lexicon, SECONDS["whole study"])
    for a in range(0, 10, 2):
        contest(f"pair {a + 1}, {a + 2}", stack_of(lexicon, np.array([a]), np.array([a + 1])), SECONDS["pair"])


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[2] / "shared/data/arabic/arabic_data.csv")
