"""Which results are stale. A run declares its inputs and stores their checksums; `stale_results` compares them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import duckdb
from duckdb import DuckDBPyConnection as Connection

from isolect.schema.database import table_definitions
from isolect.schema.statements import column, scalar
from isolect.schema.version import VERSION
from isolect.schema.wording import listed


class Step(NamedTuple):
    """Work that belongs to no measure."""

    version: int  # to be raised whenever a change alters its numbers: its results in every study then become stale
    inputs: tuple[str, ...] = ()  # as rows of input_digests


STEPS = {
    "formants": Step(1),  # It has no run: recorded_words keeps a checksum for each word.
    "cognates": Step(1, ("settings of cognate detection", "words", "judgements", "phonemes")),
    "phones": Step(1, ("segment times",)),
    "diphthongs": Step(1, ("utterances",)),
}
OF_MEASURES = ("measure", "statistics")
# Each is named like its command, and keeps its settings in its run.
OF_SOUND = ("phones", "diphthongs")
_ALL_KINDS = (*OF_MEASURES, "cognates", *OF_SOUND)


class Job(NamedTuple):
    """Something that can be run. A study holds at most one run of it or, of statistics, one for each statistic."""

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
    inputs: Sequence[str]
    statistic: str | None = None

    @classmethod
    def of_step(cls, connection: Connection, job: Job) -> "Run":
        """Start the run of one of the STEPS, from the study as it now is."""
        return cls(job, digests_now(connection), [f"method {job.kind}", *STEPS[job.kind].inputs])

    def record(self, connection: Connection, settings: str, seed: int, words_stored: bool | None = None) -> int:
        """Enter it in `runs`, in the place of any earlier one. Returns the run_id for its results."""
        if not self.statistic:
            drop(connection, [self.job])
        run_id: int = scalar(connection, "select coalesce(max(run_id), 0) + 1 from runs")
        row = self.job._asdict() | {"settings": settings, "seed": seed, "words_stored": words_stored}
        row |= {"run_id": run_id, "isolect_version": VERSION, "statistic": self.statistic}
        connection.execute(f"insert into runs ({', '.join(row)}) values (${', $'.join(row)})", row)
        self.record_inputs(connection, run_id)
        return run_id

    def record_inputs(self, connection: Connection, run_id: int) -> None:
        digests = [self.digests.get(name) for name in self.inputs]
        connection.execute("insert into run_digests select ?, unnest(?), unnest(?)", [run_id, self.inputs, digests])


def digests_now(connection: Connection) -> Digests:
    return dict(connection.execute("select input, digest from input_digests").fetchall())


def jobs_run(connection: Connection, kinds: Sequence[str] = _ALL_KINDS) -> list[Job]:
    return _jobs(connection, "runs where list_contains(?, kind) order by run_id", kinds)


def stale_runs(connection: Connection, kinds: Sequence[str] = _ALL_KINDS) -> dict[int, Job]:
    """Find the stale runs of these kinds, by run_id."""
    if not jobs_run(connection, kinds):  # Then the inputs need not be read.
        return {}
    query = "select run_id, measure, level, kind from stale_results where list_contains(?, kind) order by run_id"
    return {run_id: Job(*job) for run_id, *job in connection.execute(query, [kinds]).fetchall()}


def stale_jobs(connection: Connection, kinds: Sequence[str] = _ALL_KINDS) -> list[Job]:
    return list(dict.fromkeys(stale_runs(connection, kinds).values()))


def dropped_jobs(connection: Connection, kinds: Sequence[str]) -> list[Job]:
    """Those whose results a change has dropped, and that are to be run again."""
    return _jobs(connection, "dropped_runs where list_contains(?, kind)", kinds)


def _jobs(connection: Connection, rows: str, kinds: Sequence[str]) -> list[Job]:
    return list(
        dict.fromkeys(
            Job(*row) for row in connection.execute(f"select measure, level, kind from {rows}", [kinds]).fetchall()
        )
    )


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
        drop_runs(connection, column(connection, f"select run_id from runs {where}", job))


def drop_runs(connection: Connection, run_ids: Iterable[int]) -> None:
    if numbers := ", ".join(map(str, run_ids)):
        connection.execute(";".join(f"delete from {table} where run_id in ({numbers})" for table in result_tables()))


def drop_outdated(connection: Connection) -> str:
    """Drop the stale results of measures, remembering to run them again. Returns what to tell the user."""
    runs = stale_runs(connection, OF_MEASURES)
    if not runs:
        return ""
    drop_runs(connection, runs)
    stale = list(dict.fromkeys(runs.values()))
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
