"""Lists of sites, participants or concepts, which describe what a word list names."""

import re

import polars as pl

from isolect.loaders.contents import Contents, extra_of
from isolect.loaders.names import made_unique, tidy_name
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
from isolect.loaders.sheets.long_table import cells_under
from isolect.loaders.sheets.values import refuse_rows, with_numbers, yes_or_no
from isolect.schema.errors import IsolectError


def kind_of_list(grid: Grid) -> tuple[str, int] | None:
    """sites, participants or concepts, and the place of the headings; None if the file is no such list."""
    for top, header in enumerate(grid.rows[:ROWS_ABOVE_HEADER]):
        if not mentions(header, (*HEADINGS["variety"], *HEADINGS["latitude"], *HEADINGS["concept"], "context")):
            continue
        roles, keys = roles_in(header), [key for key in map(heading_key, header) if key]
        if {"participant", "variety"} <= roles.keys() and "concept" not in roles and not _has_forms(grid, top):
            return "participants", top
        if {"latitude", "longitude"} <= roles.keys() and not _has_forms(grid, top):
            return "sites", top
        described = all(key in {*CONCEPT_LABELS, *NOTE_LABELS, *NUMBER_LABELS, "context", "name"} for key in keys)
        if (
            described
            and len(keys) > 1
            and ({"concept", "context"} & roles.keys())
            and not any(map(any, (row[len(keys) :] for row in grid.rows[top:])))
        ):
            return "concepts", top
    return None


def _has_forms(grid: Grid, top: int) -> bool:
    """A wide sheet may have coordinates too, but then also several columns in phonetic script."""
    columns: set[int] = set()
    for row in grid.rows[top + 1 : top + 60]:
        columns |= {place for place, cell in enumerate(row) if re.search("[\u0250-\u02afː]", cell)}
        if len(columns) > 1:
            return True
    return False


def read_list(grid: Grid, kind: str, top: int) -> Contents:
    header, notes = grid.rows[top], list[str]()
    keys, cells = [heading_key(heading) for heading in header], cells_under(grid, top, notes)
    wanted = ("concept", "context") if kind == "concepts" else ("variety", "participant", "latitude", "longitude")
    roles = {
        role: place
        for role, place in roles_in(header).items()
        if role in wanted and (role != "participant" or kind == "participants")
    }
    name = wanted[0]
    if name not in roles:
        words = CONCEPT_LABELS if kind == "concepts" else VARIETY_LABELS
        exact = [place for place, key in enumerate(keys) if key in (*words, "name")]
        candidates = (
            exact
            or [place for place, key in enumerate(keys) if re.search("name|" + "|".join(words), key)]
            or [i for i in [0] if i not in roles.values()]
        )
        if not candidates:
            raise grid.error(grid.numbers[top], f"no column names the {kind}. Head it with {name}.")
        roles[name] = candidates[0]
    if kind == "participants" and "participant" not in roles:
        raise IsolectError(
            f"{grid.place} has no participant column. Head it with: {', '.join(HEADINGS['participant'])}."
        )
    if kind == "sites" and not {"latitude", "longitude"} <= roles.keys():
        notes.append("It gives no coordinates: for those, head two columns latitude and longitude.")
    labels = made_unique([heading or "unnamed" for heading in header], [f"column {i + 1}" for i in range(len(header))])
    others = {label: pl.col(f"c{i}") for i, label in enumerate(labels) if i not in roles.values()}
    frame = cells.select("source_row", extra=extra_of(others), **{role: pl.col(f"c{i}") for role, i in roles.items()})
    if "island" in keys:
        frame = frame.with_columns(island=cells.select(yes_or_no(pl.col(f"c{keys.index('island')}"))).to_series())
    key = [role for role in (name, "participant") if role in roles]
    for role in key:
        refuse_rows(frame, pl.col(role).is_null(), grid.place, f"the {role} has no name.")
        frame = frame.with_columns(pl.col(role).map_elements(tidy_name, pl.String))
    frame = with_numbers(frame, grid.place).unique(pl.exclude("source_row"), keep="first", maintain_order=True)
    refuse_rows(
        frame,
        ~pl.struct(key).is_first_distinct(),
        grid.place,
        f'"{{{key[-1]}}}" is listed twice, differently. Keep one row.',
    )
    contents = {
        "sites": {"varieties": frame},
        "concepts": {"concepts": frame},
        "participants": {"participants": frame, "varieties": frame.select(name).unique(maintain_order=True)},
    }[kind]
    empty = pl.DataFrame()
    varieties, participants, concepts = (
        contents.get(part, empty) for part in ("varieties", "participants", "concepts")
    )
    return Contents(
        grid.place,
        f"list of {kind} (named in {labels[roles[key[-1]]]})",
        empty,
        varieties,
        participants,
        concepts,
        notes,
    )
