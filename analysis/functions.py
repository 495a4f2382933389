"""The SQL functions of isolect's own connections. Each takes and returns whole columns."""

from collections.abc import Callable
from importlib.resources import files
from typing import Any

import numpy as np
import polars as pl
import pyarrow as pa
from duckdb import DuckDBPyConnection as Connection
from duckdb.func import PythonUDFType

from isolect.analysis.phonetics.segmentation import MAX_FORM_LENGTH, normalise_segments, segment_text
from isolect.schema.definitions import definitions_in
from isolect.schema.errors import IsolectError

_SEGMENTED = "\x1f"  # as in ipa_text.sql
_WORD_PAIRS = (
    "struct(speaker_elicitation_id bigint, hearer_elicitation_id bigint, distance double, weight double, "
    "level varchar)[]"
)


def register_functions(connection: Connection) -> None:
    def compare(measures: pa.Array, speakers: pa.Array, hearers: pa.Array) -> pa.Array:
        from isolect.analysis.measures import drill_down

        # The connection itself is busy with the query that called us.
        with connection.cursor() as cursor:
            cells = zip(measures.to_pylist(), speakers.to_pylist(), hearers.to_pylist(), strict=True)
            return pa.array([drill_down.compare(cursor, *cell).to_pylist() for cell in cells])

    functions: dict[str, tuple[Callable[..., Any], int, str]] = {
        "isolect_segments": (_segments, 1, "varchar[]"),
        "isolect_levenshtein": (_levenshtein, 2, "integer"),
        "isolect_compare": (compare, 3, _WORD_PAIRS),
    }
    for name, (function, arity, returns) in functions.items():
        connection.create_function(
            name, function, ["varchar"] * arity, connection.sqltype(returns), type=PythonUDFType.ARROW
        )
    macros = definitions_in(files("isolect.sql") / "connection")
    for name in sorted(macros, key=lambda name: name != "ipa_text"):
        connection.execute(macros[name])


def _segmented(*columns: pa.ChunkedArray) -> tuple[pa.Array, list[np.ndarray]]:
    """The columns' distinct words as segments separated by spaces, and each row's place among them."""
    words = pa.concat_arrays([chunk for column in columns for chunk in column.chunks]).dictionary_encode()
    text = pl.Series(words.dictionary)
    given = text.str.starts_with(_SEGMENTED)
    segments = segment_text(text) if not given.all() else text
    if given.any():
        segments = normalise_segments(text.str.slice(1)).zip_with(given, segments)
    return segments.fill_null("").to_arrow(), np.split(words.indices.to_numpy().astype(np.int64), len(columns))


def _segments(words: pa.ChunkedArray) -> pa.Array:
    texts, [places] = _segmented(words)
    return pl.Series(texts).str.extract_all(r"\S+").gather(places).to_arrow()


def _levenshtein(a: pa.ChunkedArray, b: pa.ChunkedArray) -> pa.Array:
    from isolect.analysis.alignment.aligner import Aligner
    from isolect.analysis.alignment.costs import STEPS, unit_costs
    from isolect.analysis.alignment.words import encode, longest

    texts, [spoken, known] = _segmented(a, b)
    words, segments = encode(texts)
    if longest(words) > MAX_FORM_LENGTH:
        raise IsolectError(f"A word of {longest(words):,} segments is over the limit of {MAX_FORM_LENGTH}.")
    aligner = Aligner(words, unit_costs(len(segments)))
    return pa.array((aligner.score_pairs(spoken, known) // (STEPS * aligner.ticks_per_unit)).astype(np.int32))
