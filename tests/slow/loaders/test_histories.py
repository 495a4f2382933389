"""More random histories than the quick tests have time for."""

import pytest
from support.histories import check_history, write_session


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    return write_session(tmp_path_factory.mktemp("session"))


@pytest.mark.parametrize("seed", range(2, 12))
def test_a_study_is_as_one_built_afresh_whatever_its_history(tmp_path, session, seed):
    check_history(tmp_path, seed, session)
