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

# Beyond this a vocabulary starts afresh, since adding words costs a pass over the old ones.
MOST_WORDS = 60_000


class Vocabulary:
    """A growing set of words under one cost model, for a measure that aligns single segments.

    `segmented` gives the segments of texts, with spaces between.
    """

    def __init__(self, model: CostModel, segmented: Callable[[pa.Array], pa.Array]) -> None:
        self._model = model
        self._segmented = segmented
        self._lock = threading.Lock()
        self._clear()

    def _clear(self) -> None:
        self._places: dict[str, int] = {}
        self._segments: dict[str, int] = {}
        self._aligner: Aligner | None = None

    def look_up(self, texts: pa.Array) -> tuple[Aligner, Ints]:
        """Return an aligner that has these distinct texts, and their places in it. New texts are added."""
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
        """Replace the aligner with one that also has these texts. Its costs are remade only for new segments."""
        new, segments = encode(split_segments(self._segmented(pa.array(texts, pa.string()))))
        old = self._aligner
        n_old_segments = len(self._segments)
        for segment in segments:
            self._segments.setdefault(segment, len(self._segments))
        numbers = np.array([self._segments[segment] for segment in segments], np.uint32)
        names = list(self._segments)

        tokens, starts = numbers[new.tokens], new.starts
        if old:
            tokens = np.concatenate([old.words.tokens, tokens])
            starts = np.append(old.words.starts, starts[1:] + old.words.starts[-1])
        if old and len(names) == n_old_segments:
            costs = old.costs
        else:
            costs = in_ticks(self._model.table(names), positional=self._model.measure.alignment == "none")
        self._aligner = Aligner(Words(tokens, starts, np.arange(len(names), dtype=np.uint32)[:, None]), costs, names)
        self._places.update(zip(texts, range(len(self._places), len(self._places) + len(texts)), strict=True))
