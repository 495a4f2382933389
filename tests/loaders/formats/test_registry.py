"""The registry of formats, and the one definition of a phonetic letter."""

import duckdb
import polars as pl
import pytest

from isolect import IsolectError
from isolect.analysis.phonetics.letters import PHONETIC_LETTER
from isolect.loaders.contents import Contents
from isolect.loaders.formats import registry
from isolect.loaders.formats.format import Format
from isolect.loaders.formats.reading import read_source
from isolect.loaders.options import Options
from isolect.sql.installer import connection_macros


def read(tmp_path, name, text):
    (tmp_path / name).write_text(text, encoding="utf-8")
    [contents] = read_source(str(tmp_path / name), Options(), set(), tmp_path)
    return contents


def test_a_new_format_needs_only_a_place_in_the_registry(tmp_path, monkeypatch):
    new = Format(lambda file: file.ending == ".new", lambda file: Contents(file.name, file.text()))
    monkeypatch.setattr(registry, "BY_PATH", (*registry.BY_PATH, new))
    assert read(tmp_path, "words.new", "a new layout").layout == "a new layout"


def test_python_and_sql_agree_on_phonetic_letters():
    letters = [chr(code) for code in range(32, 0x2000)]
    with duckdb.connect() as connection:
        connection.execute(connection_macros()["has_phonetic_letter"])
        in_sql = connection.execute("from unnest(?) as t(letter) where has_phonetic_letter(letter)", [letters])
        assert {letter for (letter,) in in_sql.fetchall()} == set(filter(PHONETIC_LETTER.search, letters))
    assert all(map(PHONETIC_LETTER.search, "əʃŋθːʰ"))
    assert not PHONETIC_LETTER.search("cœur, Tromsø")


def test_names_with_phonetic_letters_do_not_make_a_list_of_sites_a_word_list(tmp_path):
    text = "site,district,latitude,longitude\nÍsafjörður,Vestfirðir,66.1,-23.1\nΑθήνα,Αττική,38.0,23.7\n"
    assert read(tmp_path, "sites.csv", text).layout.startswith("list of sites")


def test_a_format_cannot_leave_only_some_rows_without_a_variety(study_of, monkeypatch):
    forms = pl.DataFrame({"variety": ["A", None], "concept": "one", "form": "pa", "source_row": [1, 2]})
    careless = Format(lambda file: True, lambda file: Contents("words.csv", "careless", forms))
    monkeypatch.setattr(registry, "BY_PATH", (careless,))
    with pytest.raises(IsolectError, match="row 2: it names no variety"):
        study_of("anything")
