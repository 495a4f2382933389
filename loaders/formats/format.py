"""What a format declares, and what it is given to read."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Generic, TypeVar

from isolect.loaders.contents import Contents
from isolect.loaders.options import Options
from isolect.loaders.sheets.columns import long_header_row
from isolect.loaders.sheets.grid import Grid, read_text


@dataclass(frozen=True)
class InputFile:
    """A file or folder to be read, after any download or unpacking."""

    path: Path
    name: str  # as the user gave it, for messages
    options: Options
    known_varieties: set[str]  # those of the study, and of the files read before this one

    @property
    def ending(self) -> str:
        return self.path.suffix.lower()

    def text(self) -> str:
        return read_text(self.path, self.name, self.options.encoding or "utf-8")


@dataclass(frozen=True)
class InputTable:
    """The cells of a delimited text file, or of one sheet of a workbook."""

    grid: Grid
    options: Options
    known_varieties: set[str]
    codes: Grid | None = None  # the workbook's sheet of cognate codes, if it has one

    @cached_property
    def long_header(self) -> int | None:
        """The place of the row that looks like a long table's headings, if there is one."""
        return long_header_row(self.grid)


Input = TypeVar("Input", InputFile, InputTable)


@dataclass(frozen=True)
class Format(Generic[Input]):
    """How to tell that an input is of a format, and how to read it then."""

    recognises: Callable[[Input], bool]
    read: Callable[[Input], Contents]
