"""The study's table of measures: reading a measure from it, and adding one."""

from typing import Any

from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.measures.measure import Measure
from isolect.analysis.measures.settings import COST_MODELS
from isolect.analysis.methods.registry import all_settings, make_measure
from isolect.schema.errors import IsolectError
from isolect.schema.statements import column, identifier, records, scalar
from isolect.schema.wording import suggestion


def read_measure(connection: Connection, name: str) -> Measure:
    """Read a row of `measures`, and check it: the user may have edited it."""
    rows = records(connection, "from measures where measure = ?", [name])
    if not rows:
        known = column(connection, "select measure from measures order by measure")
        raise IsolectError(f'There is no measure "{name}". {suggestion(name, known)}')
    [row] = rows
    measure = make_measure(name, row["description"], **{setting.name: row[setting.name] for setting in all_settings()})
    if measure.costs not in COST_MODELS:
        known = [*COST_MODELS, *column(connection, "select distinct cost_table from cost_tables order by 1")]
        if measure.costs not in known:
            raise IsolectError(
                f'The measure "{name}" has costs = {measure.costs}, which is neither built in nor in cost_tables. '
                f"Choose from: {', '.join(known)}."
            )
    return measure


def store_measure(connection: Connection, measure: Measure) -> None:
    """Add a measure to the study, or change the one of its name."""
    defaults = {setting.name: setting.default for setting in all_settings()}
    row = {"measure": measure.measure, "description": measure.description} | defaults | measure.settings
    columns = ", ".join(map(identifier, row))
    connection.execute(f"insert or replace into measures ({columns}) values (${', $'.join(row)})", row)


def define_measure(
    connection: Connection, name: str, like: str | None, overwrite: bool, settings: dict[str, Any]
) -> str:
    """Add a measure that differs in these settings from another, or from the defaults. Returns it in plain words."""
    if not name.strip():
        raise IsolectError("A measure needs a name.")
    start = read_measure(connection, like).settings if like else {}
    measure = make_measure(name, **start | settings)
    if column(connection, "from measures where measure = ?", [name]) and not overwrite:
        raise IsolectError(f'There is a measure "{name}" already. Choose another name, or give --replace.')
    store_measure(connection, measure)
    # Reading what the measure names refuses a cost table or rule set that the study lacks.
    if read_measure(connection, name).costs not in COST_MODELS:
        from isolect.analysis.scoring.cost_tables import read_cost_table

        read_cost_table(connection, measure.costs)
    if measure.rule_set:
        from isolect.analysis.rules.rule_sets import engine_for

        engine_for(connection, measure.rule_set)
    return str(scalar(connection, "select definition from measure_definitions where measure = ?", [name]))
