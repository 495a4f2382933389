"""Where the tests find their files."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
FAULTS = ROOT / "tests" / "faults"
FORMAT_1_STUDY = ROOT / "tests" / "format_1" / "study.tar.xz"
PUBLIC_DATA = ROOT.parent / "shared" / "data"
