"""The long table: one row per form, under our column names, LingPy's or CLDF's."""

from collections import Counter
from collections.abc import Sequence

import polars as pl

from isolect.loaders.contents import Contents, extra_entry, extra_of
from isolect.loaders.formats.format import Format, InputTable
from isolect.loaders.names import tidy_name, with_one_case
from isolect.loaders.sheets.columns import cells_under, column_labels, layout_naming_roles
from isolect.loaders.sheets.grid import Grid
from isolect.loaders.sheets.headers import HEADINGS, WORD_ROLES, heading_key, missing_roles, roles_in
from isolect.loaders.sheets.times import time_columns
from isolect.loaders.sheets.values import refuse_rows, with_numbers, yes_or_no
from isolect.loaders.sheets.variants import NO_JUDGEMENT
from isolect.schema.errors import IsolectError
from isolect.schema.wording import automatic_in_file, counted, listed

# A wide sheet has more columns than this, and some of its many concepts may well be "language" and "form".
_MOST_COLUMNS_IF_INCOMPLETE = 20
_SOUND_FILE = r"(?i)\.(wav|flac|aif+|mp3|ogg)$"


def _is_long_table(table: InputTable) -> bool:
    """Whether the headings are a long table's. A narrow table that lacks one is taken too, to be told which."""
    if table.options.kind not in (None, "words") or table.options.rows in ("concepts", "varieties"):
        return False
    if table.long_header is None:
        return False
    header = table.grid.rows[table.long_header]
    return not missing_roles(roles_in(header)) or len(header) <= _MOST_COLUMNS_IF_INCOMPLETE


def _read(table: InputTable) -> Contents:
    if table.codes:
        raise IsolectError(f"{table.codes.place} seems to hold cognate codes. In a long table, they go in a column.")
    assert table.long_header is not None
    return read_long_table(table.grid, table.long_header)


FORMAT = Format(_is_long_table, _read)


def read_long_table(grid: Grid, top: int) -> Contents:
    """Read the forms under the headings in row `top`, and what their rows say of places and concepts."""
    header = grid.rows[top]
    roles = roles_in(header)
    _check_header(grid, top, roles)
    notes: list[str] = []
    cells = cells_under(grid, top, notes)
    # A column without a value must not take the place of another that means the same.
    roles |= roles_in([name if cells[f"c{i}"].count() else "" for i, name in enumerate(header)])
    frame = _with_names(with_numbers(_by_role(cells, header, roles, notes), grid.place), notes)
    if {"start", "end"} <= set(frame.columns):
        problem = "the word ends at {end} s, but starts at {start} s."
        refuse_rows(frame, pl.col("end") <= pl.col("start"), grid.place, problem)
    frame = _with_distinct_names(frame, cells, header, roles)
    frame = with_one_case(_answered(frame, grid.place, notes), notes)
    cognate_heading = heading_key(header[roles["cognate"]]) if "cognate" in roles else None
    frame = _with_cognates(frame, cognate_heading)
    if cognate_heading is not None:
        frame = _with_automatic_sets(frame, cognate_heading, column_labels(header), notes)
    varieties, participants = _places(frame)
    concepts = _contexts(frame) if "context" in roles else pl.DataFrame()
    layout = layout_naming_roles("long table", header, roles)
    return Contents(grid.place, layout, frame, varieties, participants, concepts, notes)


def _by_role(cells: pl.DataFrame, header: list[str], roles: dict[str, int], notes: list[str]) -> pl.DataFrame:
    """Name the columns for their roles, and gather those without a role in `extra`."""
    labels = column_labels(header)
    others = {label: pl.col(f"c{i}") for i, label in enumerate(labels) if i not in roles.values()}
    named = {role: pl.col(f"c{i}") for role, i in roles.items()}
    if "audio" in roles:
        named |= time_columns(header, notes)
    else:
        for label, cell in others.items():
            share_of_sounds = cells.select(cell.str.contains(_SOUND_FILE).mean()).item() or 0
            if share_of_sounds > 0.5:
                notes.append(f'The column "{label}" names sound files. To have them measured, head it audio.')
    if "loan" in roles:  # A cell that says more than yes or no is kept.
        others[labels[roles["loan"]]] = pl.when(yes_or_no(named["loan"]).is_null()).then(named["loan"])
    named["source_column"] = pl.lit(next(roles[role] + 1 for role in WORD_ROLES if role in roles))
    return cells.select("source_row", extra=extra_of(others), **named)


def _contexts(frame: pl.DataFrame) -> pl.DataFrame:
    """Give each concept all the different contexts that its rows have."""
    contexts = pl.col("context").drop_nulls().unique().sort().str.join(" ")
    concepts = frame.group_by("concept", maintain_order=True).agg(contexts)
    return concepts.with_columns(pl.col("context").replace("", None))


def _check_header(grid: Grid, top: int, roles: dict[str, int]) -> None:
    """Refuse headings that lack a needed role, or give one role to two columns."""
    header, row = grid.rows[top], grid.numbers[top]
    if missing := missing_roles(roles):
        role = missing[0]
        names = [*HEADINGS["form"][:2], *WORD_ROLES[1:]] if role == "form" else HEADINGS[role][:5]
        raise grid.error(
            row,
            f"there is no {role} column. The columns are {listed(filter(None, header), 20)}. "
            f"Head the right one with any of: {', '.join(names)}.",
        )
    counts = Counter(map(heading_key, header))
    for column in roles.values():
        if counts[heading_key(header[column])] > 1:
            raise grid.error(row, f'two columns are headed "{header[column]}". Rename the one not to be used.')


def _with_distinct_names(
    frame: pl.DataFrame, cells: pl.DataFrame, header: Sequence[str], roles: dict[str, int]
) -> pl.DataFrame:
    """Where a table has CLDF's IDs beside its names, keep apart two varieties or concepts that share a name."""
    for role, id_heading in (("variety", "language_id"), ("concept", "parameter_id")):
        for column, heading in enumerate(header):
            if heading_key(heading) == id_heading and column != roles[role]:
                frame = _told_apart(frame, role, cells[f"c{column}"])
    return frame


def _told_apart(frame: pl.DataFrame, role: str, ids: pl.Series) -> pl.DataFrame:
    """Add the ID to a name that stands beside several IDs, since it names several things."""
    frame = frame.with_columns(id=ids)
    shared = (pl.col("id").drop_nulls().n_unique().over(role) > 1) & pl.col("id").is_not_null()
    return frame.with_columns(pl.when(shared).then(pl.format("{} ({})", role, "id")).otherwise(role).alias(role))


def _with_names(frame: pl.DataFrame, notes: list[str]) -> pl.DataFrame:
    """Tidy the names and cognate codes, and empty the codes that mean "no judgement"."""
    if "cognate" in frame.columns:
        if marks := sorted(set(frame["cognate"].unique()) & set(NO_JUDGEMENT)):
            notes.append(f"Read as no cognate judgement: {listed(marks)}.")
        frame = frame.with_columns(pl.col("cognate").replace(NO_JUDGEMENT, None))
    for name in {"variety", "participant", "concept", "cognate"} & set(frame.columns):
        tidy = {typed: tidy_name(typed) or None for typed in frame[name].drop_nulls().unique()}
        frame = frame.with_columns(pl.col(name).replace(tidy))
    return frame


def _answered(frame: pl.DataFrame, place: str, notes: list[str]) -> pl.DataFrame:
    """Keep the rows that have a form. Refuse a form without a variety or concept, and a code without a form."""
    answered = pl.any_horizontal(pl.col(role).is_not_null() for role in WORD_ROLES if role in frame.columns)
    for role in ("variety", "concept"):
        problem = f"a form has no {role}. Fill in the {role} on every row."
        refuse_rows(frame, answered & pl.col(role).is_null(), place, problem)
    if "cognate" in frame.columns:
        problem = "there is a cognate code but no form. Add the form or clear the code."
        refuse_rows(frame, ~answered & (pl.col("cognate") != "0"), place, problem)
    if empty := frame.filter(~answered)["source_row"].to_list():
        notes.append(f"Left out: {counted(len(empty), 'row')} without a form (the first is row {empty[0]}).")
    return frame.filter(answered)


def _with_cognates(frame: pl.DataFrame, heading: str | None) -> pl.DataFrame:
    """Add `cognate_sets` and `loan`. The heading of the cognate column shows whose conventions it follows."""
    loan = yes_or_no(pl.col("loan")) if "loan" in frame.columns else pl.lit(None, pl.Boolean)
    if heading is None:
        return frame.with_columns(loan=loan)
    sets = pl.col("cognate").str.extract_all(r"\S+" if heading == "cogids" else r".+")
    if heading == "cognate_sets":  # As isolect exports them.
        sets = pl.col("cognate").str.split("; ")
    if heading in ("cogid", "cogids"):
        # In LingPy 0 is no judgement, and a negative number a loan in the set of that number.
        loan = pl.when(pl.col("cognate").str.contains(r"(^| )-0*[1-9]")).then(True).otherwise(loan)
        number = pl.element().str.replace(r"^-?(\d+)(\.0+)?$", "$1")
        sets = sets.list.eval(number.filter(number != "0"))
    return frame.with_columns(cognate_sets=pl.when(sets.list.len() > 0).then(sets), loan=loan)


def _with_automatic_sets(frame: pl.DataFrame, heading: str, labels: list[str], notes: list[str]) -> pl.DataFrame:
    """Add `automatic_sets`: the sets that isolect found, and that nobody has changed since.

    isolect's exports mark automatic sets, and repeat them in a column that shows whether they were changed.
    """
    judged_by, exported = (
        next((extra_entry(label) for label in labels if heading_key(label) == key), None)
        for key in ("judged_by", "automatic_sets")
    )
    if judged_by is None:
        return frame
    sets = frame["cognate_sets"]
    if exported is not None:
        as_exported = _with_cognates(frame.select(cognate=exported), heading)["cognate_sets"]
        sets = frame.select(pl.when(sets.list.sort() == as_exported.list.sort()).then(sets)).to_series()
    frame = frame.with_columns(automatic_sets=pl.when(judged_by == "automatic").then(sets))
    notes += automatic_in_file(frame["automatic_sets"].count())
    return frame


def _places(frame: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Find the coordinates of the varieties and of the participants.

    A participant is where its rows say, and a variety midway between its participants.
    """
    if not {"latitude", "longitude"} <= set(frame.columns):
        return pl.DataFrame(), pl.DataFrame()
    names = [name for name in ("variety", "participant") if name in frame.columns]
    places = frame.select(*names, "latitude", "longitude").drop_nulls(["latitude", "longitude"]).unique()
    participants = places.sort(pl.all()).group_by(names, maintain_order=True).mean()
    return participants.group_by("variety").agg(pl.col("latitude", "longitude").mean()), participants
