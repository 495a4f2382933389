"""Directional dialect distances with confidence intervals, in one DuckDB file."""

from typing import TYPE_CHECKING

from isolect.schema.errors import IsolectError
from isolect.schema.version import VERSION as __version__

if TYPE_CHECKING:
    from isolect.study import Study

__all__ = ["IsolectError", "Study", "__version__"]


def __getattr__(name: str) -> object:
    # Imported late, so that `isolect --help` does not load DuckDB.
    if name == "Study":
        from isolect.study import Study

        return Study
    raise AttributeError(f"module 'isolect' has no attribute '{name}'")
