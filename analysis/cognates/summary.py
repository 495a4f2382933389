"""Telling the user what cognate judgements there are, and of which kind."""

from dataclasses import dataclass

from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.freshness import DETECTION, drop
from isolect.schema.errors import IsolectError
from isolect.schema.statements import records, scalar
from isolect.schema.wording import counted


@dataclass(frozen=True)
class Cognates:
    """`str()` of it is what the command prints."""

    n_sets: int  # that were found
    n_forms: dict[str, int]  # by who judged them: file, review, automatic or nobody
    scores: list[dict[str, object]]  # the rows of cognate_scores
    n_doubts: int
    note: str

    def __str__(self) -> str:
        forms = self.n_forms
        lines = [
            f"Found {counted(self.n_sets, 'cognate set')}. They are used for {counted(forms['automatic'], 'form')}"
            + f"; {forms['file'] + forms['review']:,} keep an expert's judgement"
            * bool(forms["file"] + forms["review"])
            + "."
        ]
        if forms["nobody"]:
            lines.append(f"Not judged, for lack of a transcription: {counted(forms['nobody'], 'form')}.")
        lines += [
            f"Against the {row['judged_by']}'s judgements of {row['n_forms']:,} forms: B-cubed precision "
            f"{row['precision']:.3f}, recall {row['recall']:.3f}, F {row['f_score']:.3f}."
            for row in self.scores
        ]
        if self.n_doubts:
            lines.append(f"Like slips: {counted(self.n_doubts, 'judgement')}. `isolect check` lists them.")
        return "\n  ".join([*lines, *[self.note] * bool(self.note)])


def choose(connection: Connection, threshold: float | None, seed: int | None) -> None:
    if threshold is not None and not 0 < threshold < 1:
        raise IsolectError(f"The threshold is {threshold}, but must be a chance between 0 and 1.")
    if not scalar(connection, "select count(segments) from elicitations"):
        raise IsolectError("Cognates are found from transcriptions, and the study has none.")
    query = "update cognate_settings set threshold = coalesce(?, threshold), seed = coalesce(?, seed)"
    connection.execute(query, [threshold, seed])


def forget(connection: Connection) -> None:
    connection.execute("delete from suggested_cognates; delete from doubted_cognates")
    drop(connection, [DETECTION])


def summarise(connection: Connection, note: str) -> Cognates:
    counts = connection.execute(
        "select coalesce(judged_by, 'nobody'), count(*) from judged_forms group by 1"
    ).fetchall()
    return Cognates(
        scalar(connection, "select count(distinct cognate_set) from suggested_cognates"),
        dict.fromkeys(("file", "review", "automatic", "nobody"), 0) | dict(counts),
        records(connection, "from cognate_scores order by judged_by"),
        scalar(connection, "select count(*) from doubted_cognates"),
        note,
    )
