"""The words that a SQL function has seen, ready for the kernel.

DuckDB calls a function with 2,048 rows at a time, and a join repeats each word in many calls. Segmenting those and
making their cost table anew would take ten times as long as aligning them.
"""

import threading
from collections.abc import Callable

import numpy as np
import pyarrow as pa

from isolect.analysis.alignment.aligner import Aligner
from isolect.analysis.alignment.costs import in_ticks
from isolect.analysis.alignment.words import MAX_SEGMENTS, Words, encode, split_segments
from isolect.analysis.arrays import Ints
from isolect.analysis.scoring.model import CostModel

# Then it starts afresh, since every new word costs a pass over the old ones.
MOST_WORDS = 60_000


class Vocabulary:
    """For a measure that aligns single segments. `segmented` gives the segments of texts, with spaces between."""

    def __init__(self, model: CostModel, segmented: Callable[[pa.Array], pa.Array]) -> None:
        self._model, self._segmented, self._lock = model, segmented, threading.Lock()
        self._clear()

    def _clear(self) -> None:
        self._places: dict[str, int] = {}
        self._segments: dict[str, int] = {}
        self._aligner: Aligner | None = None

    def look_up(self, texts: pa.Array) -> tuple[Aligner, Ints]:
        """An aligner that has these distinct texts, and their places in it."""
        wanted = texts.to_pylist()
        with self._lock:
            if len(self._places) > MOST_WORDS or len(self._segments) > MAX_SEGMENTS // 2:
                self._clear()
            try:
                places = list(map(self._places.__getitem__, wanted))
            except KeyError:
                self._add([text for text in wanted if text not in self._places])
                places = list(map(self._places.__getitem__, wanted))
            assert self._aligner
            return self._aligner, np.array(places, np.int64)

    def _add(self, texts: list[str]) -> None:
        new, segments = encode(split_segments(self._segmented(pa.array(texts, pa.string()))))
        old, n_known = self._aligner, len(self._segments)
        numbers = np.array([self._segments.setdefault(one, len(self._segments)) for one in segments], np.uint32)
        tokens, starts, names = numbers[new.tokens], new.starts, list(self._segments)
        if old:
            tokens, starts = (
                np.concatenate([old.words.tokens, tokens]),
                np.append(old.words.starts, starts[1:] + old.words.starts[-1]),
            )
        is_positional = self._model.measure.alignment == "none"
        costs = old.costs if old and len(names) == n_known else in_ticks(self._model.table(names), 1, is_positional)
        self._aligner = Aligner(Words(tokens, starts, np.arange(len(names), dtype=np.uint32)[:, None]), costs, names)
        self._places.update(zip(texts, range(len(self._places), len(self._places) + len(texts)), strict=True))
