"""Finding varieties or participants by name."""

from duckdb import DuckDBPyConnection as Connection

from isolect.schema.errors import IsolectError
from isolect.schema.wording import listed, suggestion


def find_lects(connection: Connection, names: list[str], level: str = "") -> tuple[str, list[int]]:
    """Look up names, and return the level that has them all and their ids.

    Varieties are tried before participants, unless `level` is given.
    """
    rows = connection.execute("select level, lect, lect_id from lects order by level desc, lect").fetchall()
    ids = {(level, lect): lect_id for level, lect, lect_id in rows}
    known = dict.fromkeys(lect for _, lect in ids)
    for name in names:
        if name not in known:
            raise IsolectError(f'There is no variety or participant "{name}". {suggestion(name, known)}')
    if len(set(names)) < len(names):
        raise IsolectError(f"{listed(names)}: name different varieties or participants.")
    for candidate in [level] if level else ["variety", "participant"]:
        if all((candidate, name) in ids for name in names):
            return candidate, [ids[candidate, name] for name in names]
    raise IsolectError(f"{listed(names)} mix varieties and participants. Name only the one or the other.")


def names_of(connection: Connection, level: str) -> dict[int, str]:
    """The name of each variety, or of each participant, by its id."""
    return dict(connection.execute("select lect_id, lect from lects where level = ?", [level]).fetchall())
