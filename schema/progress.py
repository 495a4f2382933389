"""Progress bars and notices during long work. They go to stderr, and only if that is a terminal."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

# Work that ends sooner shows no bar.
PATIENCE_SECONDS = 0.5


def announce(message: str) -> None:
    if sys.stderr.isatty():
        print(message, file=sys.stderr)


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Show a progress bar, and yield a function that takes the amount done so far.

    Quick work never shows a bar, and so never pays for importing one.
    """
    started = time.monotonic()
    show: Callable[[int], None] | None = None
    with ExitStack() as stack:

        def update(done: int) -> None:
            nonlocal show
            if show is None and time.monotonic() - started > PATIENCE_SECONDS and sys.stderr.isatty():
                show = stack.enter_context(_bar(label, total))
            if show is not None:
                show(done)

        yield update


@contextmanager
def _bar(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Draw a bar that vanishes at the end, and yield a function that moves it."""
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(escape(label), total=total)
        yield lambda done: bar.update(task, completed=done)
