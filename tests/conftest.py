import csv
import os
import shutil
from pathlib import Path

import duckdb
import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

from isolect import Study
from isolect.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")

# Workers that compile at the same time must not write to one cache.
if worker := os.environ.get("PYTEST_XDIST_WORKER"):
    os.environ["NUMBA_CACHE_DIR"] = str(Path(__file__).parents[1] / "build" / "numba" / worker)

SHARED = Path(__file__).parents[2] / "shared" / "data"
FAULTS = Path(__file__).parent / "faults"

WORDS = """variety,concept,form,cognate
A,dog,kalb,1
A,dog,d͡ʒaru,2
B,dog,kelb,1
C,dog,t͡ʃalb,1
A,sun,ʃams,1
B,sun,ʃəmʃ,1
C,sun,ɡajla,2
A,moon,qamar,1
B,moon,ʔamar,1
C,moon,ɡumar,1
"""


def edit(study, statement):
    """Change a study as another program would."""
    with duckdb.connect(study.path) as connection:
        connection.execute(statement)


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("needs the public datasets in ../shared/data")
    return SHARED


@pytest.fixture
def write(tmp_path):
    """Write text, or a list of dicts, to a file in the test's folder."""

    def write(content, name="words.csv", encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("w", encoding=encoding, newline="") as file:
            if isinstance(content, str):
                file.write(content)
            else:
                writer = csv.DictWriter(file, list(content[0]))
                writer.writeheader()
                writer.writerows(content)
        return path

    return write


@pytest.fixture
def study_of(tmp_path, write):
    def study_of(content, name="words.csv", **options):
        study = Study(tmp_path / f"{name}.duckdb")
        study.load(write(content, name), **options)
        return study

    return study_of


@pytest.fixture
def study(study_of):
    return study_of(WORDS)


@pytest.fixture
def isolect(capsys):
    """Run the command in process, and return its output; with fails=True, its one error message."""

    def isolect(*arguments, fails=False):
        code = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        assert code == int(fails), err
        if fails:
            assert err.count("isolect: ") == 1 and "Traceback" not in err
        return err if fails else out

    return isolect


@pytest.fixture(scope="session")
def demo_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    assert main(["demo", "-o", str(folder)]) == 0
    return folder


@pytest.fixture
def demo(demo_folder, tmp_path):
    return Study(shutil.copytree(demo_folder, tmp_path / "demo") / "study.duckdb")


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
