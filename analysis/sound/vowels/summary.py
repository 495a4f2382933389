"""The rest of `isolect formants`: its settings, and telling the user what has been measured and what could not be."""

from dataclasses import dataclass
from pathlib import Path

from duckdb import DuckDBPyConnection as Connection

from isolect.schema.errors import IsolectError
from isolect.schema.locations import Locations
from isolect.schema.statements import Queries, column, records, scalar
from isolect.schema.wording import counted, listed

QUERIES = Queries("isolect.analysis.sound.vowels")
NORMALISATIONS = ("nearey1", "nearey2", "lobanov")
_MOST_PROBLEMS = 20


@dataclass(frozen=True)
class Formants:
    """The result of measuring vowels. `str()` of it is what the command prints."""

    n_measured: int  # words, this time
    statuses: dict[str, int]  # of all the study's vowels
    problems: list[dict[str, object]]  # the rows of recording_problems
    notes: list[str]

    def __str__(self) -> str:
        counts = ", ".join(f"{count:,} {status}" for status, count in self.statuses.items())
        lines = [f"Went through {counted(self.n_measured, 'word')}." if self.n_measured else "Nothing new to measure."]
        vowels = counted(sum(self.statuses.values()), "vowel")
        lines.append(f"The study has {vowels}: {counts}." if counts else f"The study has {vowels}.")
        for row in self.problems[:_MOST_PROBLEMS]:
            lines.append(f"{row['audio']}: {row['problem']}: {row['detail']} ({row['n_words']} of its words).")
        if len(self.problems) > _MOST_PROBLEMS:
            lines.append(f"The view recording_problems lists all {len(self.problems):,}.")
        return "\n  ".join([*lines, *self.notes])


def require_sound(connection: Connection) -> None:
    """Refuse a study that has neither recordings nor a formant table."""
    if not scalar(connection, "select exists (from recordings) or exists (from formant_rows)"):
        raise IsolectError(
            "The study has no recordings. Load a word list with an audio column, a recording with its TextGrid, "
            "or a formant table."
        )


def forget_corrections(connection: Connection) -> None:
    """Delete all the boundaries and landmarks that were corrected in Praat."""
    connection.execute("delete from corrected_times; delete from corrected_spans")


def choose_normalisation(connection: Connection, normalisation: str | None) -> None:
    """Store the normalisation that the views use. None keeps the present one."""
    if normalisation not in (None, *NORMALISATIONS):
        raise IsolectError(f'There is no normalisation "{normalisation}". Choose from: {", ".join(NORMALISATIONS)}.')
    connection.execute("update formant_settings set normalisation = coalesce(?, normalisation)", [normalisation])


def summarise(connection: Connection, folder: Path, n_measured: int, dropped: str) -> Formants:
    """Sum up the study's vowels. `dropped` is a note on the results that went out of date, or empty."""
    statuses = dict(connection.execute(QUERIES.text("status_counts")).fetchall())
    notes = [
        dropped,
        _missing_recordings(connection, folder),
        unused_corrections(connection),
        _untranscribed_words(connection),
        _words_without_times(connection),
    ]
    problems = records(connection, "from recording_problems order by audio, problem")
    return Formants(n_measured, statuses, problems, [note for note in notes if note])


def _missing_recordings(connection: Connection, folder: Path) -> str:
    locate = Locations(connection, folder)
    query = "select distinct audio, path from recorded_words where problem is null order by 1"
    missing = [audio for audio, path in connection.execute(query).fetchall() if not locate(path).is_file()]
    if not missing:
        return ""
    return f"Now missing, though what was measured stays: {counted(len(missing), 'recording')}: {listed(missing)}."


def _untranscribed_words(connection: Connection) -> str:
    count = scalar(connection, "select count(*) from forms where audio is not null and segments is null")
    return f"Not measured, for lack of a transcription: {counted(count, 'recorded word')}." if count else ""


def _words_without_times(connection: Connection) -> str:
    concepts = column(connection, QUERIES.text("aligned_despite_textgrid"))
    if not concepts:
        return ""
    return f"Aligned, for want of times in the TextGrid: {counted(len(concepts), 'word')}: {listed(concepts)}."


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
