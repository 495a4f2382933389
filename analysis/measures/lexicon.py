"""The words that a measure compares, numbered and laid out by concept and lect."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.alignment.words import ranked
from isolect.analysis.arrays import Floats, Ids, Ints, starts_of
from isolect.analysis.measures.settings import Measure
from isolect.schema.errors import LackOfData
from isolect.schema.queries import Queries, column, scalar, staged
from isolect.schema.results import cognates_are_outdated
from isolect.schema.wording import counted

if TYPE_CHECKING:
    from isolect.analysis.rules.engine import Engine

QUERIES = Queries("isolect.analysis.measures")

# Vector loops may run this far past the last lect.
VECTOR = 16


class Layout(NamedTuple):
    """A *form* is one of a concept's distinct forms; a *word* is a form as one lect has it.

    The words of concept c and lect l run from `word_starts[c * n_lects + l]` to the next entry.
    For vector code they are also set out in *layers*: layer k of a concept has each lect's k-th form or,
    where it has none, the concept's number of forms.
    """

    n_lects: int
    form_starts: Ints  # by concept
    word_starts: Ints
    word_form: Ids  # counted within the concept
    word_lect: Ids
    word_copies: Floats  # how often the word was given
    layer_starts: Ints  # by concept
    layers: Ids  # [layer, lect]


class CognateSets(NamedTuple):
    """The sets of form f are `ids[starts[f]:ends[f]]`."""

    ids: Ints
    starts: Ints
    ends: Ints


@dataclass(frozen=True)
class Lexicon:
    lect_ids: Ints
    concept_ids: Ints
    texts: pa.Array  # the distinct transcriptions, in order
    form_text: Ints
    cognate_sets: CognateSets
    layout: Layout
    selection: dict[str, object]  # which responses these are
    word_origin: Ints | None = None  # in a lexicon of a pair, each word's place in the lexicon of all
    rewritten: pa.Table | None = None  # the responses, if rules have changed them

    @cached_property
    def forms_per_cell(self) -> Ints:
        """The number of words, by concept and lect."""
        return np.diff(self.layout.word_starts).reshape(len(self.concept_ids), len(self.lect_ids))

    @cached_property
    def word_concept(self) -> Ints:
        return np.repeat(np.arange(len(self.concept_ids)), self.forms_per_cell.sum(axis=1))

    @cached_property
    def word_global_form(self) -> Ints:
        return self.layout.form_starts[self.word_concept] + self.layout.word_form

    @cached_property
    def word_text(self) -> Ints:
        return self.form_text[self.word_global_form]

    @cached_property
    def words_by_lect(self) -> list[Ints]:
        order = np.argsort(self.layout.word_lect, kind="stable")
        return np.split(order, np.cumsum(self.forms_per_cell.sum(axis=0))[:-1])

    @cached_property
    def form_concept(self) -> Ints:
        return np.repeat(np.arange(len(self.concept_ids)), np.diff(self.layout.form_starts))

    @property
    def form_lect(self) -> Ints:
        """In a lexicon of a pair, where each word is a form of its own."""
        return self.layout.word_lect.astype(np.int64)

    def examples(self, connection: Connection) -> Ints:
        """An elicitation_id for each word."""
        concept = self.word_concept
        words = {
            "place": np.arange(len(concept)),
            "concept_id": self.concept_ids[concept],
            "lect_id": self.lect_ids[self.layout.word_lect],
            "word": self.texts.take(self.word_text),
        }
        with staged(connection, words=pa.table(words), responses=self.rewritten):
            return np.asarray(QUERIES.arrow(connection, "examples", **self.selection)["elicitation_id"])


def lects_at(connection: Connection, level: str, only: list[int] | None = None) -> Ints:
    return np.array(column(connection, QUERIES.text("lects"), {"level": level, "only": only}), np.int64)


def selection_of(measure: Measure, level: str, only: list[int] | None) -> dict[str, object]:
    responses = "acoustic_responses" if measure.measures_vowels else "responses"
    settings = {"first_round_only": measure.first_round_only, "without_loans": measure.without_loans}
    return {"responses": responses, "level": level, "only": only, "as_typed": measure.as_typed, **settings}


def read_lexicon(
    connection: Connection, measure: Measure, level: str, only: list[int] | None = None, engine: "Engine | None" = None
) -> Lexicon:
    """The words of all the lects at a level, or of `only` some, after the measure's rules or those of `engine`."""
    if measure.measures_vowels and (
        n := scalar(connection, "select count(*) from recorded_words where not is_measured")
    ):
        raise LackOfData(f"{counted(n, 'recorded word')} must be measured first: isolect formants STUDY")
    if measure.needs_cognates and cognates_are_outdated(connection):
        raise LackOfData("the automatic cognates are out of date. Run: isolect analyze STUDY")
    selection = selection_of(measure, level, only)
    lect_ids = lects_at(connection, level, only)
    concept_ids = np.array(column(connection, "select concept_id from concepts order by concept"), np.int64)
    rewritten = None
    if engine or measure.rule_set:
        from isolect.analysis.rules.rule_sets import engine_for
        from isolect.analysis.rules.surface_forms import surface_responses

        rewritten = surface_responses(connection, engine or engine_for(connection, measure.rule_set or ""), level, only)
        selection["responses"] = "staged_responses"
    with staged(connection, responses=rewritten):
        if measure.needs_cognates:
            lexical = measure.method == "cognate"
            rows = QUERIES.arrow(
                connection, "judged_words", untranscribed_too=lexical, once_per_participant=lexical, **selection
            )
        else:
            rows = QUERIES.arrow(connection, "words", **selection)

    concept, lect = _places(rows["concept_id"], concept_ids), _places(rows["lect_id"], lect_ids)
    text, texts = ranked(rows["word"].combine_chunks())
    # The same transcription may be judged differently in two lects: then it is two forms.
    judgement, judgements = np.zeros(len(text), np.int64), pa.array([""])
    if measure.needs_cognates:
        judgement, judgements = ranked(rows["cognate_sets"].combine_chunks())
    identity = text * len(judgements) + judgement
    form_identity, layout = _lay_out(concept, lect, identity, len(concept_ids), len(lect_ids))
    form_text, form_judgement = np.divmod(form_identity, max(len(judgements), 1))

    labels = pc.split_pattern(pc.if_else(pc.equal(judgements, ""), None, judgements), "\x1f")
    starts = starts_of(pc.list_value_length(labels).fill_null(0).to_numpy())
    sets = CognateSets(ranked(labels.flatten())[0], starts[form_judgement], starts[form_judgement + 1])
    return Lexicon(lect_ids, concept_ids, texts, form_text, sets, layout, selection, rewritten=rewritten)


def pair_of(lexicon: Lexicon, a: int, b: int) -> Lexicon:
    """The words of two lects, by their places a < b. Each is a form of its own, so that a form tells whose it is."""
    words = np.concatenate([lexicon.words_by_lect[a], lexicon.words_by_lect[b]])
    words.sort()
    concept, lect = lexicon.word_concept[words], (lexicon.layout.word_lect[words] == b).astype(np.int64)
    layout = _lay_out(concept, lect, np.arange(len(words)), len(lexicon.concept_ids), 2)[1]
    forms, sets = lexicon.word_global_form[words], lexicon.cognate_sets
    return Lexicon(
        lexicon.lect_ids[[a, b]],
        lexicon.concept_ids,
        lexicon.texts,
        lexicon.form_text[forms],
        CognateSets(sets.ids, sets.starts[forms], sets.ends[forms]) if len(sets.ids) else sets,
        layout._replace(word_copies=lexicon.layout.word_copies[words]),
        lexicon.selection,
        words,
    )


def _places(ids: pa.ChunkedArray, order: Ints) -> Ints:
    return np.asarray(pc.index_in(ids, pa.array(order, ids.type)), np.int64)


def _lay_out(concept: Ints, lect: Ints, identity: Ints, n_concepts: int, n_lects: int) -> tuple[Ints, Layout]:
    span = int(identity.max(initial=0)) + 1
    # One sort of plain numbers, by concept, form and lect, finds both the words and the forms.
    words, copies = np.unique((concept * span + identity) * n_lects + lect, return_counts=True)
    form_keys, word_lect = np.divmod(words, max(n_lects, 1))
    is_new = np.diff(form_keys, prepend=-1) > 0
    form_concept, form_identity = np.divmod(form_keys[is_new], span)
    form_starts = starts_of(np.bincount(form_concept, minlength=n_concepts))
    form = np.cumsum(is_new) - 1
    cell = form_concept[form] * n_lects + word_lect
    order = np.sort(cell * len(cell) + np.arange(len(cell))) % max(len(cell), 1)
    forms_per_cell = np.bincount(cell, minlength=n_concepts * n_lects).reshape(n_concepts, n_lects)
    word_starts, depths = starts_of(forms_per_cell.ravel()), forms_per_cell.max(axis=1, initial=1)
    word_form = (form - form_starts[form_concept][form])[order].astype(np.uint32)
    cell, word_lect = cell[order], word_lect[order].astype(np.uint32)

    layer_starts = starts_of(depths)
    layers = np.empty((layer_starts[-1], n_lects + VECTOR), np.uint32)
    layers[:] = np.repeat(np.diff(form_starts), depths)[:, None]
    layers[layer_starts[cell // max(n_lects, 1)] + np.arange(len(cell)) - word_starts[cell], word_lect] = word_form
    word_copies = copies[order].astype(np.float64)
    layout = Layout(n_lects, form_starts, word_starts, word_form, word_lect, word_copies, layer_starts, layers)
    return form_identity, layout
