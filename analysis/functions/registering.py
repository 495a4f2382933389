"""The SQL functions of isolect's own connections. Each takes and returns whole columns."""

import re
import threading
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import numpy as np
import polars as pl
import pyarrow as pa
from duckdb import DuckDBPyConnection as Connection
from duckdb.func import PythonUDFType

from isolect.analysis.arrays import Ints, starts_of
from isolect.analysis.phonetics.segmentation import normalise_segments, segment_text
from isolect.schema.errors import IsolectError
from isolect.sql.installer import connection_macros

if TYPE_CHECKING:
    from isolect.analysis.functions.word_distances import WordDistances
    from isolect.analysis.rules.engine import Engine

_SEGMENTED = "\x1f"  # as in ipa_text.sql
_ALIGNMENT = "struct(a varchar, b varchar)[]"
_WORD_PAIRS = (
    "struct(speaker_id bigint, hearer_id bigint, "
    "speaker_elicitation_id bigint, hearer_elicitation_id bigint, distance double, weight double, "
    f"alignment {_ALIGNMENT}, level varchar)[]"
)
_OBSERVATIONS = "struct(role varchar, lect_id bigint, lect varchar, item bigint, s double, n double, level varchar)[]"


class Functions:
    """They read the study through a cursor, since the connection is busy with the query that calls them.

    A cursor sees only what is committed.
    """

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._measures: dict[str | None, WordDistances] = {}
        self._engines: dict[str, Engine] = {}
        self._lock = threading.RLock()
        text = ["varchar"]
        functions: dict[str, tuple[Callable[..., Any], list[str], str]] = {
            "isolect_observations": (self._observations, [*text * 2, "varchar[]"], _OBSERVATIONS),
            "isolect_segments": (_segments, text, "varchar[]"),
            "isolect_levenshtein": (self._levenshtein, text * 2, "integer"),
            "isolect_distance": (self._distance, text * 3, "double"),
            "isolect_align": (self._align, text * 3, _ALIGNMENT),
            "isolect_derive": (self._derive, text * 3, "struct(rule varchar, class varchar, form varchar)[]"),
            "isolect_compare": (self._compare, [*text * 2, *["varchar[]"] * 2], _WORD_PAIRS),
        }
        for name, (function, takes, returns) in functions.items():
            types: list[Any] = [connection.sqltype(one) for one in takes]
            # Otherwise the planner makes the call itself and keeps a whole table as a constant, value by value.
            is_table = returns in (_OBSERVATIONS, _WORD_PAIRS)
            connection.create_function(
                name, function, types, connection.sqltype(returns), type=PythonUDFType.ARROW, side_effects=is_table
            )
        self._undefined = dict(connection_macros())

    def define(self, names: Iterable[str] | None = None) -> None:
        """Create the macros among these names, or all. Creating all takes longer than most queries."""
        for name in list(self._undefined if names is None else names):
            if definition := self._undefined.pop(name, None):
                self.define(re.findall(r"(\w+)\(", definition))  # A macro must exist before another uses it.
                self._connection.execute(definition)

    def forget(self) -> None:
        """To be called when the study changes."""
        self._measures.clear()
        self._engines.clear()

    def _derive(self, words: pa.ChunkedArray, names: pa.ChunkedArray, varieties: pa.ChunkedArray) -> pa.Array:
        """For each word, itself and then each step of its derivation. No variety means that every rule applies."""
        texts, [places] = _distinct(words)
        keys = pl.DataFrame({"place": places, "name": pl.Series(names), "variety": pl.Series(varieties)})
        distinct, segments, found = keys.unique(), _segmented(texts).to_pylist(), []
        for place, name, variety in distinct.rows():
            word = tuple(segments[place].split())
            steps = self._engine(name).derivation(word, variety or None)
            found.append(
                [(None, None, "".join(word)), *((rule.name, rule.kind, "".join(form)) for rule, form in steps)]
            )
        step = pa.struct(dict.fromkeys(("rule", "class", "form"), pa.string()))
        rows = keys.join(distinct.with_row_index(), keys.columns, maintain_order="left")["index"]
        return pa.array(found, pa.large_list(step)).take(rows.to_arrow())

    def _engine(self, name: str) -> "Engine":
        from isolect.analysis.rules.rule_sets import engine_for

        with self._lock:
            if name not in self._engines:
                with self._connection.cursor() as cursor:
                    self._engines[name] = engine_for(cursor, name)
            return self._engines[name]

    def _compare(self, measures: pa.Array, levels: pa.Array, speakers: pa.Array, hearers: pa.Array) -> pa.Array:
        from isolect.analysis.functions.drill_down import compare

        return self._tables(compare, measures, levels, speakers, hearers)

    def _observations(self, measures: pa.Array, references: pa.Array, others: pa.Array) -> pa.Array:
        from isolect.analysis.functions.drill_down import observations

        return self._tables(observations, measures, references, others)

    def _tables(self, work: Callable[..., pa.Table], *arguments: pa.Array) -> pa.Array:
        """A table for each row of the arguments, as a list of structs."""
        calls = list(zip(*(values.to_pylist() for values in arguments), strict=True))
        if any(None in names for call in calls for names in call if isinstance(names, list)):
            raise IsolectError("The name of a variety or participant is NULL.")
        with self._connection.cursor() as cursor:
            tables = [work(cursor, *call) for call in calls]
        rows = pa.concat_tables(tables).combine_chunks()
        structs = pa.StructArray.from_arrays([values.combine_chunks() for values in rows.columns], rows.column_names)
        return pa.LargeListArray.from_arrays(starts_of(np.array([len(table) for table in tables])), structs)

    def _levenshtein(self, a: pa.ChunkedArray, b: pa.ChunkedArray) -> pa.Array:
        texts, places = _distinct(a, b)
        return pa.array(self._under(None).edits(texts, *places).astype(np.int32))

    def _distance(self, a: pa.ChunkedArray, b: pa.ChunkedArray, measures: pa.ChunkedArray) -> pa.Array:
        return self._by_measure("distances", a, b, measures)

    def _align(self, a: pa.ChunkedArray, b: pa.ChunkedArray, measures: pa.ChunkedArray) -> pa.Array:
        return self._by_measure("alignments", a, b, measures)

    def _by_measure(self, method: str, a: pa.ChunkedArray, b: pa.ChunkedArray, names: pa.ChunkedArray) -> pa.Array:
        measures, [which] = _distinct(names)
        found = []
        for number, name in enumerate(measures.to_pylist()):
            texts, places = _distinct(
                *(side if len(measures) == 1 else side.filter(which == number) for side in (a, b))
            )
            found.append(pa.array(getattr(self._under(name), method)(texts, *places)))
        return (
            found[0] if len(found) == 1 else pa.concat_arrays(found).take(np.argsort(np.argsort(which, kind="stable")))
        )

    def _under(self, name: str | None) -> "WordDistances":
        """No name means unit costs."""
        with self._lock:
            if name not in self._measures:
                self._measures[name] = self._word_distances(name)
            return self._measures[name]

    def _word_distances(self, name: str | None) -> "WordDistances":
        """Set up the comparing of any two words under a measure or, without one, by plain edits."""
        from isolect.analysis.functions.word_distances import WordDistances, depends_on_lects
        from isolect.analysis.methods.defining import read_measure
        from isolect.analysis.methods.registry import make_measure
        from isolect.analysis.scoring.learning import model_for_any_words
        from isolect.analysis.scoring.model import CostModel

        with self._connection.cursor() as cursor:
            model = (
                CostModel(make_measure("")) if name is None else model_for_any_words(cursor, read_measure(cursor, name))
            )
        engine = self._engine(model.measure.rule_set) if model.measure.rule_set else None
        if model.measure.measures_vowels or (engine and any(rule.varieties for rule in engine.rules)):
            raise depends_on_lects(model.measure)

        def read(texts: pa.Array) -> pa.Array:
            texts = _segmented(texts, model.measure.as_typed)
            if engine:
                return pa.array([" ".join(engine.surface(tuple(text.split()))) or text for text in texts.to_pylist()])
            return texts

        return WordDistances(model, read)


def _distinct(*columns: pa.ChunkedArray) -> tuple[pa.Array, list[Ints]]:
    """The columns' distinct texts, and each row's place among them."""
    texts = pa.concat_arrays([chunk for column in columns for chunk in column.chunks]).dictionary_encode()
    return texts.dictionary, list(texts.indices.to_numpy().astype(np.int64).reshape(len(columns), -1))


def _segmented(texts: pa.Array, as_typed: bool = False) -> pa.Array:
    """As segments separated by spaces, or as typed."""
    text = pl.Series(texts)
    given = text.str.starts_with(_SEGMENTED)
    read = text if as_typed or given.all() else segment_text(text)
    if given.any():
        listed = text.str.slice(1)
        read = (listed.str.replace_all(" ", "") if as_typed else normalise_segments(listed)).zip_with(given, read)
    return read.fill_null("").to_arrow()


def _segments(words: pa.ChunkedArray) -> pa.Array:
    texts, [places] = _distinct(words)
    return pl.Series(_segmented(texts)).str.extract_all(r"\S+").gather(places).to_arrow()
