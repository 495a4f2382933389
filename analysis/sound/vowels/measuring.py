"""The step behind `isolect formants`: finding what is new, sharing it among the cores, and storing the results."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import polars as pl
from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.phonemes import read_phonemes
from isolect.analysis.phonetics.features import Phoneme, phoneme_of
from isolect.analysis.sound.model.processes import in_processes
from isolect.analysis.sound.vowels.recorded import RecordedWords, Row
from isolect.analysis.sound.vowels.words import Measured, Voice, Word, learn_and_measure, measure
from isolect.schema.locations import Locations, renew_stamps
from isolect.schema.progress import progress
from isolect.schema.statements import Queries, append

QUERIES = Queries("isolect.analysis.sound.vowels")
# A voice is learned from so many words, which bounds the memory; the rest are measured a few at a time.
SAMPLE, BATCH = 150, 50
WORDS_WORTH_A_PROCESS = 150


@dataclass
class _Plan:
    """What to measure for one participant."""

    rows: list[Row]  # all recorded words, the sample first
    wanted: set[int]  # the ids of those to measure
    ceiling: float | None  # None if it is to be chosen anew

    def wanted_among(self, rows: list[Row]) -> list[Row]:
        return [row for row in rows if row["elicitation_id"] in self.wanted]


def measure_words(connection: Connection, folder: Path, again: bool = False) -> int:
    """Measure what is new or has changed or, `again`, everything. Returns the number of words."""
    locate = Locations(connection, folder)
    renew_stamps(connection, locate)
    phonemes = read_phonemes(connection)
    recorded = RecordedWords(connection, locate, phonemes)
    by_participant = groupby(QUERIES.rows(connection, "words_to_measure"), lambda row: row["participant_id"])
    plans = [_plan(recorded, list(rows), again) for _, rows in by_participant]
    plans = [plan for plan in plans if plan.wanted]
    ids = [row["elicitation_id"] for plan in plans for row in plan.wanted_among(plan.rows)]
    QUERIES.run(connection, "forget_measurements", ids=ids)

    worthwhile = len(ids) > WORDS_WORTH_A_PROCESS
    with progress("measuring vowels", len(ids)) as done:
        store = _Store(connection, recorded, plans, done)
        voices = []
        samples = (_sample_task(recorded, plan, phonemes) for plan in plans)
        for voice, measured in in_processes(learn_and_measure, samples, worthwhile and len(plans) > 1):
            voices.append(voice)
            store.add(measured)
        for measured in in_processes(measure, _batch_tasks(recorded, plans, voices), worthwhile):
            store.add(measured)
    return len(ids)


def _plan(recorded: RecordedWords, rows: list[Row], again: bool) -> _Plan:
    """Decide which of a participant's words to measure: usually just those that are new or have changed.

    The ceiling stays, so that old values do, until there are over twice the words that it rests on.
    """
    # What was measured stays when its sound is away, as on a drive that is not plugged in.
    rows = [row for row in rows if not (row["is_measured"] and row["problem"] is None and recorded.is_missing(row))]
    changed = [row for row in rows if not row["is_measured"] or row["stamp"] != recorded.stamp(row)]
    basis = [row for row in rows if row["sets_ceiling"] and row["problem"] is None]
    n_usable = sum(row["problem"] is None for row in rows) + sum(row["problem"] is not None for row in changed)
    if again or (changed and 2 * len(basis) < min(n_usable, SAMPLE)):
        return _Plan(rows, {row["elicitation_id"] for row in rows}, None)
    return _Plan(rows, {row["elicitation_id"] for row in changed}, basis[0]["ceiling"] if basis else None)


def _sample_task(
    recorded: RecordedWords, plan: _Plan, phonemes: Mapping[str, Phoneme]
) -> tuple[Voice, list[Word], set[int]]:
    """The arguments of `learn_and_measure` for one participant."""
    segments = {segment for row in plan.rows for segment in row["segments"].split()}
    voice = Voice({segment: phonemes.get(segment) or phoneme_of(segment) for segment in segments}, plan.ceiling)
    return voice, [recorded.word(row) for row in plan.rows[:SAMPLE]], plan.wanted


def _batch_tasks(
    recorded: RecordedWords, plans: Sequence[_Plan], voices: Sequence[Voice]
) -> Iterator[tuple[Voice, list[Word]]]:
    """The arguments of `measure`, for the words beyond each participant's sample."""
    for plan, voice in zip(plans, voices, strict=True):
        rest = sorted(plan.wanted_among(plan.rows[SAMPLE:]), key=_in_file_order)
        for first in range(0, len(rest), BATCH):
            yield voice, [recorded.word(row) for row in rest[first : first + BATCH]]


def _in_file_order(row: Row) -> tuple[str, float]:
    return row["path"], row["start"] or 0


class _Store:
    """Writes measurements into the study as they arrive, and reports the progress."""

    def __init__(
        self, connection: Connection, recorded: RecordedWords, plans: Sequence[_Plan], done: Callable[[int], None]
    ) -> None:
        self._connection = connection
        self._recorded = recorded
        self._done = done
        self._count = 0
        self._rows = {row["elicitation_id"]: row for plan in plans for row in plan.rows}
        self._sets_ceiling = {
            row["elicitation_id"] for plan in plans if plan.ceiling is None for row in plan.rows[:SAMPLE]
        }

    def add(self, measured: Measured) -> None:
        """Store a batch, noting for each word what it was measured from, so that a later change shows."""
        for word in measured.words:
            row = self._rows[word["elicitation_id"]]
            word["inputs"] = row["inputs"]
            word["stamp"] = self._recorded.stamp(row)
            word["sets_ceiling"] = word["elicitation_id"] in self._sets_ceiling or bool(row["sets_ceiling"])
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
