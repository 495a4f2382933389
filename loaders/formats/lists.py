"""Lists of sites, participants or concepts, which describe what a word list names."""

import re
from typing import NamedTuple

import polars as pl

from isolect.analysis.phonetics.letters import PHONETIC_LETTER
from isolect.loaders.contents import Contents, extra_of
from isolect.loaders.formats.format import Format, InputTable
from isolect.loaders.names import tidy_name
from isolect.loaders.sheets.columns import (
    cells_under,
    column_labels,
    first_column,
)
from isolect.loaders.sheets.grid import Grid
from isolect.loaders.sheets.headers import (
    CONCEPT_LABELS,
    HEADINGS,
    NOTE_LABELS,
    NUMBER_LABELS,
    ROWS_ABOVE_HEADER,
    VARIETY_LABELS,
    heading_key,
    mentions,
    roles_in,
)
from isolect.loaders.sheets.values import refuse_rows, with_numbers, yes_or_no
from isolect.schema.errors import IsolectError

_KINDS = ("sites", "participants", "concepts")
_CONCEPT_LIST_HEADINGS = {*CONCEPT_LABELS, *NOTE_LABELS, *NUMBER_LABELS, "context", "name"}
_ROWS_TO_JUDGE_BY = 60


class ListHeader(NamedTuple):
    kind: str  # sites, participants or concepts
    top: int  # the place of the headings among the rows


def _is_list(table: InputTable) -> bool:
    kind = table.options.kind
    return kind in _KINDS or (kind is None and list_header(table.grid) is not None)


def _read(table: InputTable) -> Contents:
    """Read a list as the kind that the user says, or else as the kind that its headings show."""
    header = list_header(table.grid)
    if table.options.kind:
        header = ListHeader(table.options.kind, header.top if header else 0)
    assert header is not None
    return read_list(table.grid, header)


FORMAT = Format(_is_list, _read)


def list_header(grid: Grid) -> ListHeader | None:
    """Find the headings of a list, and what it lists. None if the table is no such list."""
    for top, header in enumerate(grid.rows[:ROWS_ABOVE_HEADER]):
        if not mentions(header, (*HEADINGS["variety"], *HEADINGS["latitude"], *HEADINGS["concept"], "context")):
            continue
        roles = roles_in(header)
        if {"participant", "variety"} <= roles.keys() and "concept" not in roles and not _has_forms(grid, top):
            return ListHeader("participants", top)
        if {"latitude", "longitude"} <= roles.keys() and not _has_forms(grid, top):
            return ListHeader("sites", top)
        if {"concept", "context"} & roles.keys() and _only_describes_concepts(grid, top):
            return ListHeader("concepts", top)
    return None


def _only_describes_concepts(grid: Grid, top: int) -> bool:
    """Whether there are several headings, all about concepts, and no cell to the right of them."""
    keys = [key for key in map(heading_key, grid.rows[top]) if key]
    if len(keys) <= 1 or not set(keys) <= _CONCEPT_LIST_HEADINGS:
        return False
    return not any(any(row[len(keys) :]) for row in grid.rows[top:])


def _has_forms(grid: Grid, top: int) -> bool:
    """Whether several columns have transcriptions, as in a wide sheet, which may have coordinates too."""
    columns: set[int] = set()
    for row in grid.rows[top + 1 : top + _ROWS_TO_JUDGE_BY]:
        columns |= {place for place, cell in enumerate(row) if _is_form(cell)}
        if len(columns) > 1:
            return True
    return False


def _is_form(cell: str) -> bool:
    """Whether a cell is a transcription. Names like Ísafjörður have phonetic letters too, but also a capital."""
    return bool(PHONETIC_LETTER.search(cell)) and cell == cell.lower()


def read_list(grid: Grid, found_header: ListHeader) -> Contents:
    """Read a row for each site, participant or concept. A row may be repeated, but not contradicted."""
    kind, top = found_header
    header = grid.rows[top]
    notes: list[str] = []
    cells = cells_under(grid, top, notes)
    roles = _roles(grid, found_header)
    if kind == "sites" and not {"latitude", "longitude"} <= roles.keys():
        notes.append("It gives no coordinates: for those, head two columns latitude and longitude.")
    labels = column_labels(header)
    others = {label: pl.col(f"c{i}") for i, label in enumerate(labels) if i not in roles.values()}
    frame = cells.select("source_row", extra=extra_of(others), **{role: pl.col(f"c{i}") for role, i in roles.items()})
    island = first_column(header, ("island",))
    if island is not None:
        frame = frame.with_columns(island=cells.select(yes_or_no(island)).to_series())
    key = [role for role in ("concept", "variety", "participant") if role in roles]
    for role in key:
        refuse_rows(frame, pl.col(role).is_null(), grid.place, f"the {role} has no name.")
        frame = frame.with_columns(pl.col(role).map_elements(tidy_name, pl.String))
    frame = with_numbers(frame, grid.place).unique(pl.exclude("source_row"), keep="first", maintain_order=True)
    problem = f'"{{{key[-1]}}}" is listed twice, differently. Keep one row.'
    refuse_rows(frame, ~pl.struct(key).is_first_distinct(), grid.place, problem)
    layout = f"list of {kind} (named in {labels[roles[key[-1]]]})"
    if kind == "sites":
        return Contents(grid.place, layout, varieties=frame, notes=notes)
    if kind == "concepts":
        return Contents(grid.place, layout, concepts=frame, notes=notes)
    varieties = frame.select("variety").unique(maintain_order=True)
    return Contents(grid.place, layout, varieties=varieties, participants=frame, notes=notes)


def _roles(grid: Grid, found_header: ListHeader) -> dict[str, int]:
    """Find the column of each role that this kind of list has. The names may stand under a looser heading."""
    kind, top = found_header
    wanted = {
        "sites": ("variety", "latitude", "longitude"),
        "participants": ("variety", "participant", "latitude", "longitude"),
        "concepts": ("concept", "context"),
    }[kind]
    roles = {role: place for role, place in roles_in(grid.rows[top]).items() if role in wanted}
    name_role = wanted[0]
    if name_role not in roles:
        keys = [heading_key(heading) for heading in grid.rows[top]]
        labels = CONCEPT_LABELS if kind == "concepts" else VARIETY_LABELS
        exact = [place for place, key in enumerate(keys) if key in (*labels, "name")]
        partial = [place for place, key in enumerate(keys) if re.search("name|" + "|".join(labels), key)]
        candidates = exact or partial
        if not candidates and 0 in roles.values():
            raise grid.error(grid.numbers[top], f"no column names the {kind}. Head it with {name_role}.")
        roles[name_role] = candidates[0] if candidates else 0
    if kind == "participants" and "participant" not in roles:
        raise IsolectError(
            f"{grid.place} has no participant column. Head it with: {', '.join(HEADINGS['participant'])}."
        )
    return roles
