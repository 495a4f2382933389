"""Pronouncing dictionaries: as CMU Sphinx and the Montreal Forced Aligner keep them, or as a table."""

import re

import polars as pl

from isolect.analysis.phonetics.segmentation import segment_text
from isolect.loaders.contents import Contents
from isolect.loaders.formats.format import Format, InputFile, InputTable
from isolect.loaders.sheets.columns import cells_under, first_column
from isolect.loaders.sheets.headers import HEADINGS, heading_key
from isolect.loaders.sheets.values import refuse_rows
from isolect.schema.errors import IsolectError

_ENDINGS = (".dic", ".dict", ".lex")
_COMMENT = re.compile(r"^;;;.*|^# .*|\s#\s.*")
_FILLER = re.compile(r"<|\+\+|\[")  # as in <sil>, ++NOISE++ and [laughter]
_PRONUNCIATION = ("pronunciation", "phones")


def _is_dictionary_file(file: InputFile) -> bool:
    return file.ending in _ENDINGS or file.options.kind == "dictionary"


def _read_file(file: InputFile) -> Contents:
    """Read a word and its phones from each line. A further pronunciation may be numbered, as in THE(2)."""
    rows = []
    for number, line in enumerate(file.text().splitlines(), 1):
        entry = _COMMENT.sub("", line).strip()
        if entry and not _FILLER.match(entry):
            word, *rest = entry.split("\t" if "\t" in entry else None)
            # The Montreal Forced Aligner puts probabilities between the two.
            phones = [token for token in " ".join(rest).split() if not re.fullmatch(r"[\d.]+", token)]
            rows.append((number, re.sub(r"\(\d+\)$", "", word.strip()), " ".join(phones) or None))
    schema = {"source_row": pl.Int32, "word": pl.String, "phones": pl.String}
    return _dictionary(pl.DataFrame(rows, schema, orient="row"), file.name, [])


def _is_dictionary_table(table: InputTable) -> bool:
    """Whether a table has words and phones, and neither the concepts nor the varieties of a word list."""
    keys = set(map(heading_key, table.grid.rows[0]))
    is_word_list = not keys.isdisjoint((*HEADINGS["concept"], *HEADINGS["variety"]))
    return table.options.kind is None and "word" in keys and not keys.isdisjoint(_PRONUNCIATION) and not is_word_list


def _read_table(table: InputTable) -> Contents:
    header = table.grid.rows[0]
    notes: list[str] = []
    frame = cells_under(table.grid, 0, notes).select(
        "source_row", word=first_column(header, ("word",)), phones=first_column(header, _PRONUNCIATION)
    )
    return _dictionary(frame, table.grid.place, notes)


FILE_FORMAT = Format(_is_dictionary_file, _read_file)
TABLE_FORMAT = Format(_is_dictionary_table, _read_table)


def _dictionary(frame: pl.DataFrame, place: str, notes: list[str]) -> Contents:
    """Check the entries, put spaces between their phones, and number each word's pronunciations."""
    if frame.is_empty():
        raise IsolectError(f"{place} holds no pronunciation.")
    refuse_rows(frame, pl.col("word").is_null() | pl.col("phones").is_null(), place, "give both a word and its phones.")
    phones = frame["phones"].str.replace_all(r"[\s/]+", " ").str.strip_chars()
    if not phones.str.contains(" ").any() and not phones.str.contains("[A-Z]").any():
        notes.append("The phones are not spaced, so a diphthong counts as one only if it has a tie bar.")
        phones = segment_text(phones).fill_null(phones)
    frame = frame.select(
        pl.col("word").str.normalize("NFC"), variant=pl.int_range(1, pl.len() + 1).over("word"), phones=phones
    )
    return Contents(place, "pronouncing dictionary", notes=notes, pronunciations=frame)
