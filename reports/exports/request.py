"""What an export is asked to write, told from its name and the ending of its file."""

from dataclasses import dataclass
from pathlib import Path

from isolect.reports.exports.tables import WRITERS
from isolect.schema.errors import IsolectError

_MATRIX_ENDINGS = (".nex", ".nexus", ".phy", ".phylip", ".dif")
_TREE_ENDINGS = (".nwk", ".newick", ".tre", ".tree")
_TREE_NAMES = ("dendrogram", "dendrograms", "tree", "clusters", "variation")
_FIGURE_ENDINGS = (".svg", ".png", ".pdf")
_DICTIONARY_ENDINGS = (".dic", ".dict", ".lex", ".txt")


@dataclass(frozen=True)
class Request:
    """The arguments of one export."""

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
        """Which writer it takes. Raises an error if the name and the ending fit none."""
        what = self.what.lower()
        if self.ending in _FIGURE_ENDINGS:
            return "figure"
        if what in _TREE_NAMES and self.ending in _TREE_ENDINGS:
            return "tree"
        if what in ("matrix", "variation") and self.ending in _MATRIX_ENDINGS:
            return "matrix"
        if what == "matrix" and self.ending in WRITERS:
            return "matrix"
        if what in ("cldf", "edictor", "textgrids"):
            return what
        if what == "rewritten_dictionary" and self.ending in _DICTIONARY_ENDINGS:
            return "dictionary"
        if what == "cognate_review" and self.ending == ".tsv":
            return "edictor_review"
        if self.ending in WRITERS:
            return "table"
        raise IsolectError(
            f"{self.output}: the ending chooses the format. A table or query takes {', '.join(WRITERS)}; "
            f"matrix also takes .nex, .phy and .dif; dendrogram takes .nwk; and a figure {', '.join(_FIGURE_ENDINGS)}."
        )
