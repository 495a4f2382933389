"""Take a source or a variety out of a study.

Examples:
  isolect remove study.duckdb --source old_words.csv
  isolect remove study.duckdb --variety Maltese
"""

from argparse import ArgumentParser, Namespace

import isolect
from isolect.commands.arguments import add_study


def add_arguments(parser: ArgumentParser) -> None:
    add_study(parser)
    parser.add_argument("--source", metavar="FILE", help="remove what this file brought")
    parser.add_argument("--variety", metavar="NAME", help="remove this variety; loading its file again leaves it out")


def run(arguments: Namespace) -> None:
    print(isolect.Study(arguments.study).remove(source=arguments.source, variety=arguments.variety))
