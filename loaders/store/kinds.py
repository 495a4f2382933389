"""The kinds of row that files bring. Everything else in the store treats them alike."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Kind:
    """`given/<table>.sql` says how the rows of all sources make the working table, before any edit."""

    frame: str  # its name in a Contents
    table: str  # the working table
    source_table: str
    id_column: str
    # What makes a row the same row in the next version of its file: the strictest key first.
    keys: tuple[tuple[str, ...], ...]
    # Rows that both have one of these numbers, and not the same, are never the same row.
    counters: tuple[str, ...] = ()
    # What shows that a new name stands for an old one.
    content: tuple[str, ...] = ()
    # Whether a second file's rows count beside the first's, so that a copy would count twice.
    adds_up: bool = False
    # For a variety, participant, concept or recording, which many files may name: the column with its name.
    name_column: str | None = None


_WHO = ("variety", "participant")
_PLACE = ("latitude", "longitude")

VARIETIES = Kind(
    "varieties", "varieties", "source_varieties", "variety_id", (("variety",),), content=_PLACE, name_column="variety"
)
PARTICIPANTS = Kind(
    "participants",
    "participants",
    "source_participants",
    "participant_id",
    (_WHO,),
    content=_PLACE,
    name_column="participant",
)
CONCEPTS = Kind(
    "concepts",
    "concepts",
    "source_concepts",
    "concept_id",
    (("concept",),),
    content=("context",),
    name_column="concept",
)
RECORDINGS = Kind("recordings", "recordings", "source_recordings", "recording_id", (("audio",),), name_column="path")
FORMS = Kind(
    "forms",
    "elicitations",
    "source_forms",
    "elicitation_id",
    keys=(
        (*_WHO, "concept", "word", "round", "repetition", "audio", "start", "end"),
        (*_WHO, "concept", "word", "round", "repetition"),
        (*_WHO, "concept", "word"),
    ),
    counters=("round", "repetition"),
    content=("word",),
    adds_up=True,
)
FORMANTS = Kind(
    "formants",
    "formant_rows",
    "source_formants",
    "row_id",
    keys=(
        (*_WHO, "concept", "form", "repetition", "position", "time", "vowel", "f1", "f2"),
        (*_WHO, "vowel", "f1", "f2"),
    ),
    content=("vowel", "f1", "f2"),
    adds_up=True,
)
FEATURES = Kind(
    "feature_values",
    "feature_values",
    "source_feature_values",
    "row_id",
    keys=(("variety", "feature", "variant"),),
    content=("variant", "typed"),
)
MATRICES = Kind(
    "matrix", "matrix_values", "source_matrix_values", "row_id", (("speaker", "hearer"),), content=("value",)
)
SHAPES = Kind("shapes", "map_shapes", "source_shapes", "row_id", (("kind", "rings"), ("kind", "name")))
UTTERANCES = Kind(
    "utterances",
    "utterances",
    "source_utterances",
    "row_id",
    (("participant", "audio", "start"), ("audio", "start")),
    adds_up=True,
)
PRONUNCIATIONS = Kind("pronunciations", "pronunciations", "source_pronunciations", "row_id", (("word", "phones"),))
SHOWN_FORMS = Kind("shown_forms", "shown_forms", "source_shown_forms", "row_id", ((*_WHO, "concept", "form"),))

NAMED_KINDS = (VARIETIES, PARTICIPANTS, CONCEPTS, RECORDINGS)
# In the order in which they are built: a row refers only to kinds before its own.
KINDS = (*NAMED_KINDS, FORMS, FORMANTS, FEATURES, MATRICES, SHAPES, UTTERANCES, PRONUNCIATIONS, SHOWN_FORMS)
# The first of these that a file has is what it is about.
BY_IMPORTANCE = (
    FORMS,
    FORMANTS,
    FEATURES,
    MATRICES,
    UTTERANCES,
    PRONUNCIATIONS,
    PARTICIPANTS,
    VARIETIES,
    CONCEPTS,
    SHAPES,
)
