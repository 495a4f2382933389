"""What the user can say about a file that it does not say itself."""

from dataclasses import dataclass

from isolect.schema.errors import IsolectError

CHOICES = {
    "kind": ("words", "features", "matrix"),
    "rows": ("varieties", "features", "speakers", "hearers"),
    "cells": ("ratings", "variants"),
    "overlap": ("replace", "add"),
}


@dataclass(frozen=True)
class Options:
    """None leaves it to isolect."""

    encoding: str = "utf-8"
    kind: str | None = None  # what the file holds
    rows: str | None = None  # what each of its rows is about
    cells: str | None = None  # what the cells of a feature table hold
    overlap: str | None = None  # what to do with a file that repeats most of another

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            if getattr(self, name) not in (None, *choices):
                raise IsolectError(f'{name} is "{getattr(self, name)}", but must be one of: {", ".join(choices)}.')
