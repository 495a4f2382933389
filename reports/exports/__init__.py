"""Exporting: each `Request` goes to the writer for its kind. Writers with heavy libraries are imported late."""

from dataclasses import dataclass
from pathlib import Path

from duckdb import DuckDBPyConnection as Connection

from isolect.reports.exports.request import Request
from isolect.reports.exports.selects import query_for
from isolect.reports.exports.tables import write_table
from isolect.reports.exports.word_lists import WORD_LIST_WRITERS
from isolect.reports.outputs import output_file
from isolect.schema.errors import IsolectError
from isolect.schema.statements import column
from isolect.schema.stored_words import missing_words
from isolect.schema.textgrids import Spans
from isolect.schema.wording import counted, suggestion

__all__ = ["Exported", "Request", "export", "query_behind"]

# The view that a kind of export reads. A figure declares its own, and the word lists read forms.
_VIEWS_READ = {
    "matrix": "variation",
    "tree": "dendrograms",
    "textgrids": "vowel_tokens",
    "dictionary": "rewritten_dictionary",
}
_FOLDER_KINDS = ("cldf", "textgrids")


@dataclass(frozen=True)
class Exported:
    """What an export wrote. `str()` of it is what the command prints."""

    path: Path
    description: str

    def __str__(self) -> str:
        return f"{self.path}: {self.description}".strip()


def query_behind(connection: Connection, request: Request) -> str:
    """A query that reads what the export will, to tell what must be up to date."""
    if request.measure is not None:
        known = column(connection, "select measure from measures order by measure")
        if request.measure not in known:
            raise IsolectError(f'There is no measure "{request.measure}". {suggestion(request.measure, known)}')
    if request.kind == "table":
        return query_for(connection, request.what, {"measure": request.measure, "level": request.level})
    if request.kind == "figure":
        from isolect.reports.exports.results import figure_named

        return f"from {figure_named(request.what).reads}"
    return f"from {_VIEWS_READ.get(request.kind, 'forms')}"


def export(connection: Connection, study: Path, request: Request, reads_words: bool, spans: Spans) -> Exported:
    """Write what the request asks for, and say what was written.

    `reads_words` is whether its query reads the stored word pairs. `spans` are for TextGrids alone.
    """
    if request.what.lower() == "cognate_review" and request.output.exists():
        raise IsolectError(
            f"{request.output} exists, and may hold corrections. Load and remove it, or choose another name."
        )
    with output_file(connection, study, request.output, folder=request.kind in _FOLDER_KINDS) as draft:
        if request.kind == "table":
            description = _write_rows(connection, request, draft, reads_words)
        elif request.kind in WORD_LIST_WRITERS:
            description = WORD_LIST_WRITERS[request.kind](connection, draft)
        elif request.kind == "textgrids":
            from isolect.reports.exports.textgrids import write_textgrids

            description = write_textgrids(connection, study, draft, spans)
        else:
            from isolect.reports.exports.results import write_result

            description = write_result(connection, request, draft)
    return Exported(request.output, description)


def _write_rows(connection: Connection, request: Request, draft: Path, reads_words: bool) -> str:
    """Write a table, view or query, and say how many rows it has and what it may lack."""
    n_rows, note = write_table(connection, connection.sql(query_behind(connection, request)), draft, request.what)
    caveat = missing_words(connection, request.measure) if reads_words else ""
    if caveat and not n_rows:
        raise IsolectError(caveat)
    return " ".join(filter(None, [f"{counted(n_rows, 'row')}.", note, caveat]))
