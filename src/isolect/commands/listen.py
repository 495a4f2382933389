"""Write a page with every form, its IPA and script, and its recordings to play.

Example:
  isolect listen study.duckdb -o listen.html
"""

from argparse import ArgumentParser, Namespace

import isolect
from isolect.commands.arguments import add_output, add_study


def add_arguments(parser: ArgumentParser) -> None:
    add_study(parser)
    add_output(parser, "the HTML file to write")
    parser.add_argument("--variety", metavar="NAME", help="only this variety")
    parser.add_argument("--participant", metavar="NAME", help="only this participant")


def run(arguments: Namespace) -> None:
    study = isolect.Study(arguments.study)
    print(study.listen(arguments.output, variety=arguments.variety, participant=arguments.participant))
