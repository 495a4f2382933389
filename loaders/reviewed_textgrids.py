"""TextGrids that isolect wrote, coming back from Praat. Only what was changed in them is kept."""

from pathlib import Path

import polars as pl
from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.speech.annotations import Annotation, read_annotation
from isolect.loaders.sources import QUERIES
from isolect.loaders.summary import Loaded
from isolect.schema.errors import IsolectError
from isolect.schema.queries import scalar, staged
from isolect.schema.textgrids import LANDMARKS, RECORDING, SEGMENTS, WORDS
from isolect.schema.wording import counted, listed


def reviewed_among(sources: list[str]) -> dict[str, Annotation]:
    grids = {
        one: read_annotation(Path(one), one)
        for one in sources
        if one.lower().endswith(".textgrid") and "://" not in one
    }
    return {source: grid for source, grid in grids.items() if any(tier.name == RECORDING for tier in grid.tiers)}


def store_reviewed(connection: Connection, grids: dict[str, Annotation]) -> Loaded:
    rows, sources = [], dict[int, str]()
    for source, grid in grids.items():
        tiers = {tier.name: tier.stretches for tier in grid.tiers}
        path = tiers[RECORDING][0].label if tiers[RECORDING] else ""
        recording_id = scalar(connection, QUERIES.text("reviewed_recording"), {"path": path})
        if recording_id is None:
            raise IsolectError(f'{source} is about the recording "{path}", which this study does not have.')
        if sources.setdefault(recording_id, source) != source:
            raise IsolectError(f"{source} and {sources[recording_id]} are about the same recording. Load only one.")
        rows += [(recording_id, tier, *one) for tier in (WORDS, SEGMENTS, LANDMARKS) for one in tiers.get(tier, [])]
        rows.append((recording_id, "length", 0, grid.duration or 0, ""))
    columns = {"recording_id": pl.Int32, "tier": pl.String, "start": pl.Float64, "end": pl.Float64, "label": pl.String}
    marks = pl.DataFrame(rows, columns, orient="row").with_columns(
        elicitation_id=pl.col("label").str.extract(r"#(\d{1,15})$").cast(pl.Int64)
    )
    with staged(connection, marks=marks.to_arrow()):
        QUERIES.run(connection, "find_corrections")
        [counts] = QUERIES.rows(connection, "count_corrections")
        QUERIES.run(connection, "store_corrections")
    notes = []
    if counts["strangers"]:
        notes.append(
            f"Left out, since the label has no number of a word in that recording: {listed(counts['strangers'])}."
        )
    changes = [
        counted(counts["n_moved"], "word") + " moved",
        counted(counts["n_resegmented"], "word") + " with new boundaries",
    ]
    holds = f"Corrections: {', '.join(changes)}, {counted(counts['n_landmarks'], 'landmark')}."
    place = next(iter(grids)) + f" and {len(grids) - 1:,} more" * (len(grids) > 1)
    n_changed = counts["n_moved"] + counts["n_resegmented"] + counts["n_landmarks"]
    return Loaded(
        place, "TextGrid from isolect", holds, 0, n_changed, 0, 0, is_new=True, notes=tuple(notes), corrects_times=True
    )
