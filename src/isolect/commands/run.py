"""Load word lists, analyse them and write the report.

Example:
  isolect run words.csv -o out
"""

from argparse import ArgumentParser, Namespace

import isolect
from isolect.commands.arguments import add_analysis, add_folder, add_loading, loading_options


def add_arguments(parser: ArgumentParser) -> None:
    add_loading(parser)
    add_folder(parser, "out")
    add_analysis(parser)


def run(arguments: Namespace) -> None:
    study = isolect.Study(arguments.output / "study.duckdb")
    existed = study.path.exists()
    with study.transaction():
        loaded = study.load(*arguments.files, **loading_options(arguments))
        if existed and all(one.is_new for one in loaded):
            raise isolect.IsolectError(
                f"{study.path} is a study of other files. Give another folder with -o or, to add to that study, "
                "use `isolect load`. Nothing was changed."
            )
        analysis = study.analyze(arguments.measure, arguments.level)
    print(*loaded, analysis, f"Study: {study.path}", sep="\n", flush=True)
    print(f"Report: {study.report(arguments.output / 'report.html')}")
