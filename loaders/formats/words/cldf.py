"""CLDF word lists and structure datasets, read with pycldf."""

from collections import defaultdict
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

import polars as pl

from isolect.loaders.contents import Contents, extra_entry, extra_of
from isolect.loaders.formats.archives import downloaded, is_url
from isolect.loaders.formats.feature_sheet import RATINGS_NOTE, UNKNOWN, are_ratings, rating
from isolect.loaders.formats.format import Format, InputFile
from isolect.loaders.formats.words.cldf_tables import cells_of
from isolect.loaders.names import made_unique, tidy_name
from isolect.loaders.options import Options
from isolect.loaders.sheets.values import refuse_rows, with_numbers, yes_or_no
from isolect.schema.errors import IsolectError
from isolect.schema.wording import automatic_in_file, counted, listed

_FORM_PROPERTIES = (
    "id",
    "languageReference",
    "parameterReference",
    "form",
    "segments",
    "cognatesetReference",
)
_NO_SEPARATOR = "\x1f"  # No cell has it, so splitting at it gives a list of one.


def _is_dataset(file: InputFile) -> bool:
    return file.path.is_dir() or file.ending == ".json"


def _read(file: InputFile) -> Contents:
    """Read a dataset from its folder or its metadata. If that came from a URL, its tables are fetched too."""
    import pycldf  # It is slow to import, and no other format needs it.

    path, name = file.path, file.name
    metadata = _metadata_in(path, name) if path.is_dir() else path
    try:
        dataset = pycldf.Dataset.from_metadata(metadata)
        for table in (str(table.url) for table in dataset.tables):
            if ":" in table or table.startswith(("/", "\\")) or ".." in table:
                raise IsolectError(
                    f'{name} points to "{table}", outside the dataset. Put its tables beside the metadata.'
                )
            if is_url(name) and path.is_file():
                downloaded(urljoin(name, table), path.parent, table)
        if "ValueTable" in dataset and (file.options.kind == "features" or "FormTable" not in dataset):
            return _feature_table(dataset, name, file.options)
        return _word_list(dataset, name)
    except (ValueError, KeyError, TypeError, AttributeError, OSError) as error:
        raise IsolectError(f"{name} cannot be read as a CLDF dataset: {error}") from None


FORMAT = Format(_is_dataset, _read)


def _metadata_in(folder: Path, name: str) -> Path:
    """Find the one dataset in a folder, its cldf folder or, as in a zip from GitHub, one level further down."""
    candidates = [path for depth in ("", "cldf/", "*/", "*/cldf/") for path in folder.glob(f"{depth}*metadata.json")]
    candidates = [path for path in dict.fromkeys(candidates) if b"cldf.clld.org" in path.read_bytes()]
    word_lists = [path for path in candidates if b"#Wordlist" in path.read_bytes()] or candidates
    if not word_lists:
        raise IsolectError(f"{name} has no CLDF metadata in it. Name the file to load.")
    if len(word_lists) > 1:
        raise IsolectError(
            f"{name} holds several CLDF datasets: {listed(path.relative_to(folder) for path in word_lists)}. Name one."
        )
    return word_lists[0]


def _word_list(dataset: Any, place: str) -> Contents:
    """Read the FormTable, with the varieties, concepts and cognate sets that it refers to."""
    if "FormTable" not in dataset:
        raise IsolectError(f"{place} is a CLDF {dataset.module} with neither forms nor values.")
    forms = _table(dataset, "FormTable", _FORM_PROPERTIES)
    place = f"{place}, {dataset['FormTable'].url}"
    notes = []
    forms, varieties, concepts = _with_names(forms, dataset, place)
    answered = pl.col("form").is_not_null() | pl.col("segments").is_not_null()
    if empty := forms.filter(~answered).height:
        notes.append(f"Left out: {counted(empty, 'row')} without a form.")
    forms = forms.filter(answered).with_columns(
        # Where a dataset segments some forms, it has left the others because they are not IPA.
        untranscribed=pl.col("segments").is_null() & pl.col("segments").is_not_null().any(),
        loan=yes_or_no(extra_entry("Loan")),
        participant=extra_entry("Participant"),
        script=extra_entry("Script"),
        **{name.lower(): extra_entry(name).cast(pl.Int32, strict=False) for name in ("Round", "Repetition")},
    )
    forms = _with_cognates(forms, dataset, notes)
    return Contents(place, "CLDF word list", forms, varieties, concepts=concepts, notes=notes, has_cells=False)


def _feature_table(dataset: Any, place: str, options: Options) -> Contents:
    """Read the ValueTable as the variants or ratings of features."""
    values = _table(dataset, "ValueTable", ("id", "languageReference", "parameterReference", "value", "codeReference"))
    values, varieties, features = _with_names(values, dataset, place)
    code = pl.col("codeReference")
    if "CodeTable" in dataset:
        code = code.replace(dict(_table(dataset, "CodeTable", ("id", "name")).select("id", "name").drop_nulls().rows()))
    typed = pl.coalesce("value", code, pl.lit("?"))
    cells = set(values.select(typed).to_series())
    as_ratings = options.cells == "ratings" or (options.cells is None and are_ratings(cells))
    group = extra_entry("Category_ID")
    for table in dataset.tables:  # eWAVE names its groups in a table of its own.
        if "categor" in str(table.url).lower():
            group = group.replace({str(row.get("ID")): str(row.get("Name")) for row in table})
    values = values.join(features.select("concept", feature_group=pl.coalesce(group, extra_entry("Group"))), "concept")
    presence = {cell: rating(cell) if as_ratings else _names_a_variant(cell) for cell in cells}
    values = values.with_columns(
        feature="concept",
        typed=typed,
        variant=pl.lit("present") if as_ratings else typed,
        present=typed.replace_strict(presence, return_dtype=pl.Boolean),
    )
    notes = [RATINGS_NOTE] if as_ratings else []
    varieties = varieties.join(values.select("variety").unique(), "variety", "semi", maintain_order="left")
    return Contents(place, "CLDF structure dataset", varieties=varieties, feature_values=values, notes=notes)


def _names_a_variant(cell: str) -> bool | None:
    return None if cell in UNKNOWN else True


def _with_names(rows: pl.DataFrame, dataset: Any, place: str) -> tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame]:
    """Give each row its variety and concept. Returns the rows, the varieties and the concepts."""
    rows = rows.explode("parameterReference")
    tables = []
    for name, table, reference, properties in (
        ("variety", "LanguageTable", "languageReference", ("latitude", "longitude")),
        ("concept", "ParameterTable", "parameterReference", ()),
    ):
        named = _named(dataset, table, properties, rows[reference]).rename({"name": name})
        rows = rows.join(named.select(pl.col("id").alias(reference), name), reference, "left", maintain_order="left")
        refuse_rows(rows, pl.col(name).is_null(), place, f'"{{{reference}}}" is not in the {table}.')
        tables.append(with_numbers(named, f"{dataset.directory}, {table}"))
    return rows, tables[0], tables[1]


def _table(dataset: Any, table: str, properties: tuple[str, ...]) -> pl.DataFrame:
    """Read a table as a column of text for each CLDF property, with its other columns in `extra`."""
    cells = cells_of(dataset[table])
    columns = {term: dataset.get((table, term)) for term in properties}
    names = {term: column.name for term, column in columns.items() if column is not None}
    absent = pl.repeat(None, cells.height, dtype=pl.String, eager=True)
    frame = pl.DataFrame({term: cells[names[term]] if term in names else absent for term in properties})
    kept = {name: pl.lit(cells[name]) for name in cells.columns if name not in names.values()}
    for listable in {"parameterReference", "cognatesetReference"} & set(properties):
        separator = dataset[table, listable].separator if listable in names else None
        frame = frame.with_columns(pl.col(listable).str.split(separator or _NO_SEPARATOR))
    identity = {names["id"]: pl.col("id")} if "id" in names else {}
    return frame.with_columns(extra=extra_of(identity | kept), source_row=pl.int_range(pl.len()) + 2)


def _named(dataset: Any, table: str, properties: tuple[str, ...], used: pl.Series) -> pl.DataFrame:
    """Read the languages or parameters, each under a name of its own.

    Without their table, the IDs that forms use are the names.
    """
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


def _with_cognates(forms: pl.DataFrame, dataset: Any, notes: list[str]) -> pl.DataFrame:
    """Add the cognate sets, from the CognateTable or else from the forms' own column, and mark the loans."""
    sets: dict[str, list[str]] = defaultdict(list)
    automatic: set[str] = set()
    if "CognateTable" in dataset:
        columns = [dataset["CognateTable", term].name for term in ("formReference", "cognatesetReference")]
        judgements = cells_of(dataset["CognateTable"])
        for form, cognate_set in judgements[columns].drop_nulls().rows():
            sets[form].append(cognate_set)
        automatic = _automatic_forms(judgements, *columns)
    if borrowed := _borrowed_forms(dataset, sets):
        forms = forms.with_columns(loan=pl.when(pl.col("id").is_in(borrowed)).then(True).otherwise("loan"))
    if sets:
        notes += automatic_in_file(len(automatic))
        cognate_sets = pl.Series([sets.get(id_) for id_ in forms["id"]], dtype=pl.List(pl.String))
        return forms.with_columns(
            cognate_sets=cognate_sets, automatic_sets=pl.when(pl.col("id").is_in(automatic)).then(cognate_sets)
        )
    return forms.with_columns(
        cognate_sets=pl.coalesce("cognatesetReference", extra_entry("Cognacy").str.split(_NO_SEPARATOR))
    )


def _borrowed_forms(dataset: Any, sets_by_form: dict[str, list[str]]) -> list[str]:
    """List the IDs of the forms that the dataset's other tables mark as loans."""
    borrowed = []
    if "BorrowingTable" in dataset:
        borrowings = dataset.iter_rows("BorrowingTable", "targetFormReference")
        borrowed += [str(row["targetFormReference"]) for row in borrowings]
    for table in dataset.tables:  # IE-CoR lists the cognate sets that are loans.
        if "loan" in str(table.url).lower() and table.get_column("Cognateset_ID"):
            loans = {str(row["Cognateset_ID"]) for row in table}
            borrowed += [form for form, sets in sets_by_form.items() if loans.intersection(sets)]
    return borrowed


def _automatic_forms(judgements: pl.DataFrame, form: str, cognate_set: str) -> set[str]:
    """Find the forms whose sets isolect found, and that nobody has changed since it exported them."""
    if "Cognate_Detection_Method" not in judgements.columns:
        return set()
    is_automatic = pl.col("Cognate_Detection_Method").eq_missing("isolect")
    if "Automatic_Set" in judgements.columns:
        is_automatic &= pl.col("Automatic_Set").eq_missing(pl.col(cognate_set))
    return set(judgements.filter(is_automatic.all().over(form))[form].drop_nulls())
