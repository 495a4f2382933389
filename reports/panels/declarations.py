"""How a panel is declared: as a `Table`, a `Figure` or a `Notice` in a `Section`. Each makes a `Panel` to show."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

import polars as pl

from isolect.reports.panels.subject import Missing, Subject

VARIETIES = ("variety",)
PARTICIPANTS = ("participant",)
BOTH_LEVELS = VARIETIES + PARTICIPANTS
NO_STATISTICS = "This takes the statistics of three or more varieties that share words: isolect statistics STUDY."

Condition = Callable[[Subject], bool]


def always(subject: Subject) -> bool:
    return True


def has_statistics(subject: Subject) -> bool:
    return bool(subject.about["has_statistics"])


@dataclass
class Panel:
    """One finished chart or table, as the templates see it."""

    title: str
    caption: str = ""
    sql: str = ""
    svg: str = ""
    table: pl.DataFrame | None = None
    missing: str = ""  # what would bring its data; shown in place of all else
    name: str = ""
    wide: bool = False  # whether it takes a whole row


class Part(Enum):
    """The part of the report in which a section stands."""

    MEASURE = auto()  # under each measure's tab
    TOPIC = auto()  # after the measures, needing none of them
    STUDY = auto()  # under "The study"


@dataclass(frozen=True)
class Section:
    """A heading with panels under it. It is left out where it does not apply."""

    title: str
    part: Part
    applies: Condition = always
    participant_title: str = ""  # if the title differs between participants

    def title_at(self, level: str) -> str:
        if level == "participant" and self.participant_title:
            return self.participant_title
        return self.title


@dataclass(frozen=True, kw_only=True)
class Declaration(ABC):
    """What every panel declares: its name, its section, its levels and when it applies.

    A panel that does not apply is left out in silence. One that applies but has no data says what would bring it.
    """

    name: str
    section: Section
    levels: tuple[str, ...] = VARIETIES
    applies: Condition = always

    @abstractmethod
    def make(self, subject: Subject) -> Panel:
        """The finished panel. Raises `Missing` if there is no data for it."""


@dataclass(frozen=True, kw_only=True)
class Table(Declaration):
    """A query's rows as a table, without the columns that are empty."""

    query: str
    title: str
    caption: str = ""
    otherwise: str = ""  # what to say if there are no rows

    def make(self, subject: Subject) -> Panel:
        rows, sql = subject.require(self.query, self.otherwise)
        filled = rows.select(pl.col(values.name) for values in rows if values.count())
        return Panel(self.title, self.caption, sql, table=filled)


@dataclass(frozen=True, kw_only=True)
class Figure(Declaration):
    """A chart or map, which can also be exported by its name."""

    maker: Callable[[Subject], Panel]
    reads: str = "dendrograms"  # the view that must be up to date before it is exported

    def make(self, subject: Subject) -> Panel:
        return self.maker(subject)


@dataclass(frozen=True, kw_only=True)
class Notice(Declaration):
    """A sentence in place of panels that the study cannot have yet."""

    text: str

    def make(self, subject: Subject) -> Panel:
        raise Missing(self.text)
