"""Write a table, view or query to a file.

Examples:
  isolect export study.duckdb variation --measure lexical -o lexical.csv
  isolect export study.duckdb "select * from forms where concept = 'dog'" -o dog.parquet
"""

from argparse import ArgumentParser, Namespace

import isolect
from isolect.commands.arguments import add_output, add_study


def add_arguments(parser: ArgumentParser) -> None:
    add_study(parser)
    parser.add_argument("what", metavar="NAME_OR_QUERY", help="a table or view, or a SELECT query")
    add_output(parser, "the file to write; its ending chooses the format")
    parser.add_argument("--measure", metavar="NAME", help="only the rows of this measure")


def run(arguments: Namespace) -> None:
    print(isolect.Study(arguments.study).export(arguments.what, arguments.output, arguments.measure))
