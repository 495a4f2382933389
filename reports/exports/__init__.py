"""Exporting: what is asked for, by its name and the ending of the file, and who writes it."""

from dataclasses import dataclass
from pathlib import Path

from duckdb import DuckDBPyConnection as Connection

from isolect.reports.exports import tables
from isolect.reports.outputs import output_file
from isolect.schema.errors import IsolectError
from isolect.schema.statements import column
from isolect.schema.stored_words import missing_words
from isolect.schema.textgrids import Spans
from isolect.schema.wording import counted, suggestion

_MATRIX_ENDINGS = (".nex", ".nexus", ".phy", ".phylip", ".dif")
_TREE_ENDINGS = (".nwk", ".newick", ".tre", ".tree")
_FIGURE_ENDINGS = (".svg", ".png", ".pdf")


@dataclass(frozen=True)
class Request:
    what: str  # a name or a query
    output: Path
    measure: str | None = None
    level: str | None = None
    directions: str | None = None

    @property
    def ending(self) -> str:
        return self.output.suffix.lower()

    @property
    def kind(self) -> str:
        what = self.what.lower()
        if self.ending in _FIGURE_ENDINGS:
            return "figure"
        if self.ending in _TREE_ENDINGS and what in ("dendrogram", "dendrograms", "tree", "clusters", "variation"):
            return "tree"
        if (what, self.ending in _MATRIX_ENDINGS) in (("matrix", True), ("variation", True)):
            return "matrix"
        if what == "matrix" and self.ending in tables.WRITERS:
            return "matrix"
        if what in ("cldf", "edictor", "textgrids"):
            return what
        if what == "rewritten_dictionary" and self.ending in (".dic", ".dict", ".lex", ".txt"):
            return "dictionary"
        if (what, self.ending) == ("cognate_review", ".tsv"):
            return "edictor_review"
        if self.ending in tables.WRITERS:
            return "table"
        raise IsolectError(
            f"{self.output}: the ending chooses the format. A table or query takes {', '.join(tables.WRITERS)}; "
            f"matrix also takes .nex, .phy and .dif; dendrogram takes .nwk; and a figure {', '.join(_FIGURE_ENDINGS)}."
        )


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
        return tables.query_for(connection, request.what, {"measure": request.measure, "level": request.level})
    if request.kind == "textgrids" or request.what.endswith("vowel_chart"):
        return "from vowel_tokens"
    if request.kind == "dictionary" or request.what == "confusions":
        return "from rewritten_dictionary" if request.kind == "dictionary" else "from phone_confusions"
    return {"matrix": "from variation", "tree": "from dendrograms", "figure": "from dendrograms"}.get(
        request.kind, "from forms"
    )


def export(connection: Connection, study: Path, request: Request, reads_words: bool, spans: Spans) -> Exported:
    """Each writer gets a draft to fill, and says what it wrote."""
    if request.what.lower() == "cognate_review" and request.output.exists():
        raise IsolectError(
            f"{request.output} exists, and may hold corrections. Load and remove it, or choose another name."
        )
    with output_file(connection, study, request.output, folder=request.kind in ("cldf", "textgrids")) as draft:
        if request.kind == "table":
            n_rows, note = tables.write_table(
                connection, connection.sql(query_behind(connection, request)), draft, request.what
            )
            caveat = missing_words(connection, request.measure) if reads_words else ""
            if caveat and not n_rows:
                raise IsolectError(caveat)
            said = " ".join(filter(None, [f"{counted(n_rows, 'row')}.", note, caveat]))
        elif request.kind == "textgrids":
            from isolect.reports.exports.textgrids import write_textgrids

            said = write_textgrids(connection, study, draft, spans)
        elif request.kind in ("cldf", "edictor", "edictor_review", "dictionary"):
            from isolect.reports.exports import word_lists

            said = getattr(word_lists, f"write_{request.kind}")(connection, draft)
        else:
            from isolect.reports.exports.results import write_result

            said = write_result(
                connection, request.kind, request.what, draft, request.measure, request.level, request.directions
            )
    return Exported(request.output, said)
