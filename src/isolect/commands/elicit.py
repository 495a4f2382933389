"""Write a prompter: a page that leads one participant through the concepts, and logs the session for `isolect segment`.

A study without concepts, or one that does not exist yet, gives the Swadesh list.

Examples:
  isolect elicit study.duckdb --variety Gulf --participant GA01 -o prompter.html
  isolect elicit study.duckdb --variety Gulf --participant GA01 --follow-up -o again.html
"""

from argparse import ArgumentParser, Namespace

import isolect
from isolect.commands.arguments import add_output, add_study


def add_arguments(parser: ArgumentParser) -> None:
    add_study(parser)
    add = parser.add_argument
    add("--variety", required=True, metavar="NAME")
    add("--participant", required=True, metavar="NAME")
    add_output(parser, "the HTML file to write")
    add("--follow-up", action="store_true", help="only the forms that were added since the participant was recorded")
    add("--swadesh", action="store_true", help="the built-in list, though the study has concepts")
    add("--concept", action="append", default=[], metavar="NAME", help="only this concept; may be repeated")
    add("--repetitions", type=int, default=3, metavar="N", help="of each form (default: 3)")


def run(arguments: Namespace) -> None:
    summary = isolect.Study(arguments.study).elicit(
        arguments.output,
        variety=arguments.variety,
        participant=arguments.participant,
        concepts=arguments.concept,
        follow_up=arguments.follow_up,
        swadesh=arguments.swadesh,
        repetitions=arguments.repetitions,
    )
    print(summary)
