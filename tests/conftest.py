"""Fixtures for every test. Plain helpers are in support/, and the fixtures of slow tests in slow/conftest.py."""

import csv
import os
import shutil
import tarfile
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings
from support.paths import FORMAT_1_STUDY, ROOT
from support.word_lists import BASE, WORDS
from support.workers import FileLock, compile_in_turn

from isolect import Study
from isolect.cli import main

pytest.register_assert_rewrite("support.checks", "support.histories", "support.reading")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")

os.environ.setdefault("NUMBA_CACHE_DIR", str(ROOT / "build" / "numba"))
if "PYTEST_XDIST_WORKER" in os.environ:
    compile_in_turn(Path(os.environ["NUMBA_CACHE_DIR"]))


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
def study_at(request):
    """Make the `Study` of a path. In a test marked `held_open`, its file stays open until the test ends."""
    with ExitStack() as held:

        def study_at(path):
            if request.node.get_closest_marker("held_open"):
                return held.enter_context(Study(path))
            return Study(path)

        yield study_at


@pytest.fixture
def study_of(tmp_path, write, study_at):
    """Write text or rows to a file, and load it into a study that is named after the file."""

    def study_of(content, name="words.csv", **options):
        study = study_at(tmp_path / f"{name}.duckdb")
        study.load(write(content, name), **options)
        return study

    return study_of


@pytest.fixture(scope="session")
def loaded_once(tmp_path_factory):
    """The file of a study of some text. Its word list is deleted, so that no copy of the study can reach back to it."""

    @cache
    def loaded_once(text):
        words = tmp_path_factory.mktemp("words") / "words.csv"
        words.write_text(text, "utf-8", newline="")
        study = Study(words.with_name("words.csv.duckdb"))
        study.load(words)
        words.unlink()
        return study.path

    return loaded_once


@pytest.fixture
def study(loaded_once, tmp_path, write, study_at):
    """A study of WORDS in the test's folder, beside words.csv. Copying one is far quicker than loading it."""
    write(WORDS)
    return study_at(shutil.copy(loaded_once(WORDS), tmp_path))


@pytest.fixture
def base(loaded_once, tmp_path, write, study_at):
    """As `study`, but of BASE."""
    write(BASE)
    return study_at(shutil.copy(loaded_once(BASE), tmp_path))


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
    """The output of `isolect demo`. The first worker that needs it makes it for all."""
    folder_of_the_run = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        folder_of_the_run = folder_of_the_run.parent
    folder = folder_of_the_run / "demo"
    with FileLock(folder_of_the_run / "demo.lock"):
        if not (folder / "study.duckdb").exists():
            assert main(["demo", "-o", str(folder)]) == 0
    return folder


@pytest.fixture
def demo(demo_folder, tmp_path, study_at):
    """The test's own copy of the demo."""
    return study_at(shutil.copytree(demo_folder, tmp_path / "demo") / "study.duckdb")


@pytest.fixture
def several_threads(monkeypatch):
    """For a test of work that is shared out, since `make test` allows each worker one thread."""
    monkeypatch.setenv("ISOLECT_THREADS", "2")


@pytest.fixture
def old(tmp_path):
    """A study of format 1, beside its files."""
    with tarfile.open(FORMAT_1_STUDY) as archive:
        archive.extractall(tmp_path, filter="data")
    return Study(tmp_path / "study.duckdb")
