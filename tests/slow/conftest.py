"""Fixtures for what only the slow tests may need: public datasets and a browser."""

import shutil

import pytest
from playwright.sync_api import sync_playwright
from support.paths import PUBLIC_DATA

from isolect import Study


@pytest.fixture(scope="session")
def shared():
    if not PUBLIC_DATA.is_dir():
        pytest.skip("needs the public datasets in ../shared/data")
    return PUBLIC_DATA


@pytest.fixture(scope="session")
def arabic(shared, tmp_path_factory):
    study = Study(tmp_path_factory.mktemp("arabic") / "study.duckdb")
    study.load(shared / "arabic" / "arabic_data.csv")
    study.analyze()
    return study


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)
