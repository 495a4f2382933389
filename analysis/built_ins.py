"""What this version of isolect brings to any study that it opens: settings, measures and versions of methods."""

from dataclasses import asdict, fields

from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.freshness import VERSIONS
from isolect.analysis.measures.built_in import BUILT_IN_MEASURES
from isolect.analysis.measures.settings import Measure
from isolect.schema.database import info, set_info
from isolect.schema.statements import column, literal

_SQL_TYPES = {str: "varchar", type(None): "varchar", bool: "boolean", int: "integer", float: "double"}
_SETTINGS = [field for field in fields(Measure) if "meaning" in field.metadata]


def built_ins_as_text() -> str:
    """Changes whenever `install_built_ins` would do something else."""
    return repr([VERSIONS, [(one.name, one.default, one.metadata) for one in _SETTINGS], BUILT_IN_MEASURES])


def install_built_ins(connection: Connection) -> None:
    _add_settings(connection)
    _add_measures(connection)
    connection.execute("delete from method_versions")
    connection.executemany("insert into method_versions values (?, ?)", list(VERSIONS.items()))


def _add_settings(connection: Connection) -> None:
    """Give `measures` a column for each setting that it lacks, so that a new setting needs no migration."""
    present = connection.sql("from measures").columns
    for setting in _SETTINGS:
        name, sql_type = setting.name, _SQL_TYPES[type(setting.default)]
        default = "null" if setting.default is None else f"{literal(str(setting.default))}::{sql_type}"
        if name not in present:
            connection.execute(f"alter table measures add column {name} {sql_type} default {default}")
        connection.execute(f"comment on column measures.{name} is {literal(setting.metadata['meaning'])}")
        connection.execute(f"insert or replace into measure_settings values (?, ({default})::varchar)", [name])


def _add_measures(connection: Connection) -> None:
    """Add the built-in measures that are new to the study. One that the user has changed or deleted stays so."""
    offered = set((info(connection, "built_in_measures") or "").split())
    present = set(column(connection, "select measure from measures"))
    for measure in BUILT_IN_MEASURES:
        if measure.measure not in offered | present:
            row = asdict(measure)
            connection.execute(f"insert into measures ({', '.join(row)}) values (${', $'.join(row)})", row)
    offered |= {measure.measure for measure in BUILT_IN_MEASURES}
    set_info(connection, "built_in_measures", " ".join(sorted(offered)))
