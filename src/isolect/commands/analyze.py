"""Measure how far each speaker is from each hearer.

Without --measure, this runs the usual measures that the data allows, and renews stale results.

Example:
  isolect analyze study.duckdb --measure lexical --level participant
"""

from argparse import ArgumentParser, Namespace

import isolect
from isolect.commands.arguments import add_analysis, add_study


def add_arguments(parser: ArgumentParser) -> None:
    add_study(parser)
    add_analysis(parser)


def run(arguments: Namespace) -> None:
    print(isolect.Study(arguments.study).analyze(arguments.measure, arguments.level))
