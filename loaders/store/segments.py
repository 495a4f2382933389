"""Keeping the segments of edited forms, and the table of phonemes, in step with the forms."""

import json

import polars as pl
from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.phonetics.features import FEATURES, phoneme_of
from isolect.analysis.phonetics.profiles import Profile
from isolect.analysis.phonetics.segmentation import normalise_segments
from isolect.analysis.phonetics.symbols import MAX_FORM_LENGTH
from isolect.loaders.store.edits import QUERIES
from isolect.schema.errors import IsolectError
from isolect.schema.statements import append, column, records, staged


def segment_edited_forms(connection: Connection) -> None:
    """Segment each edited form of the next build in the notation of its file. Edited segments are only normalised."""
    parts = []
    for (options,), rows in QUERIES.frame(connection, "edited_forms").group_by("options"):
        read_as = json.loads(options)
        profile = Profile(read_as.get("notation", "ipa"), tuple(map(tuple, read_as.get("rules", []))))
        derived = profile.segments(rows["form"], rows["variety"])
        segments = pl.when("keeps_segments").then(normalise_segments(rows["segments"])).otherwise(derived)
        parts.append(
            rows.with_columns(segments=segments, is_needless=pl.col("has_both_edited") & (segments == derived))
        )
    if not parts:
        return
    rows = pl.concat(parts)
    length = pl.max_horizontal(pl.col("form").str.len_chars(), pl.col("segments").str.count_matches(" "))
    for too_long in rows.filter(length > MAX_FORM_LENGTH)["row_id"]:
        raise IsolectError(f"The form with elicitation_id {too_long} is over {MAX_FORM_LENGTH} characters long.")
    with staged(connection, segments=rows.to_arrow()):
        QUERIES.run(connection, "store_segments")


def update_phonemes(connection: Connection) -> None:
    """Give each segment in use a row in `phonemes`. The row of any other segment stays only if the user changed it."""
    in_use = set(column(connection, QUERIES.text("segments_in_use")))
    stored = {row["segment"]: row for row in records(connection, "from phonemes")}
    if new := sorted(in_use - stored.keys()):
        append(connection, "phonemes", pl.DataFrame(map(_default_row, new), infer_schema_length=None).to_arrow())
    if unused := [segment for segment in stored.keys() - in_use if stored[segment] == _default_row(segment)]:
        connection.execute("delete from phonemes where list_contains(?, segment)", [unused])


def _default_row(segment: str) -> dict[str, object]:
    phoneme = phoneme_of(segment)
    features = {name: float(phoneme.values[name]) for name in FEATURES}
    return {"segment": segment, "kind": phoneme.kind, "other": phoneme.other, **features}
