"""The report: one HTML file."""

from pathlib import Path

import jinja2
from duckdb import DuckDBPyConnection as Connection

from isolect.reports.outputs import output_file
from isolect.schema.database import info
from isolect.schema.queries import Queries, records
from isolect.schema.version import VERSION

QUERIES = Queries("isolect.reports")
MOST_LECTS_SHOWN = 40


def write_report(connection: Connection, study: Path, output: Path) -> Path:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("isolect.reports"), autoescape=True, undefined=jinja2.StrictUndefined
    )
    with output_file(connection, study, output) as draft:
        runs = QUERIES.rows(connection, "runs")
        for run in runs:
            cells = QUERIES.rows(connection, "cells", measure=run["measure"], level=run["level"], most=MOST_LECTS_SHOWN)
            run["cells"] = {(cell["speaker"], cell["hearer"]): cell for cell in cells}
            run["lects"] = list(dict.fromkeys(cell["speaker"] for cell in cells))
            run["means"] = [cell["mean"] for cell in cells if cell["mean"] is not None]
        page = environment.get_template("report.html").render(
            title=info(connection, "title") or study.resolve().parent.name,
            note=info(connection, "note"),
            runs=runs,
            sizes=records(connection, "from list_sizes order by level desc, lect"),
            version=VERSION,
        )
        draft.write_text(page, encoding="utf-8")
    return output
