"""Load word lists, measure any recordings, analyse, and write the report.

Example:
  isolect run words.csv -o out
"""

from argparse import ArgumentParser, Namespace

import isolect
from isolect.commands.arguments import add_analysis, add_folder, add_loading, loading_options
from isolect.schema.wording import counted


def add_arguments(parser: ArgumentParser) -> None:
    add_loading(parser)
    add_folder(parser, "out")
    add_analysis(parser)
    parser.add_argument("--detect-cognates", action="store_true", help="suggest sets for forms without a judgement")


def run(arguments: Namespace) -> None:
    study = isolect.Study(arguments.output / "study.duckdb")
    summaries = study.run(
        *arguments.files,
        measures=arguments.measure,
        level=arguments.level,
        detect_cognates=arguments.detect_cognates,
        **loading_options(arguments),
    )
    print(*summaries, f"Study: {study.path}", sep="\n", flush=True)
    print(f"Report: {study.report(arguments.output / 'report.html')}")
    if n_slips := study.check().height:
        print(f"{counted(n_slips, 'likely slip')} may affect these results. See: isolect check {study.path}")
