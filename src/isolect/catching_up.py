"""Before a study is changed or shown: taking in the edits that were made to it, and renewing what they outdate."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from duckdb import DuckDBPyConnection as Connection

from isolect.access import Access
from isolect.analysis import steps
from isolect.loaders.store.edits import capture_edits, edited_tables


@contextmanager
def changing(access: Access) -> Iterator[Connection]:
    """A transaction that starts from a study in which every edit so far has taken effect."""
    with access.writing() as connection:
        build_if_edited(connection)
        yield connection


def build_if_edited(connection: Connection) -> None:
    if changed := capture_edits(connection):
        from isolect.loaders.store.building import build

        build(connection, changed)


def take_in_edits(access: Access) -> None:
    """Build the study if another program has edited it. Otherwise it is only read."""
    with access.reading() as connection:
        if not edited_tables(connection):
            return
    with changing(access):
        pass


def bring_up_to_date(access: Access, kinds: Sequence[str] = (), measure: str | None = None) -> None:
    """Renew the vowels, the automatic cognates, and these kinds of result. If all is well, the study is only read."""
    take_in_edits(access)
    with access.reading() as connection:
        if steps.is_up_to_date(connection, kinds, measure):
            return
    with access.writing() as connection:
        steps.bring_up_to_date(connection, access.folder, kinds, measure)
