"""A review sheet, or its EDICTOR file, coming back. A concept with a change or mark is reviewed as it stands."""

import re
from collections import Counter, defaultdict
from itertools import combinations, count
from typing import Any

import polars as pl
from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.freshness import unchecked
from isolect.loaders.contents import Contents
from isolect.loaders.sheets.grid import Grid
from isolect.loaders.sheets.headers import heading_key, mentions
from isolect.loaders.sheets.long_table import cells_under
from isolect.loaders.sheets.values import refuse_rows, yes_or_no
from isolect.loaders.summary import QUERIES, Loaded
from isolect.schema.errors import IsolectError
from isolect.schema.statements import staged
from isolect.schema.wording import counted, listed

KEY = "isolect_key"
_ROWS_ABOVE_HEADER = 200


def review_header(grid: Grid) -> int | None:
    rows = enumerate(grid.rows[:_ROWS_ABOVE_HEADER])
    return next((top for top, row in rows if mentions(row, [KEY]) and {KEY, "was"} <= set(map(heading_key, row))), None)


def read_review(grid: Grid, top: int) -> Contents:
    notes, keys = list[str](), [re.sub("^cogids?$", "cognate", heading_key(name)) for name in grid.rows[top]]
    if keys.count("cognate") != 1:
        raise grid.error(grid.numbers[top], "a review sheet has one column headed cognate, COGID or COGIDS.")
    cells = cells_under(grid, top, notes)
    named = {
        name: pl.col(f"c{keys.index(name)}") if name in keys else pl.lit(None, pl.String)
        for name in (KEY, "cognate", "was", "loan", "checked")
    }
    frame = cells.select("source_row", **named)
    problem = f"the row has no {KEY}. A review sheet cannot add forms: put new ones in the word list."
    refuse_rows(frame, pl.col(KEY).is_null(), grid.place, problem)
    refuse_rows(frame, ~pl.col(KEY).is_first_distinct(), grid.place, "this form is in the sheet twice. Keep one row.")
    loan = yes_or_no(pl.col("loan"))
    refuse_rows(frame, pl.col("loan").is_not_null() & loan.is_null(), grid.place, 'loan is "{loan}", not yes or no.')

    is_set = pl.col("cognate").str.contains(r"^(-?\d+(\.0+)?[\s,;]*)+$|^\w[\w-]*$")
    refuse_rows(frame, ~is_set, grid.place, 'the set is "{cognate}". Give numbers, or one word for a new set.')

    def labels(name: str) -> pl.Expr:
        """As in LingPy, 0 is no judgement, and a negative number a loan."""
        label = pl.element().str.to_lowercase().str.replace(r"^-?(\d+)(\.0+)?$", "$1")
        return (
            pl.col(name).fill_null("").str.extract_all(r"[^\s,;]+").list.eval(label.filter(~label.is_in(["0", "loan"])))
        )

    was_loan = pl.col("was").str.ends_with("loan").fill_null(False)
    is_loan = (loan.fill_null(False) if "loan" in keys else was_loan) | pl.col("cognate").str.contains(r"(^| )-[1-9]")
    frame = frame.with_columns(
        cognate=labels("cognate"),
        was=labels("was"),
        loan=pl.when(is_loan.fill_null(False) != was_loan).then(is_loan.fill_null(False)),
        shows_loan=is_loan.fill_null(False) if "loan" in keys else pl.lit(None, pl.Boolean),
        checked=yes_or_no(pl.col("checked")).fill_null(pl.col("checked").is_not_null()),
    )
    cleared = (pl.col("cognate").list.len() == 0) & (pl.col("was").list.len() > 0)
    refuse_rows(
        frame, cleared, grid.place, "the set was cleared. To make the form a set of its own, give it a new number."
    )
    return Contents(grid.place, "cognate review", notes=notes, review=frame)


def store_review(connection: Connection, contents: Contents) -> Loaded:
    """Keep how a sheet groups the forms of each concept in which it has a change or a mark."""
    with unchecked(connection), staged(connection, review=contents.review.to_arrow()):
        forms = QUERIES.rows(connection, "reviewed_forms")
    known = [form for form in forms if form["source_row"] is not None]
    if not known:
        raise IsolectError(f"{contents.place} is a review of another study's forms.")
    if strangers := sorted(set(contents.review["source_row"]) - {form["source_row"] for form in known}):
        contents.notes.append(
            f"Left out: {counted(len(strangers), 'row')} whose form has since been changed or removed "
            f"(the first is row {strangers[0]})."
        )
    by_concept = defaultdict(list)
    for form in forms:
        form["changed"] = form["source_row"] is not None and set(form["cognate"]) != set(form["was"])
        by_concept[form["concept"]].append(form)
    reviewed = [own for own in by_concept.values() if any(form["changed"] or form["checked"] for form in own)]
    for own in reviewed:
        _name_groups(own)
        for form in filter(_undoes_loan, own):
            form["loan"] = form["shows_loan"]
    unmarked = by_concept.keys() - {own[0]["concept"] for own in reviewed}
    if differing := sorted(concept for concept in unmarked if _differs_from_review(by_concept[concept])):
        contents.notes.append(
            f"An earlier review stays for {listed(differing)}, which this sheet has as they went out. "
            "To take that review back, mark a row of the concept as checked."
        )
    columns: dict[str, Any] = dict.fromkeys(("variety", "concept", "word"), pl.String) | {
        "new_sets": pl.List(pl.String),
        "as_in_file": pl.Boolean,
        "loan": pl.Boolean,
    }
    rows = [[form.get(name) for name in columns] for form in forms if "new_sets" in form or form["loan"] is not None]
    with staged(connection, judgements=pl.DataFrame(rows, columns, orient="row").to_arrow()):
        QUERIES.run(connection, "store_review")
    n_changed, n_loans = sum(form["changed"] for form in known), sum(form["loan"] is not None for form in known)
    holds = (
        f"{counted(n_changed, 'form')} moved to another set, and {counted(n_loans, 'loan flag')} changed. "
        f"{counted(len(reviewed), 'concept')} with a change or a mark now rest on this review."
    )
    return Loaded(contents.place, contents.layout, holds, 0, n_changed, 0, 0, True, tuple(contents.notes), "cognates")


def _undoes_loan(form: dict[str, Any]) -> bool:
    return {form["shows_loan"], form["reviewed_loan"]} == {True, False}


def _differs_from_review(forms: list[dict[str, Any]]) -> bool:
    in_sheet = [form for form in forms if form["source_row"] is not None]
    if any(_undoes_loan(form) and form["loan"] is None for form in in_sheet):
        return True
    judged = [form for form in in_sheet if form["expert"]]
    sets = {(frozenset(form["cognate"]), frozenset(form["expert"])) for form in judged}
    return any(form["judged_by"] == "review" for form in judged) and any(
        shown.isdisjoint(other_shown) != kept.isdisjoint(other_kept)
        for (shown, kept), (other_shown, other_kept) in combinations(sets, 2)
    )


def _name_groups(forms: list[dict[str, Any]]) -> None:
    """Give each form of a concept its `new_sets`: the review's groups, under names that the file does not use.

    A form that the sheet lacks keeps its judgement, and goes with the sheet's number that stands for that.
    """
    staying = [form for form in forms if form["expert"] and not form["changed"]]
    votes = Counter(
        pair
        for form in staying
        if len(form["was"] or []) == len(form["expert"])
        for pair in zip(form["was"], form["expert"], strict=True)
    )
    numbers: dict[str, str] = {}
    for (number, label), _ in votes.most_common():
        if label not in numbers and number not in numbers.values():
            numbers[label] = number
    in_file = set(forms[0]["in_file"] or [])
    unused = (name for number in count(1) if (name := f"review {number}") not in in_file)
    names: dict[str, str] = defaultdict(lambda: next(unused))
    for form in forms:
        # Numbers have no spaces, so a label without a number cannot be taken for one.
        groups = form["cognate"] or [numbers.get(label, f"set {label}") for label in form["expert"] or []]
        if groups:
            form["new_sets"] = sorted({names[group] for group in groups})
            form["as_in_file"] = form["judged_by"] == "file" and not form["changed"]
