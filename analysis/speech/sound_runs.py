"""The runs of `isolect phones` and `isolect diphthongs`, which belong to no measure."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection as Connection

from isolect.schema.errors import IsolectError
from isolect.schema.queries import Queries, column, records, scalar
from isolect.schema.results import add_run, drop_runs


def fresh_settings(connection: Connection, kind: str, name: str) -> dict[str, Any] | None:
    query = "select settings from runs anti join stale_results using (run_id) where kind = ? and measure = ?"
    return next(map(json.loads, column(connection, query, [kind, name])), None)


def add_sound_run(connection: Connection, kind: str, name: str, settings: dict[str, Any]) -> int:
    """It takes the place of any earlier one."""
    _drop(connection, kind, name)
    fingerprint = scalar(connection, "select fingerprint from sound_inputs where kind = ?", [kind])
    inputs = {
        "measure": name,
        "kind": kind,
        "settings": json.dumps(settings, ensure_ascii=False),
        "fingerprint": fingerprint,
    }
    return add_run(connection, inputs, "participant", settings["seed"])


def renew_sound_runs(connection: Connection, folder: Path, kinds: Sequence[str]) -> None:
    """Each with the settings that it had. One that the data no longer allows is dropped."""
    query = "from runs semi join stale_results using (run_id) where list_contains(?, kind) order by run_id"
    for run in records(connection, query, [list(kinds)]):
        try:
            if run["kind"] == "phones":
                from isolect.analysis.speech.phones import run_phones

                run_phones(connection, folder, **json.loads(run["settings"]))
            else:
                from isolect.analysis.speech.diphthongs import run_diphthongs

                settings = json.loads(run["settings"])
                run_diphthongs(
                    connection, folder, [run["measure"]], settings["add"], settings["veto"], settings["seed"]
                )
        except IsolectError as error:
            _drop(connection, run["kind"], run["measure"])
            if run["kind"] == "diphthongs":
                Queries("isolect.analysis.speech").run(connection, "diphthong_rules")
            print(f"Dropped as out of date: the results of `isolect {run['kind']}`. {error}", file=sys.stderr)


def _drop(connection: Connection, kind: str, name: str) -> None:
    drop_runs(connection, column(connection, "select run_id from runs where kind = ? and measure = ?", [kind, name]))
