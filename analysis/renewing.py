"""Once a study has measured vowels or automatic cognates, they are kept in step with its words."""

from pathlib import Path

from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.inventory import apply_corrections
from isolect.schema.queries import scalar
from isolect.schema.results import cognates_are_outdated, vowels_are_outdated


def inputs_are_outdated(connection: Connection) -> bool:
    return vowels_are_outdated(connection) or cognates_are_outdated(connection)


def renew_inputs(connection: Connection, folder: Path) -> None:
    """`folder` is the study's."""
    if not scalar(connection, "select exists (from measured_words) or detected_from is not null from cognate_settings"):
        return
    apply_corrections(connection)
    if vowels_are_outdated(connection):
        from isolect.analysis.speech.measuring import measure_words

        measure_words(connection, folder)
    if cognates_are_outdated(connection):
        from isolect.analysis.cognates.detection import detect

        detect(connection)
