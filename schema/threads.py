"""How many threads to use."""

import os

from isolect.schema.errors import IsolectError


def thread_count() -> int:
    """The number in ISOLECT_THREADS, or else that of the cores that this process may use."""
    if chosen := os.environ.get("ISOLECT_THREADS"):
        if not (chosen.isdecimal() and int(chosen) > 0):
            raise IsolectError(f'ISOLECT_THREADS is "{chosen}", but must be a whole number from 1.')
        return int(chosen)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
