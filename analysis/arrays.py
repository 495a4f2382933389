"""Names for the array types that the analysis passes around."""

import math

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
# Unsigned, so that compiled code needs no check for a negative index.
Ids = NDArray[np.uint32]


def starts_of(lengths: NDArray[np.integer]) -> Ints:
    """Where each of consecutive runs starts, and where the last one ends."""
    starts = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=starts[1:])
    return starts


def aligned_zeros(*shape: int) -> Floats:
    """Zeros that start on a cache line. Otherwise every vector that is read or written straddles two."""
    size = math.prod(shape)
    spare = np.zeros(size + 8)
    skip = -spare.ctypes.data % 64 // 8
    return spare[skip : skip + size].reshape(shape)
