"""The arguments of the Python interface, in the forms that the rest of isolect takes."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path

from isolect.schema.errors import IsolectError

File = str | PathLike[str]
Names = str | Sequence[str]
Parameters = Sequence[object] | Mapping[str, object] | None

_LARGEST_SEED = 2**31 - 1  # The study keeps a seed as an SQL integer.


def as_path(file: File) -> Path:
    return Path(file).expanduser()


def as_source(file: File) -> str:
    """Turn a file or URL into text. A Path would spoil the two slashes of a URL."""
    return file if isinstance(file, str) and "://" in file else str(as_path(file))


def as_list(names: Names | None) -> list[str]:
    return [names] if isinstance(names, str) else list(names or ())


def as_seed(seed: int) -> int:
    if not 0 <= seed <= _LARGEST_SEED:
        raise IsolectError(f"The seed is {seed}, but must be a whole number from 0 to {_LARGEST_SEED}.")
    return seed
