"""Gabmap's matching of two lists of variants.

Repeating both lists to their least common multiple and matching them one to one is a transport problem:
each form ships its share of its list. Successive shortest paths solve that exactly, without the repeats.
"""

from typing import NamedTuple

import numpy as np

from isolect.analysis.arrays import Floats, Ints
from isolect.analysis.compiled import compiled

# A path must be shorter by more than rounding error, or a cycle of zero cost could be followed for ever.
_TOLERANCE = 1e-9


class Transport(NamedTuple):
    """Scratch memory for one transport problem. The speaker's words send, and the hearer's receive."""

    cost: Floats  # [sender, receiver]
    flow: Floats  # [sender, receiver]
    # In the rest, row 0 is by sender and row 1 by receiver.
    left: Floats  # the amount still to send or receive
    path_cost: Floats  # of the cheapest path to it
    reached_from: Ints  # the word before it on that path, or -1 at its start


def transport_space(size: int) -> Transport:
    """Allocate a problem for up to `size` words on each side."""
    squares, lists = np.empty((2, size, size)), np.empty((2, 2, size))
    return Transport(squares[0], squares[1], lists[0], lists[1], np.empty((2, size), np.int64))


@compiled
def ship(problem: Transport, n_senders: int, n_receivers: int) -> None:
    """Fill `flow` so as to ship all that is `left` at the least `cost`."""
    flow, left, reached_from = problem.flow, problem.left, problem.reached_from
    for i in range(n_senders):
        for j in range(n_receivers):
            flow[i, j] = 0.0
    while True:
        _shortest_paths(problem, n_senders, n_receivers)
        end = -1  # The receiver with room left that is cheapest to reach.
        for j in range(n_receivers):
            if left[1, j] > 0 and (end < 0 or problem.path_cost[1, j] < problem.path_cost[1, end]):
                end = j
        if end < 0:
            return
        # Walk the path back to find how much it can carry, and then again to ship that.
        amount, i = left[1, end], reached_from[1, end]
        while reached_from[0, i] >= 0:
            amount = min(amount, flow[i, reached_from[0, i]])
            i = reached_from[1, reached_from[0, i]]
        amount = min(amount, left[0, i])
        left[0, i] -= amount
        left[1, end] -= amount
        j = end
        while j >= 0:
            i = reached_from[1, j]
            flow[i, j] += amount
            j = reached_from[0, i]
            if j >= 0:
                flow[i, j] -= amount


@compiled
def _shortest_paths(problem: Transport, n_senders: int, n_receivers: int) -> None:
    """Find the cheapest path to each word from any sender with something left, by Bellman-Ford.

    A path may take back what a route already carries.
    """
    path_cost, reached_from = problem.path_cost, problem.reached_from
    for i in range(n_senders):
        path_cost[0, i] = 0.0 if problem.left[0, i] > 0 else np.inf
        reached_from[0, i] = -1
    for j in range(n_receivers):
        path_cost[1, j] = np.inf
    changed = True
    while changed:
        changed = False
        for i in range(n_senders):
            for j in range(n_receivers):
                cost = problem.cost[i, j]
                if path_cost[0, i] + cost < path_cost[1, j] - _TOLERANCE:
                    path_cost[1, j], reached_from[1, j], changed = path_cost[0, i] + cost, i, True
                if problem.flow[i, j] > 0 and path_cost[1, j] - cost < path_cost[0, i] - _TOLERANCE:
                    path_cost[0, i], reached_from[0, i], changed = path_cost[1, j] - cost, j, True
