"""Telling the user what has been measured, and what could not be."""

from dataclasses import dataclass

from duckdb import DuckDBPyConnection as Connection

from isolect.schema.errors import IsolectError
from isolect.schema.queries import records, scalar
from isolect.schema.wording import counted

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
        lines = [f"Measured {counted(self.n_measured, 'word')}." if self.n_measured else "Nothing new to measure."]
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


def choose_normalisation(connection: Connection, normalisation: str | None) -> None:
    if normalisation not in (None, *NORMALISATIONS):
        raise IsolectError(f'There is no normalisation "{normalisation}". Choose from: {", ".join(NORMALISATIONS)}.')
    connection.execute("update formant_settings set normalisation = coalesce(?, normalisation)", [normalisation])


def summarise(connection: Connection, n_measured: int, dropped: str) -> Formants:
    query = "select status, count(*) from vowel_tokens group by status order by 2 desc, 1"
    statuses, notes = dict(connection.execute(query).fetchall()), [dropped] * bool(dropped)
    if bare := scalar(connection, "select count(*) from forms where audio is not null and segments is null"):
        notes.append(f"Not measured, for lack of a transcription: {counted(bare, 'recorded word')}.")
    query = """select count(*) from recorded_words
        where textgrid_path is not null
        and elicitation_id in (select elicitation_id from formant_tokens where origin = 'aligner')"""
    if unmarked := scalar(connection, query):
        notes.append(
            f"The TextGrids of {counted(unmarked, 'word')} lack a vowel's boundaries, so the aligner found them."
        )
    return Formants(n_measured, statuses, records(connection, "from recording_problems order by audio, problem"), notes)
