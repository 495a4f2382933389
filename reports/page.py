"""The report: one HTML file that needs no network."""

from collections.abc import Sequence
from pathlib import Path

import jinja2
from duckdb import DuckDBPyConnection as Connection

from isolect.reports.catalogue import panels, sections_of, topics_of
from isolect.reports.drill_down import drill_downs
from isolect.reports.findings import findings
from isolect.reports.outputs import output_file
from isolect.reports.own_sections import own_sections
from isolect.reports.panels import QUERIES, Subject
from isolect.reports.rendering import environment
from isolect.schema.database import info
from isolect.schema.errors import IsolectError
from isolect.schema.progress import progress
from isolect.schema.statements import records, scalar
from isolect.schema.version import VERSION


def write_report(
    connection: Connection, study: Path, output: Path, templates: Path | None, sections: Sequence[Path]
) -> Path:
    if templates and not templates.is_dir():
        raise IsolectError(f"{templates} is not a folder of templates.")
    with output_file(connection, study, output) as draft:
        own = own_sections(connection, sections)
        subjects = [Subject(connection, run["measure"], run["level"], run) for run in QUERIES.rows(connection, "runs")]
        runs = []
        with progress("drawing the report", len(subjects)) as done:
            for subject, data in zip(subjects, drill_downs(subjects), strict=True):
                runs.append(
                    subject.about | {"findings": findings(subject), "sections": sections_of(subject), "data": data}
                )
                done(len(runs))
        [overview] = QUERIES.rows(connection, "overview")
        values = {
            "title": info(connection, "title")
            or Path(overview["sources"][0] if overview["sources"] else study.name).stem,
            "note": info(connection, "note"),
            "overview": overview,
            "runs": runs,
            "study_panels": panels(
                Subject(connection),
                (*["measures_compared"] * bool(runs), *["coverage", "problems"] * bool(overview["varieties"])),
            ),
            "topics": topics_of(connection),
            "normalisation": scalar(connection, "select normalisation from formant_settings"),
            "own_sections": own,
            "notes": records(connection, "from statistics_notes order by all"),
            "version": VERSION,
        }
        try:
            draft.write_text(environment(templates).get_template("report.html").render(values), encoding="utf-8")
        except jinja2.TemplateError as error:
            place = (
                f"{error.filename}, line {error.lineno}" if isinstance(error, jinja2.TemplateSyntaxError) else templates
            )
            raise IsolectError(f"{place}: {error.message}") from None
    return output
