"""Find the vowels in the study's recordings, and measure their formants.

Only what is new or has changed is measured. The results are in the view vowel_tokens.

Examples:
  isolect formants study.duckdb
  isolect export study.duckdb textgrids -o review    # correct them in Praat, and then:
  isolect load study.duckdb review
"""

from argparse import ArgumentParser, Namespace

import isolect
from isolect.commands.arguments import add_study


def add_arguments(parser: ArgumentParser) -> None:
    add_study(parser)
    parser.add_argument("--again", action="store_true", help="measure everything anew; corrections still win")
    parser.add_argument(
        "--normalisation", metavar="NAME", help="nearey1 (at first), nearey2 or lobanov; it is remembered"
    )
    parser.add_argument("--forget-corrections", action="store_true", help="drop all that were made in Praat")


def run(arguments: Namespace) -> None:
    summary = isolect.Study(arguments.study).formants(
        again=arguments.again,
        forget_corrections=arguments.forget_corrections,
        normalisation=arguments.normalisation,
    )
    print(summary)
