"""Writes schema.md, the reference of a study's tables and views, from their comments."""

import tempfile
from pathlib import Path

from isolect import Study

HERE = Path(__file__).parent
_INTRODUCTION = """# Schema

Made from the comments in the study file, by `make docs`. At the `isolect sql` prompt, `.columns NAME` shows the same.
Read the views; the tables are for [editing](study.md#editing).
"""


def schema_reference() -> str:
    """A column that means the same wherever it stands is explained once, at the end."""
    with tempfile.TemporaryDirectory() as folder, Study(Path(folder) / "empty.duckdb").transaction() as study:
        [found] = study.sql((HERE / "schema_reference.sql").read_text(encoding="utf-8")).to_dicts()
    parts = [_INTRODUCTION]
    for kind in ("Views", "Tables"):
        parts.append(f"## {kind}\n")
        for one in (one for one in found["objects"] if one["kind"] == kind):
            common = ", ".join(f"`{column['name']}`" for column in one["columns"] if column["is_common"])
            parts.append(
                f"### {one['name']}\n\n{one['comment']}"
                + f" It has the [common columns](#common-columns) {common}." * bool(common)
                + "\n"
            )
            parts += _table([column for column in one["columns"] if not column["is_common"]])
    return "\n".join([*parts, "## Common columns\n", *_table(found["common"])])


def _table(columns: list[dict[str, str]]) -> list[str]:
    rows = [f"| `{column['name']}` | {column['comment'].replace('|', '/')} |\n" for column in columns]
    return ["| Column | Meaning |\n|---|---|\n" + "".join(rows)] * bool(rows)


if __name__ == "__main__":
    (HERE / "schema.md").write_text(schema_reference(), encoding="utf-8")
