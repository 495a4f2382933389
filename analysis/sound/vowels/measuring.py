"""The step behind `isolect formants`: finding what is new, sharing it among the cores, and storing the results."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

import polars as pl
from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.phonemes import read_phonemes
from isolect.analysis.phonetics.features import phoneme_of
from isolect.analysis.sound.model.processes import in_processes
from isolect.analysis.sound.vowels.recorded import RecordedWords
from isolect.analysis.sound.vowels.words import Measured, Voice, Word, learn_and_measure, measure
from isolect.schema.locations import Locations, renew_stamps
from isolect.schema.progress import progress
from isolect.schema.statements import Queries, append

QUERIES = Queries("isolect.analysis.sound.vowels")
# A voice is learned from so many words, which bounds the memory; the rest are measured a few at a time.
SAMPLE, BATCH = 150, 50
WORDS_WORTH_A_PROCESS = 150


@dataclass
class _Participant:
    rows: list[dict[str, Any]]  # all recorded words, the sample first
    wanted: set[int]
    ceiling: float | None


def measure_words(connection: Connection, folder: Path, again: bool = False) -> int:
    """Measure what is new or has changed or, `again`, everything. Returns the number of words."""
    locate = Locations(connection, folder)
    renew_stamps(connection, locate)
    phonemes = read_phonemes(connection)
    recorded, rows = RecordedWords(connection, locate, phonemes), QUERIES.rows(connection, "words_to_measure")
    people = [_plan(recorded, list(own), again) for _, own in groupby(rows, lambda row: row["participant_id"])]
    people = [one for one in people if one.wanted]
    by_id = {row["elicitation_id"]: row for one in people for row in one.rows if row["elicitation_id"] in one.wanted}
    QUERIES.run(connection, "forget_measurements", ids=list(by_id))
    sets_ceiling = {row["elicitation_id"] for one in people if one.ceiling is None for row in one.rows[:SAMPLE]}

    def first_task(one: _Participant) -> tuple[Voice, list[Word], set[int]]:
        segments = {segment for row in one.rows for segment in row["segments"].split()}
        voice = Voice({segment: phonemes.get(segment) or phoneme_of(segment) for segment in segments}, one.ceiling)
        return voice, _words(recorded, one.rows[:SAMPLE]), one.wanted

    def later_tasks(voices: Sequence[Voice]) -> Iterator[tuple[Voice, list[Word]]]:
        for one, voice in zip(people, voices, strict=True):
            rest = sorted((row for row in one.rows[SAMPLE:] if row["elicitation_id"] in one.wanted), key=_in_file_order)
            for first in range(0, len(rest), BATCH):
                yield voice, _words(recorded, rest[first : first + BATCH])

    worthwhile, voices = len(by_id) > WORDS_WORTH_A_PROCESS, []
    with progress("measuring vowels", len(by_id)) as done:
        store = _Store(connection, done)

        def keep(measured: Measured) -> None:
            for word in measured.words:
                row = by_id[word["elicitation_id"]]
                word |= {"inputs": row["inputs"], "stamp": recorded.stamp(row)}
                word["sets_ceiling"] = word["elicitation_id"] in sets_ceiling or bool(row["sets_ceiling"])
            store.add(measured)

        for voice, measured in in_processes(learn_and_measure, map(first_task, people), worthwhile and len(people) > 1):
            voices.append(voice)
            keep(measured)
        for measured in in_processes(measure, later_tasks(voices), worthwhile):
            keep(measured)
    return len(by_id)


def _plan(recorded: RecordedWords, rows: list[dict[str, Any]], again: bool) -> _Participant:
    """A participant's ceiling stays, so that old values do, until there are over twice the words that it rests on."""
    # What was measured stays when its sound is away, as on a drive that is not plugged in.
    rows = [row for row in rows if not (row["is_measured"] and row["problem"] is None and recorded.is_missing(row))]
    changed = [row for row in rows if not row["is_measured"] or row["stamp"] != recorded.stamp(row)]
    basis = [row for row in rows if row["sets_ceiling"] and row["problem"] is None]
    usable = sum(row["problem"] is None for row in rows) + sum(row["problem"] is not None for row in changed)
    if again or (changed and 2 * len(basis) < min(usable, SAMPLE)):
        return _Participant(rows, {row["elicitation_id"] for row in rows}, None)
    return _Participant(rows, {row["elicitation_id"] for row in changed}, basis[0]["ceiling"] if basis else None)


def _in_file_order(row: dict[str, Any]) -> tuple[str, float]:
    return row["path"], row["start"] or 0


def _words(recorded: RecordedWords, rows: Iterable[dict[str, Any]]) -> list[Word]:
    return [recorded.word(row) for row in rows]


class _Store:
    def __init__(self, connection: Connection, done: Callable[[int], None]) -> None:
        self._connection, self._done, self._count = connection, done, 0

    def add(self, measured: Measured) -> None:
        tables = {
            "measured_words": measured.words,
            "segment_times": measured.segments,
            "formant_tokens": measured.tokens,
        }
        for table, rows in tables.items():
            if rows:
                append(self._connection, table, pl.DataFrame(rows, infer_schema_length=None).to_arrow())
        self._count += len(measured.words)
        self._done(self._count)
