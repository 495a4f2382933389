"""Add word lists to a study, creating it if need be.

Loading a file again changes nothing; loading it after corrections replaces what it brought before.

Example:
  isolect load study.duckdb words.csv
"""

from argparse import ArgumentParser, Namespace

import isolect
from isolect.commands.arguments import add_loading, add_study, loading_options


def add_arguments(parser: ArgumentParser) -> None:
    add_study(parser)
    add_loading(parser)


def run(arguments: Namespace) -> None:
    print(*isolect.Study(arguments.study).load(*arguments.files, **loading_options(arguments)), sep="\n")
