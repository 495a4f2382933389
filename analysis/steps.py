"""Deciding what to run, running it, and saying what became of it."""

import json
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path

from duckdb import DuckDBPyConnection as Connection

from isolect.analysis import freshness
from isolect.analysis.freshness import OF_MEASURES, OF_SOUND, Job, Run
from isolect.analysis.measures.measure import Measure
from isolect.analysis.measures.settings import LEVELS
from isolect.analysis.methods.defining import read_measure
from isolect.analysis.methods.registry import METHODS
from isolect.analysis.statistics.registry import STATISTICS
from isolect.schema.errors import IsolectError, LackOfData
from isolect.schema.statements import Queries, column, scalar
from isolect.schema.wording import automatic_basis, counted, listed

QUERIES = Queries("isolect.analysis")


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
    names = dict.fromkeys(measures or _usual_measures(connection))
    jobs = [Job(read_measure(connection, name).measure, level) for name in names]
    _require_two_lects(connection, level)
    analysis = Analysis()
    _run_all(connection, jobs, analysis, required=bool(measures))
    if not analysis.computed and not analysis.up_to_date:
        raise IsolectError("No measure can be run.\n" + str(analysis))
    if not measures:
        _renew_measures(connection, analysis, OF_MEASURES)
    return analysis


def statistics(connection: Connection, measures: Sequence[str] | None, level: str) -> Analysis:
    """Compute the statistics of the named measures, or of all that have been run. What they rest on is run first."""
    analysis = Analysis()
    if measures or not _measures_run(connection, level):
        analysis = analyze(connection, measures, level)
    else:
        _renew_measures(connection, analysis, ["measure"])
    names = [name for name in _measures_run(connection, level) if not measures or name in measures]
    # Variation within varieties is read from the participant level.
    if column(connection, "select 1 from participants group by variety_id having count(*) > 1"):
        within = [Job(name, "participant") for name in names if "words" in read_measure(connection, name).inputs]
        _run_all(connection, within, analysis, required=False, quiet=True)
    _run_all(connection, [Job(name, level, "statistics") for name in names], analysis, required=True)
    return analysis


def is_up_to_date(connection: Connection, kinds: Sequence[str], measure: str | None) -> bool:
    """Whether the vowels, the automatic cognates and these kinds of result, of one measure or of any, can be read."""
    return not (
        freshness.vowels_are_stale(connection)
        or freshness.stale_jobs(connection, [*kinds, "cognates"])
        or freshness.dropped_jobs(connection, kinds)
        or _lacks_results(connection, kinds, measure)
    )


def bring_up_to_date(
    connection: Connection, folder: Path, kinds: Sequence[str] = (), measure: str | None = None
) -> None:
    """Make `is_up_to_date` true, as far as the data allows. `folder` is the study's."""
    if freshness.vowels_are_stale(connection):
        from isolect.analysis.sound.vowels.measuring import measure_words

        measure_words(connection, folder)
    if freshness.stale_jobs(connection, ["cognates"]):
        from isolect.analysis.cognates.detection import detect

        detect(connection)
    for job in freshness.stale_jobs(connection, [kind for kind in kinds if kind in OF_SOUND]):
        _renew_sound_run(connection, folder, job)
    _renew_measures(connection, Analysis(), [kind for kind in OF_MEASURES if kind in kinds])
    if _lacks_results(connection, kinds, measure):
        step = statistics if "statistics" in kinds else analyze
        step(connection, [measure] if measure else None, "variety")


def has_only_sound(connection: Connection, level: str) -> bool:
    """Whether there are vowels or recordings to report on, but no two word lists to compare."""
    [facts] = QUERIES.rows(connection, "what_there_is", level=level)
    return bool(facts["has_sound"] and facts["n_lists"] < 2)


def _usual_measures(connection: Connection) -> list[str]:
    defined = column(connection, "select measure from measures")
    suited = [method for method in METHODS.values() if column(connection, f"select 1 from {method.usual_with} limit 1")]
    return [name for method in suited for name in method.usual if name in defined]


def _measures_run(connection: Connection, level: str) -> list[str]:
    return [job.measure for job in freshness.jobs_run(connection, ["measure"]) if job.level == level]


def _lacks_results(connection: Connection, kinds: Sequence[str], measure: str | None) -> bool:
    """Whether a kind of result has never been computed. Statistics are owed between varieties only."""
    if "measure" not in kinds:
        return False
    jobs = [job for job in freshness.jobs_run(connection, ["measure"]) if measure in (None, job.measure)]
    if not jobs:
        return not has_only_sound(connection, "variety")
    owed = [job for job in jobs if job.level == "variety" and "statistics" in kinds]
    return any(_lacking_statistics(connection, job) for job in owed)


def _lacking_statistics(connection: Connection, job: Job) -> list[str]:
    """Name the statistics that apply to a job's measure and level, but have no run."""
    query = "select statistic from runs where (measure, level, kind) = (?, ?, 'statistics')"
    present, measure = column(connection, query, [job.measure, job.level]), read_measure(connection, job.measure)
    return [
        name
        for name, statistic in STATISTICS.items()
        if name not in present and statistic.applies_to(measure, job.level)
    ]


def _renew_measures(connection: Connection, analysis: Analysis, kinds: Sequence[str]) -> None:
    """Run again what is stale or was dropped by a load, unless its measure is gone."""
    for kind in kinds:
        stale = freshness.stale_runs(connection, [kind])
        jobs = list(dict.fromkeys([*stale.values(), *freshness.dropped_jobs(connection, [kind])]))
        freshness.drop_runs(connection, stale)
        connection.execute("delete from dropped_runs where kind = ?", [kind])
        defined = column(connection, "select measure from measures")
        jobs = [job for job in jobs if job.measure in defined]
        if kind == "statistics":
            jobs = [job for job in jobs if job.measure in _measures_run(connection, job.level)]
        _run_all(connection, jobs, analysis, required=False)


def _renew_sound_run(connection: Connection, folder: Path, job: Job) -> None:
    """Run it with the settings that it had; or drop it, if the data no longer allows it."""
    settings = json.loads(scalar(connection, "select settings from runs where (measure, level, kind) = (?, ?, ?)", job))
    try:
        if job.kind == "phones":
            from isolect.analysis.sound.phones.classifying import run_phones

            run_phones(connection, folder, **settings)
        else:
            from isolect.analysis.sound.diphthongs.replacing import run_diphthongs

            run_diphthongs(connection, folder, [job.measure], settings["add"], settings["veto"], settings["seed"])
    except IsolectError as error:
        freshness.drop(connection, [job])
        if job.kind == "diphthongs":
            with freshness.unchecked(connection):
                Queries("isolect.analysis.sound.diphthongs").run(connection, "diphthong_rules")
        print(f"Dropped as out of date: the results of `isolect {job.kind}`. {error}", file=sys.stderr)


def _run_all(connection: Connection, jobs: list[Job], analysis: Analysis, required: bool, quiet: bool = False) -> None:
    """Run the jobs that have no fresh run. If `required`, a lack of data is an error; `quiet` omits the fresh ones."""
    if not jobs:
        return
    stale, digests = freshness.stale_runs(connection), freshness.digests_now(connection)
    freshness.drop_runs(connection, [run_id for run_id, job in stale.items() if job in jobs])
    for job in jobs:
        if _is_complete(connection, job):
            analysis.up_to_date.append(job)
            if not quiet:
                analysis.lines.append(f"{job}: already up to date.")
            continue
        connection.execute("delete from dropped_runs where (measure, level, kind) = (?, ?, ?)", job)
        measure = read_measure(connection, job.measure)
        try:
            # A job reads no other job's results but its own measure's, which are fresh.
            with freshness.unchecked(connection):
                summary = _compute(connection, job, measure, digests)
                summary += _record_basis(connection, job, measure)
        except LackOfData as lack:
            if required:
                raise IsolectError(f"{job} cannot be run: {lack}") from None
            analysis.skipped.append(job)
            analysis.lines.append(f"{job}: not run, because {lack}")
        else:
            analysis.computed.append(job)
            analysis.lines.append(f"{job}: {summary}")
    analysis.none_stale = set(stale.values()) <= set(jobs)


def _record_basis(connection: Connection, job: Job, measure: Measure) -> str:
    """Store what share of the cognate judgements behind a run is automatic, and say so: it is never left unsaid."""
    if "judgements" not in measure.inputs:
        return ""
    share = 0.0
    if scalar(connection, "select exists (from suggested_cognates) or count(automatic_sets) > 0 from elicitations"):
        share = scalar(connection, "select avg((judged_by = 'automatic')::integer) from judged_forms")
    connection.execute("update runs set automatic_share = ? where (measure, level, kind) = (?, ?, ?)", [share, *job])
    return f" {automatic_basis(share)}" if share and job.kind == "measure" else ""


def _is_complete(connection: Connection, job: Job) -> bool:
    if job.kind == "statistics":
        return not _lacking_statistics(connection, job)
    return job in freshness.jobs_run(connection, [job.kind])


def inputs_of(measure: Measure, statistic: str | None = None) -> list[str]:
    """Name what a measure, or one of its statistics, is computed from."""
    return [*measure.inputs, f"method {statistic}", *STATISTICS[statistic].inputs] if statistic else measure.inputs


def _compute(connection: Connection, job: Job, measure: Measure, digests: freshness.Digests) -> str:
    """Run a measure, or those of its statistics that are lacking. Returns a summary for the user."""
    if job.kind == "measure":
        return measure.method.run(connection, measure, Run(job, digests, inputs_of(measure)))
    from isolect.analysis.statistics.computing.groundwork import Groundwork, Results

    names, said = _lacking_statistics(connection, job), []
    work = Groundwork(connection, measure, job.level, names)
    settings = f"{measure}, resamples={work.choices.resamples}, permutations={work.choices.permutations}"
    for name in names:
        run_id = Run(job, digests, inputs_of(measure, name), name).record(connection, settings, measure.seed)
        results = Results(connection, run_id)
        import_module(f"isolect.analysis.statistics.computing.{name}").compute(work, results)
        said += results.said
    return " ".join(said) or f"computed the {' and '.join(names)}."


def _require_two_lects(connection: Connection, level: str) -> None:
    names = column(connection, "select lect from lects where level = ? limit 2", [level])
    if len(names) >= 2:
        return
    has = f"{counted(len(names), level)} only, {listed(names)}" if names else counted(0, level)
    advice = f"Load a second {level}."
    if level == "variety" and len(column(connection, "from participants limit 2")) > 1:
        advice = "Load a second variety, or compare its participants: isolect analyze STUDY --level participant"
    raise IsolectError(f"There is nothing to compare: the study has {has}. {advice}")
