"""Storing what a file holds in a study."""

import re
from pathlib import Path
from urllib.parse import unquote

import polars as pl
from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.inventory import update_inventory
from isolect.loaders.contents import Contents
from isolect.loaders.sources import QUERIES, name_in_study, path_in_study, source_for
from isolect.loaders.summary import Loaded, described
from isolect.schema.errors import IsolectError
from isolect.schema.queries import column, staged
from isolect.schema.wording import counted, listed, suggestion


def store(connection: Connection, folder: Path, source: str, contents: Contents, overlap: str | None) -> Loaded:
    """`folder` is the study's. What an earlier version of the file had too is not touched."""
    forms, notes = contents.forms, contents.notes
    if forms.height or contents.formants.height:
        _keep_names_in_use(contents)
    before = column(connection, "select variety from varieties")
    if contents.matrix.height:
        _check_labels(contents, column(connection, "select unnest([variety, name_in_file]) from varieties"))
    recordings, speech = (_recordings_in(frame, source, folder) for frame in (forms, contents.utterances))
    frames = {name: frame.with_row_index("place").to_arrow() for name, frame in contents.frames().items()}
    with staged(connection, recordings=recordings.to_arrow(), speech=speech.to_arrow(), **frames):
        QUERIES.run(connection, "digest_rows")
        sources = column(connection, "select source_id from sources")
        source_id = source_for(connection, folder, name_in_study(source, folder), contents, overlap)
        [changes] = QUERIES.rows(connection, "count_changes", source_id=source_id)
        measured = [changes.pop(name) for name in ("vowels_added", "vowels_removed")]
        if source_id in sources and any(measured):
            notes.append("Measured vowels since the last load: {:,} added, {:,} removed.".format(*measured))
        steps = [
            *["move_recordings"] * bool(recordings.height),
            "store_names",
            "describe_names",
            "replace_rows",
            "add_rows",
        ]
        steps += ["store_speech"] * bool(speech.height or contents.pronunciations.height)
        steps += ["store_formants"] * bool(changes["described"])
        # A matrix is matched with the varieties anew each time, since there may be more of them now.
        steps += ["store_feature_values"] * bool(changes["described"] and contents.feature_values.height)
        steps += ["store_shapes"] * bool(changes["described"])
        steps += ["store_matrix"] * bool(contents.matrix.height)
        for step in (*steps, "finish_load"):
            QUERIES.run(
                connection, step, source_id=source_id, has_forms=bool(forms.height), folder=str(folder.resolve())
            )
    if gone := sorted(set(before) - set(column(connection, "select variety from varieties"))):
        notes.append(f"No longer in the study: {listed(gone)}.")
    if before and changes["added"]:
        for other in QUERIES.rows(connection, "shared_cells", source_id=source_id):
            notes.append(
                f"{other['source']} has forms for {other['n_cells']:,} of the same cells. All count, as synonyms."
            )
        if forms["cognate_sets"].count() and QUERIES.rows(connection, "other_judged_sources", source_id=source_id):
            notes.append("Cognate codes are shared with the files loaded before: the same code is the same set.")
        if forms["cognate_sets"].count() and column(connection, "select 1 from reviewed_cognates limit 1"):
            notes.append(
                "Sets that were made in a review are not this file's. Review those concepts again to link them."
            )
    if unknown := update_inventory(connection):
        notes.append(f"Not IPA, and so equal only to themselves: {listed(unknown, 30)}.")
    if absent := [
        typed
        for typed, path in pl.concat([recordings, speech]).rows()
        if not (folder.resolve() / path).resolve().is_file()
    ]:
        notes.append(f"Not found from this file's folder: {counted(len(absent), 'recording')}: {listed(absent, 3)}.")
    counts = {f"n_{name}": count for name, count in changes.items()}
    return Loaded(
        contents.place,
        contents.layout,
        described(contents),
        is_new=source_id not in sources,
        notes=tuple(notes),
        **counts,
    )


def _recordings_in(frame: pl.DataFrame, source: str, folder: Path) -> pl.DataFrame:
    audio = frame["audio"].drop_nulls().unique(maintain_order=True)
    paths = [path_in_study(_sound_at(typed, Path(source).parent), folder) for typed in audio]
    return pl.DataFrame({"audio": audio, "path": pl.Series(paths, dtype=pl.String)})


def _sound_at(typed: str, beside: Path) -> Path:
    """A path that was typed on another computer may still end in one that leads from the table."""
    text = typed.strip('"').replace("\\", "/")
    path = beside / (unquote(text.removeprefix("file://")) if text.startswith("file://") else text)
    ends = (beside.joinpath(*path.parts[first:]) for first in range(1, len(path.parts)) if re.match(r"/|\w+:", text))
    return path if path.exists() else next((end for end in ends if end.is_file()), path)


def _keep_names_in_use(contents: Contents) -> None:
    """The names that forms use, with their details, in the order of the details or else of the forms."""
    for name, key in (
        ("varieties", ["variety"]),
        ("participants", ["variety", "participant"]),
        ("concepts", ["concept"]),
    ):
        named = [contents.forms, *[contents.formants] * (name != "concepts")]
        details, used = getattr(contents, name), pl.concat(one.select(key) for one in named).unique(maintain_order=True)
        if unused := details.join(used, key, "anti", nulls_equal=True, maintain_order="left")[key[-1]].to_list():
            contents.notes.append(f"Left out: {counted(len(unused), key[-1])} without any form: {listed(unused)}.")
        joined = used.join(details.with_row_index("order"), key, "left", nulls_equal=True, maintain_order="left")
        setattr(contents, name, joined.sort("order", nulls_last=True, maintain_order=True).drop("order"))


def _check_labels(contents: Contents, known: list[str | None]) -> None:
    labels, names = {*contents.matrix["speaker"], *contents.matrix["hearer"]}, sorted(set(filter(None, known)))
    if not names:
        raise IsolectError(f"{contents.place} is a matrix. Load the varieties' words or features first.")
    if unmatched := sorted(labels - set(names)):
        problem = f"{listed(unmatched)} is no variety of the study. {suggestion(unmatched[0], names)}"
        if len(labels) - len(unmatched) < 2:
            raise IsolectError(f"{contents.place}: {problem}")
        contents.notes.append(f"Left out: {problem}")
