"""Compiling the inner loops with numba, and running them on every core."""

import hashlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from isolect.schema.cache import cache_folder
from isolect.schema.progress import announce
from isolect.schema.threads import thread_count

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """Compile a function with numba, to run without Python's lock.

    It may allocate nothing, so its caller passes in scratch memory. In return there are no reference counts, and calls
    between such functions are free.
    """
    return _compile(function)


def inlined(function: Function) -> Function:
    """Compile a helper into its caller's loop, so that the loop can be vectorised."""
    return _compile(function, forceinline=True)


def pasted(function: Function) -> Function:
    """Paste a helper into its caller before compiling. Only so can it return a slice without a reference count."""
    return _compile(function, inline="always")


def in_parallel(work: Callable[[int, int], object], *, worthwhile: bool = True) -> None:
    """Call `work(share, shares)` once per thread, or just once if threads are not `worthwhile`.

    `share` is the thread's number and `shares` the number of threads. Each share must write to cells of its own, so
    that their number changes no digit.
    """
    shares = thread_count() if worthwhile else 1
    if shares == 1:
        work(0, 1)
        return
    with ThreadPoolExecutor(shares - 1) as pool:
        others = [pool.submit(work, share, shares) for share in range(1, shares)]
        work(0, shares)
        for other in others:
            other.result()


def _compile(function: Function, **options: object) -> Function:
    """Hand a function to numba, cached in isolect's folder. The user's own numba code keeps its folder."""
    users_folder = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = _cache_folder()
    try:
        decorate = numba.njit(cache=True, nogil=True, error_model="numpy", _nrt=False, **options)
        return cast(Function, decorate(function))
    finally:
        numba.config.CACHE_DIR = users_folder


@cache
def _cache_folder() -> str:
    """Name a cache folder after the text of the compiled sources.

    By itself, numba misses a change to a callee in another file.
    """
    sources = [path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py"))]
    digest = hashlib.sha256(b"".join(text for text in sources if b"@compiled" in text or b"@inlined" in text))
    return str(cache_folder() / digest.hexdigest()[:16])


class _CompilationNotice(event.Listener):  # type: ignore[misc]  # numba has no annotations
    """Tells the user, once, why the first run is slow."""

    shown = False

    def on_start(self, started: Any) -> None:
        if not self.shown and started.data["dispatcher"].py_func.__module__.startswith("isolect."):
            self.shown = True
            announce("Compiling for this computer. This takes some seconds, the first time only.")

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _CompilationNotice())
