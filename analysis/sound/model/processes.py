"""Sharing work among processes. Threads would not do: Praat holds Python's lock."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

import numpy as np

from isolect.analysis.sound.model.hmm import Model, best_path, sums_of
from isolect.analysis.sound.model.network import START, Network
from isolect.schema.threads import thread_count

Result = TypeVar("Result")


def in_processes(work: Callable[..., Result], tasks: Iterable[tuple[Any, ...]], worthwhile: bool) -> Iterator[Result]:
    """Call `work` with each task's arguments, in several processes if `worthwhile`; yield results in order.

    joblib, unlike multiprocessing, does not run the user's script again.
    """
    if not worthwhile or thread_count() == 1:
        return (work(*task) for task in tasks)
    import joblib

    _compile()
    run = joblib.Parallel(thread_count(), return_as="generator", max_nbytes=None, batch_size=1, idle_worker_timeout=10)
    results: Iterator[Result] = run(joblib.delayed(work)(*task) for task in tasks)
    return results


def _compile() -> None:
    """Compile the model's functions into the cache, so that the processes do not all do so at once."""
    network = Network()
    frames = np.zeros((2, 2), np.float32)
    model = Model.of(np.zeros((1, 1, 2)), np.ones((1, 1, 2)), np.ones((1, 1)))
    best_path(model, network.graph(network.chain([0], 0, [(START, 0.0)])), frames)
    sums_of(model, [frames], [np.zeros(2, np.int64)])
