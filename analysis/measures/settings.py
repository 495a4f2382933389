"""A measure is a row of settings; a setting that makes no sense is refused by name."""

from dataclasses import dataclass

from duckdb import DuckDBPyConnection as Connection

from isolect.schema.errors import IsolectError
from isolect.schema.queries import column, records
from isolect.schema.wording import suggestion

LEVELS = ("variety", "participant")

CHOICES = {
    "method": ("levenshtein", "cognate"),
    "words": ("all", "cognates", "nearest_if_cognate"),
    "pairing": ("nearest", "bilbao", "gabmap"),
    "normalisation": ("longer", "sum", "alignment", "none"),
    "averaging": ("mean_of_ratios", "ratio_of_sums"),
}


@dataclass(frozen=True)
class Measure:
    """The columns of the `measures` table."""

    measure: str
    description: str | None = None
    method: str = "levenshtein"
    words: str = "all"
    pairing: str = "nearest"
    normalisation: str = "longer"
    averaging: str = "mean_of_ratios"
    first_round_only: bool = False
    seed: int = 1

    def __post_init__(self) -> None:
        for setting, choices in CHOICES.items():
            if (value := getattr(self, setting)) not in choices:
                raise IsolectError(
                    f'The measure "{self.measure}" has {setting} = "{value}", which isolect does not know. '
                    f"Choose from: {', '.join(choices)}."
                )

    @property
    def needs_cognates(self) -> bool:
        return self.method == "cognate" or self.words != "all"


def read_measure(connection: Connection, name: str) -> Measure:
    rows = records(connection, "from measures where measure = ?", [name])
    if not rows:
        known = column(connection, "select measure from measures order by measure")
        raise IsolectError(f'There is no measure "{name}". {suggestion(name, known)}')
    return Measure(**{key: value for key, value in rows[0].items() if key in Measure.__dataclass_fields__})
