"""Take sources or varieties out of a study, leaving nothing of them in its file.

Examples:
  isolect remove study.duckdb --source old_words.csv
  isolect remove study.duckdb --variety Maltese
"""

from argparse import ArgumentParser, Namespace

import isolect
from isolect.commands.arguments import add_study


def add_arguments(parser: ArgumentParser) -> None:
    add_study(parser)
    parser.add_argument(
        "--source", action="append", metavar="FILE", help="remove what this file brought; may be repeated"
    )
    parser.add_argument(
        "--variety",
        action="append",
        metavar="NAME",
        help="remove this variety, also from later loads of its files; may be repeated",
    )


def run(arguments: Namespace) -> None:
    print(isolect.Study(arguments.study).remove(source=arguments.source, variety=arguments.variety))
