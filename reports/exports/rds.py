"""R's own file for one data frame, which `readRDS` reads with its types and in any locale.

The layout is that of "Serialization Formats" in R Internals: big-endian whole numbers, each object led by its flags.
"""

import gzip
import struct
from pathlib import Path

import numpy as np
import polars as pl

# R's types of object
_SYMBOL = 1
_PAIR = 2
_CHARS = 9
_LOGICALS = 10
_INTEGERS = 13
_REALS = 14
_STRINGS = 16
_LIST = 19
_NULL = 254
# The flags that are added to a type
_IS_OBJECT = 1 << 8
_HAS_ATTRIBUTES = 1 << 9
_HAS_TAG = 1 << 10
_IN_UTF8 = 1 << 15

_NA_INTEGER = -(2**31)
_NA_REAL = 0x7FF00000000007A2  # the bits of the NaN that R takes for NA
_NA_LENGTH = -1  # of a text that is NA
_VERSIONS = (2, 0x040000, 0x020300)  # the format's, its writer's (R 4.0.0), and the oldest R that reads it (2.3.0)


def write_rds(frame: pl.DataFrame, path: Path) -> None:
    """Write a frame of text, numbers and truth values as an R data frame."""
    attributes = {
        "names": _vector(pl.Series(frame.columns, dtype=pl.String)),
        "class": _vector(pl.Series(["data.frame"])),
        "row.names": _numbers(_INTEGERS, 2, _NA_INTEGER, -frame.height),  # R's short form of 1 to n
    }
    with path.open("wb") as raw, gzip.GzipFile("", "wb", compresslevel=3, fileobj=raw, mtime=0) as file:
        file.write(b"X\n" + _numbers(*_VERSIONS))  # X stands for big-endian binary.
        file.write(_numbers(_LIST | _IS_OBJECT | _HAS_ATTRIBUTES, frame.width))
        file.writelines(map(_vector, frame))
        for name, value in attributes.items():
            file.write(_numbers(_PAIR | _HAS_TAG, _SYMBOL) + _chars(name) + value)
        file.write(_numbers(_NULL))


def _vector(values: pl.Series) -> bytes:
    """One column as an R vector. Whole numbers that are too large for R's integers become reals."""
    if values.dtype == pl.String:
        encoded = {text: _chars(text) for text in values.unique()}
        return _numbers(_STRINGS, len(values)) + b"".join(map(encoded.__getitem__, values.to_list()))
    reals = values.cast(pl.Float64)
    if not values.dtype.is_float() and (reals.abs() < 2**31).all():
        kind = _LOGICALS if values.dtype == pl.Boolean else _INTEGERS
        return _numbers(kind, len(values)) + reals.fill_null(_NA_INTEGER).to_numpy().astype(">i4").tobytes()
    bits = np.where(values.is_null(), _NA_REAL, reals.to_numpy().view(np.int64))
    return _numbers(_REALS, len(values)) + bits.astype(">i8").tobytes()


def _chars(text: str | None) -> bytes:
    """One text, or NA."""
    if text is None:
        return _numbers(_CHARS, _NA_LENGTH)
    return _numbers(_CHARS | _IN_UTF8, len(text.encode())) + text.encode()


def _numbers(*numbers: int) -> bytes:
    """Whole numbers as four big-endian bytes each."""
    return struct.pack(f">{len(numbers)}i", *numbers)
