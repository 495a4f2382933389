"""A table of utterances: a row for each, with its participant, recording and transcript."""

import polars as pl

from isolect.loaders.contents import Contents
from isolect.loaders.formats.format import Format, InputTable
from isolect.loaders.names import tidy_name
from isolect.loaders.sheets.columns import cells_under, first_column
from isolect.loaders.sheets.headers import HEADINGS, heading_key
from isolect.loaders.sheets.times import time_columns
from isolect.loaders.sheets.values import refuse_rows, with_numbers

_TRANSCRIPT = ("transcript", "transcription", "text", "sentence", "words", "utterance")


def _is_utterance_table(table: InputTable) -> bool:
    """Whether a table has recordings and transcripts, but not the concepts of a word list."""
    keys = set(map(heading_key, table.grid.rows[0]))
    has_speech = "audio" in keys and not keys.isdisjoint(_TRANSCRIPT)
    return table.options.kind is None and has_speech and keys.isdisjoint(HEADINGS["concept"])


def _read(table: InputTable) -> Contents:
    """Read who said what in which recording."""
    grid = table.grid
    header = grid.rows[0]
    participant = first_column(header, (*HEADINGS["participant"], "speaker_id"))
    if participant is not None:
        participant = participant.map_elements(tidy_name, pl.String)
    elif table.options.participant:
        participant = pl.lit(table.options.participant)
    else:
        problem = "utterances need a participant column, since a recogniser is tested on others' speech."
        raise grid.error(grid.numbers[0], problem)
    notes: list[str] = []
    frame = cells_under(grid, 0, notes).select(
        "source_row",
        participant=participant,
        audio=first_column(header, ("audio",)),
        transcript=first_column(header, _TRANSCRIPT),
        **time_columns(header, notes),
    )
    frame = frame.with_columns(pl.col("transcript").str.normalize("NFC"))
    incomplete = pl.any_horizontal(pl.col("participant", "audio", "transcript").is_null())
    refuse_rows(frame, incomplete, grid.place, "an utterance needs its participant, audio and transcript.")
    return Contents(grid.place, "utterances", notes=notes, utterances=with_numbers(frame, grid.place))


FORMAT = Format(_is_utterance_table, _read)
