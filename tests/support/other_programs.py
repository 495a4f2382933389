"""Reaching a study from outside its `Study` object: through plain DuckDB, or from another process."""

import subprocess
import sys

import duckdb


def edit(study, statement):
    """Change a study as another program would."""
    with duckdb.connect(study.path) as connection:
        connection.execute(statement)


def run(prelude, *arguments):
    """Run an isolect command in a process of its own, after the Python code in `prelude`."""
    code = f"import os, sys\nfrom isolect.cli import main\n{prelude}\nsys.exit(main(sys.argv[1:]))"
    return subprocess.run(
        [sys.executable, "-c", code, *map(str, arguments)], capture_output=True, text=True, check=False, timeout=120
    )


# A script that prints, as JSON, how many rows each view of a study has.
READ_EVERY_VIEW = """
import duckdb, json, sys
connection = duckdb.connect(sys.argv[1], read_only=True)
views = connection.sql("select view_name from duckdb_views() where not internal").fetchall()
counts = {name: len(connection.sql(f"from {name}").fetchall()) for (name,) in views}
assert "isolect" not in sys.modules
print(json.dumps(counts))
"""


# Dies when the work is written and only the commit remains.
KILL = """
import isolect.access as access
access.commit = lambda connection: os.kill(os.getpid(), 9)
"""
FULL_DISK = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))"
