"""Ctrl-C: it never falls in the middle of saving, so that a command can say truly whether the study was changed."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any
from weakref import WeakSet


@dataclass
class Progress:
    """How far a command has come."""

    was_interrupted: bool = False
    has_saved: bool = False
    is_saving: bool = False


_progress = Progress()
# DuckDB's connections. Left alone, one answers Ctrl-C only when its threads have finished what they are doing.
connections: WeakSet[Any] = WeakSet()


@contextmanager
def watching() -> Iterator[Progress]:
    """Note Ctrl-C during a command. Libraries turn its KeyboardInterrupt into errors of their own."""
    global _progress
    _progress = Progress()
    if threading.current_thread() is not threading.main_thread():
        yield _progress
        return
    usual = signal.signal(signal.SIGINT, _interrupt)
    try:
        yield _progress
    finally:
        signal.signal(signal.SIGINT, usual)


def _interrupt(*_: object) -> None:
    _progress.was_interrupted = True
    if not _progress.is_saving:
        for connection in list(connections):
            with suppress(Exception):  # It may be closed by now.
                connection.interrupt()
        raise KeyboardInterrupt


@contextmanager
def saving() -> Iterator[None]:
    """A block that saves the study. In a command, Ctrl-C waits for its end."""
    _progress.is_saving, _progress.was_interrupted = True, False
    try:
        yield
        _progress.has_saved = True
    finally:
        _progress.is_saving = False
    if _progress.was_interrupted:
        raise KeyboardInterrupt
