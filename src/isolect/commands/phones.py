"""Train phone classifiers on the study's recordings, and test them on participants that they have not heard.

Examples:
  isolect phones study.duckdb --phones "l n s"
  isolect phones study.duckdb --clip ls.wav -o example.wav    # names two phones and their rule
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

import isolect
from isolect.commands.arguments import add_seed, add_study


def add_arguments(parser: ArgumentParser) -> None:
    add_study(parser)
    add = parser.add_argument
    add("--phones", metavar="PHONES", help="those to choose among, with spaces (default: all that are common enough)")
    add("--clip", type=Path, metavar="FILE", help="a recording of two neighbouring phones, to name")
    add("--rule-set", default="arabic", metavar="NAME", help="the rules that may apply to them (default: %(default)s)")
    add("-o", "--output", type=Path, metavar="FILE", help="a WAV file for an example of the assimilated sound")
    add_seed(parser)


def run(arguments: Namespace) -> None:
    study = isolect.Study(arguments.study)
    if arguments.output and not arguments.clip:
        raise isolect.IsolectError("-o writes an example for a clip. Give that with --clip.")
    if arguments.phones or not arguments.clip:
        print(study.phones(arguments.phones or (), seed=arguments.seed), flush=True)
    if arguments.clip:
        print(study.name_clip(arguments.clip, arguments.output, rule_set=arguments.rule_set))
