"""Keeping the lexicon that most measures use (every transcribed word, by variety) ready in the study."""

import json

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.freshness import digests_now
from isolect.analysis.words.lexicon import CognateSets, Layout, Lexicon, read_lexicon
from isolect.analysis.words.selection import Selection
from isolect.schema.statements import scalar
from isolect.schema.version import VERSION

# A smaller list is numbered in a few milliseconds anyway.
RESPONSES_WORTH_AN_INDEX = 50_000


def index_words(connection: Connection) -> None:
    """Store the lexicon of a large list, unless the study has it as the words now stand."""
    if scalar(connection, "select count(segments) from elicitations") < RESPONSES_WORTH_AN_INDEX:
        connection.execute("delete from word_index")
        return
    fingerprint = f"{VERSION} {digests_now(connection)['words']}"
    connection.execute("delete from word_index where fingerprint <> ?", [fingerprint])
    if scalar(connection, "select count(*) from word_index"):
        return
    lexicon = read_lexicon(connection, Selection(), "variety")
    arrays = [np.asarray(a) for a in (lexicon.lect_ids, lexicon.concept_ids, lexicon.form_text, *lexicon.layout)]
    # They hold whole numbers, mostly small ones, so each is saved narrow. A column's name says how to restore it.
    columns = {
        json.dumps([place, a.dtype.str, a.shape]): a.ravel().astype(
            np.result_type(*map(_narrowest, (a.min(), a.max())))
        )
        for place, a in enumerate(arrays)
    } | {"texts": lexicon.texts}
    row = pa.table({name: pa.LargeListArray.from_arrays([0, len(values)], values) for name, values in columns.items()})
    file = pa.BufferOutputStream()
    with pa.ipc.new_stream(file, row.schema) as writer:
        writer.write(row)
    connection.execute("insert into word_index values (?, ?)", [fingerprint, file.getvalue().to_pybytes()])


def _narrowest(value: float) -> np.dtype[np.generic]:
    return np.min_scalar_type(int(value))


def lexicon_for(connection: Connection, selection: Selection, level: str, words_digest: str) -> Lexicon:
    """Get what `read_lexicon` would: from the index, if that was made from the words that have this checksum."""
    blob = None
    if level == "variety" and selection == Selection():
        blob = scalar(connection, "select arrays from word_index where fingerprint = ?", [f"{VERSION} {words_digest}"])
    if not blob:
        return read_lexicon(connection, selection, level)
    row = pa.ipc.open_stream(blob).read_next_batch()
    lect_ids, concept_ids, form_text, n_lects, *layout = (
        row[place].values.to_numpy().astype(dtype).reshape(shape)
        for place, dtype, shape in map(json.loads, row.column_names[:-1])
    )
    return Lexicon(
        lect_ids,
        concept_ids,
        row["texts"].values,
        form_text,
        CognateSets(*np.zeros((3, 0), np.int64)),
        Layout(int(n_lects), *layout),
        selection.parameters(level, None),
    )
