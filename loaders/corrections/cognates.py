"""Storing a cognate review. A concept with any change or mark counts as reviewed, as the sheet has it."""

from collections import Counter, defaultdict
from itertools import combinations, count
from typing import Any

import polars as pl
from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.freshness import unchecked
from isolect.loaders.contents import Contents
from isolect.loaders.summary import Loaded
from isolect.schema.errors import IsolectError
from isolect.schema.statements import Queries, staged
from isolect.schema.wording import counted, listed

QUERIES = Queries("isolect.loaders.corrections")

# A row of reviewed_forms.sql, to which this module adds `changed`, `new_sets` and `as_in_file`.
Form = dict[str, Any]


def store_review(connection: Connection, contents: Contents) -> Loaded:
    """Keep how a sheet groups the forms of each concept in which it has a change or a mark."""
    with unchecked(connection), staged(connection, review=contents.review.to_arrow()):
        forms = QUERIES.rows(connection, "reviewed_forms")
    in_sheet = [form for form in forms if form["source_row"] is not None]
    if not in_sheet:
        raise IsolectError(f"{contents.place} is a review of another study's forms.")
    if unknown_rows := sorted(set(contents.review["source_row"]) - {form["source_row"] for form in in_sheet}):
        contents.notes.append(
            f"Left out: {counted(len(unknown_rows), 'row')} whose form has since been changed or removed "
            f"(the first is row {unknown_rows[0]})."
        )
    n_reviewed = _review_concepts(forms, contents.notes)
    _store_judgements(connection, [form for form in forms if "new_sets" in form or form["loan"] is not None])
    n_changed = sum(form["changed"] for form in in_sheet)
    n_loans = sum(form["loan"] is not None for form in in_sheet)
    holds = (
        f"{counted(n_changed, 'form')} moved to another set, and {counted(n_loans, 'loan flag')} changed. "
        f"{counted(n_reviewed, 'concept')} with a change or a mark now rest on this review."
    )
    return Loaded(
        contents.place,
        contents.layout,
        holds,
        n_added=0,
        n_changed=n_changed,
        n_removed=0,
        n_described=0,
        is_new=True,
        notes=tuple(contents.notes),
        corrects="cognates",
    )


def _review_concepts(forms: list[Form], notes: list[str]) -> int:
    """Give new judgements to the forms of each concept with a change or a mark, and count those concepts."""
    by_concept = defaultdict(list)
    for form in forms:
        form["changed"] = form["source_row"] is not None and set(form["cognate"]) != set(form["was"])
        by_concept[form["concept"]].append(form)
    n_reviewed = 0
    differing = []
    for concept, its_forms in by_concept.items():
        if any(form["changed"] or form["checked"] for form in its_forms):
            n_reviewed += 1
            _name_groups(its_forms)
            for form in filter(_undoes_loan, its_forms):
                form["loan"] = form["shows_loan"]
        elif _differs_from_review(its_forms):
            differing.append(concept)
    if differing:
        notes.append(
            f"An earlier review stays for {listed(sorted(differing))}, which this sheet has as they went out. "
            "To take that review back, mark a row of the concept as checked."
        )
    return n_reviewed


def _store_judgements(connection: Connection, forms: list[Form]) -> None:
    columns: dict[str, Any] = dict.fromkeys(("variety", "concept", "word"), pl.String)
    columns |= {"new_sets": pl.List(pl.String), "as_in_file": pl.Boolean, "loan": pl.Boolean}
    rows = [[form.get(name) for name in columns] for form in forms]
    with staged(connection, judgements=pl.DataFrame(rows, columns, orient="row").to_arrow()):
        QUERIES.run(connection, "store_review")


def _undoes_loan(form: Form) -> bool:
    """Whether the sheet's loan flag is the opposite of an earlier review's."""
    return {form["shows_loan"], form["reviewed_loan"]} == {True, False}


def _differs_from_review(forms: list[Form]) -> bool:
    """Whether the sheet groups or flags a concept's forms otherwise than an earlier review did."""
    in_sheet = [form for form in forms if form["source_row"] is not None]
    if any(_undoes_loan(form) and form["loan"] is None for form in in_sheet):
        return True
    judged = [form for form in in_sheet if form["expert"]]
    sets = {(frozenset(form["cognate"]), frozenset(form["expert"])) for form in judged}
    return any(form["judged_by"] == "review" for form in judged) and any(
        shown.isdisjoint(other_shown) != kept.isdisjoint(other_kept)
        for (shown, kept), (other_shown, other_kept) in combinations(sets, 2)
    )


def _name_groups(forms: list[Form]) -> None:
    """Give each form of a concept its `new_sets`: the review's groups, under names that the file does not use.

    A form that the sheet lacks keeps its judgement, and goes with the sheet's number that stands for that.
    """
    unmoved = [form for form in forms if form["expert"] and not form["changed"]]
    votes = Counter(
        pair
        for form in unmoved
        if len(form["was"] or []) == len(form["expert"])
        for pair in zip(form["was"], form["expert"], strict=True)
    )
    number_of_label: dict[str, str] = {}
    for (number, label), _ in votes.most_common():
        if label not in number_of_label and number not in number_of_label.values():
            number_of_label[label] = number
    in_file = set(forms[0]["in_file"] or [])
    unused_names = (name for number in count(1) if (name := f"review {number}") not in in_file)
    new_names: dict[str, str] = defaultdict(lambda: next(unused_names))
    for form in forms:
        # Numbers have no spaces, so a label without a number cannot be taken for one.
        groups = form["cognate"] or [number_of_label.get(label, f"set {label}") for label in form["expert"] or []]
        if groups:
            form["new_sets"] = sorted({new_names[group] for group in groups})
            form["as_in_file"] = form["judged_by"] == "file" and not form["changed"]
