"""Words as arrays of numbers, the shape in which the kernel reads them."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from isolect.analysis.arrays import Ids, Ints, starts_of


class Words(NamedTuple):
    """Word w is `tokens[starts[w]:starts[w + 1]]`. A token stands for the segments `parts[token]`:
    one, or several when n-grams are aligned."""

    tokens: Ids
    starts: Ints
    parts: Ids


def ranked(texts: pa.Array) -> tuple[Ints, pa.Array]:
    """Each text's place among the distinct texts, and those in order. Order makes ids independent of row order."""
    encoded = pc.dictionary_encode(texts)
    order = pc.sort_indices(encoded.dictionary).to_numpy()
    rank = np.empty(len(order), np.int64)
    rank[order] = np.arange(len(order))
    return rank[encoded.indices.to_numpy()], encoded.dictionary.take(order)


def encode(texts: pa.Array) -> tuple[Words, list[str]]:
    """From segments separated by spaces, the words and the segments that their numbers stand for."""
    split = pc.split_pattern(pc.if_else(pc.equal(texts, ""), None, texts), " ")
    tokens, segments = ranked(split.flatten())
    starts = starts_of(pc.list_value_length(split).fill_null(0).to_numpy())
    parts = np.arange(len(segments), dtype=np.uint32).reshape(-1, 1)
    return Words(tokens.astype(np.uint32), starts, parts), segments.to_pylist()


def longest(words: Words) -> int:
    return int(np.diff(words.starts).max(initial=0))
