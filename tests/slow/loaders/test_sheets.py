"""Every layout of a sheet reads from a workbook as it does from text."""

import pytest
from support.reading import forms
from support.sheets import EXPECTED, LAYOUTS, write_sheet

from isolect import Study


@pytest.mark.parametrize("name", ["a.xlsx", "a.ods"])
@pytest.mark.parametrize("rows", LAYOUTS)
def test_layouts(tmp_path, rows, name):
    write_sheet(tmp_path / name, rows)
    study = Study(tmp_path / "study.duckdb")
    study.load(tmp_path / name)
    assert forms(study) == EXPECTED
