"""The word list for other programs, as CLDF or as the TSV of EDICTOR and LingPy; and the pronouncing dictionary."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import polars as pl
from duckdb import DuckDBPyConnection as Connection

from isolect.schema.errors import IsolectError
from isolect.schema.statements import Queries, records
from isolect.schema.wording import counted

QUERIES = Queries("isolect.reports.exports")
SetNumbers = dict[tuple[int, str], int]  # by the concept's id and the cognate set's label
Rows = list[dict[str, Any]]

# Empty where the participant has no name but the variety's.
_NAMED_PARTICIPANT = pl.when(pl.col("participant") != pl.col("variety")).then("participant")
_NO_SET = "0"  # EDICTOR's code for a form without a judgement


def _forms(connection: Connection) -> pl.DataFrame:
    """The rows of word_list.sql. `judged_by` is left empty unless some judgement is automatic."""
    forms = QUERIES.frame(connection, "word_list")
    if forms.is_empty():
        raise IsolectError("The study has no word list.")
    return forms.with_columns(pl.when((pl.col("judged_by") == "automatic").any()).then("judged_by"))


def _number_sets(forms: pl.DataFrame) -> SetNumbers:
    """Number the cognate sets through the whole list, since other programs take a set to hold across concepts."""
    sets = forms.select("concept_id", "cognate_sets").explode("cognate_sets").drop_nulls().unique(maintain_order=True)
    return {key: number for number, key in enumerate(sets.rows(), 1)}


def write_cldf(connection: Connection, folder: Path) -> str:
    """Write a CLDF word list, with tables of cognates if any are judged."""
    import pycldf

    forms = _forms(connection)
    sets = _number_sets(forms)
    concepts = "select concept_id as ID, concept as Name, context as Context from concepts order by concept_id"
    tables = {
        "LanguageTable": QUERIES.rows(connection, "cldf_languages"),
        "ParameterTable": records(connection, concepts),
        "FormTable": _cldf_forms(forms),
    }
    dataset = pycldf.Wordlist.in_dir(folder)
    dataset.add_component("LanguageTable")
    dataset.add_component("ParameterTable")
    numbers = [{"name": name, "datatype": "integer"} for name in ("Round", "Repetition")]
    dataset.add_columns("FormTable", "Participant", "Script", {"name": "Loan", "datatype": "boolean"}, *numbers)
    dataset.add_columns("ParameterTable", "Context")
    if sets:
        dataset.add_component("CognateTable")
        dataset.add_component("CognatesetTable")
        dataset.add_columns("CognateTable", "Cognate_Detection_Method", "Automatic_Set")
        tables["CognatesetTable"] = [{"ID": number, "Description": label} for (_, label), number in sets.items()]
        tables["CognateTable"] = _cldf_cognates(forms, sets)
    dataset.write(**tables)
    return f"a CLDF word list of {counted(forms.height, 'form')}."


def _cldf_forms(forms: pl.DataFrame) -> Rows:
    return forms.select(
        ID="elicitation_id",
        Language_ID="variety_id",
        Parameter_ID="concept_id",
        Form=pl.coalesce("form", "script", "segments"),
        Segments=pl.col("segments").str.split(" ").fill_null([]),
        Participant=_NAMED_PARTICIPANT,
        Script="script",
        Loan="loan",
        Round="round",
        Repetition="repetition",
    ).to_dicts()


def _cldf_cognates(forms: pl.DataFrame, sets: SetNumbers) -> Rows:
    """One row for each form and cognate set that it is in."""
    is_automatic = pl.col("judged_by").eq_missing("automatic")
    judged = forms.select("elicitation_id", "concept_id", "cognate_sets", is_automatic)
    judged = judged.explode("cognate_sets").drop_nulls()
    return [
        {
            "ID": number,
            "Form_ID": form,
            "Cognateset_ID": sets[concept, label],
            "Cognate_Detection_Method": "isolect" if automatic else "expert",
            "Automatic_Set": sets[concept, label] if automatic else None,
        }
        for number, (form, concept, label, automatic) in enumerate(judged.rows(), 1)
    ]


def write_edictor(connection: Connection, path: Path) -> str:
    """Write the word list for EDICTOR and LingPy, without the columns that are empty."""
    forms = _forms(connection)
    sets = _number_sets(forms)
    codes = pl.Series(
        " ".join(str(sets[concept, label]) for label in labels or []) or _NO_SET
        for concept, labels in forms.select("concept_id", "cognate_sets").rows()
    )
    is_partial = (forms["cognate_sets"].list.len() > 1).any()
    cognate_column = {_cognate_heading(is_partial): codes} if sets else {}
    rows = forms.select(
        ID="elicitation_id",
        DOCULECT="variety",
        CONCEPT="concept",
        IPA="form",
        TOKENS="segments",
        **cognate_column,
        PARTICIPANT=_NAMED_PARTICIPANT,
        JUDGED_BY="judged_by",
        AUTOMATIC_SETS=pl.when(pl.col("judged_by") == "automatic").then(codes),
        SCRIPT="script",
        LOAN="loan",
        ROUND="round",
        REPETITION="repetition",
    )
    return _write_tsv(rows.select(values.name for values in rows if values.count()), path)


def write_edictor_review(connection: Connection, path: Path) -> str:
    """Write the view cognate_review for EDICTOR, to be corrected there and loaded back."""
    rows = connection.sql("from cognate_review").pl().with_columns(pl.col("cognate").fill_null(_NO_SET))
    is_partial = rows["cognate"].str.contains(" ").any()
    headings = {"variety": "DOCULECT", "form": "IPA", "segments": "TOKENS", "cognate": _cognate_heading(is_partial)}
    return _write_tsv(rows.rename(lambda name: headings.get(name, name.upper())).with_row_index("ID", 1), path)


def _cognate_heading(is_partial: bool) -> str:
    """EDICTOR's name for the column of cognate sets, which differs if a form can be in several."""
    return "COGIDS" if is_partial else "COGID"


def _write_tsv(rows: pl.DataFrame, path: Path) -> str:
    """Write rows as EDICTOR reads them. The format quotes nothing, so tabs and line ends in a cell become spaces."""
    rows = rows.with_columns(pl.col(pl.String).str.replace_all(r"[\t\r\n]", " "))
    rows.write_csv(path, separator="\t", quote_style="never")
    return f"{counted(rows.height, 'form')}, for EDICTOR and LingPy."


def write_dictionary(connection: Connection, path: Path) -> str:
    """Write the rewritten pronouncing dictionary as CMU Sphinx reads it, with "word(2)" for a second variant."""
    rows = connection.execute("from rewritten_dictionary").fetchall()
    if not rows:
        raise IsolectError("The study has no pronouncing dictionary.")
    lines = []
    for word, variant, phones in rows:
        entry = f"{word}({variant})" if variant > 1 else word
        lines.append(f"{entry}\t{phones}\n")
    path.write_text("".join(lines), encoding="utf-8")
    return f"{counted(len(rows), 'pronunciation')}."


# By the kind of request. Each returns a description of what it wrote.
WORD_LIST_WRITERS: dict[str, Callable[[Connection, Path], str]] = {
    "cldf": write_cldf,
    "edictor": write_edictor,
    "edictor_review": write_edictor_review,
    "dictionary": write_dictionary,
}
