"""Words as arrays of numbers, the shape in which the kernel reads them."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from isolect.analysis.arrays import Ids, Ints, starts_of
from isolect.analysis.phonetics.symbols import MAX_FORM_LENGTH
from isolect.schema.errors import IsolectError

if TYPE_CHECKING:
    from scipy import sparse

# A cost table grows as the square of this. The most finely transcribed atlases have about a thousand.
MAX_SEGMENTS = 5_000

# What n-grams are padded with at both ends of a word. To every cost model it is an unknown symbol.
EDGE = "⌗"
# The positions, within a window, of each kind of n-gram's segments.
_NGRAMS = {"bigram": (0, 1), "trigram": (0, 1, 2), "xbigram": (0, 2)}


class Words(NamedTuple):
    """Many words in one array: word w is `tokens[starts[w]:starts[w + 1]]`.

    A token stands for the segments `parts[token]`: one, or several when n-grams are aligned.
    """

    tokens: Ids
    starts: Ints
    parts: Ids


def ranked(texts: pa.Array) -> tuple[Ints, pa.Array]:
    """Number the texts in sorted order. Returns each text's number, and the distinct texts.

    Sorting makes the numbers independent of the order of the rows.
    """
    encoded = pc.dictionary_encode(texts)
    order = pc.sort_indices(encoded.dictionary).to_numpy()
    rank = np.empty(len(order), np.int64)
    rank[order] = np.arange(len(order))
    return rank[encoded.indices.to_numpy()], encoded.dictionary.take(order)


def split_segments(texts: pa.Array) -> pa.Array:
    """Split each text at its spaces. An empty text gives NULL, not one empty segment."""
    return pc.ascii_split_whitespace(pc.if_else(pc.equal(texts, ""), None, texts))


def encode(lists: pa.Array) -> tuple[Words, list[str]]:
    """Turn lists of segments into words of numbers. Also returns the segment that each number stands for."""
    tokens, segments = ranked(lists.flatten())
    starts = starts_of(pc.list_value_length(lists).fill_null(0).to_numpy())
    words = Words(tokens.astype(np.uint32), starts, np.arange(len(segments), dtype=np.uint32).reshape(-1, 1))
    if longest(words) > MAX_FORM_LENGTH:
        raise IsolectError(f"A word of {longest(words):,} segments is over the limit of {MAX_FORM_LENGTH}.")
    if len(segments) > MAX_SEGMENTS:
        raise IsolectError(
            f"There are {len(segments):,} different segments; the limit is {MAX_SEGMENTS:,}. Is this IPA?"
        )
    return words, segments.to_pylist()


def as_ngrams(words: Words, context: str, edge: int) -> Words:
    """Rewrite words as n-grams, padded with the segment `edge`: ab has the bigrams ⌗a, ab and b⌗."""
    offsets = _NGRAMS[context]
    pad = offsets[-1]
    lengths = np.diff(words.starts)
    word_of_token = np.repeat(np.arange(len(lengths)), lengths)
    # All the words in one row, with `pad` edges before, between and after them.
    padded = np.full(len(words.tokens) + pad * (len(lengths) + 1), edge, np.int64)
    padded[np.arange(len(words.tokens)) + pad * (word_of_token + 1)] = words.tokens
    shape = (edge + 1,) * len(offsets)
    windows = np.ravel_multi_index([padded[offset : len(padded) - pad + offset] for offset in offsets], shape)
    distinct, tokens = np.unique(windows, return_inverse=True)
    parts = np.column_stack(np.unravel_index(distinct, shape)).astype(np.uint32)
    return Words(tokens.astype(np.uint32), starts_of(lengths + pad), parts)


def longest(words: Words) -> int:
    """The number of tokens in the longest word."""
    return int(np.diff(words.starts).max(initial=0))


def token_counts(words: Words) -> "sparse.csr_array":
    """How often each word has each token."""
    from scipy import sparse

    shape = (len(words.starts) - 1, len(words.parts))
    return sparse.csr_array((np.ones(len(words.tokens)), words.tokens.astype(np.int64), words.starts.copy()), shape)
