"""From what a file holds to the rows that the study keeps for it."""

import re
from pathlib import Path
from urllib.parse import unquote

import polars as pl

from isolect.loaders.contents import Contents, conformed
from isolect.loaders.store.kinds import CONCEPTS, KINDS, PARTICIPANTS, RECORDINGS, UTTERANCES, VARIETIES, Kind
from isolect.loaders.store.rows import Rows
from isolect.loaders.store.sources import Sources
from isolect.schema.locations import path_in_study
from isolect.schema.wording import counted, listed


def rows_in(contents: Contents, beside: Path, sources: Sources) -> Rows:
    """Every name that a row uses gets a row of its own. Paths of recordings lead from the folder `beside`."""
    frames = {kind: getattr(contents, kind.frame) for kind in KINDS if kind is not RECORDINGS}
    standing = "data" if contents.has_answers else "list"
    frames[VARIETIES] = _with_mentions(contents.varieties, "variety", standing, contents.matrix, ("speaker", "hearer"))
    frames[CONCEPTS] = _with_mentions(contents.concepts, "concept", standing, contents.shown_forms, ("concept",))
    frames[RECORDINGS] = _with_paths(
        contents.forms.select(pl.col("audio").drop_nulls().unique(maintain_order=True)), beside, sources
    )
    frames[UTTERANCES] = _with_paths(contents.utterances, beside, sources)
    return {kind: _as_stored(frame, sources.empty[kind]) for kind, frame in frames.items() if frame.height}


def keep_names_in_use(contents: Contents) -> None:
    """Make a file of answers list just the names that they use: with their details, in the order of those."""
    if not contents.is_word_list and contents.formants.is_empty():
        return
    answers = contents.forms.select("variety", "participant")
    if contents.formants.height:
        answers = pl.concat([answers, contents.formants.select("variety", "participant")])
    people = answers.unique(maintain_order=True)
    contents.varieties = _names_in_use(
        contents, VARIETIES, people.select(pl.col("variety").unique(maintain_order=True))
    )
    contents.participants = _names_in_use(contents, PARTICIPANTS, people)
    contents.concepts = _names_in_use(
        contents, CONCEPTS, contents.forms.select(pl.col("concept").unique(maintain_order=True))
    )


def _names_in_use(contents: Contents, kind: Kind, used: pl.DataFrame) -> pl.DataFrame:
    details, key = getattr(contents, kind.frame), used.columns
    if details.is_empty():
        return used
    if unused := details.join(used, key, "anti", nulls_equal=True, maintain_order="left")[key[-1]].to_list():
        contents.notes.append(f"Left out: {counted(len(unused), key[-1])} without any form: {listed(unused)}.")
    joined = used.join(details.with_row_index("order"), key, "left", nulls_equal=True, maintain_order="left")
    return joined.sort("order", nulls_last=True, maintain_order=True).drop("order")


def _with_mentions(
    names: pl.DataFrame, role: str, standing: str, mentioning: pl.DataFrame, columns: tuple[str, ...]
) -> pl.DataFrame:
    names = _with_constant(names, "standing", standing)
    if mentioning.is_empty():
        return names
    mentioned = pl.concat([mentioning[name] for name in columns]).drop_nulls().unique(maintain_order=True)
    others = (
        mentioned.to_frame(role)
        .join(names, role, "anti", maintain_order="left")
        .with_columns(standing=pl.lit("mention"))
    )
    return pl.concat([names, others], how="diagonal")


def _with_paths(frame: pl.DataFrame, beside: Path, sources: Sources) -> pl.DataFrame:
    if frame.is_empty():
        return frame
    paths = {typed: path_in_study(_sound_at(typed, beside), sources.folder) for typed in frame["audio"].unique()}
    return frame.hstack([pl.Series("path", [paths[typed] for typed in frame["audio"]])])


def _sound_at(typed: str, beside: Path) -> Path:
    """Find a recording. A path that was typed on another computer may still end in one that leads from the table."""
    text = typed.strip('"').replace("\\", "/")
    path = beside / (unquote(text.removeprefix("file://")) if text.startswith("file://") else text)
    if path.exists() or not re.match(r"/|\w+:", text):
        return path
    ends = (beside.joinpath(*path.parts[first:]) for first in range(1, len(path.parts)))
    return next((end for end in ends if end.is_file()), path)


def _as_stored(frame: pl.DataFrame, empty: pl.DataFrame) -> pl.DataFrame:
    return conformed(_with_constant(frame, "is_gone", False), empty)


def _with_constant(frame: pl.DataFrame, name: str, value: object) -> pl.DataFrame:
    """As `with_columns`, which for a folder of small files would take most of the time."""
    return frame.hstack([pl.Series(name, [value]).new_from_index(0, frame.height)])
