"""What every format yields: a file's contents, as tidy frames with fixed columns."""

from dataclasses import dataclass, field

import polars as pl

EXTRA = pl.List(pl.Struct({"key": pl.String(), "value": pl.String}))
_PLACE = {"latitude": pl.Float64(), "longitude": pl.Float64(), "extra": EXTRA}

FORMS = pl.Schema(
    {
        "source_row": pl.Int32(),
        "source_column": pl.Int32(),
        "variety": pl.String(),
        "participant": pl.String(),
        "concept": pl.String(),
        "form": pl.String(),
        "cell": pl.String(),  # only where it is more than the form
        "note": pl.String(),
        "no_word": pl.Boolean(),
        "codes": pl.String(),  # the cognate codes of a whole cell, until it is split
        "script": pl.String(),
        "segments": pl.String(),  # only where the file gives them
        "untranscribed": pl.Boolean(),  # the form is known not to be IPA
        "cognate_sets": pl.List(pl.String),
        "automatic_sets": pl.List(pl.String),  # its sets, if the file marks them as automatic
        "loan": pl.Boolean(),
        "round": pl.Int32(),
        "repetition": pl.Int32(),
        "audio": pl.String(),
        "start": pl.Float64(),
        "end": pl.Float64(),
        "textgrid": pl.String(),
        "extra": EXTRA,
    }
)
VARIETIES = pl.Schema({"variety": pl.String(), "island": pl.Boolean(), **_PLACE})
PARTICIPANTS = pl.Schema({"variety": pl.String(), "participant": pl.String(), **_PLACE})
CONCEPTS = pl.Schema({"concept": pl.String(), "context": pl.String(), "extra": EXTRA})
FEATURE_VALUES = pl.Schema(
    dict.fromkeys(("variety", "feature", "feature_group", "variant"), pl.String())
    | {"present": pl.Boolean(), "typed": pl.String()}
)
MATRIX = pl.Schema({"matrix": pl.String(), "speaker": pl.String(), "hearer": pl.String(), "value": pl.Float64()})
SHAPES = pl.Schema({"name": pl.String(), "kind": pl.String(), "rings": pl.List(pl.List(pl.List(pl.Float64)))})
FORMANTS = pl.Schema(
    dict.fromkeys(("source_row", "repetition", "position"), pl.Int32())
    | dict.fromkeys(("variety", "participant", "concept", "form", "vowel"), pl.String())
    | dict.fromkeys(("time", "f0", "f1", "f2", "f3", "glide_f1", "glide_f2", "glide_f3"), pl.Float64())
    | {"extra": EXTRA}
)
UTTERANCES = pl.Schema(
    dict.fromkeys(("participant", "audio", "transcript"), pl.String()) | dict.fromkeys(("start", "end"), pl.Float64())
)
PRONUNCIATIONS = pl.Schema({"word": pl.String(), "variant": pl.Int32(), "phones": pl.String()})
SHOWN_FORMS = pl.Schema(dict.fromkeys(("variety", "participant", "concept", "form"), pl.String()))
_SCHEMAS = {
    "forms": FORMS,
    "varieties": VARIETIES,
    "participants": PARTICIPANTS,
    "concepts": CONCEPTS,
    "feature_values": FEATURE_VALUES,
    "matrix": MATRIX,
    "shapes": SHAPES,
    "formants": FORMANTS,
    "utterances": UTTERANCES,
    "pronunciations": PRONUNCIATIONS,
    "shown_forms": SHOWN_FORMS,
}
_EMPTY = {name: pl.DataFrame(schema=schema) for name, schema in _SCHEMAS.items()}


@dataclass
class Contents:
    """What one file holds. A format gives only the frames, and the columns, that it has."""

    place: str  # the file, as messages name it
    layout: str
    forms: pl.DataFrame = field(default_factory=pl.DataFrame)
    varieties: pl.DataFrame = field(default_factory=pl.DataFrame)
    participants: pl.DataFrame = field(default_factory=pl.DataFrame)
    concepts: pl.DataFrame = field(default_factory=pl.DataFrame)
    notes: list[str] = field(default_factory=list)  # what the user should know, such as what was left out
    feature_values: pl.DataFrame = field(default_factory=pl.DataFrame)
    matrix: pl.DataFrame = field(default_factory=pl.DataFrame)
    shapes: pl.DataFrame = field(default_factory=pl.DataFrame)
    formants: pl.DataFrame = field(default_factory=pl.DataFrame)
    utterances: pl.DataFrame = field(default_factory=pl.DataFrame)
    pronunciations: pl.DataFrame = field(default_factory=pl.DataFrame)
    shown_forms: pl.DataFrame = field(default_factory=pl.DataFrame)
    review: pl.DataFrame = field(default_factory=pl.DataFrame)  # a review sheet holds nothing else
    has_cells: bool = True  # whether a form may be a whole cell of variants and notes
    punctuated: bool = True  # False where only " / " has a meaning in a cell
    sheet: str | None = None  # where one file is several sources
    options: dict[str, object] = field(default_factory=dict)  # how it was read

    def __post_init__(self) -> None:
        self._has_forms = bool(self.forms.width)
        for name, frame in self.frames().items():
            setattr(self, name, conformed(frame, _EMPTY[name]) if frame.width else _EMPTY[name].clone())

    @property
    def is_word_list(self) -> bool:
        """Whether the file was read as a word list, even one that turns out to hold no forms."""
        return self._has_forms

    def varieties_with_data(self) -> set[str]:
        """The varieties that have forms, feature values or formants here."""
        frames = (self.forms, self.feature_values, self.formants)
        return {name for frame in frames if frame.height for name in frame["variety"].unique()}

    @property
    def has_answers(self) -> bool:
        """Whether the file brings data of its own, and does not only describe varieties or concepts."""
        return bool(self.forms.height or self.feature_values.height or self.formants.height)

    def frames(self) -> dict[str, pl.DataFrame]:
        return {name: getattr(self, name) for name in _SCHEMAS}


def conformed(frame: pl.DataFrame, empty: pl.DataFrame) -> pl.DataFrame:
    """The frame with just the columns of `empty`, and their types. One that it lacks is null."""
    types = dict(zip(empty.columns, empty.dtypes, strict=True))
    columns = [
        column if column.dtype == types[column.name] else column.cast(types[column.name])
        for column in frame
        if column.name in types
    ]
    return pl.concat([empty, pl.DataFrame(columns)], how="diagonal")


def extra_of(columns: dict[str, pl.Expr]) -> pl.Expr:
    """Gather these columns into one `extra` column of keys and values, without the empty cells."""
    if not columns:
        return pl.lit(None, EXTRA)
    entries = pl.concat_list(
        pl.when(value.is_not_null()).then(pl.struct(key=pl.lit(key), value=value.cast(pl.String)))
        for key, value in columns.items()
    ).list.drop_nulls()
    return pl.when(entries.list.len() > 0).then(entries)


def extra_entry(name: str) -> pl.Expr:
    """The value under one name in the `extra` column."""
    entry = pl.element().struct
    return pl.col("extra").list.eval(entry.field("value").filter(entry.field("key") == name)).list.first()
