"""Add word lists to a study, creating it if need be.

Loading a file again changes nothing; loading it after corrections replaces what it brought before.

Example:
  isolect load study.duckdb words.xlsx sites.csv --dry-run
"""

from argparse import ArgumentParser, Namespace

import isolect
from isolect.commands.arguments import add_loading, add_study, loading_options


def add_arguments(parser: ArgumentParser) -> None:
    add_study(parser)
    parser.add_argument("--dry-run", action="store_true", help="say what would be loaded, and change nothing")
    add_loading(parser)


def run(arguments: Namespace) -> None:
    study = isolect.Study(arguments.study)
    lines: list[object] = [*study.load(*arguments.files, dry_run=arguments.dry_run, **loading_options(arguments))]
    if arguments.dry_run:
        lines.append("This was a dry run: nothing was changed.")
    print(*lines, sep="\n")
