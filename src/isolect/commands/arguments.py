"""Arguments that several commands share."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any


def add_study(parser: ArgumentParser) -> None:
    parser.add_argument("study", type=Path, metavar="STUDY", help="the study's .duckdb file")


def add_output(parser: ArgumentParser, description: str) -> None:
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", required=True, help=description)


def add_folder(parser: ArgumentParser, default: str) -> None:
    description = "the folder for study.duckdb and report.html (default: %(default)s)"
    parser.add_argument("-o", "--output", type=Path, metavar="DIR", default=default, help=description)


def add_loading(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files", type=Path, nargs="+", metavar="FILE", help="a long table, a Gabmap table, or a CLDF dataset"
    )
    parser.add_argument("--encoding", default="utf-8", help="of text files, if not UTF-8 or UTF-16")
    parser.add_argument(
        "--overlap", choices=("replace", "add"), help="what to do with a file that repeats most of another"
    )


def loading_options(arguments: Namespace) -> dict[str, Any]:
    return {"encoding": arguments.encoding, "overlap": arguments.overlap}


def add_analysis(parser: ArgumentParser) -> None:
    parser.add_argument("--measure", action="append", metavar="NAME", help="a measure to run; may be repeated")
    parser.add_argument(
        "--level",
        choices=("variety", "participant"),
        default="variety",
        help="what to compare (default: variety)",
    )
