"""Telling the user what a load understood and did."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl
from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.freshness import drop_outdated
from isolect.analysis.sound.vowels.summary import unused_corrections
from isolect.loaders.contents import Contents
from isolect.loaders.store.kinds import FORMANTS, FORMS, RECORDINGS, UTTERANCES, VARIETIES
from isolect.loaders.store.sources import REMOVED
from isolect.loaders.store.storing import Stored
from isolect.schema.errors import IsolectError
from isolect.schema.statements import Queries, column, scalar
from isolect.schema.wording import counted, listed, suggestion

QUERIES = Queries("isolect.loaders")
_TABLE_OF = {"variety": "varieties", "concept": "concepts"}


@dataclass(frozen=True)
class Loaded:
    """`str()` of it is what the command prints. The counts are of forms, against the file's last version."""

    file: str
    layout: str
    holds: str
    n_added: int
    n_changed: int
    n_removed: int
    n_described: int  # varieties, participants, concepts, measured vowels and tables that are described anew
    is_new: bool  # whether the study had no earlier version of the file
    notes: tuple[str, ...]
    corrects: str | None = None  # "times" or "cognates", if it is a review and no source

    def __str__(self) -> str:
        lines = [f"{self.file}: {self.layout}", self.holds]
        if not self.is_new and (self.n_added or self.n_changed or self.n_removed):
            lines.append(
                f"Since the last load: {self.n_added:,} added, {self.n_changed:,} changed, {self.n_removed:,} removed."
                + " A corrected form is one added and one removed." * bool(self.n_added and self.n_removed)
            )
        elif not self.is_new and not self.n_described:
            lines.append("The study already has all of these.")
        return "\n  ".join([*lines, *self.notes])


def summarise(
    connection: Connection, folder: Path, stored: list[Stored], varieties_before: set[str], segments_before: set[str]
) -> list[Loaded]:
    """Say what became of each file, now that the study is built."""
    if not stored:
        return []
    source_ids, names = [one.source.source_id for one in stored], defaultdict(list)
    for row in QUERIES.rows(connection, "names_as_read", source_ids=source_ids):
        names[row["source_id"]].append(row)
    overlaps, overridden = {}, {}
    if scalar(connection, "select count(*) from sources") > 1:
        overridden = dict(connection.execute(QUERIES.text("overridden")).fetchall())
    if varieties_before and any(one.followed.n_added[FORMS] for one in stored):
        overlaps = {row["source_id"]: row for row in QUERIES.rows(connection, "shared_cells")}
    unknown = set(column(connection, "select segment from phonemes where kind = 'unknown'")) - segments_before
    for one in stored:
        notes, source_id = one.contents.notes, one.source.source_id
        notes += _about_versions(one) + _about_changed_names(connection, one)
        notes += _about_names(connection, one, names[source_id])
        if one.followed.n_added[FORMS] and source_id in overlaps:
            notes += _about_overlaps(overlaps[source_id])
        if n_values := overridden.get(source_id):
            notes.append(f"Overridden by a file that was added after it: {counted(n_values, 'value')}.")
        if unknown and (own := unknown & set(one.contents.forms["segments"].unique().str.split(" ").explode())):
            notes.append(f"Not IPA, and so equal only to themselves: {listed(sorted(own), 30)}.")
        if absent := _absent_recordings(one, folder):
            notes.append(
                f"Not found from this file's folder: {counted(len(absent), 'recording')}: {listed(absent, 3)}."
            )
    renamed = {old[-1] for one in stored for renaming in one.followed.renamings for old in renaming.names}
    if gone := sorted(varieties_before - renamed - set(column(connection, "select variety from varieties"))):
        stored[-1].contents.notes.append(f"No longer in the study: {listed(gone)}.")
    return [_loaded(one) for one in stored]


def closing_notes(connection: Connection) -> list[str]:
    """Drop the results that a load has outdated, and say so; and say what of the user's work is no longer in use."""
    notes = []
    if n_edits := scalar(connection, "select count(*) from listed_edits() where not applies"):
        notes.append(
            f"No longer applied: {counted(n_edits, 'edit')} that you made in the study. "
            "Nothing is lost: `isolect check` and the view edits say which, and why."
        )
    if scalar(connection, "select exists (from reviewed_cognates)") and (
        n_reviews := scalar(connection, "select count(*) from unused_reviews")
    ):
        notes.append(
            f"No longer in use: {counted(n_reviews, 'reviewed cognate judgement')} whose form, variety or concept "
            "has changed or is gone. See the table reviewed_cognates."
        )
    if n_forms := scalar(connection, "select count(*) from unplaced_responses()"):
        notes.append(
            f"Not in use: {counted(n_forms, 'form')} of a variety, participant or concept that you deleted in SQL."
        )
    return list(filter(None, [*notes, unused_corrections(connection), drop_outdated(connection)]))


def _loaded(stored: Stored) -> Loaded:
    contents, followed = stored.contents, stored.followed
    differences = followed.n_added + followed.n_changed + followed.n_removed
    return Loaded(
        contents.place,
        contents.layout,
        _described(stored),
        n_added=followed.n_added[FORMS],
        n_changed=followed.n_changed[FORMS],
        n_removed=followed.n_removed[FORMS],
        n_described=differences.total() - differences[FORMS] + len(followed.renamings),
        is_new=not stored.kin.all,
        notes=tuple(contents.notes),
    )


def _about_versions(stored: Stored) -> list[str]:
    """How the file differs from what it continues."""
    followed = stored.followed
    notes = [f"It has all the rows of {other.source}, and counts in its place." for other in stored.kin.repeated]
    if stored.kin.stays_aside:
        notes.append("A later file has all its rows, and goes on counting in its place.")
    for renaming in followed.renamings:
        if changes := sorted(f"{old[-1]} → {new}" for old, new in renaming.names.items() if old[-1] and new):
            notes.append(f"Taken as the same {renaming.role} under a new name: {listed(changes)}.")
    n_added, n_removed = followed.n_added[FORMANTS], followed.n_removed[FORMANTS]
    if stored.kin.all and (n_added or n_removed):
        notes.append(f"Measured vowels since the last load: {n_added:,} added, {n_removed:,} removed.")
    return notes


def _about_changed_names(connection: Connection, stored: Stored) -> list[str]:
    """Say where a change of name may have had an effect that the user did not mean."""
    notes, followed = [], stored.followed
    for renaming in followed.renamings:
        if renaming.role in ("variety", "concept"):
            in_study = set(column(connection, f"select {renaming.role} from {_TABLE_OF[renaming.role]}"))
            if split := sorted({str(old[-1]) for old in renaming.names} & in_study - set(renaming.names.values())):
                notes.append(f"Other files still use the old name, so the study has both: {listed(split)}.")
    if REMOVED in stored.source.options and VARIETIES in followed.rows:
        new = followed.rows[VARIETIES].filter(pl.col("variety_id").is_null())["variety"]
        if len(new):
            notes.append(
                f"New in this file: {listed(list(new))}. If that is a variety that you removed, remove it again."
            )
    return notes


def _about_names(connection: Connection, stored: Stored, names: list[dict[str, Any]]) -> list[str]:
    """How the file's names were matched with the study's. `names` are its rows of names_as_read.sql."""
    notes, contents = [], stored.contents
    if alike := [f"{row['typed']} = {row['called']}" for row in names if row["called"] and row["has_data"]]:
        notes.append(f"Matched by a like name: {listed(alike)}.")
    if contents.matrix.height:
        return notes + _about_labels(connection, contents, [row["typed"] for row in names if not row["called"]])
    if contents.has_answers or contents.varieties.is_empty():
        return notes
    with_data = "from varieties where variety_id in (select lect_id from lects where level = 'variety')"
    if not column(connection, f"{with_data} limit 1"):
        return notes
    if strangers := [row["typed"] for row in names if row["called"] and not row["has_data"]]:
        notes.append(f"No variety with words is called {listed(strangers)}.")
    unplaced = column(connection, f"select variety {with_data} and latitude is null order by variety")
    if unplaced and contents.varieties["latitude"].count():
        notes.append(f"Still without coordinates: {listed(unplaced)}.")
    return notes


def _about_labels(connection: Connection, contents: Contents, unmatched: list[str]) -> list[str]:
    """Say which labels of a matrix are no variety; refuse it if fewer than two are one."""
    varieties = column(connection, "select variety from varieties order by variety")
    if not varieties:
        raise IsolectError(f"{contents.place} is a matrix. Load the varieties' words or features first.")
    if not unmatched:
        return []
    problem = f"{listed(unmatched)} is no variety of the study. {suggestion(unmatched[0], varieties)}"
    if len({*contents.matrix["speaker"], *contents.matrix["hearer"]}) - len(unmatched) < 2:
        raise IsolectError(f"{contents.place}: {problem}")
    return [f"Left out: {problem}"]


def _about_overlaps(overlap: dict[str, Any]) -> list[str]:
    notes = [
        f"{other['source']} has forms for {other['n_cells']:,} of the same cells. All count, as synonyms."
        for other in overlap["shared_with"] or []
    ]
    if overlap["shares_codes"]:
        notes.append("Cognate codes are shared with the files loaded before: the same code is the same set.")
    return notes


def _absent_recordings(stored: Stored, folder: Path) -> list[str]:
    rows = stored.followed.rows
    paths = {
        audio: path
        for kind in (RECORDINGS, UTTERANCES)
        if kind in rows
        for audio, path, is_gone in rows[kind]["audio", "path", "is_gone"].rows()
        if not is_gone
    }
    return [audio for audio, path in paths.items() if not (folder.resolve() / path).resolve().is_file()]


def _described(stored: Stored) -> str:
    """What the file holds, in a sentence."""
    contents = stored.contents
    varieties = counted(contents.varieties.height, "variety")
    if contents.matrix.height:
        labels = counted(len({*contents.matrix["speaker"], *contents.matrix["hearer"]}), "variety")
        return f'The matrix "{contents.matrix["matrix"][0]}": {counted(contents.matrix.height, "value")} for {labels}.'
    if contents.feature_values.height:
        return f"{counted(contents.feature_values['feature'].n_unique(), 'feature')} for {varieties}."
    if contents.utterances.height:
        people = counted(contents.utterances["participant"].n_unique(), "participant")
        return f"{counted(contents.utterances.height, 'utterance')} by {people}."
    if entries := contents.pronunciations.height:
        return f"{counted(entries, 'pronunciation')} of {counted(contents.pronunciations['word'].n_unique(), 'word')}."
    if contents.formants.height:
        people = counted(contents.participants.height, "participant")
        words = f", {counted(contents.forms.height, 'form')}" * contents.is_word_list
        return f"{counted(contents.formants.height, 'measured vowel')}: {varieties}, {people}{words}."
    if not contents.is_word_list:
        parts = (
            (contents.varieties, "variety"),
            (contents.participants, "participant"),
            (contents.concepts, "concept"),
            (contents.shapes, "outline"),
        )
        return (" and ".join(counted(frame.height, noun) for frame, noun in parts if frame.height) or "Nothing") + "."
    many = contents.participants.height > contents.varieties.height
    people = f", {counted(contents.participants.height, 'participant')}" if many else ""
    judged = contents.forms["cognate_sets"].count()
    forms, concepts = (
        counted(contents.forms.height - int(contents.forms["no_word"].sum()), "form"),
        counted(contents.concepts.height, "concept"),
    )
    recorded = f" Recorded: {count:,}." if (count := contents.forms["audio"].count()) else ""
    coded = f"{judged:,}" if judged else "none"
    return f"{forms}: {varieties}{people}, {concepts}; {coded} with a cognate judgement.{recorded}"
