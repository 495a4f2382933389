"""Deciding which measures to run, and saying what became of each."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.inventory import apply_corrections, has_corrections
from isolect.analysis.measures.settings import LEVELS, Measure, read_measure
from isolect.schema.errors import IsolectError, LackOfData
from isolect.schema.queries import column, records
from isolect.schema.results import drop_runs, stale_runs
from isolect.schema.wording import counted, listed

DEFAULT_MEASURES = ("cognate", "lexical", "pronunciation", "features")


@dataclass
class Analysis:
    """What became of each measure and level. `str()` of it is what the command prints."""

    computed: list[tuple[str, str]] = field(default_factory=list)
    up_to_date: list[tuple[str, str]] = field(default_factory=list)
    skipped: list[tuple[str, str]] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    none_stale: bool = field(default=False, repr=False)  # known to hold for the whole study

    def __str__(self) -> str:
        return "\n".join(self.lines)


def analyze(connection: Connection, measures: Sequence[str] | None, level: str) -> Analysis:
    """Run the named measures. With none named: the usual ones that the data allows, and whatever is stale."""
    if level not in LEVELS:
        raise IsolectError(f'There is no level "{level}". Choose variety or participant.')
    defined = column(connection, "select measure from measures")
    names = dict.fromkeys(measures or (name for name in DEFAULT_MEASURES if name in defined))
    wanted = [(read_measure(connection, name), level) for name in names]
    _require_two_lects(connection, level)
    analysis = Analysis()
    _run_all(connection, wanted, analysis, must=bool(measures))
    if not analysis.computed and not analysis.up_to_date:
        raise IsolectError("No measure can be run.\n" + str(analysis))
    if not measures:
        _renew(connection, analysis)
    return analysis


def is_up_to_date(connection: Connection, with_results: bool, measure: str | None) -> bool:
    """Whether the study can be read as it is: its segments and, if wanted, its results or those of one measure."""
    if has_corrections(connection):
        return False
    if not with_results:
        return True
    return _has_run(connection, measure) and not (stale_runs(connection) or column(connection, "from dropped_runs"))


def bring_up_to_date(connection: Connection, with_results: bool, measure: str | None) -> None:
    apply_corrections(connection)
    if with_results:
        _renew(connection, Analysis())
        if not _has_run(connection, measure):
            analyze(connection, [measure] if measure else None, "variety")


def _has_run(connection: Connection, measure: str | None) -> bool:
    return bool(column(connection, "select run_id from runs where measure = coalesce(?, measure)", [measure]))


def _renew(connection: Connection, analysis: Analysis) -> None:
    """Recompute the stale results, or drop those that no longer can be."""
    stale = stale_runs(connection)
    drop_runs(connection, [run["run_id"] for run in stale])
    stale += records(connection, "delete from dropped_runs returning *")
    defined = column(connection, "select measure from measures")
    wanted = [(read_measure(connection, run["measure"]), run["level"]) for run in stale if run["measure"] in defined]
    _run_all(connection, wanted, analysis, must=False)


def _run_all(connection: Connection, wanted: list[tuple[Measure, str]], analysis: Analysis, must: bool) -> None:
    if not wanted:
        return
    inputs = _inputs(connection)
    for measure, level in wanted:
        name = measure.measure
        label = name if level == "variety" else f"{name}, between participants"
        runs = records(connection, "from runs where measure = ? and level = ?", [name, level])
        if any(run["fingerprint"] == inputs[name]["fingerprint"] for run in runs):
            analysis.up_to_date.append((name, level))
            analysis.lines.append(f"{label}: already up to date.")
            continue
        drop_runs(connection, [run["run_id"] for run in runs])
        connection.execute("delete from dropped_runs where measure = ? and level = ?", [name, level])
        from isolect.analysis.measures.runs import run_measure  # Only now is numba worth importing.

        try:
            summary = run_measure(connection, measure, level, inputs[name])
        except LackOfData as lack:
            if must:
                raise IsolectError(f"{label} cannot be run: {lack}") from None
            analysis.skipped.append((name, level))
            analysis.lines.append(f"{label}: not run, because {lack}")
        else:
            analysis.computed.append((name, level))
            analysis.lines.append(f"{label}: {summary}")
    runs = records(connection, "from runs")
    analysis.none_stale = all(run["fingerprint"] == inputs.get(run["measure"], {}).get("fingerprint") for run in runs)


def _inputs(connection: Connection) -> dict[str, dict[str, str]]:
    """The rows of measure_inputs, once every form has its segments."""
    rows = records(connection, "from measure_inputs")
    # A word list is indexed only when it is segmented, which saves looking through it again.
    indexed = column(connection, "select 1 from word_index where ends_with(fingerprint, ?)", [rows[0]["word_list"]])
    if not indexed and apply_corrections(connection):
        rows = records(connection, "from measure_inputs")
    return {row["measure"]: row for row in rows}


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
