"""No committed change is lost to another process, object or thread; and Ctrl-C tells the truth."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.other_programs import run
from support.store import COUNT, list_of

from isolect import IsolectError, Study

pytestmark = [
    pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX locks and signals"),
    pytest.mark.usefixtures("several_threads"),
]


def test_of_two_first_loads_one_is_refused(tmp_path, write):
    study = Study(tmp_path / "s.duckdb")
    with pytest.raises(IsolectError, match="created by another program"), study.transaction():
        study.load(list_of(write, "X"))
        assert run("", "load", study.path, list_of(write, "Y")).returncode == 0
    assert study.sql("select variety from forms").item() == "Y"


def test_threads_that_create_one_study_lose_nothing(tmp_path, write):
    with ThreadPoolExecutor(3) as threads:
        list(threads.map(lambda name: Study(tmp_path / "s.duckdb").load(list_of(write, name)), "XYZ"))
    assert Study(tmp_path / "s.duckdb").sql(COUNT).item() == 3


DURING_A_QUERY = """
import threading, isolect.loaders.store.building as building
def endless(connection):
    threading.Timer(0.2, os.kill, (os.getpid(), 2)).start()
    connection.execute("select count(*) from range(1000000000000) as t (n) where hash(n) = 1")
building.update_phonemes = endless
"""
DURING_THE_COMMIT = """
import isolect.access as access
real = access.commit
access.commit = lambda connection: (real(connection), os.kill(os.getpid(), 2))
"""


@pytest.mark.parametrize(
    ("when", "said", "n_forms"),
    [
        (DURING_A_QUERY, "interrupted. Nothing was changed.", 10),
        (DURING_THE_COMMIT, "interrupted after the study was saved.", 11),
    ],
    ids=["query", "commit"],
)
def test_ctrl_c_gives_one_true_line(study, write, when, said, n_forms):
    result: subprocess.CompletedProcess = run(when, "load", study.path, list_of(write, "X"))
    assert (result.returncode, result.stderr) == (130, f"isolect: {said}\n")
    assert study.sql(COUNT).item() == n_forms
