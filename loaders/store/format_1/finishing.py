"""The last step of the migration from format 1, once the study has its new tables and views."""

import sys

from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.freshness import OF_MEASURES, Job, Run, digests_now
from isolect.analysis.methods.defining import read_measure
from isolect.analysis.steps import inputs_of
from isolect.loaders.store.building import build
from isolect.loaders.store.edits import capture_edits
from isolect.loaders.store.kinds import KINDS
from isolect.loaders.store.segments import update_phonemes
from isolect.schema.statements import Queries, column
from isolect.schema.wording import listed

QUERIES = Queries("isolect.loaders.store.format_1")
_NAMES = "select variety from varieties union all select concept from concepts"


def finish_migration(connection: Connection) -> None:
    """Let the results that held go on holding, and turn all that differs from the source rows into edits."""
    update_phonemes(connection)  # Else the build would seem to change them, by dropping the unused ones.
    digests = digests_now(connection)
    query = "select run_id, statistic, measure, level, kind from runs semi join isolect_fresh_runs using (run_id)"
    for run_id, statistic, *parts in connection.execute(query).fetchall():
        job = Job(*parts)
        if job.kind in OF_MEASURES:
            run = Run(job, digests, inputs_of(read_measure(connection, job.measure), statistic))
        else:
            run = Run.of_step(connection, job)
        run.record_inputs(connection, run_id)
    QUERIES.run(connection, "prepare_first_build")
    names = set(column(connection, _NAMES))
    capture_edits(connection, {kind.table for kind in KINDS})
    build(connection)
    if merged := sorted(names - set(column(connection, _NAMES))):
        print(f"Now one with a name that another file spells alike: {listed(merged)}.", file=sys.stderr)
