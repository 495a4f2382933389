"""Write a table, query, matrix, tree, figure or the word list to a file.

Examples:
  isolect export study.duckdb variation --measure lexical -o lexical.csv
  isolect export study.duckdb "select * from forms where concept = 'dog'" -o dog.xlsx
  isolect export study.duckdb matrix --measure lexical -o lexical.nex
  isolect export study.duckdb dendrogram --measure lexical -o tree.pdf
  isolect export study.duckdb cldf -o cldf
"""

from argparse import ArgumentParser, Namespace

import isolect
from isolect.commands.arguments import add_output, add_study


def add_arguments(parser: ArgumentParser) -> None:
    add_study(parser)
    parser.add_argument(
        "what",
        metavar="NAME_OR_QUERY",
        help="a table or view, a SELECT query, matrix, cldf, edictor, textgrids, or a figure",
    )
    add_output(parser, "the file to write; its ending chooses the format")
    parser.add_argument("--measure", metavar="NAME", help="only the rows of this measure")
    parser.add_argument("--level", choices=("variety", "participant"), help="only the rows of this level")
    parser.add_argument("--directions", choices=("mean", "min", "max"), help="how a matrix merges the two directions")


def run(arguments: Namespace) -> None:
    choices = {"measure": arguments.measure, "level": arguments.level, "directions": arguments.directions}
    print(isolect.Study(arguments.study).export(arguments.what, arguments.output, **choices))
