"""The long tests of sharing a study between objects and threads."""

import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.other_programs import run
from support.store import COUNT, list_of

from isolect import IsolectError, Study

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX locks")


def test_a_second_object_does_not_drop_the_lock(study, write):
    with study:
        study.load(list_of(write, "X"))
        assert Study(study.path).sql(COUNT).item() == 11
        for refused in (lambda: study.load(study.path), lambda: study.report(study.path)):
            with pytest.raises(IsolectError, match="database"):
                refused()
            study.analyze("lexical")
        other = run("", "load", study.path, list_of(write, "Y"))
        assert other.returncode == 1 and "locked" in other.stderr
        study.load(list_of(write, "Z"))
    assert study.sql(COUNT).item() == 12
    assert run("", "load", study.path, list_of(write, "Y")).returncode == 0


@pytest.mark.parametrize("is_held", [True, False])
def test_threads_read_and_write_through_one_study(study, write, is_held):
    def work(number):
        study.load(list_of(write, f"V{number}"))
        return [study.sql(f"{COUNT} where variety = 'A' and ipa_levenshtein(form, 'a') > 0").item() for _ in range(3)]

    if is_held:
        study.__enter__()
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(work, range(4))) == [[4] * 3] * 4
    study.close()
    assert study.sql(COUNT).item() == 14
