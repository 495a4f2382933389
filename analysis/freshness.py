"""Which results are stale. A run declares its inputs and stores their checksums; `stale_results` compares them."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import duckdb
from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.measures.settings import read_measure
from isolect.schema.database import table_definitions
from isolect.schema.statements import column, scalar
from isolect.schema.version import VERSION
from isolect.schema.wording import listed

# Raise a version whenever a change alters the method's numbers: its results in every study then become stale.
VERSIONS = {
    "levenshtein": 1,
    "cognate": 1,
    "surprisal": 1,
    "word_frequency": 1,
    "list_frequency": 1,
    "cosine": 1,
    "statistics": 1,
    "cognates": 1,
    "formants": 1,
    "phones": 1,
    "diphthongs": 1,
}
# What each kind of run reads, as rows of input_digests. Those of a measure, and its statistics, read the measure's too.
_INPUTS = {
    "measure": (),
    "statistics": ("method statistics", "settings of the statistics", "outside matrices"),
    "cognates": ("method cognates", "settings of cognate detection", "words", "judgements", "phonemes"),
    "phones": ("method phones", "segment times"),
    "diphthongs": ("method diphthongs", "utterances"),
}
OF_MEASURES = ("measure", "statistics")
# Each is named like its command, and keeps its settings in its run.
OF_SOUND = ("phones", "diphthongs")


class Job(NamedTuple):
    """Something that can be run. A study holds at most one run of it."""

    measure: str
    level: str
    kind: str = "measure"

    def __str__(self) -> str:
        parts = [self.measure]
        if self.level == "participant":
            parts.append("between participants")
        if self.kind == "statistics":
            parts.append("statistics")
        return ", ".join(parts)


DETECTION = Job("cognates", "variety", "cognates")
Digests = Mapping[str, str]


@dataclass(frozen=True)
class Run:
    """A job that is about to be computed from the study as `digests` have it."""

    job: Job
    digests: Digests

    def record(self, connection: Connection, settings: str, seed: int, words_stored: bool | None = None) -> int:
        """Enter it in `runs`, in the place of any earlier run of the job. Returns the run_id for its results."""
        drop(connection, [self.job])
        run_id: int = scalar(connection, "select coalesce(max(run_id), 0) + 1 from runs")
        row = self.job._asdict() | {"settings": settings, "seed": seed, "words_stored": words_stored}
        row |= {"run_id": run_id, "isolect_version": VERSION}
        connection.execute(f"insert into runs ({', '.join(row)}) values (${', $'.join(row)})", row)
        self.record_inputs(connection, run_id)
        return run_id

    def record_inputs(self, connection: Connection, run_id: int) -> None:
        inputs = list(_INPUTS[self.job.kind])
        if self.job.kind in OF_MEASURES:
            inputs += read_measure(connection, self.job.measure).inputs
        digests = [self.digests.get(name) for name in inputs]
        connection.execute("insert into run_digests select ?, unnest(?), unnest(?)", [run_id, inputs, digests])


def digests_now(connection: Connection) -> Digests:
    return dict(connection.execute("select input, digest from input_digests").fetchall())


def jobs_run(connection: Connection, kinds: Sequence[str] = tuple(_INPUTS)) -> list[Job]:
    return _jobs(connection, "runs where list_contains(?, kind) order by run_id", kinds)


def stale_jobs(connection: Connection, kinds: Sequence[str] = tuple(_INPUTS)) -> list[Job]:
    if not jobs_run(connection, kinds):  # Then the inputs need not be read.
        return []
    return _jobs(connection, "stale_results where list_contains(?, kind) order by run_id", kinds)


def dropped_jobs(connection: Connection, kinds: Sequence[str]) -> list[Job]:
    """Those whose results a change has dropped, and that are to be run again."""
    return _jobs(connection, "dropped_runs where list_contains(?, kind)", kinds)


def _jobs(connection: Connection, rows: str, kinds: Sequence[str]) -> list[Job]:
    return [Job(*row) for row in connection.execute(f"select measure, level, kind from {rows}", [kinds]).fetchall()]


def fresh_run(connection: Connection, job: Job) -> tuple[int, str] | None:
    """The run_id and settings of the job's run, if it has one that still holds."""
    query = """select run_id, settings from runs anti join stale_results using (run_id)
        where (measure, level, kind) = (?, ?, ?)"""
    if job not in jobs_run(connection, [job.kind]):
        return None
    return next(iter(connection.execute(query, job).fetchall()), None)


def vowels_are_stale(connection: Connection) -> bool:
    """Whether some recorded words have been measured, but not all as they now stand. Each word has its own checksum."""
    return bool(
        column(connection, "select 1 from measured_words limit 1")
        and column(connection, "select 1 from recorded_words where not is_measured limit 1")
    )


@cache
def result_tables() -> frozenset[str]:
    """The tables whose rows belong to a run."""
    return frozenset(name for name, text in table_definitions().items() if "\n    run_id " in text)


def drop(connection: Connection, jobs: Sequence[Job]) -> None:
    """Delete the jobs' runs with their results, and forget that they were to be run again."""
    where = "where (measure, level, kind) = (?, ?, ?)"
    for job in jobs:
        connection.execute(f"delete from dropped_runs {where}", job)
        for run_id in column(connection, f"select run_id from runs {where}", job):
            connection.execute(";".join(f"delete from {table} where run_id = {run_id}" for table in result_tables()))


def drop_outdated(connection: Connection) -> str:
    """Drop the stale results of measures, remembering to run them again. Returns what to tell the user."""
    stale = stale_jobs(connection, OF_MEASURES)
    if not stale:
        return ""
    drop(connection, stale)
    connection.executemany("insert into dropped_runs values (?, ?, ?)", stale)
    what = "results" if any(job.kind == "measure" for job in stale) else "statistics"
    return f"Dropped as out of date: the {what} of {listed(dict.fromkeys(job.measure for job in stale))}."


def set_checked(connection: Connection, checked: bool) -> None:
    """Tell the views that nothing is stale, which saves each query from looking; or take that back."""
    connection.execute("set variable isolect_checked = true" if checked else "reset variable isolect_checked")


@contextmanager
def unchecked(connection: Connection) -> Iterator[None]:
    """Let the views show what they have, stale or not."""
    set_checked(connection, True)
    try:
        yield
    finally:
        with suppress(duckdb.Error):  # After an error in SQL the connection takes no statements, and is closed.
            set_checked(connection, False)
