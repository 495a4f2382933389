"""The words behind one cell, for `compare()`."""

import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.inventory import has_corrections
from isolect.analysis.measures.lexicon import read_lexicon
from isolect.analysis.measures.runs import comparison_of
from isolect.analysis.measures.settings import read_measure
from isolect.analysis.measures.word_pairs import word_pairs
from isolect.schema.errors import IsolectError
from isolect.schema.lects import find_lects


def compare(connection: Connection, name: str, speaker: str, hearer: str) -> pa.Table:
    """Rows as in word_pairs, with their level."""
    measure = read_measure(connection, name)
    level, ids = find_lects(connection, [speaker, hearer])
    if has_corrections(connection):
        raise IsolectError("Forms were edited since they were segmented. Run `isolect analyze` first.")
    comparison = comparison_of(measure, read_lexicon(connection, measure, level, only=ids))
    examples = comparison.lexicon.examples(connection)
    pairs = pa.concat_tables(word_pairs(comparison, batch, examples) for batch in comparison.batches())
    pairs = pairs.filter(pc.field("speaker_id") == ids[0]).drop_columns(["speaker_id", "hearer_id"])
    return pairs.append_column("level", pa.repeat(level, len(pairs)))
