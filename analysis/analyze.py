"""Deciding what to run, and saying what became of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.inventory import apply_corrections, has_corrections
from isolect.analysis.measures.settings import LEVELS, Measure, read_measure
from isolect.schema.errors import IsolectError, LackOfData
from isolect.schema.queries import Queries, column, records
from isolect.schema.results import SOUND_KINDS, drop_runs, stale_runs
from isolect.schema.wording import automatic_basis, counted, listed

# The usual measures, by the table that must have rows for them to be worth a word.
DEFAULT_MEASURES = {
    "participants": ("cognate", "lexical", "pronunciation", "features", "acoustic"),
    "feature_values": ("feature_table",),
}


class Job(NamedTuple):
    measure: str
    level: str
    kind: str = "measure"  # or the statistics that rest on it

    def __str__(self) -> str:
        between = ", between participants" * (self.level == "participant")
        return f"{self.measure}{between}{', statistics' * (self.kind == 'statistics')}"


@dataclass
class Analysis:
    """What became of each measure and level. `str()` of it is what the command prints."""

    computed: list[Job] = field(default_factory=list)
    up_to_date: list[Job] = field(default_factory=list)
    skipped: list[Job] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    none_stale: bool = field(default=False, repr=False)  # known to hold for the whole study

    def __str__(self) -> str:
        return "\n".join(self.lines)


def analyze(connection: Connection, measures: Sequence[str] | None, level: str) -> Analysis:
    """Run the named measures. With none named: the usual ones that the data allows, and whatever is stale."""
    if level not in LEVELS:
        raise IsolectError(f'There is no level "{level}". Choose variety or participant.')
    defined = column(connection, "select measure from measures")
    usual = [
        name
        for table, names in DEFAULT_MEASURES.items()
        if column(connection, f"from {table} limit 1")
        for name in names
    ]
    names = dict.fromkeys(measures or (name for name in usual if name in defined))
    jobs = [Job(read_measure(connection, name).measure, level) for name in names]
    _require_two_lects(connection, level)
    analysis = Analysis()
    _run_all(connection, jobs, analysis, must=bool(measures))
    if not analysis.computed and not analysis.up_to_date:
        raise IsolectError("No measure can be run.\n" + str(analysis))
    if not measures:
        _renew(connection, analysis, ("measure", "statistics"))
    return analysis


def statistics(connection: Connection, measures: Sequence[str] | None, level: str) -> Analysis:
    """The statistics of the named measures, or of all that have been run. What they rest on is run first."""
    analysis = Analysis()
    if measures or not _runs(connection, level):
        analysis = analyze(connection, measures, level)
    else:
        _renew(connection, analysis, ("measure",))
    jobs = [job for job in _runs(connection, level) if job.measure in (measures or [job.measure])]
    # Variation within varieties is read from the participant level.
    if column(connection, "select 1 from participants group by variety_id having count(*) > 1"):
        words = [job.measure for job in jobs if read_measure(connection, job.measure).reads_words]
        _run_all(connection, [Job(name, "participant") for name in words], analysis, must=False, quiet=True)
    _run_all(connection, [job._replace(kind="statistics") for job in jobs], analysis, must=True)
    return analysis


def is_up_to_date(connection: Connection, kinds: Sequence[str], measure: str | None) -> bool:
    """Whether the study can be read as it is: its segments and these kinds of result, of one measure or of any."""
    if has_corrections(connection):
        return False
    waiting = [*stale_runs(connection), *records(connection, "from dropped_runs")] if kinds else []
    return not any(run["kind"] in kinds for run in waiting) and not _lacking(connection, kinds, measure)


def bring_up_to_date(connection: Connection, kinds: Sequence[str], measure: str | None) -> None:
    apply_corrections(connection)
    _renew(connection, Analysis(), [kind for kind in kinds if kind not in SOUND_KINDS])
    if _lacking(connection, kinds, measure):
        step = statistics if "statistics" in kinds else analyze
        step(connection, [measure] if measure else None, "variety")


def _lacking(connection: Connection, kinds: Sequence[str], measure: str | None) -> bool:
    """Statistics are owed between varieties only."""
    jobs = [job for job in _runs(connection) if measure in (None, job.measure)]
    if "statistics" in kinds and not {job.measure for job in jobs if job.level == "variety"} <= {
        job.measure for job in _runs(connection, "variety", "statistics")
    }:
        return True
    return "measure" in kinds and not jobs and not has_only_sound(connection, "variety")


def has_only_sound(connection: Connection, level: str) -> bool:
    """Whether there are vowels or recordings to report on, but no two word lists to compare."""
    [facts] = Queries("isolect.analysis").rows(connection, "what_there_is", level=level)
    return bool(facts["has_sound"] and facts["n_lists"] < 2)


def _runs(connection: Connection, level: str | None = None, kind: str = "measure") -> list[Job]:
    query = "select measure, level, kind from runs where level = coalesce(?, level) and kind = ? order by run_id"
    return [Job(*row) for row in connection.execute(query, [level, kind]).fetchall()]


def _renew(connection: Connection, analysis: Analysis, kinds: Sequence[str]) -> None:
    """Recompute what is stale or was dropped by a load, as far as that can be done."""
    for kind in kinds:
        stale = [run for run in stale_runs(connection) if run["kind"] == kind]
        drop_runs(connection, [run["run_id"] for run in stale])
        stale += records(connection, "delete from dropped_runs where kind = ? returning *", [kind])
        possible = column(connection, "select measure from measures")
        jobs = [Job(run["measure"], run["level"], kind) for run in stale if run["measure"] in possible]
        if kind == "statistics":
            jobs = [job for job in jobs if job._replace(kind="measure") in _runs(connection)]
        _run_all(connection, jobs, analysis, must=False)


def _run_all(connection: Connection, jobs: list[Job], analysis: Analysis, must: bool, quiet: bool = False) -> None:
    """`must` makes a lack of data an error, and `quiet` leaves unsaid what is up to date."""
    inputs = _inputs(connection) if jobs else {}
    for job in jobs:
        measure, own = read_measure(connection, job.measure), inputs[job.measure, job.kind]
        runs = records(connection, "from runs where (measure, level, kind) = (?, ?, ?)", list(job))
        if any(run["fingerprint"] == own["fingerprint"] for run in runs):
            analysis.up_to_date.append(job)
            analysis.lines += [f"{job}: already up to date."] * (not quiet)
            continue
        drop_runs(connection, [run["run_id"] for run in runs])
        connection.execute("delete from dropped_runs where (measure, level, kind) = (?, ?, ?)", list(job))
        try:
            summary = _runner(job, measure)(connection, measure, job.level, own)
        except LackOfData as lack:
            if must:
                raise IsolectError(f"{job} cannot be run: {lack}") from None
            analysis.skipped.append(job)
            analysis.lines.append(f"{job}: not run, because {lack}")
        else:
            analysis.computed.append(job)
            analysis.lines.append(f"{job}: {summary}{_record_basis(connection, job, measure)}")
    if jobs:
        analysis.none_stale = all(
            run["fingerprint"] == inputs.get((run["measure"], run["kind"]), {}).get("fingerprint")
            for run in records(connection, "from runs")
        )


def _record_basis(connection: Connection, job: Job, measure: Measure) -> str:
    """Automatic cognates are never used silently."""
    if not measure.reads_judgements:
        return ""
    share = 0.0
    if column(connection, "select 1 from suggested_cognates limit 1"):
        [share] = column(connection, "select avg((judged_by = 'automatic')::integer) from judged_forms")
    connection.execute("update runs set automatic_share = ? where (measure, level, kind) = (?, ?, ?)", [share, *job])
    return f" {automatic_basis(share)}" if share and job.kind == "measure" else ""


def _runner(job: Job, measure: Measure) -> Callable[[Connection, Measure, str, dict[str, str]], str]:
    """Only now are numba and scipy worth importing."""
    if job.kind == "statistics":
        from isolect.analysis.statistics.runs import run_statistics

        return run_statistics
    if measure.method == "cosine":
        from isolect.analysis.measures.cosine import run_cosine

        return run_cosine
    from isolect.analysis.measures.runs import run_measure

    return run_measure


def _inputs(connection: Connection) -> dict[tuple[str, str], dict[str, str]]:
    """The rows of run_inputs, once every form has its segments."""
    rows = records(connection, "from run_inputs")
    # A word list is indexed only when it is segmented, which saves looking through it again.
    indexed = column(connection, "select 1 from word_index where ends_with(fingerprint, ?)", [rows[0]["word_list"]])
    if not indexed and apply_corrections(connection):
        rows = records(connection, "from run_inputs")
    return {(row["measure"], row["kind"]): row for row in rows}


def _require_two_lects(connection: Connection, level: str) -> None:
    names = column(connection, "select lect from lects where level = ? limit 2", [level])
    if len(names) < 2:
        within = level == "variety" and len(column(connection, "from participants limit 2")) > 1
        raise IsolectError(
            f"There is nothing to compare: the study has {counted(len(names), level)}"
            + (f" only, {listed(names)}" if names else "")
            + f". Load a second {level}"
            + (", or compare its participants: isolect analyze STUDY --level participant" if within else ".")
        )
