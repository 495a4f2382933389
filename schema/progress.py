"""Signs of life during long work: on stderr, and on a terminal only."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

PATIENCE_SECONDS = 0.5


def announce(message: str) -> None:
    if sys.stderr.isatty():
        print(message, file=sys.stderr)


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Yield a function that takes the amount done so far. Quick work never shows (or imports) a bar."""
    started = time.monotonic()
    bars: list[tuple[Any, Any]] = []
    with ExitStack() as stack:

        def update(done: int) -> None:
            if not bars and time.monotonic() - started > PATIENCE_SECONDS and sys.stderr.isatty():
                from rich.console import Console
                from rich.markup import escape
                from rich.progress import Progress

                bar = stack.enter_context(Progress(console=Console(stderr=True), transient=True))
                bars.append((bar, bar.add_task(escape(label), total=total)))
            for bar, task in bars:
                bar.update(task, completed=done)

        yield update
