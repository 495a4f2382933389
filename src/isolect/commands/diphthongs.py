"""Test whether diphthongs can be replaced by other phones, by training a recogniser with and without them.

It takes utterances with transcripts, and a pronouncing dictionary. With no diphthong named, it tries each in turn, and
then all at once.

Examples:
  isolect load study.duckdb utterances.csv english.dic
  isolect diphthongs study.duckdb AY --add "AH IH" --veto AA -o rewritten.dic
  isolect diphthongs study.duckdb all      # only the trial of replacing all at once
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

import isolect
from isolect.commands.arguments import add_seed, add_study


def add_arguments(parser: ArgumentParser) -> None:
    add_study(parser)
    add = parser.add_argument
    add("names", nargs="*", metavar="DIPHTHONG", help="in ARPAbet or IPA, or all")
    add("--diphthong", action="append", default=[], metavar="NAME", help="the same")
    add("--add", action="append", default=[], metavar="PHONES", help="a candidate to try; may be repeated")
    add("--veto", action="append", default=[], metavar="PHONES", help="a candidate not to try; may be repeated")
    add("-o", "--output", type=Path, metavar="FILE", help="write the rewritten dictionary, as .dic or any table")
    add_seed(parser)


def run(arguments: Namespace) -> None:
    study = isolect.Study(arguments.study)
    names = arguments.names + arguments.diphthong
    print(study.diphthongs(names, add=arguments.add, veto=arguments.veto, seed=arguments.seed), flush=True)
    if arguments.output:
        print(study.export("rewritten_dictionary", arguments.output))
