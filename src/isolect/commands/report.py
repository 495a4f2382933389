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


def run(arguments: Namespace) -> None:
    print(f"Report: {isolect.Study(arguments.study).report(arguments.output)}")
