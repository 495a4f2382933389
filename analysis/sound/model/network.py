"""The paths that an utterance may take through the states of the acoustic model."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from isolect.analysis.arrays import Floats, Ints

# Ways into a node: the node before, or START, each with its log probability.
Ways = list[tuple[int, float]]
START = -1


class Graph(NamedTuple):
    """A finished network, as arrays for the compiled search.

    A node takes one frame. Its ways in are `sources[arc_starts[node]:arc_starts[node + 1]]`, with `weights`.
    """

    states: Ints  # those of the model that the nodes use
    node_state: Ints  # a place in `states`
    node_label: Ints  # what the builder said that the node stands for
    is_entry: Ints  # whether coming to it from another node begins a unit
    junctions: Ints  # nodes that take no frame: with them, n ways in and m out take n + m arcs
    arc_starts: Ints
    sources: Ints
    weights: Floats
    initial: Floats  # by node, the log probability of starting there
    final: Floats  # and of ending there


class Network:
    """Builds a graph from left to right. Each method that adds a unit takes the ways in and returns the ways out."""

    def __init__(self) -> None:
        self._nodes: list[tuple[int, int, bool]] = []
        self._ways: list[Ways] = []
        self._junctions: list[int] = []

    def chain(self, states: Sequence[int], label: int, ways: Ways) -> Ways:
        """Add a unit that goes through the states in order, each for a frame or more."""
        for place, state in enumerate(states):
            self_loop = (len(self), 0.0)
            node = self._add(state, label, place == 0, [*ways, self_loop])
            ways = [(node, 0.0)]
        return ways

    def timed(self, states: Sequence[int], label: int, ways: Ways, durations: Floats) -> Ways:
        """Add a unit of three states whose length has a given distribution.

        The outer states last one frame. The middle one lasts k frames at the log probability `durations[k - 1]`; beyond
        the end of `durations`, each further frame costs as much as the last one did.
        """
        onset = self._add(states[0], label, True, list(ways))
        last = self._add(states[1], label, False, [(onset, durations[-1]), (onset + 1, durations[-1] - durations[-2])])
        for weight in durations[-2::-1].tolist():
            last = self._add(states[1], label, False, [(onset, weight), (last, 0.0)])
        return [(self._add(states[2], label, False, [(last, 0.0)]), 0.0)]

    def junction(self, ways: Ways) -> Ways:
        """Gather the ways into one, through a node that takes no frame. It cannot end the utterance."""
        self._junctions.append(self._add(0, -1, False, [way for way in ways if way[0] != START]))
        return [(self._junctions[-1], 0.0), *(way for way in ways if way[0] == START)]

    def __len__(self) -> int:
        return len(self._nodes)

    def lead_to(self, node: int, ways: Ways) -> None:
        """Add further ways into a node, as for a loop."""
        self._ways[node] = self._ways[node] + ways

    def graph(self, ways_out: Ways) -> Graph:
        """Finish the network. An utterance may end by any of `ways_out`."""
        state, label, is_entry = np.array(self._nodes, np.int64).T.copy()
        target = np.repeat(np.arange(len(self)), [len(ways) for ways in self._ways])
        arcs = np.array([way for ways in self._ways for way in ways])
        source, weight = arcs[:, 0].astype(np.int64), arcs[:, 1]
        inner = source != START
        initial = np.full(len(self), -np.inf)
        initial[target[~inner]] = weight[~inner]
        final = np.full(len(self), -np.inf)
        for node, value in ways_out:
            if node != START:
                final[node] = value
        starts = np.searchsorted(target[inner], np.arange(len(self) + 1))
        states, places = np.unique(state, return_inverse=True)
        return Graph(
            states,
            places,
            label,
            is_entry,
            np.array(self._junctions, np.int64),
            starts,
            source[inner],
            weight[inner],
            initial,
            final,
        )

    def _add(self, state: int, label: int, is_entry: bool, ways: Ways) -> int:
        self._nodes.append((state, label, is_entry))
        self._ways.append(ways)
        return len(self._nodes) - 1


def units_along(graph: Graph, path: Ints) -> tuple[Ints, Ints]:
    """The labels of the units that a path goes through, and the frames where they start and the last one ends."""
    starts = np.flatnonzero((np.diff(path, prepend=-1) != 0) & (graph.is_entry[path] == 1))
    return graph.node_label[path[starts]], np.append(starts, len(path))
