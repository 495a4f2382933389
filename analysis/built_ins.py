"""What this version of isolect brings to any study that it opens: settings, measures, and facts about its methods."""

from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.freshness import STEPS
from isolect.analysis.methods.defining import store_measure
from isolect.analysis.methods.registry import METHODS, all_settings, built_in_measures
from isolect.analysis.statistics.registry import STATISTICS
from isolect.schema.database import info, set_info
from isolect.schema.statements import column, literal

_SQL_TYPES = {str: "varchar", type(None): "varchar", bool: "boolean", int: "integer", float: "double"}


def built_ins_as_text() -> str:
    """Describe the built-ins in a text that changes whenever `install_built_ins` would do something else."""
    return repr([_versions(), _method_rows(), all_settings(), [method.built_in for method in METHODS.values()]])


def install_built_ins(connection: Connection) -> None:
    _add_settings(connection)
    _add_measures(connection)
    connection.execute("delete from method_versions; delete from measure_methods")
    connection.executemany("insert into method_versions values (?, ?)", _versions())
    connection.executemany("insert into measure_methods values (?, ?, ?, ?, ?, ?, ?, ?, ?)", _method_rows())


def _versions() -> list[tuple[str, int]]:
    return [(name, versioned.version) for named in (METHODS, STATISTICS, STEPS) for name, versioned in named.items()]


def _method_rows() -> list[tuple[object, ...]]:
    """The rows of measure_methods, through which views and reports know a method."""
    return [
        (
            *(method.name, method.wording, method.reference, method.item, method.linkage, method.variants),
            *(method.compares_words, method.by_cognacy, "pairing" in method.reads),
        )
        for method in METHODS.values()
    ]


def _add_settings(connection: Connection) -> None:
    """Give `measures` a column for each setting that it lacks, so that a new setting needs no migration."""
    present = connection.sql("from measures").columns
    for setting in all_settings():
        name, sql_type = setting.name, _SQL_TYPES[type(setting.default)]
        default = "null" if setting.default is None else f"{literal(str(setting.default))}::{sql_type}"
        if name not in present:
            connection.execute(f'alter table measures add column "{name}" {sql_type} default {default}')
        connection.execute(f'comment on column measures."{name}" is {literal(setting.meaning)}')
        connection.execute(
            f"insert or replace into measure_settings values (?, ({default})::varchar, map(?, ?))",
            [name, list(setting.phrases), list(setting.phrases.values())],
        )


def _add_measures(connection: Connection) -> None:
    """Add the built-in measures that are new to the study. One that the user has changed or deleted stays so."""
    offered = set((info(connection, "built_in_measures") or "").split())
    present = set(column(connection, "select measure from measures"))
    for measure in built_in_measures():
        if measure.measure not in offered | present:
            store_measure(connection, measure)
        offered.add(measure.measure)
    set_info(connection, "built_in_measures", " ".join(sorted(offered)))
