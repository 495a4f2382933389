"""Keeping segments, and the table of phonemes, in step with the forms."""

import json

from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.phonetics.features import phoneme_of
from isolect.analysis.phonetics.symbols import MAX_FORM_LENGTH
from isolect.schema.errors import IsolectError
from isolect.schema.queries import Queries, append, column, scalar, staged

QUERIES = Queries("isolect.analysis")


def has_corrections(connection: Connection) -> bool:
    return bool(scalar(connection, "select count(*) from corrected_forms"))


def require_segmented(connection: Connection) -> None:
    if has_corrections(connection):
        raise IsolectError("Forms were edited since they were segmented. Run `isolect analyze` first.")


def apply_corrections(connection: Connection) -> bool:
    """Segment the forms that were edited in the study, if any. Segments that were edited themselves are kept."""
    if not has_corrections(connection):
        return False
    import polars as pl

    from isolect.analysis.phonetics.profiles import Profile
    from isolect.analysis.phonetics.segmentation import normalise_segments

    QUERIES.run(connection, "number_responses")
    parts = []
    for (options,), rows in QUERIES.frame(connection, "corrected_forms").group_by("options"):
        read_as = json.loads(options)  # A form is corrected in the notation of its file.
        profile = Profile(read_as.get("notation", "ipa"), tuple(map(tuple, read_as.get("rules", []))))
        segments = pl.when("keep_segments").then(normalise_segments(rows["segments"]))
        parts.append(rows.with_columns(segments=segments.otherwise(profile.segments(rows["form"], rows["variety"]))))
    if not parts:
        return True
    rows = pl.concat(parts)
    length = pl.max_horizontal(pl.col("form").str.len_chars(), pl.col("segments").str.count_matches(" "))
    for too_long in rows.filter(length > MAX_FORM_LENGTH)["elicitation_id"]:
        raise IsolectError(f"The form with elicitation_id {too_long} is over {MAX_FORM_LENGTH} characters long.")
    with staged(connection, corrections=rows.to_arrow()):
        QUERIES.run(connection, "apply_corrections")
    update_inventory(connection)
    return True


def update_inventory(connection: Connection) -> list[str]:
    """Add the new segments to `phonemes`, and return those of them that are not IPA."""
    new = {segment: phoneme_of(segment) for segment in column(connection, QUERIES.text("new_segments"))}
    if new:
        import pyarrow as pa

        rows = [{"segment": segment, "kind": it.kind, "other": it.other} | it.values for segment, it in new.items()]
        append(connection, "phonemes", pa.Table.from_pylist(rows))
    return [segment for segment, phoneme in new.items() if phoneme.kind == "unknown"]
