"""A study survives a command that is killed or fills the disk. A killed load is among the quick tests."""

import sys

import pytest
from support.checks import check_the_study_survives
from support.other_programs import FULL_DISK, KILL


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")
@pytest.mark.parametrize(
    ("command", "mishap"),
    [("analyze", KILL), ("load", FULL_DISK), ("analyze", FULL_DISK)],
    ids=["killed-analyze", "full disk-load", "full disk-analyze"],
)
def test_the_study_survives(study, write, command, mishap):
    check_the_study_survives(study, write, command, mishap)
