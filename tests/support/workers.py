"""Letting the processes of one test run share what is costly to make: compiled code and the demo."""

import sqlite3
import threading

from numba.core import event

LONGEST_WAIT = 900  # Seconds. Ample for compiling everything on a busy machine.


class FileLock:
    """A lock between processes, which the threads of one process hold together and may take repeatedly.

    It is an SQLite transaction, since that locks a file on any system and ends when its process dies.
    """

    def __init__(self, path):
        self._path = path
        self._guard = threading.Lock()
        self._n_holders = 0

    def __enter__(self):
        with self._guard:
            if not self._n_holders:
                self._connection = sqlite3.connect(self._path, timeout=LONGEST_WAIT, check_same_thread=False)
                self._connection.execute("begin exclusive")
            self._n_holders += 1

    def __exit__(self, *exception):
        with self._guard:
            self._n_holders -= 1
            if not self._n_holders:
                self._connection.close()


class _CompilingInTurn(event.Listener):
    def __init__(self, lock):
        self._lock = lock

    def on_start(self, started):
        self._lock.__enter__()

    def on_end(self, ended):
        self._lock.__exit__()


def compile_in_turn(cache):
    """Make this process wait while another compiles into the cache, and then find the result there.

    Two that wrote to numba's cache at the same time could leave it wrong.
    """
    cache.mkdir(parents=True, exist_ok=True)
    event.register("numba:compiler_lock", _CompilingInTurn(FileLock(cache / "compiling.lock")))
