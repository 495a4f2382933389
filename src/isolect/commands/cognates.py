"""Suggest cognate sets, from how alike forms sound and how regularly their sounds correspond.

Measures use them only for forms that no expert has judged, and say so.

Examples:
  isolect cognates study.duckdb
  isolect cognates study.duckdb --review review.xlsx    # or review.tsv for EDICTOR; correct it, and then:
  isolect load study.duckdb review.xlsx
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

import isolect
from isolect.commands.arguments import add_study


def add_arguments(parser: ArgumentParser) -> None:
    add_study(parser)
    add = parser.add_argument
    add("--review", "-o", type=Path, metavar="FILE", help="also write a sheet to correct, the least certain first")
    add("--threshold", type=float, metavar="CHANCE", help="higher makes smaller sets (at first 0.5); it is remembered")
    add("--seed", type=int, metavar="NUMBER", help="of the sample of words in a very large study")
    add("--forget", action="store_true", help="drop the automatic sets; reviews stay")


def run(arguments: Namespace) -> None:
    study = isolect.Study(arguments.study)
    if arguments.forget:
        print(study.forget_cognates())
        return
    print(study.cognates(threshold=arguments.threshold, seed=arguments.seed), flush=True)
    if arguments.review:
        print(study.export("cognate_review", arguments.review))
