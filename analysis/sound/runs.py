"""The runs of `isolect phones` and `isolect diphthongs`, which belong to no measure and keep their settings as JSON."""

import json
from typing import Any

from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.freshness import Job, Run, fresh_run


def fresh_settings(connection: Connection, kind: str, name: str) -> dict[str, Any] | None:
    """The settings of this run, or None if it has not been made or is out of date."""
    run = fresh_run(connection, Job(name, "participant", kind))
    return json.loads(run[1]) if run else None


def add_sound_run(connection: Connection, kind: str, name: str, settings: dict[str, Any]) -> int:
    """Record a run as made from the study as it is now, and return its id."""
    run = Run.of_step(connection, Job(name, "participant", kind))
    return run.record(connection, json.dumps(settings, ensure_ascii=False), settings["seed"])
