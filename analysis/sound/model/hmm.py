"""The one acoustic model: states with Gaussian mixtures, trained along the best paths (Viterbi training)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from isolect.analysis.arrays import Floats, Ints
from isolect.analysis.compiled import compiled, inlined
from isolect.analysis.sound.model.network import Graph

Frames = NDArray[np.float32]  # [feature, frame]


class Model(NamedTuple):
    """A mixture of diagonal Gaussians for each state. Arrays are by state, component and feature.

    A feature of precision 0 is ignored, and so is a component of weight 0.
    """

    means: Frames
    precisions: Frames
    weights: Floats  # by state and component
    constants: Frames  # the log density at the mean, with the weight

    @classmethod
    def of(cls, means: Floats, variances: Floats, weights: Floats) -> "Model":
        with np.errstate(divide="ignore"):
            constants = np.log(weights) - np.log(np.where(np.isinf(variances), 1, variances)).sum(axis=2) / 2
        return cls(means.astype(np.float32), (1 / variances).astype(np.float32), weights, constants.astype(np.float32))


class Sums(NamedTuple):
    """The count, the sum and the sum of squares of the frames that fell to each state and component."""

    counts: Floats
    firsts: Floats
    seconds: Floats

    def towards(
        self, means: Floats, variances: Floats, strength: float, variance_strength: float
    ) -> tuple[Floats, Floats]:
        """Estimate means and variances, pulled towards the given ones, which steadies a rare sound.

        Each strength is the number of frames that the given values count for.
        """
        n = self.counts[..., None]
        mean = (self.firsts + strength * means) / (n + strength)
        squares = self.seconds - 2 * mean * self.firsts + n * mean**2
        return mean, (squares + variance_strength * variances) / (n + variance_strength)


def best_path(model: Model, graph: Graph, frames: Frames, scale: float = 1.0) -> Ints | None:
    """The likeliest node for each frame, or None if the frames are too few to get through the graph.

    `scale` weighs the sound against the graph's own probabilities.
    """
    length = frames.shape[1]
    n_nodes = len(graph.node_state)
    scores = np.empty((len(graph.states), length), np.float32)
    _score(model, graph.states, frames, scores, np.empty(length, np.float32))
    by_frame = np.ascontiguousarray(scores.T) * np.float32(scale)
    path = np.empty(length, np.int64)
    gets_through = _viterbi(graph, by_frame, np.empty((2, n_nodes)), np.empty((length, n_nodes), np.int32), path)
    return path if gets_through else None


def states_along(graph: Graph, path: Ints) -> Ints:
    """The model's state at each frame of a path."""
    return graph.states[graph.node_state[path]]


def sums_of(model: Model, frames: Sequence[Frames], states: Sequence[Ints]) -> Sums:
    """Sum up aligned utterances for training. Each frame goes to the likeliest component of its state."""
    sums = Sums(np.zeros(model.weights.shape), np.zeros(model.means.shape), np.zeros(model.means.shape))
    for utterance_frames, utterance_states in zip(frames, states, strict=True):
        _add(model, np.ascontiguousarray(utterance_frames.T), utterance_states, sums)
    return sums


@compiled
def _score(model: Model, states: Ints, frames: Frames, scores: Frames, total: Frames) -> None:
    """Fill `scores`, by state and frame, with the log density of the state's best component.

    `total` is scratch space. The inner loops run over frames, so vectorising them does not change the order of adding.
    """
    for place, state in enumerate(states):
        best = scores[place]
        for frame in range(len(best)):
            best[frame] = -np.inf
        for component in range(model.means.shape[1]):
            if model.weights[state, component] == 0:
                continue
            for frame in range(len(total)):
                total[frame] = model.constants[state, component]
            for feature in range(len(frames)):
                row, mean = frames[feature], model.means[state, component, feature]
                half = np.float32(0.5) * model.precisions[state, component, feature]
                for frame in range(len(total)):
                    total[frame] -= (row[frame] - mean) * (row[frame] - mean) * half
            for frame in range(len(total)):
                best[frame] = total[frame] if total[frame] > best[frame] else best[frame]


@compiled
def _viterbi(graph: Graph, scores: Frames, rows: Floats, came_from: NDArray[np.int32], path: Ints) -> bool:
    """Fill `path` with the best node for each frame, and return whether any path gets through.

    `rows` (the scores of the last two frames) and `came_from` are scratch space.
    """
    n_nodes, length = len(graph.node_state), len(path)
    for node in range(n_nodes):
        rows[0, node] = graph.initial[node] + scores[0, graph.node_state[node]]
    for frame in range(1, length):
        before, now = rows[(frame - 1) % 2], rows[frame % 2]
        for node in graph.junctions:
            before[node], came_from[frame, node] = _best_way(graph, before, node)
        junction = 0
        for node in range(n_nodes):
            if junction < len(graph.junctions) and node == graph.junctions[junction]:
                junction += 1
                continue
            best, came_from[frame, node] = _best_way(graph, before, node)
            now[node] = best + scores[frame, np.uint64(graph.node_state[node])]
    best, chosen = -np.inf, 0
    for node in range(n_nodes):
        if graph.final[node] > -np.inf and rows[(length - 1) % 2, node] + graph.final[node] > best:
            best, chosen = rows[(length - 1) % 2, node] + graph.final[node], node
    if best == -np.inf:
        return False
    for frame in range(length - 1, -1, -1):
        path[frame] = chosen
        chosen = came_from[frame, chosen]
        while frame > 0 and _is_junction(graph, chosen):
            chosen = came_from[frame, chosen]
    return True


@inlined
def _is_junction(graph: Graph, node: int) -> bool:
    found = False
    for junction in graph.junctions:
        found |= junction == node
    return found


@inlined
def _best_way(graph: Graph, before: Floats, node: int) -> tuple[float, int]:
    """The best score with which a node can be entered, and the node that it comes from."""
    best, chosen = -np.inf, 0
    for arc in range(graph.arc_starts[node], graph.arc_starts[node + 1]):
        source = graph.sources[np.uint64(arc)]
        value = before[np.uint64(source)] + graph.weights[np.uint64(arc)]
        if value > best:
            best, chosen = value, source
    return best, chosen


@compiled
def _add(model: Model, by_frame: Frames, states: Ints, sums: Sums) -> None:
    """Add each frame to the sums of the likeliest component of its state."""
    for frame, state in enumerate(states):
        values, best, chosen = by_frame[frame], -np.inf, 0
        for component in range(model.means.shape[1]):
            total = model.constants[state, component]
            means, precisions = model.means[state, component], model.precisions[state, component]
            for feature in range(len(values)):
                total -= np.float32(0.5) * (values[feature] - means[feature]) ** 2 * precisions[feature]
            if total > best:
                best, chosen = total, component
        sums.counts[state, chosen] += 1
        for feature in range(len(values)):
            sums.firsts[state, chosen, feature] += values[feature]
            sums.seconds[state, chosen, feature] += np.float64(values[feature]) ** 2
