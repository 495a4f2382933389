"""Storing a word list in a study."""

from dataclasses import dataclass
from pathlib import Path

import polars as pl
from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.inventory import update_inventory
from isolect.loaders.sources import QUERIES, path_in_study, source_for
from isolect.loaders.word_list import WordList
from isolect.schema.queries import column, staged
from isolect.schema.wording import counted, listed


@dataclass(frozen=True)
class Loaded:
    """What a load understood and did. `str()` of it is what the command prints."""

    file: str
    layout: str
    n_forms: int
    n_varieties: int
    n_participants: int
    n_concepts: int
    n_judged: int
    n_added: int
    n_removed: int
    n_changed: int
    is_new: bool  # whether the study had no earlier version of the file
    notes: tuple[str, ...]

    def __str__(self) -> str:
        people = f", {counted(self.n_participants, 'participant')}" * (self.n_participants > self.n_varieties)
        judged = f"{self.n_judged:,}" if self.n_judged else "none"
        lines = [
            f"{counted(self.n_forms, 'form')}: {counted(self.n_varieties, 'variety')}{people}, "
            f"{counted(self.n_concepts, 'concept')}; {judged} with a cognate judgement."
        ]
        if not (self.n_added or self.n_removed or self.n_changed):
            lines.append("The study already has all of these.")
        elif not self.is_new:
            lines.append(
                f"Since the last load: {self.n_added:,} added, {self.n_changed:,} changed, {self.n_removed:,} removed."
            )
        return "\n  ".join([f"{self.file}: {self.layout}", *lines, *self.notes])


def store(connection: Connection, folder: Path, file: Path, word_list: WordList, overlap: str | None) -> Loaded:
    """`folder` is the study's. Rows that an earlier version of the file had too are not touched."""
    forms, notes = word_list.forms, list(word_list.notes)
    varieties = _named_in(forms, word_list.varieties, ["variety"])
    participants = _named_in(forms, word_list.participants, ["variety", "participant"])
    concepts = _named_in(forms, word_list.concepts, ["concept"])
    for frame, name in ((word_list.varieties, "variety"), (word_list.concepts, "concept")):
        if unused := frame.join(forms.select(name).unique(), name, "anti", maintain_order="left")[name].to_list():
            notes.append(f"Left out: {counted(len(unused), name)} without any form: {listed(unused)}.")
    audio = forms["audio"].drop_nulls().unique(maintain_order=True)
    paths = [path_in_study(file.parent / typed.replace("\\", "/"), folder) for typed in audio]
    recordings = pl.DataFrame({"audio": audio, "path": pl.Series(paths, dtype=pl.String)})

    before = column(connection, "select variety from varieties")
    frames = {"forms": forms, "varieties": varieties, "participants": participants, "concepts": concepts}
    numbered = {name: frame.with_row_index("place").to_arrow() for name, frame in frames.items()}
    with staged(connection, recordings=recordings.to_arrow(), **numbered):
        QUERIES.run(connection, "digest_rows")
        source_id = source_for(connection, folder, path_in_study(file, folder), word_list.layout, overlap)
        [changes] = QUERIES.rows(connection, "count_changes", source_id=source_id)
        for step in ("store_names", "describe_names", "replace_rows", "add_rows", "finish_load"):
            QUERIES.run(connection, step, source_id=source_id)
    is_new = changes["added"] == forms.height and not changes["removed"]
    if gone := sorted(set(before) - set(column(connection, "select variety from varieties"))):
        notes.append(f"No longer in the study: {listed(gone)}.")
    for other in QUERIES.rows(connection, "shared_cells", source_id=source_id) if before and changes["added"] else []:
        notes.append(
            f"{other['source']} has forms for {other['n_cells']:,} of the same cells. Both count, as synonyms."
        )
    if unknown := update_inventory(connection):
        notes.append(f"Not IPA, and so equal only to themselves: {listed(unknown, 30)}.")
    judged = forms.height - forms["cognate_sets"].null_count()
    if judged and QUERIES.rows(connection, "other_judged_sources", source_id=source_id):
        notes.append("Cognate codes are shared with the files loaded before: the same code is the same set.")
    counts = (forms.height, varieties.height, participants.height, concepts.height, judged)
    return Loaded(
        str(file),
        word_list.layout,
        *counts,
        changes["added"],
        changes["removed"],
        changes["changed"],
        is_new,
        tuple(notes),
    )


def _named_in(forms: pl.DataFrame, details: pl.DataFrame, key: list[str]) -> pl.DataFrame:
    """The names that forms use, with their details, in the order of the details or else of the forms."""
    names = forms.select(key).unique(maintain_order=True)
    joined = names.join(details.with_row_index("order"), key, "left", nulls_equal=True, maintain_order="left")
    return joined.sort("order", nulls_last=True, maintain_order=True).drop("order")
