"""How regular the correspondences in an alignment are, going by the other concepts of the list.

A word's own concept is left out of the counts. Otherwise every chance likeness would vouch for itself.
"""

from typing import NamedTuple

import numpy as np

from isolect.analysis.arrays import Floats, Ids, Ints
from isolect.analysis.compiled import compiled


class Columns(NamedTuple):
    """The alignment of pair p is columns `starts[p]` to `starts[p + 1]`. The last symbol is the gap."""

    a: Ids
    b: Ids
    starts: Ints
    n_symbols: int


class Sides(NamedTuple):
    """By pair: whose words they are, their concept, and how much they count."""

    a: Ints
    b: Ints
    concept: Ints
    weight: Floats


def log_odds(columns: Columns, sides: Sides, scores: Floats, prior: float, pooled: bool) -> None:
    """Turn each column's score into the log of how much oftener than by chance its two segments correspond.

    That is within each two lects, or in all of them `pooled`. The old score counts as `prior` expected sightings.
    """
    if pooled:
        sides = sides._replace(a=np.zeros_like(sides.a), b=np.zeros_like(sides.b))
    n_lects, size = int(max(sides.a.max(), sides.b.max())) + 1, columns.n_symbols
    seen = np.zeros((n_lects, size))
    _count(columns, sides, seen)
    seen += 5 * n_lects * (seen.sum(axis=0) + 0.5) / (seen.sum() + size / 2)
    group = sides.a * n_lects + sides.b
    order = np.argsort(group, kind="stable")
    starts = np.flatnonzero(np.diff(group[order], prepend=-1, append=-1))
    chance, counts = seen / seen.sum(axis=1, keepdims=True), np.zeros((2, size + 1, size + 1))
    _rescore(columns, sides, order, starts, chance, prior, pooled, counts[0], counts[1], scores)


@compiled
def _count(columns: Columns, sides: Sides, seen: Floats) -> None:
    for pair in range(len(sides.a)):
        for column in range(columns.starts[pair], columns.starts[pair + 1]):
            seen[sides.a[pair], columns.a[column]] += 1
            seen[sides.b[pair], columns.b[column]] += 1


@compiled
def _tally(columns: Columns, weight: Floats, pairs: Ints, mirror: bool, keep: float, counts: Floats) -> None:
    """Add the pairs' columns, with totals in the last row and column; or, if `keep` is 0, clear their cells."""
    for pair in pairs:
        for column in range(columns.starts[pair], columns.starts[pair + 1]):
            a, b = columns.a[column], columns.b[column]
            for _ in range(1 + mirror):
                counts[a, b] = (counts[a, b] + weight[pair]) * keep
                counts[a, -1] = (counts[a, -1] + weight[pair]) * keep
                counts[-1, b] = (counts[-1, b] + weight[pair]) * keep
                a, b = b, a


@compiled
def _rescore(
    columns: Columns,
    sides: Sides,
    order: Ints,
    starts: Ints,
    chance: Floats,
    prior: float,
    mirror: bool,
    in_all: Floats,
    in_concept: Floats,
    scores: Floats,
) -> None:
    for group in range(len(starts) - 1):
        pairs = order[starts[group] : starts[group + 1]]
        _tally(columns, sides.weight, pairs, mirror, 1.0, in_all)
        first = 0
        while first < len(pairs):
            last = first
            while last < len(pairs) and sides.concept[pairs[last]] == sides.concept[pairs[first]]:
                last += 1
            _tally(columns, sides.weight, pairs[first:last], mirror, 1.0, in_concept)
            for pair in pairs[first:last]:
                for column in range(columns.starts[pair], columns.starts[pair + 1]):
                    a, b = columns.a[column], columns.b[column]
                    of_a, of_b = in_all[a, -1] - in_concept[a, -1], in_all[-1, b] - in_concept[-1, b]
                    expected = np.sqrt(max(of_a * of_b, 0.0) * chance[sides.a[pair], a] * chance[sides.b[pair], b])
                    observed = max(in_all[a, b] - in_concept[a, b], 0.0)
                    scores[column] = np.log((observed + prior * np.exp(scores[column])) / (expected + prior))
            _tally(columns, sides.weight, pairs[first:last], mirror, 0.0, in_concept)
            first = last
        _tally(columns, sides.weight, pairs, mirror, 0.0, in_all)


def summaries(columns: Columns, scores: Floats) -> Floats:
    """For each pair: the sum of its columns' scores, that of its best stretch, and a sum that fades from the start."""
    found = np.empty((3, len(columns.starts) - 1))
    _summarise(columns.starts, scores, found)
    return found


@compiled
def _summarise(starts: Ints, scores: Floats, found: Floats) -> None:
    for pair in range(len(starts) - 1):
        total = best = stretch = early = 0.0
        fade = 1.0
        for score in scores[starts[pair] : starts[pair + 1]]:
            total, stretch, early = total + score, max(stretch + score, 0.0), early + fade * score
            best, fade = max(best, stretch), fade * 0.7
        found[0, pair], found[1, pair], found[2, pair] = total, best, early
