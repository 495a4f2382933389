"""Arguments that several commands share."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from isolect.loaders.options import CHOICES, Options


def add_study(parser: ArgumentParser) -> None:
    parser.add_argument("study", type=Path, metavar="STUDY", help="the study's .duckdb file")


def add_output(parser: ArgumentParser, description: str) -> None:
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", required=True, help=description)


def add_folder(parser: ArgumentParser, default: str) -> None:
    description = "the folder for study.duckdb and report.html (default: %(default)s)"
    parser.add_argument("-o", "--output", type=Path, metavar="DIR", default=default, help=description)


def add_loading(parser: ArgumentParser) -> None:
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE", help="a word list, feature table or matrix")
    reading = parser.add_argument_group("where a file does not show how to read it")
    reading.add_argument("--encoding", default="utf-8", help="of text files, if not UTF-8 or UTF-16")
    for name, meaning in {
        "kind": "what the file holds",
        "rows": "what each row is about",
        "cells": "what the cells of a feature table hold",
        "overlap": "what to do with a file that repeats most of another",
    }.items():
        reading.add_argument(f"--{name}", choices=CHOICES[name], help=meaning)


def loading_options(arguments: Namespace) -> dict[str, Any]:
    return {name: getattr(arguments, name) for name in Options.__dataclass_fields__}


def add_analysis(parser: ArgumentParser) -> None:
    parser.add_argument("--measure", action="append", metavar="NAME", help="a measure to run; may be repeated")
    parser.add_argument(
        "--level",
        choices=("variety", "participant"),
        default="variety",
        help="what to compare (default: variety)",
    )
