"""Telling the user what has been measured, and what could not be."""

from dataclasses import dataclass
from pathlib import Path

from duckdb import DuckDBPyConnection as Connection

from isolect.schema.errors import IsolectError
from isolect.schema.locations import Locations
from isolect.schema.statements import column, records, scalar
from isolect.schema.wording import counted, listed

NORMALISATIONS = ("nearey1", "nearey2", "lobanov")
_MOST_PROBLEMS = 20


@dataclass(frozen=True)
class Formants:
    """`str()` of it is what the command prints."""

    n_measured: int  # words, this time
    statuses: dict[str, int]  # of all the study's vowels
    problems: list[dict[str, object]]  # the rows of recording_problems
    notes: list[str]

    def __str__(self) -> str:
        counts = ", ".join(f"{count:,} {status}" for status, count in self.statuses.items())
        lines = [f"Went through {counted(self.n_measured, 'word')}." if self.n_measured else "Nothing new to measure."]
        lines.append(f"The study has {counted(sum(self.statuses.values()), 'vowel')}{': ' * bool(counts)}{counts}.")
        for row in self.problems[:_MOST_PROBLEMS]:
            lines.append(f"{row['audio']}: {row['problem']}: {row['detail']} ({row['n_words']} of its words).")
        if len(self.problems) > _MOST_PROBLEMS:
            lines.append(f"The view recording_problems lists all {len(self.problems):,}.")
        return "\n  ".join([*lines, *self.notes])


def require_sound(connection: Connection) -> None:
    if not scalar(connection, "select exists (from recordings) or exists (from formant_rows)"):
        raise IsolectError(
            "The study has no recordings. Load a word list with an audio column, a recording with its TextGrid, "
            "or a formant table."
        )


def forget_corrections(connection: Connection) -> None:
    connection.execute("delete from corrected_times; delete from corrected_spans")


def choose_normalisation(connection: Connection, normalisation: str | None) -> None:
    if normalisation not in (None, *NORMALISATIONS):
        raise IsolectError(f'There is no normalisation "{normalisation}". Choose from: {", ".join(NORMALISATIONS)}.')
    connection.execute("update formant_settings set normalisation = coalesce(?, normalisation)", [normalisation])


def summarise(connection: Connection, folder: Path, n_measured: int, dropped: str) -> Formants:
    query = "select status, count(*) from vowel_tokens group by status order by 2 desc, 1"
    statuses, notes = dict(connection.execute(query).fetchall()), [dropped] * bool(dropped)
    locate, query = (
        Locations(connection, folder),
        "select distinct audio, path from recorded_words where problem is null order by 1",
    )
    if away := [audio for audio, path in connection.execute(query).fetchall() if not locate(path).is_file()]:
        notes.append(f"Now missing, though what was measured stays: {counted(len(away), 'recording')}: {listed(away)}.")
    notes += filter(None, [unused_corrections(connection)])
    if bare := scalar(connection, "select count(*) from forms where audio is not null and segments is null"):
        notes.append(f"Not measured, for lack of a transcription: {counted(bare, 'recorded word')}.")
    query = """select concept from recorded_words
        where textgrid_path is not null
        and elicitation_id in (select elicitation_id from formant_tokens where origin = 'aligner') order by 1"""
    if unmarked := column(connection, query):
        notes.append(
            f"Aligned, for want of times in the TextGrid: {counted(len(unmarked), 'word')}: {listed(unmarked)}."
        )
    return Formants(n_measured, statuses, records(connection, "from recording_problems order by audio, problem"), notes)


def unused_corrections(connection: Connection) -> str:
    """What to tell the user about Praat corrections that no longer find their sound or word, if there are any."""
    if not column(connection, "select 1 from corrected_times union all select 1 from corrected_spans limit 1"):
        return ""
    unused = column(connection, "select audio from unused_corrections order by 1")
    if not unused:
        return ""
    return (
        f"Corrections no longer in use, since the sound or its words have changed: {listed(unused)}. If their times "
        "still hold, load the TextGrids again; if not, delete them from corrected_times and corrected_spans."
    )
