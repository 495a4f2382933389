"""R's own file for one data frame, which `readRDS` reads with its types and in any locale.

The layout is that of "Serialization Formats" in R Internals: big-endian whole numbers, each object led by its flags.
"""

import gzip
import struct
from pathlib import Path

import numpy as np
import polars as pl

_SYMBOL, _PAIR, _CHARS, _LOGICALS, _INTEGERS, _REALS, _STRINGS, _LIST, _NULL = 1, 2, 9, 10, 13, 14, 16, 19, 254
_IS_OBJECT, _HAS_ATTRIBUTES, _HAS_TAG, _IN_UTF8 = 1 << 8, 1 << 9, 1 << 10, 1 << 15
_NA_INTEGER, _NA_REAL = -(2**31), 0x7FF00000000007A2


def write_rds(frame: pl.DataFrame, path: Path) -> None:
    attributes = {
        "names": _vector(pl.Series(frame.columns, dtype=pl.String)),
        "class": _vector(pl.Series(["data.frame"])),
        "row.names": _numbers(_INTEGERS, 2, _NA_INTEGER, -frame.height),
    }
    with path.open("wb") as raw, gzip.GzipFile("", "wb", 3, raw, mtime=0) as file:
        file.write(b"X\n" + _numbers(2, 0x040000, 0x020300))  # The format, its writer, and the oldest R that reads it.
        file.write(_numbers(_LIST | _IS_OBJECT | _HAS_ATTRIBUTES, frame.width))
        file.writelines(map(_vector, frame))
        for name, value in attributes.items():
            file.write(_numbers(_PAIR | _HAS_TAG, _SYMBOL) + _chars(name) + value)
        file.write(_numbers(_NULL))


def _vector(values: pl.Series) -> bytes:
    if values.dtype == pl.String:
        known = {text: _chars(text) for text in values.unique()}
        return _numbers(_STRINGS, len(values)) + b"".join(map(known.__getitem__, values.to_list()))
    reals = values.cast(pl.Float64)
    if not values.dtype.is_float() and (reals.abs() < 2**31).all():
        kind = _LOGICALS if values.dtype == pl.Boolean else _INTEGERS
        return _numbers(kind, len(values)) + reals.fill_null(_NA_INTEGER).to_numpy().astype(">i4").tobytes()
    bits = np.where(values.is_null(), _NA_REAL, reals.to_numpy().view(np.int64))
    return _numbers(_REALS, len(values)) + bits.astype(">i8").tobytes()


def _chars(text: str | None) -> bytes:
    if text is None:
        return _numbers(_CHARS, -1)
    return _numbers(_CHARS | _IN_UTF8, len(text.encode())) + text.encode()


def _numbers(*numbers: int) -> bytes:
    return struct.pack(f">{len(numbers)}i", *numbers)
