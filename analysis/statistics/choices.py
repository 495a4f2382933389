"""Reading and changing the user's choices for the statistics, which are the one row of statistics_settings."""

from dataclasses import dataclass
from typing import Any

from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.words.lects import find_lects
from isolect.schema.errors import IsolectError
from isolect.schema.statements import records

LINKAGE_NAMES = ("complete", "upgma", "wpgma", "ward")
MOST_CLUSTERS = 12
_RANGES = {"n_clusters": (2, MOST_CLUSTERS), "resamples": (1, 10_000), "permutations": (1, 1_000_000)}


@dataclass(frozen=True)
class Choices:
    reference_id: int | None
    linkage: str | None
    n_clusters: int | None
    resamples: int
    permutations: int


def read_choices(connection: Connection) -> Choices:
    """Read the choices, and refuse any that is out of range."""
    rows = records(connection, f"select {', '.join(Choices.__dataclass_fields__)} from statistics_settings")
    if len(rows) != 1:
        raise IsolectError(f"The table statistics_settings has {len(rows)} rows, but must have one.")
    [row] = rows
    if row["linkage"] not in (None, *LINKAGE_NAMES):
        raise IsolectError(f'There is no linkage "{row["linkage"]}". Choose from: {", ".join(LINKAGE_NAMES)}.')
    for name, (least, most) in _RANGES.items():
        if row[name] is not None and not least <= row[name] <= most:
            raise IsolectError(f"{name} is {row[name]}, but must be from {least} to {most:,}.")
    return Choices(**row)


def change_choices(connection: Connection, reference: str | None, **values: Any) -> None:
    """Store new choices, with the reference variety given by name. None leaves a choice as it is."""
    if reference is not None:
        level, [values["reference_id"]] = find_lects(connection, [reference])
        if level != "variety":
            raise IsolectError(f'"{reference}" is a participant. The reference is a variety; ranking() takes either.')
    for name, value in values.items():
        if value is not None:
            connection.execute(f"update statistics_settings set {name} = ?", [value])
    read_choices(connection)  # To refuse a bad choice at once.
