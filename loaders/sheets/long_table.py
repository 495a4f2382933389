"""The long table: one row per form, under our column names, LingPy's or CLDF's."""

from collections import Counter

import polars as pl

from isolect.loaders.contents import Contents, extra_entry, extra_of
from isolect.loaders.names import made_unique, tidy_name, with_one_case
from isolect.loaders.sheets.grid import Grid
from isolect.loaders.sheets.headers import HEADINGS, WORD_ROLES, heading_key, mentions, missing_roles, roles_in
from isolect.loaders.sheets.times import time_columns
from isolect.loaders.sheets.values import refuse_rows, with_numbers, yes_or_no
from isolect.loaders.sheets.variants import NO_JUDGEMENT
from isolect.schema.wording import automatic_in_file, counted, listed

_ROWS_ABOVE_HEADER = 200


def header_row(grid: Grid) -> int | None:
    """The first row that names all that a long table needs or, failing that, all but one thing."""
    names = (*HEADINGS["variety"], *HEADINGS["concept"], "ipa", "transcription", "segments", "tokens")
    lacks = [
        len(missing_roles(roles_in(row) if mentions(row, names) else {})) for row in grid.rows[:_ROWS_ABOVE_HEADER]
    ]
    return lacks.index(min(lacks)) if min(lacks) <= 1 else None


def read_long_table(grid: Grid, top: int) -> Contents:
    header = grid.rows[top]
    roles = roles_in(header)
    _check_header(grid, top, roles)
    notes: list[str] = []
    cells = cells_under(grid, top, notes)
    # A column without a value must not take the place of another that means the same.
    roles |= roles_in([name if cells[f"c{i}"].count() else "" for i, name in enumerate(header)])
    labels = made_unique([name or "unnamed" for name in header], [f"column {i + 1}" for i in range(len(header))])
    others = {label: pl.col(f"c{i}") for i, label in enumerate(labels) if i not in roles.values()}
    named = {role: pl.col(f"c{i}") for role, i in roles.items()}
    named |= time_columns(header, notes) if "audio" in roles else {}
    for label, cell in others.items() if "audio" not in roles else ():
        if (cells.select(cell.str.contains(r"(?i)\.(wav|flac|aif+|mp3|ogg)$").mean()).item() or 0) > 0.5:
            notes.append(f'The column "{label}" names sound files. To have them measured, head it audio.')
    if "loan" in roles:  # A cell that says more than yes or no is kept.
        others[labels[roles["loan"]]] = pl.when(yes_or_no(named["loan"]).is_null()).then(named["loan"])
    named["source_column"] = pl.lit(next(roles[role] + 1 for role in WORD_ROLES if role in roles))
    frame = cells.select("source_row", extra=extra_of(others), **named)
    frame = _with_names(with_numbers(frame, grid.place), notes)
    if {"start", "end"} <= named.keys():
        refuse_rows(
            frame, pl.col("end") <= pl.col("start"), grid.place, "the word ends at {end} s, but starts at {start} s."
        )
    for role, heading in (("variety", "language_id"), ("concept", "parameter_id")):
        for column in (i for i, name in enumerate(header) if heading_key(name) == heading and i != roles[role]):
            frame = _told_apart(frame, role, cells[f"c{column}"])
    frame = with_one_case(_answered(frame, grid.place, notes), notes)
    frame = _with_cognates(frame, heading_key(header[roles["cognate"]]) if "cognate" in roles else None)
    if "cognate" in roles:
        frame = _with_automatic_sets(frame, heading_key(header[roles["cognate"]]), labels, notes)
    read_as = [f"{header[i]} as {role}" for role, i in roles.items() if heading_key(header[i]) != role]
    layout = "long table" + (f" ({', '.join(read_as)})" if read_as else "")
    varieties, participants = _places(frame)
    concepts = pl.DataFrame()
    if "context" in roles:
        concepts = frame.group_by("concept", maintain_order=True).agg(
            pl.col("context").drop_nulls().unique().sort().str.join(" ")
        )
        concepts = concepts.with_columns(pl.col("context").replace("", None))
    return Contents(grid.place, layout, frame, varieties, participants, concepts, notes)


def _check_header(grid: Grid, top: int, roles: dict[str, int]) -> None:
    header, row = grid.rows[top], grid.numbers[top]
    for role in missing_roles(roles):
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


def cells_under(grid: Grid, top: int, notes: list[str]) -> pl.DataFrame:
    """The rows under the header as columns c0, c1…, with empty cells null."""
    header = grid.rows[top]
    width, lingpy = len(header), heading_key(header[0]) == "id"
    rows, numbers, commented_out = [], [], 0
    for number, row in zip(grid.numbers[top + 1 :], grid.rows[top + 1 :], strict=True):
        if row[0].startswith(("#", "@")) and (lingpy or not any(row[1:])):
            commented_out += any(row[1:])
            continue
        if row == header:  # Repeated where files were joined.
            continue
        if len(row) != width:
            if any(row[width:]):
                raise grid.error(
                    number,
                    f"there are {len(row)} cells under {width} headings. Put a cell that holds "
                    f'"{grid.separator}" in quotation marks, or give the column a heading.',
                )
            row = (row + [""] * width)[:width]
        rows.append(row)
        numbers.append(number)
    if commented_out:
        notes.append(f"Left out: {counted(commented_out, 'row')} commented out with #.")
    if not rows:
        raise grid.error(grid.numbers[top], "there are headings but no rows under them.")
    columns = {f"c{i}": pl.Series([row[i] for row in rows], dtype=pl.String) for i in range(width)}
    return pl.DataFrame(columns).select(pl.all().replace("", None), source_row=pl.Series(numbers))


def _told_apart(frame: pl.DataFrame, role: str, ids: pl.Series) -> pl.DataFrame:
    """A name that stands beside several IDs names several things."""
    frame = frame.with_columns(id=ids)
    shared = (pl.col("id").drop_nulls().n_unique().over(role) > 1) & pl.col("id").is_not_null()
    return frame.with_columns(pl.when(shared).then(pl.format("{} ({})", role, "id")).otherwise(role).alias(role))


def _with_names(frame: pl.DataFrame, notes: list[str]) -> pl.DataFrame:
    if "cognate" in frame.columns:
        if marks := sorted(set(frame["cognate"].unique()) & set(NO_JUDGEMENT)):
            notes.append(f"Read as no cognate judgement: {listed(marks)}.")
        frame = frame.with_columns(pl.col("cognate").replace(NO_JUDGEMENT, None))
    for name in {"variety", "participant", "concept", "cognate"} & set(frame.columns):
        tidy = {typed: tidy_name(typed) or None for typed in frame[name].drop_nulls().unique()}
        frame = frame.with_columns(pl.col(name).replace(tidy))
    return frame


def _answered(frame: pl.DataFrame, place: str, notes: list[str]) -> pl.DataFrame:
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
    """isolect's exports mark automatic sets, and repeat them in a column that shows whether they were changed."""
    marked, repeated = (
        next((extra_entry(label) for label in labels if heading_key(label) == key), None)
        for key in ("judged_by", "automatic_sets")
    )
    if marked is None:
        return frame
    sets = frame["cognate_sets"]
    if repeated is not None:
        as_exported = _with_cognates(frame.select(cognate=repeated), heading)["cognate_sets"]
        sets = frame.select(pl.when(sets.list.sort() == as_exported.list.sort()).then(sets)).to_series()
    frame = frame.with_columns(automatic_sets=pl.when(marked == "automatic").then(sets))
    notes += automatic_in_file(frame["automatic_sets"].count())
    return frame


def _places(frame: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """A participant is where its rows say, and a variety midway between its participants."""
    if not {"latitude", "longitude"} <= set(frame.columns):
        return pl.DataFrame(), pl.DataFrame()
    who = [name for name in ("variety", "participant") if name in frame.columns]
    places = frame.select(*who, "latitude", "longitude").drop_nulls(["latitude", "longitude"]).unique()
    participants = places.sort(pl.all()).group_by(who, maintain_order=True).mean()
    return participants.group_by("variety").agg(pl.col("latitude", "longitude").mean()), participants
