"""The word list, for other programs: as CLDF, and as the TSV of EDICTOR and LingPy."""

from pathlib import Path

import polars as pl
from duckdb import DuckDBPyConnection as Connection

from isolect.reports.panels import QUERIES
from isolect.schema.errors import IsolectError
from isolect.schema.statements import records
from isolect.schema.wording import counted


def _forms(connection: Connection) -> tuple[pl.DataFrame, dict[tuple[int, str], int]]:
    """The forms, and a number for each concept's cognate sets: other programs take a set to hold across concepts."""
    forms = QUERIES.frame(connection, "word_list")
    forms = forms.with_columns(pl.when((pl.col("judged_by") == "automatic").any()).then("judged_by"))
    if forms.is_empty():
        raise IsolectError("The study has no word list.")
    sets = forms.select("concept_id", "cognate_sets").explode("cognate_sets").drop_nulls().unique(maintain_order=True)
    return forms, {key: number for number, key in enumerate(sets.rows(), 1)}


def write_cldf(connection: Connection, folder: Path) -> str:
    import pycldf

    (forms, sets), dataset = _forms(connection), pycldf.Wordlist.in_dir(folder)
    for table in ("LanguageTable", "ParameterTable", *["CognateTable", "CognatesetTable"] * bool(sets)):
        dataset.add_component(table)
    numbers = [{"name": name, "datatype": "integer"} for name in ("Round", "Repetition")]
    dataset.add_columns("FormTable", "Participant", "Script", {"name": "Loan", "datatype": "boolean"}, *numbers)
    dataset.add_columns("ParameterTable", "Context")
    places = """select variety_id as ID, variety as Name, round(latitude, 7)::varchar as Latitude,
        round((longitude + 540) % 360 - 180, 7)::varchar as Longitude from varieties order by variety_id"""
    tables = {
        "LanguageTable": records(connection, places),
        "ParameterTable": records(
            connection, "select concept_id as ID, concept as Name, context as Context from concepts order by 1"
        ),
        "FormTable": forms.select(
            ID="elicitation_id",
            Language_ID="variety_id",
            Parameter_ID="concept_id",
            Form=pl.coalesce("form", "script", "segments"),
            Segments=pl.col("segments").str.split(" ").fill_null([]),
            Participant=pl.when(pl.col("participant") != pl.col("variety")).then("participant"),
            Script="script",
            Loan="loan",
            Round="round",
            Repetition="repetition",
        ).to_dicts(),
    }
    if sets:
        judged = forms.select(
            "elicitation_id", "concept_id", "cognate_sets", automatic=pl.col("judged_by").eq_missing("automatic")
        )
        judged = judged.explode("cognate_sets").drop_nulls()
        dataset.add_columns("CognateTable", "Cognate_Detection_Method", "Automatic_Set")
        tables["CognatesetTable"] = [{"ID": number, "Description": label} for (_, label), number in sets.items()]
        tables["CognateTable"] = [
            {"ID": number, "Form_ID": form, "Cognateset_ID": sets[concept, label]}
            | {"Cognate_Detection_Method": "isolect" if automatic else "expert"}
            | {"Automatic_Set": sets[concept, label] if automatic else None}
            for number, (form, concept, label, automatic) in enumerate(judged.rows(), 1)
        ]
    dataset.write(**tables)
    return f"a CLDF word list of {counted(forms.height, 'form')}."


def write_edictor(connection: Connection, path: Path) -> str:
    forms, sets = _forms(connection)
    partial = (forms["cognate_sets"].list.len() > 1).any()
    codes = [
        " ".join(str(sets[concept, label]) for label in labels or []) or "0"
        for concept, labels in forms.select("concept_id", "cognate_sets").rows()
    ]
    rows = forms.select(
        ID="elicitation_id", DOCULECT="variety", CONCEPT="concept", IPA="form", TOKENS="segments",
        **({"COGIDS" if partial else "COGID": pl.Series(codes)} if sets else {}),
        PARTICIPANT=pl.when(pl.col("participant") != pl.col("variety")).then("participant"),
        JUDGED_BY="judged_by", AUTOMATIC_SETS=pl.when(pl.col("judged_by") == "automatic").then(pl.Series(codes)),
        SCRIPT="script", LOAN="loan", ROUND="round", REPETITION="repetition",
    )  # fmt: skip
    return _write_tsv(rows.select(one.name for one in rows if one.count()), path)


def write_edictor_review(connection: Connection, path: Path) -> str:
    rows = connection.sql("from cognate_review").pl().with_columns(pl.col("cognate").fill_null("0"))
    partial = rows["cognate"].str.contains(" ").any()
    names = {"variety": "DOCULECT", "form": "IPA", "segments": "TOKENS", "cognate": "COGIDS" if partial else "COGID"}
    return _write_tsv(rows.rename(lambda name: names.get(name, name.upper())).with_row_index("ID", 1), path)


def write_dictionary(connection: Connection, path: Path) -> str:
    """As CMU Sphinx reads it."""
    rows = connection.execute("from rewritten_dictionary").fetchall()
    if not rows:
        raise IsolectError("The study has no pronouncing dictionary.")
    lines = (f"{word}{f'({variant})' * (variant > 1)}\t{phones}\n" for word, variant, phones in rows)
    path.write_text("".join(lines), encoding="utf-8")
    return f"{counted(len(rows), 'pronunciation')}."


def _write_tsv(rows: pl.DataFrame, path: Path) -> str:
    """The format quotes nothing, so tabs and line ends in a cell become spaces."""
    rows = rows.with_columns(pl.col(pl.String).str.replace_all(r"[\t\r\n]", " "))
    rows.write_csv(path, separator="\t", quote_style="never")
    return f"{counted(rows.height, 'form')}, for EDICTOR and LingPy."
