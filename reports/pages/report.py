"""The report: one HTML file that needs no network."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import jinja2
from duckdb import DuckDBPyConnection as Connection

from isolect.reports.outputs import output_file
from isolect.reports.pages.drill_down import drill_downs
from isolect.reports.pages.findings import findings
from isolect.reports.pages.own_sections import own_sections
from isolect.reports.pages.rendering import environment
from isolect.reports.panels.registry import measure_sections, study_panels, topic_sections
from isolect.reports.panels.subject import analysed_subjects
from isolect.schema.database import info
from isolect.schema.errors import IsolectError
from isolect.schema.progress import progress
from isolect.schema.statements import Queries, records, scalar
from isolect.schema.version import VERSION

QUERIES = Queries("isolect.reports.pages")


def write_report(
    connection: Connection, study: Path, output: Path, templates: Path | None, sections: Sequence[Path]
) -> Path:
    """Write the report, with the user's own `templates` and `sections`, and return its path."""
    if templates and not templates.is_dir():
        raise IsolectError(f"{templates} is not a folder of templates.")
    with output_file(connection, study, output) as draft:
        draft.write_text(_render(_variables(connection, study, sections), templates), encoding="utf-8")
    return output


def _variables(connection: Connection, study: Path, sections: Sequence[Path]) -> dict[str, Any]:
    """What the templates see. Users' templates rely on these names."""
    users_panels = own_sections(connection, sections)  # First, so that a mistake in one costs no wait.
    [overview] = QUERIES.rows(connection, "overview")
    first_source = overview["sources"][0] if overview["sources"] else study.name
    return {
        "title": info(connection, "title") or Path(first_source).stem,
        "note": info(connection, "note"),
        "overview": overview,
        "runs": _runs(connection),
        "study_panels": study_panels(connection),
        "topics": topic_sections(connection),
        "normalisation": scalar(connection, "select normalisation from formant_settings"),
        "own_sections": users_panels,
        "notes": records(connection, "from statistics_notes order by all"),
        "version": VERSION,
    }


def _runs(connection: Connection) -> list[dict[str, Any]]:
    """For each measure and level: its row of runs.sql, its findings, its panels, and the data for clicks."""
    subjects = analysed_subjects(connection)
    runs = []
    with progress("drawing the report", len(subjects)) as done:
        for subject, data in zip(subjects, drill_downs(subjects), strict=True):
            shown = {"findings": findings(subject), "sections": measure_sections(subject), "data": data}
            runs.append(subject.about | shown)
            done(len(runs))
    return runs


def _render(variables: dict[str, Any], templates: Path | None) -> str:
    """The page's HTML. A mistake in a user's template becomes an error that says where it is."""
    try:
        return environment(templates).get_template("report.html").render(variables)
    except jinja2.TemplateSyntaxError as error:
        raise IsolectError(f"{error.filename}, line {error.lineno}: {error.message}") from None
    except jinja2.TemplateError as error:
        raise IsolectError(f"{templates}: {error.message}") from None
