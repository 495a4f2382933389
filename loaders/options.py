"""What the user can say about a file that it does not say itself."""

from dataclasses import dataclass
from typing import Any

from isolect.schema.errors import IsolectError

CHOICES = {
    "kind": ("words", "sites", "participants", "concepts", "features", "matrix", "formants", "dictionary"),
    "rows": ("varieties", "concepts", "features", "speakers", "hearers"),
    "cells": ("ratings", "variants"),
    "optional": ("both", "keep", "drop"),
    "overlap": ("replace", "add"),
}
NOTATIONS = ("ipa", "xsampa", "arpabet", "arabist", "arabic")
_LISTS = ("profile", "reading", "missing", "no_word", "without")


@dataclass(frozen=True)
class Options:
    """The options of a load. None leaves a choice to isolect.

    A study remembers them for each file, except `overlap`.
    """

    encoding: str | None = None
    sheet: str | None = None
    kind: str | None = None  # what the file holds
    rows: str | None = None  # what each of its rows is about
    labels: int | None = None  # how many columns stand before the forms of a wide sheet
    cells: str | None = None  # what the cells of a feature table hold
    optional: str | None = None  # what to do with a sound in brackets
    missing: tuple[str, ...] | None = None  # further marks for "not recorded"
    no_word: tuple[str, ...] | None = None  # marks for "has no such word"
    profile: tuple[str, ...] | None = None  # a notation, and files of rules
    reading: tuple[str, ...] | None = None  # rules like "Cairo:ق=ʔ"
    without: tuple[str, ...] | None = None  # varieties and concepts to leave out
    variety: str | None = None  # whose words an annotation, or a formant table without that column, holds
    participant: str | None = None
    tier: str | None = None  # the annotation's tier of words
    audio: str | None = None  # its recording, relative to it
    overlap: str | None = None  # what to do with a file that repeats most of another

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            if getattr(self, name) not in (None, *choices):
                raise IsolectError(f'{name} is "{getattr(self, name)}", but must be one of: {", ".join(choices)}.')
        if self.labels is not None and self.labels < 1:
            raise IsolectError(f"labels is {self.labels}, but at least one column names the rows.")
        for name in _LISTS:
            value = getattr(self, name)
            if value is not None:
                object.__setattr__(self, name, tuple(map(str, value if isinstance(value, list | tuple) else [value])))

    def given(self) -> dict[str, Any]:
        """The options that were set, by name."""
        return {name: value for name, value in vars(self).items() if value is not None}
