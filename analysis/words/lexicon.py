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
from isolect.analysis.freshness import stale_jobs
from isolect.analysis.words.selection import Selection
from isolect.schema.errors import LackOfData
from isolect.schema.statements import Queries, column, scalar, staged
from isolect.schema.wording import counted

if TYPE_CHECKING:
    from isolect.analysis.rules.engine import Engine

QUERIES = Queries("isolect.analysis.words")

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


class Origin(NamedTuple):
    """What a stack of pairs was made from."""

    lexicon: "Lexicon"
    words: Ints  # the place there of each of the stack's words
    n_pairs: int


@dataclass(frozen=True)
class Lexicon:
    lect_ids: Ints
    concept_ids: Ints
    texts: pa.Array  # the distinct transcriptions, in order
    form_text: Ints
    cognate_sets: CognateSets
    layout: Layout
    selection: dict[str, object]  # the values that chose these responses in the queries
    origin: Origin | None = None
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
    def form_concept(self) -> Ints:
        return np.repeat(np.arange(len(self.concept_ids)), np.diff(self.layout.form_starts))

    @property
    def n_stacked(self) -> int:
        return self.origin.n_pairs if self.origin else 1

    @property
    def n_concepts(self) -> int:
        """In a stack, those of one pair."""
        return len(self.concept_ids) // self.n_stacked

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
    """List the ids of the varieties or participants, in the order of their names."""
    return np.array(column(connection, QUERIES.text("lects"), {"level": level, "only": only}), np.int64)


def read_lexicon(
    connection: Connection,
    selection: Selection,
    level: str,
    only: list[int] | None = None,
    engine: "Engine | None" = None,
) -> Lexicon:
    """Read the words of all at a level, or of `only` some, after the selection's rules or those of `engine`."""
    _require_current(connection, selection)
    parameters = selection.parameters(level, only)
    lect_ids = lects_at(connection, level, only)
    concept_ids = np.array(column(connection, "select concept_id from concepts order by concept"), np.int64)
    rewritten = None
    if engine or selection.rule_set:
        from isolect.analysis.rules.rule_sets import engine_for
        from isolect.analysis.rules.surface_forms import surface_responses

        rewritten = surface_responses(
            connection, engine or engine_for(connection, selection.rule_set or ""), level, only
        )
        parameters["responses"] = "staged_responses"
    with staged(connection, responses=rewritten):
        if selection.judged_only:
            for_cognacy = dict.fromkeys(("untranscribed_too", "once_per_participant"), selection.by_cognacy)
            rows = QUERIES.arrow(connection, "judged_words", **for_cognacy, **parameters)
        else:
            rows = QUERIES.arrow(connection, "words", **parameters)

    concept, lect = _places(rows["concept_id"], concept_ids), _places(rows["lect_id"], lect_ids)
    text, texts = ranked(rows["word"].combine_chunks())
    # The same transcription may be judged differently in two lects: then it is two forms.
    judgement, judgements = np.zeros(len(text), np.int64), pa.array([""])
    if selection.judged_only:
        judgement, judgements = ranked(rows["cognate_sets"].combine_chunks())
    identity = text * len(judgements) + judgement
    form_identity, layout = _lay_out(concept, lect, identity, len(concept_ids), len(lect_ids))
    form_text, form_judgement = np.divmod(form_identity, max(len(judgements), 1))

    labels = pc.split_pattern(pc.if_else(pc.equal(judgements, ""), None, judgements), "\x1f")
    starts = starts_of(pc.list_value_length(labels).fill_null(0).to_numpy())
    sets = CognateSets(ranked(labels.flatten())[0], starts[form_judgement], starts[form_judgement + 1])
    return Lexicon(lect_ids, concept_ids, texts, form_text, sets, layout, parameters, rewritten=rewritten)


def _require_current(connection: Connection, selection: Selection) -> None:
    """Refuse to read vowels or automatic cognates that no longer fit the words."""
    if selection.measured_vowels:
        n_unmeasured = scalar(connection, "select count(*) from recorded_words where not is_measured")
        if n_unmeasured:
            raise LackOfData(f"{counted(n_unmeasured, 'recorded word')} must be measured first: isolect formants STUDY")
    if selection.judged_only and stale_jobs(connection, ["cognates"]):
        raise LackOfData("the automatic cognates are out of date. Run: isolect analyze STUDY")


def _places(ids: pa.ChunkedArray, order: Ints) -> Ints:
    """Find each id's place in an order of ids."""
    return np.asarray(pc.index_in(ids, pa.array(order, ids.type)), np.int64)


def _lay_out(concept: Ints, lect: Ints, identity: Ints, n_concepts: int, n_lects: int) -> tuple[Ints, Layout]:
    """Group responses into forms and words. Returns each form's identity, and the layout."""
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
    word_form = (form - form_starts[form_concept][form])[order]
    return form_identity, layout_of(forms_per_cell, form_starts, word_form, copies[order])


def layout_of(forms_per_cell: Ints, form_starts: Ints, word_form: Ints, word_copies: Ints | Floats) -> Layout:
    """Lay out words that are already in the order of their cells: by concept, and then by variety."""
    n_lects, word_starts = forms_per_cell.shape[1], starts_of(forms_per_cell.ravel())
    depths = np.asfortranarray(forms_per_cell).max(axis=1, initial=1)  # Along short rows, numpy is slow.
    layer_starts = starts_of(depths)
    layers = np.empty((layer_starts[-1], n_lects + VECTOR), np.uint32)
    layers[:] = np.repeat(np.diff(form_starts), depths)[:, None]
    cell = np.repeat(np.arange(forms_per_cell.size), forms_per_cell.ravel())
    concept = cell // max(n_lects, 1)
    lect = cell - concept * n_lects
    layers[layer_starts[concept] + np.arange(len(cell)) - word_starts[cell], lect] = word_form
    words = (word_form.astype(np.uint32), lect.astype(np.uint32), word_copies.astype(np.float64))
    return Layout(n_lects, form_starts, word_starts, *words, layer_starts, layers)
