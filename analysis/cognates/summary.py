"""The rest of `isolect cognates`: its settings, forgetting its sets, and telling the user who judged what."""

from dataclasses import dataclass

from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.freshness import DETECTION, drop
from isolect.schema.errors import IsolectError
from isolect.schema.statements import Queries, records, scalar
from isolect.schema.wording import counted

QUERIES = Queries("isolect.analysis.cognates")


@dataclass(frozen=True)
class Cognates:
    """The result of seeking cognates. `str()` of it is what the command prints."""

    n_sets: int  # that were found
    n_forms: dict[str, int]  # by who judged them: file, review, automatic or nobody
    scores: list[dict[str, object]]  # the rows of cognate_scores
    n_doubts: int
    note: str

    def __str__(self) -> str:
        forms = self.n_forms
        n_expert = forms["file"] + forms["review"]
        found = f"Found {counted(self.n_sets, 'cognate set')}. They are used for {counted(forms['automatic'], 'form')}"
        lines = [f"{found}; {n_expert:,} keep an expert's judgement." if n_expert else f"{found}."]
        if forms["nobody"]:
            lines.append(f"Not judged, for lack of a transcription: {counted(forms['nobody'], 'form')}.")
        lines += [
            f"Against the {row['judged_by']}'s judgements of {row['n_forms']:,} forms: B-cubed precision "
            f"{row['precision']:.3f}, recall {row['recall']:.3f}, F {row['f_score']:.3f}."
            for row in self.scores
        ]
        if self.n_doubts:
            lines.append(f"Like slips: {counted(self.n_doubts, 'judgement')}. `isolect check` lists them.")
        if self.note:
            lines.append(self.note)
        return "\n  ".join(lines)


def choose(connection: Connection, threshold: float | None, seed: int | None) -> None:
    """Check that cognates can be sought, and store the settings. None keeps the present one."""
    if threshold is not None and not 0 < threshold < 1:
        raise IsolectError(f"The threshold is {threshold}, but must be a chance between 0 and 1.")
    if not scalar(connection, "select count(segments) from elicitations"):
        raise IsolectError("Cognates are found from transcriptions, and the study has none.")
    query = "update cognate_settings set threshold = coalesce(?, threshold), seed = coalesce(?, seed)"
    connection.execute(query, [threshold, seed])


def forget(connection: Connection) -> None:
    """Delete the automatic sets and doubts. The experts' judgements stay."""
    connection.execute("delete from suggested_cognates; delete from doubted_cognates")
    drop(connection, [DETECTION])


def summarise(connection: Connection, note: str) -> Cognates:
    """Sum up the study's cognate judgements. `note` is a last line to print, or empty."""
    counts = dict(connection.execute(QUERIES.text("forms_by_judge")).fetchall())
    return Cognates(
        n_sets=scalar(connection, "select count(distinct cognate_set) from suggested_cognates"),
        n_forms={judge: counts.get(judge, 0) for judge in ("file", "review", "automatic", "nobody")},
        scores=records(connection, "from cognate_scores order by judged_by"),
        n_doubts=scalar(connection, "select count(*) from doubted_cognates"),
        note=note,
    )
