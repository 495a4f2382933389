"""Names for the array types that the analysis passes around, and two ways to make arrays."""

import math

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
# Unsigned, so that compiled code needs no check for a negative index.
Ids = NDArray[np.uint32]

_CACHE_LINE_BYTES = 64
_FLOAT_BYTES = 8


def starts_of(lengths: NDArray[np.integer]) -> Ints:
    """Turn the lengths of consecutive runs into their starts, followed by the end of the last."""
    starts = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=starts[1:])
    return starts


def aligned_zeros(*shape: int) -> Floats:
    """Zeros that start on a cache line. Otherwise every vector that is read or written straddles two."""
    size = math.prod(shape)
    spare = np.zeros(size + _CACHE_LINE_BYTES // _FLOAT_BYTES)
    skip = -spare.ctypes.data % _CACHE_LINE_BYTES // _FLOAT_BYTES
    return spare[skip : skip + size].reshape(shape)
