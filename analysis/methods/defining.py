"""Adding a measure to a study."""

from dataclasses import asdict, replace
from typing import Any

from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.measures.choices import COST_MODELS
from isolect.analysis.measures.settings import Measure, read_measure
from isolect.analysis.scoring.cost_tables import read_cost_table
from isolect.schema.errors import IsolectError
from isolect.schema.statements import column, scalar
from isolect.schema.wording import suggestion


def define_measure(
    connection: Connection, name: str, like: str | None, overwrite: bool, settings: dict[str, Any]
) -> str:
    """Returns the definition in plain words."""
    if not name.strip():
        raise IsolectError("A measure needs a name.")
    known = Measure.__dataclass_fields__.keys() - {"measure"}
    for setting in settings.keys() - known:
        raise IsolectError(f'A measure has no setting "{setting}". {suggestion(setting, sorted(known))}')
    start = read_measure(connection, like) if like else Measure(name)
    measure = replace(start, **{"measure": name, "description": None, **settings})
    if column(connection, "from measures where measure = ?", [name]) and not overwrite:
        raise IsolectError(f'There is a measure "{name}" already. Choose another name, or give --replace.')
    row = asdict(measure)
    connection.execute(f"insert or replace into measures ({', '.join(row)}) values (${', $'.join(row)})", row)
    if read_measure(connection, name).costs not in COST_MODELS:
        read_cost_table(connection, measure.costs)
    if measure.rule_set:
        from isolect.analysis.rules.rule_sets import engine_for

        engine_for(connection, measure.rule_set)
    return str(scalar(connection, "select definition from measure_definitions where measure = ?", [name]))
