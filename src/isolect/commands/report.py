"""Write the report as one HTML file that works offline.

Example:
  isolect report study.duckdb -o report.html
"""

from argparse import ArgumentParser, Namespace

import isolect
from isolect.commands.arguments import add_output, add_study


def add_arguments(parser: ArgumentParser) -> None:
    add_study(parser)
    add_output(parser, "the HTML file to write")
    parser.add_argument("--templates", metavar="DIR", help="a folder whose templates replace isolect's own")
    parser.add_argument(
        "--section", action="append", default=[], metavar="FILE", help="a .sql file, or a folder of them, to add"
    )


def run(arguments: Namespace) -> None:
    study = isolect.Study(arguments.study)
    print(f"Report: {study.report(arguments.output, templates=arguments.templates, sections=arguments.section)}")
