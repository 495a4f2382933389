"""Which tables hold results, which results are out of date, and dropping them."""

from functools import cache
from importlib.resources import files

from duckdb import DuckDBPyConnection as Connection

from isolect.schema.definitions import definitions_in
from isolect.schema.queries import column, records, scalar
from isolect.schema.version import VERSION
from isolect.schema.wording import listed

# Kinds of run that belong to no measure. Each is named like its command, and its tables after it.
SOUND_KINDS = ("phones", "diphthongs")


@cache
def result_tables() -> frozenset[str]:
    """The tables whose rows belong to a run. The list of runs itself holds no result."""
    tables = definitions_in(files("isolect.schema") / "tables")
    return frozenset(name for name, text in tables.items() if "\n    run_id " in text) - {"runs"}


def has_results(connection: Connection) -> bool:
    return bool(scalar(connection, "select count(*) from runs"))


def stale_runs(connection: Connection) -> list[dict[str, str]]:
    return records(connection, "from stale_results order by run_id") if has_results(connection) else []


def vowels_are_outdated(connection: Connection) -> bool:
    """Whether some recorded words have been measured, but not all as they now stand."""
    return bool(
        column(connection, "select 1 from measured_words limit 1")
        and column(connection, "select 1 from recorded_words where not is_measured limit 1")
    )


def cognates_are_outdated(connection: Connection) -> bool:
    detected = scalar(connection, "select detected_from from cognate_settings")
    return bool(detected and scalar(connection, "select is_outdated from cognate_inputs"))


def drop_runs(connection: Connection, run_ids: list[object]) -> None:
    if run_ids:
        for table in (*sorted(result_tables()), "runs"):
            connection.execute(f"delete from {table} where list_contains(?, run_id)", [run_ids])


def kinds_read(names: set[str]) -> tuple[str, ...]:
    """The kinds of run whose results a query with these names reads. Statistics rest on measures."""
    tables = names & result_tables()
    of_sound = tuple(kind for kind in SOUND_KINDS if any(table.startswith(kind[:-1] + "_") for table in tables))
    if any(table.startswith("stat_") for table in tables):
        return ("measure", "statistics", *of_sound)
    return ("measure",) * any(not table.startswith(("phone_", "diphthong_")) for table in tables) + of_sound


def add_run(
    connection: Connection, inputs: dict[str, str], level: str, seed: int, words_stored: bool | None = None
) -> int:
    """`inputs` is a row of run_inputs. Returns the run_id."""
    run_id: int = scalar(connection, "select coalesce(max(run_id), 0) + 1 from runs")
    row = {name: inputs[name] for name in ("measure", "kind", "settings", "fingerprint")} | {"isolect_version": VERSION}
    values = row | {"run_id": run_id, "level": level, "seed": seed, "words_stored": words_stored}
    connection.execute(f"insert into runs ({', '.join(values)}) values (${', $'.join(values)})", values)
    return run_id


def drop_outdated(connection: Connection) -> str:
    """Drop the stale results, remembering to run them again. Returns what to tell the user."""
    stale = [run for run in stale_runs(connection) if run["kind"] not in SOUND_KINDS]  # Those keep their settings.
    if not stale:
        return ""
    connection.executemany(
        "insert into dropped_runs values (?, ?, ?)", [(run["measure"], run["level"], run["kind"]) for run in stale]
    )
    drop_runs(connection, [run["run_id"] for run in stale])
    what = "results" if any(run["kind"] == "measure" for run in stale) else "statistics"
    return f"Dropped as out of date: the {what} of {listed(dict.fromkeys(run['measure'] for run in stale))}."
