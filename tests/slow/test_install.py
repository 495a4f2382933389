"""The package works away from its checkout. The libraries come from the environment that runs the tests."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig

import pytest
from support.other_programs import READ_EVERY_VIEW
from support.paths import ROOT
from support.word_lists import WORDS


def run(*command, **options):
    done = subprocess.run([str(part) for part in command], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("kind", ["wheel", "git"])
def test_an_installed_copy_works(tmp_path, kind):
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        pytest.skip("needs git and a checkout")
    pip = (sys.executable, "-m", "pip", "--quiet")
    if kind == "wheel":
        for name in run("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT).splitlines():
            if (ROOT / name).is_file():
                (tmp_path / "source" / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(ROOT / name, tmp_path / "source" / name)
        run(*pip, "wheel", "--no-deps", "-w", tmp_path, tmp_path / "source")
        [package] = tmp_path.glob("isolect-*.whl")
    else:
        package = f"git+{ROOT.as_uri()}"
    site = tmp_path / "site"
    run(*pip, "install", "--no-deps", "--target", site, package)
    assert {path.name for path in site.iterdir() if "dist-info" not in path.name} == {"bin", "isolect"}

    # Without site (-S), the editable install cannot stand in for a file that the package lacks.
    paths = os.pathsep.join([str(site), sysconfig.get_path("purelib")])
    environment = os.environ | {"PYTHONPATH": paths, "NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    command = (sys.executable, "-S", site / "bin" / "isolect")
    if kind == "wheel":
        run(*command, "demo", "-o", "out", cwd=tmp_path, env=environment)
        assert "Moroccan" in (tmp_path / "out" / "report.html").read_text("utf-8")
    else:  # It is built into the same wheel, so compiling everything once more would show nothing new.
        (tmp_path / "words.csv").write_text(WORDS, encoding="utf-8")
        assert "3 varieties" in run(*command, "load", "s.duckdb", "words.csv", cwd=tmp_path, env=environment)


def test_every_view_reads_in_duckdb_1_4(demo, tmp_path):
    """R's client is of that generation."""
    run(sys.executable, "-m", "pip", "--quiet", "install", "--target", tmp_path / "old", "duckdb==1.4.*")
    output = run(
        sys.executable, "-S", "-c", READ_EVERY_VIEW, demo.path, env=os.environ | {"PYTHONPATH": str(tmp_path / "old")}
    )
    counts = json.loads(output)
    assert counts["stale_results"] == 0 and counts["asymmetry"] > 0
