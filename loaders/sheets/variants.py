"""From cells to forms: a row for each variant, with its share of the cell's cognate codes."""

import re

import polars as pl

from isolect.loaders.contents import Contents
from isolect.loaders.options import Options
from isolect.loaders.sheets.cells import DITTO, MOST_VARIANTS, SPECIAL, CellParser, Variant
from isolect.loaders.sheets.values import refuse_rows, where_in
from isolect.schema.wording import counted, listed

LONGEST_CELL = 10_000
NO_JUDGEMENT = ["NA", "N/A", "n/a", "#N/A", "NULL", "NaN", "nan", "?", "??", "???", "*", "-", "--", "---", "–", "—"]
# What programs write for an empty cell, and languages for a word.
_WORD_OR_GAP = ["NA", "nan", "NaN", "null", "NULL", "None"]
_FEWEST_CONCEPTS_IF_GAP = 3  # One form for so many of a variety's concepts is hardly a word.


def split_cells(contents: Contents, options: Options, notation: str) -> None:
    """Replace each cell of a word list with a row for each of its variants.

    A row whose segments the file gives is one form, and is left as it is.
    """
    forms, place = contents.forms, contents.place
    marks = [*(options.missing or ()), *(options.no_word or ())]
    _refuse_unclear_cells(contents, options, marks)
    parser = CellParser(options, contents.punctuated, tilde=notation != "xsampa")
    special = (pl.col("form").str.contains(SPECIAL) | pl.col("form").is_in(marks)) & pl.col("segments").is_null()
    forms = forms.with_row_index("order").with_columns(special=special.fill_null(False))
    cells = forms.filter("special")
    parsed = {cell: parser.variants(cell) for cell in cells["form"].unique()}
    crowded = [cell for cell, variants in parsed.items() if len(variants) > MOST_VARIANTS]
    refuse_rows(
        cells, pl.col("form").is_in(crowded), place, f"the cell has more than the limit of {MOST_VARIANTS} variants."
    )
    no_word = [cell for cell in parsed if parser.means_no_word(cell)]
    empty = pl.col("form").is_in([cell for cell, variants in parsed.items() if not variants and cell not in no_word])
    _note_what_was_split(contents, cells, empty, parsed, no_word)

    rows: list[tuple[str, str | None, str | None, int]]
    rows = [
        (cell, variant.form, variant.note or None, variant.group)
        for cell, variants in parsed.items()
        for variant in variants
    ]
    rows += [(cell, None, None, 0) for cell in no_word]
    schema = {"cell": pl.String, "form": pl.String, "note": pl.String, "group": pl.Int64}
    variants = pl.DataFrame(rows, schema, orient="row").with_columns(no_word=pl.col("form").is_null())
    split = (
        cells.drop("cell", "note", "no_word")
        .rename({"form": "cell"})
        .join(variants, "cell", maintain_order="left_right")
    )
    # A word that has only its script, beside a mark where the form would be, is still a word.
    unspelled = cells.filter(empty, pl.col("script").is_not_null()).with_columns(
        cell="form", form=pl.lit(None, pl.String)
    )
    forms = pl.concat([forms.filter(~pl.col("special")), split, unspelled], how="diagonal").sort(
        "order", maintain_order=True
    )
    contents.forms = _with_codes(contents, forms.with_columns(pl.col("group").fill_null(0))).select(
        contents.forms.columns
    )


def _refuse_unclear_cells(contents: Contents, options: Options, marks: list[str]) -> None:
    """Refuse overlong cells, those that may be either a gap or a word, and ditto signs that are not among `marks`."""
    forms, place = contents.forms, contents.place
    refuse_rows(
        forms,
        pl.col("form").str.len_chars() > LONGEST_CELL,
        place,
        f"the cell is over {LONGEST_CELL:,} characters long.",
    )
    if options.missing is None:
        suspect = forms.filter(pl.col("form").is_in(_WORD_OR_GAP), pl.col("segments").is_null())
        problem = (
            '"{variety}" has "{form}" for three or more concepts. If that marks a gap, give --missing {form}; '
            'if it is a word, give --missing "".'
        )
        refuse_rows(
            suspect, pl.col("concept").n_unique().over("variety", "form") >= _FEWEST_CONCEPTS_IF_GAP, place, problem
        )
    problem = "'{form}' stands for another cell. Write that form out or, to leave it out, give --missing '{form}'."
    refuse_rows(forms, pl.col("form").str.contains(DITTO) & ~pl.col("form").is_in(marks), place, problem)


def _note_what_was_split(
    contents: Contents, cells: pl.DataFrame, empty: pl.Expr, parsed: dict[str, list[Variant]], no_word: list[str]
) -> None:
    """Tell the user which cells were read as gaps, which as several forms, and what was set aside as notes."""
    for chosen, meaning in (
        (empty, "not recorded, and left out"),
        (pl.col("form").is_in(no_word), '"has no such word"'),
    ):
        if typed := cells.filter(chosen)["form"].to_list():
            contents.notes.append(
                f"Read as {meaning}: {counted(len(typed), 'cell')} with {listed(sorted(set(typed)))}."
            )
    if with_several := [cell for cell, variants in parsed.items() if len(variants) > 1]:
        example = min(with_several, key=lambda cell: (len(cell), cell))
        n_cells = cells.filter(pl.col("form").is_in(with_several)).height
        forms = listed(variant.form for variant in parsed[example])
        contents.notes.append(f'Several forms in {counted(n_cells, "cell")}: "{example}" gives {forms}.')
    if notes := sorted(
        {variant.note for variants in parsed.values() for variant in variants} - {""},
        key=lambda note: (len(note), note),
    ):
        contents.notes.append(f"Set aside as notes, in forms.note: {listed(notes, 4)}.")


def _with_codes(contents: Contents, forms: pl.DataFrame) -> pl.DataFrame:
    """Share out each cell's cognate codes among its words.

    As many codes as words go one to a word. One word takes all its codes, and one code holds for all the words.
    """
    # A long table's label is a list of codes if it is one of numbers, or stands beside several words.
    label = pl.col("cognate_sets").list.first()
    n_groups_of_cell = pl.col("group").n_unique().over("order")
    if not (forms["codes"].count() or forms.select(label.str.contains("[,;/]").any()).item()):
        return forms
    is_list = label.str.contains(r"^\d+( ?[,;/] ?\d+)+$") | (label.str.contains("[,;/]") & (n_groups_of_cell > 1))
    forms = forms.with_columns(
        codes=pl.coalesce("codes", pl.when(is_list, pl.col("cognate_sets").list.len() == 1).then(label)),
        n_groups=n_groups_of_cell,
        group=pl.col("group").rank("dense").over("order") - 1,
    )
    sets: list[list[str] | None] = []
    unclear = {}
    for place, (typed, group, n_groups, order) in enumerate(forms.select("codes", "group", "n_groups", "order").rows()):
        codes = (
            []
            if typed is None or typed in NO_JUDGEMENT
            else [code.strip() for code in re.split("[,;/]", typed) if code.strip()]
        )
        if n_groups > 1 and len(set(codes)) > 1 and len(codes) != n_groups:
            unclear[order] = place
            codes = []
        codes_of_word = [codes[group]] if len(codes) == n_groups else codes
        labels = [re.sub(r"^(\d+)\.0+$", r"\1", label) for code in codes_of_word for label in code.split(" or ")]
        sets.append([label for label in dict.fromkeys(labels) if label not in NO_JUDGEMENT] or None)
    if unclear:
        first = where_in(forms.row(min(unclear.values()), named=True))
        contents.notes.append(
            f"Left without a cognate judgement: {counted(len(unclear), 'cell')} with more or fewer codes than words "
            f"(the first is {first})."
        )
    shared_out = pl.lit(pl.Series(sets, dtype=pl.List(pl.String)))
    return forms.with_columns(
        cognate_sets=pl.when(pl.col("codes").is_null()).then("cognate_sets").otherwise(shared_out)
    )
