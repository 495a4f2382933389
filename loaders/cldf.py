"""CLDF word lists, read with pycldf."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import polars as pl
import pycldf

from isolect.loaders.names import made_unique, tidy_name
from isolect.loaders.values import refuse_rows, with_numbers, yes_or_no
from isolect.loaders.word_list import WordList, extra_of
from isolect.schema.errors import IsolectError
from isolect.schema.wording import counted, listed

_FORM_PROPERTIES = (
    "id",
    "languageReference",
    "parameterReference",
    "form",
    "segments",
    "cognatesetReference",
)


def metadata_in(folder: Path) -> Path:
    found = [*folder.glob("*metadata.json"), *folder.glob("cldf/*metadata.json")]
    found = [path for path in found if b"cldf.clld.org" in path.read_bytes()]
    word_lists = [path for path in found if b"#Wordlist" in path.read_bytes()] or found
    if not word_lists:
        raise IsolectError(f"{folder} is a folder without CLDF metadata. Name the file to load.")
    if len(word_lists) > 1:
        raise IsolectError(f"{folder} holds several CLDF datasets: {listed(sorted(word_lists))}. Name one.")
    return word_lists[0]


def read_cldf(metadata: Path) -> WordList:
    try:
        return _word_list(pycldf.Dataset.from_metadata(metadata), str(metadata))
    except (ValueError, KeyError, TypeError, AttributeError, OSError) as error:
        raise IsolectError(f"{metadata} cannot be read as a CLDF dataset: {error}") from None


def _word_list(dataset: Any, place: str) -> WordList:
    if "FormTable" not in dataset:
        raise IsolectError(f"{place} is a CLDF {dataset.module} without a FormTable, so it holds no word list.")
    forms = _table(dataset, "FormTable", _FORM_PROPERTIES)
    place = str(Path(place).parent / str(dataset["FormTable"].url))
    notes = []
    varieties = _named(dataset, "LanguageTable", ("latitude", "longitude"), forms["languageReference"])
    concepts = _named(dataset, "ParameterTable", (), forms["parameterReference"].explode())
    forms = (
        forms.explode("parameterReference")
        .join(
            varieties.select(languageReference="id", variety="name"),
            "languageReference",
            "left",
            maintain_order="left",
        )
        .join(
            concepts.select(parameterReference="id", concept="name"),
            "parameterReference",
            "left",
            maintain_order="left",
        )
    )
    refuse_rows(forms, pl.col("variety").is_null(), place, 'the language "{languageReference}" is not defined.')
    refuse_rows(forms, pl.col("concept").is_null(), place, 'the parameter "{parameterReference}" is not defined.')
    answered = pl.col("form").is_not_null() | pl.col("segments").is_not_null()
    if empty := forms.filter(~answered).height:
        notes.append(f"Left out: {counted(empty, 'row')} without a form.")
    forms = forms.filter(answered).with_columns(
        # Where a dataset segments some forms, it has left the others because they are not IPA.
        untranscribed=pl.col("segments").is_null() & pl.col("segments").is_not_null().any(),
        loan=yes_or_no(_extra("Loan")),
    )
    forms = _with_cognates(forms, dataset)
    varieties = with_numbers(varieties, f"{dataset.directory}, LanguageTable").rename({"name": "variety"})
    return WordList(
        place, "CLDF word list", forms, varieties, concepts=concepts.rename({"name": "concept"}), notes=notes
    )


def _extra(name: str) -> pl.Expr:
    entry = pl.element().struct
    return pl.col("extra").list.eval(entry.field("value").filter(entry.field("key") == name)).list.first()


def _table(dataset: Any, table: str, properties: tuple[str, ...]) -> pl.DataFrame:
    """A column of text for each property, and the other columns in `extra`."""
    rows = list(dataset[table])
    columns = {column.name: column for column in dataset[table].tableSchema.columns if not column.virtual}
    names = {p: column.name for p in properties if (column := dataset.get((table, p))) is not None}

    def texts(name: str | None) -> Iterator[str | None]:
        for row in rows:
            value = row.get(name) if name else None
            if isinstance(value, list):
                value = (columns[str(name)].separator or " ").join(str(part) for part in value if part is not None)
            yield None if value is None else str(value).strip() or None

    frame = pl.DataFrame({p: pl.Series(texts(names.get(p)), dtype=pl.String) for p in properties})
    kept = {name: pl.lit(pl.Series(texts(name), dtype=pl.String)) for name in columns if name not in names.values()}
    for listable in {"parameterReference", "cognatesetReference"} & set(properties):
        separator = columns[names[listable]].separator if listable in names else None
        frame = frame.with_columns(pl.col(listable).str.split(separator or "\x1f"))
    identity = {names["id"]: pl.col("id")} if "id" in names else {}
    return frame.with_columns(extra=extra_of(identity | kept), source_row=pl.int_range(pl.len()) + 2)


def _named(dataset: Any, table: str, properties: tuple[str, ...], used: pl.Series) -> pl.DataFrame:
    """Languages or parameters under their names. Without their table, the IDs that forms use are the names."""
    if table in dataset:
        frame = _table(dataset, table, ("id", "name", *properties))
        refuse_rows(
            frame,
            ~pl.col("id").is_first_distinct(),
            f"{dataset.directory}, {table}",
            'the ID "{id}" is used twice.',
        )
    else:
        frame = pl.DataFrame({"id": used.drop_nulls().unique(maintain_order=True)}).with_columns(name=pl.col("id"))
    names = [tidy_name(name or id_) for id_, name in frame.select("id", "name").iter_rows()]
    return frame.with_columns(name=pl.Series(made_unique(names, frame["id"].to_list()), dtype=pl.String))


def _with_cognates(forms: pl.DataFrame, dataset: Any) -> pl.DataFrame:
    """From the CognateTable or else from the forms' own column."""
    sets: dict[str, list[str]] = defaultdict(list)
    if "CognateTable" in dataset:
        for row in dataset.iter_rows("CognateTable", "formReference", "cognatesetReference"):
            if row["cognatesetReference"] is not None:
                sets[str(row["formReference"])].append(str(row["cognatesetReference"]))
    if "BorrowingTable" in dataset:
        borrowed = [
            str(row["targetFormReference"]) for row in dataset.iter_rows("BorrowingTable", "targetFormReference")
        ]
        forms = forms.with_columns(loan=pl.when(pl.col("id").is_in(borrowed)).then(True).otherwise("loan"))
    if sets:
        return forms.with_columns(
            cognate_sets=pl.Series([sets.get(id_) for id_ in forms["id"]], dtype=pl.List(pl.String))
        )
    return forms.with_columns(cognate_sets=pl.coalesce("cognatesetReference", _extra("Cognacy").str.split("\x1f")))
