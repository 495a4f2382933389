"""Cut the recording of a session into its words, by the prompter's log, and store them.

It also writes a TextGrid. After correcting that in Praat, give it to `isolect load`.

Example:
  isolect segment study.duckdb GA01.wav GA01.csv
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

import isolect
from isolect.commands.arguments import add_study


def add_arguments(parser: ArgumentParser) -> None:
    add_study(parser)
    add = parser.add_argument
    add("recording", type=Path, metavar="RECORDING", help="the sound file, with the beeps in it")
    add("log", type=Path, metavar="LOG", help="the prompter's log, or one of item, start and end")
    add("--variety", metavar="NAME", help="if the log names none, or another")
    add("--participant", metavar="NAME", help="likewise")
    add("--profile", action="append", metavar="NAME", help="how the forms were typed, if not in IPA")
    add("-o", "--output", type=Path, metavar="FILE", help="the TextGrid (default: a new one beside the study)")


def run(arguments: Namespace) -> None:
    summary = isolect.Study(arguments.study).segment(
        arguments.recording,
        arguments.log,
        arguments.output,
        variety=arguments.variety,
        participant=arguments.participant,
        profile=arguments.profile,
    )
    print(summary)
