"""How regular the correspondences in an alignment are, going by the other concepts of the list.

A word's own concept is left out of the counts. Otherwise every chance likeness would be its own evidence.
"""

from typing import NamedTuple

import numpy as np

from isolect.analysis.arrays import Floats, Ids, Ints
from isolect.analysis.compiled import compiled

# A variety's frequencies of segments lean on the whole list's, by so many sightings for each variety in it.
_FREQUENCY_PRIOR = 5
_FADING = 0.7  # Each column counts this much of the one before: the start of a word is what lasts best.


class Columns(NamedTuple):
    """The alignments of all pairs of words, end to end.

    That of pair p is columns `starts[p]` to `starts[p + 1]`. The last symbol is the gap.
    """

    a: Ids
    b: Ids
    starts: Ints
    n_symbols: int


class Sides(NamedTuple):
    """For each pair of words: their two varieties, their concept, and how much the pair counts."""

    a: Ints
    b: Ints
    concept: Ints
    weight: Floats


def log_odds(columns: Columns, sides: Sides, scores: Floats, prior: float, pooled: bool) -> None:
    """Turn each column's score into the log of how much oftener than by chance its two segments correspond.

    That is within each two varieties, or in all of them `pooled`. The old score counts as `prior` expected sightings.
    """
    if pooled:
        sides = sides._replace(a=np.zeros_like(sides.a), b=np.zeros_like(sides.b))
    n_lects = int(max(sides.a.max(), sides.b.max())) + 1
    size = columns.n_symbols
    seen = np.zeros((n_lects, size))
    _count(columns, sides, seen)
    seen += _FREQUENCY_PRIOR * n_lects * (seen.sum(axis=0) + 0.5) / (seen.sum() + size / 2)
    group = sides.a * n_lects + sides.b
    order = np.argsort(group, kind="stable")
    starts = np.flatnonzero(np.diff(group[order], prepend=-1, append=-1))
    chance = seen / seen.sum(axis=1, keepdims=True)
    in_all, in_concept = np.zeros((2, size + 1, size + 1))
    _rescore(columns, sides, order, starts, chance, prior, pooled, in_all, in_concept, scores)


@compiled
def _count(columns: Columns, sides: Sides, seen: Floats) -> None:
    """Count, in `seen`, how often each variety has each symbol in an alignment."""
    for pair in range(len(sides.a)):
        for column in range(columns.starts[pair], columns.starts[pair + 1]):
            seen[sides.a[pair], columns.a[column]] += 1
            seen[sides.b[pair], columns.b[column]] += 1


@compiled
def _tally(columns: Columns, weight: Floats, pairs: Ints, mirror: bool, keep: float, counts: Floats) -> None:
    """Add the pairs' columns to `counts`, with totals in the last row and column.

    With `keep` 0 instead of 1 it clears the same cells, which is quicker than clearing all. `mirror` counts both ways.
    """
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
    """Rescore the columns of each two varieties, by their counts over all concepts less the word's own.

    `order[starts[g]:starts[g + 1]]` are the pairs of group g, by concept. `in_all` and `in_concept` are scratch space.
    """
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
    sums = np.empty((3, len(columns.starts) - 1))
    _summarise(columns.starts, scores, sums)
    return sums


@compiled
def _summarise(starts: Ints, scores: Floats, sums: Floats) -> None:
    for pair in range(len(starts) - 1):
        total = best = stretch = early = 0.0
        fade = 1.0
        for score in scores[starts[pair] : starts[pair + 1]]:
            total, stretch, early = total + score, max(stretch + score, 0.0), early + fade * score
            best, fade = max(best, stretch), fade * _FADING
        sums[0, pair], sums[1, pair], sums[2, pair] = total, best, early
