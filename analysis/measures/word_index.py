"""Keeping the lexicon that most measures use (every transcribed word, by variety) ready in the study."""

import io

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.measures.lexicon import CognateSets, Layout, Lexicon, read_lexicon, selection_of
from isolect.analysis.measures.settings import Measure
from isolect.schema.queries import scalar
from isolect.schema.version import VERSION

# A smaller list is numbered in a few milliseconds anyway.
RESPONSES_WORTH_AN_INDEX = 50_000


def index_words(connection: Connection) -> None:
    fingerprint = f"{VERSION} {scalar(connection, 'select word_list from data_fingerprints')}"
    connection.execute("delete from word_index where fingerprint <> ?", [fingerprint])
    responses = scalar(connection, "select count(segments) from elicitations")
    if responses < RESPONSES_WORTH_AN_INDEX or scalar(connection, "select count(*) from word_index"):
        return
    lexicon = read_lexicon(connection, Measure("lexical"), "variety")
    texts = np.frombuffer("\n".join(lexicon.texts.to_pylist()).encode(), np.uint8)
    file = io.BytesIO()
    for array in map(np.asarray, (texts, lexicon.lect_ids, lexicon.concept_ids, lexicon.form_text, *lexicon.layout)):
        # They hold whole numbers, mostly small ones: each is saved narrow, after an empty one of its own type.
        narrow = np.result_type(np.min_scalar_type(int(array.min())), np.min_scalar_type(int(array.max())))
        np.save(file, np.empty(0, array.dtype))
        np.save(file, array.astype(narrow))
    connection.execute("insert into word_index values (?, ?)", [fingerprint, file.getvalue()])


def lexicon_for(connection: Connection, measure: Measure, level: str, word_list: str) -> Lexicon:
    """As `read_lexicon`, from the index if it was made from the `word_list` with this fingerprint."""
    query = "select arrays from word_index where fingerprint = ?"
    usual = level == "variety" and not (measure.needs_cognates or measure.first_round_only or measure.as_typed)
    if not (blob := usual and scalar(connection, query, [f"{VERSION} {word_list}"])):
        return read_lexicon(connection, measure, level)
    file, arrays = io.BytesIO(blob), []
    while file.tell() < len(blob):
        own_type = np.load(file).dtype
        arrays.append(np.load(file).astype(own_type))
    texts, lect_ids, concept_ids, form_text, n_lects, *layout = arrays
    return Lexicon(
        lect_ids,
        concept_ids,
        pc.split_pattern(pa.array([texts.tobytes().decode()]), "\n").flatten(),
        form_text,
        CognateSets(*np.zeros((3, 0), np.int64)),
        Layout(int(n_lects), *layout),
        selection_of(measure, level, None),
    )
