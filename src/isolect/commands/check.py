"""List likely slips in the transcriptions, names, coverage and cognate coding.

Example:
  isolect check study.duckdb
"""

from argparse import ArgumentParser, Namespace

import isolect
from isolect.commands.arguments import add_study

_CASES_SHOWN = 10


def add_arguments(parser: ArgumentParser) -> None:
    add_study(parser)
    parser.add_argument("--all", action="store_true", help="list every case, not only the first ten of each kind")


def run(arguments: Namespace) -> None:
    from isolect.reports.terminal import problem_lines

    problems = isolect.Study(arguments.study).check().to_dicts()
    print(*problem_lines(problems, None if arguments.all else _CASES_SHOWN), sep="\n")
