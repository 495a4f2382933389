"""Query a study; without a query, open a prompt.

Examples:
  isolect sql study.duckdb "select speaker, hearer, mean from variation where measure = 'lexical'"
  isolect sql study.duckdb "from compare('lexical', 'Gulf', 'Egyptian')" --format csv
"""

import sys
from argparse import ArgumentParser, Namespace

import isolect
from isolect.commands.arguments import add_study


def add_arguments(parser: ArgumentParser) -> None:
    add_study(parser)
    parser.add_argument("query", nargs="?", metavar="QUERY", help="SQL; also read from a pipe")
    parser.add_argument("--format", choices=("table", "csv", "json"), default="table", help="default: table")
    parser.add_argument("--write", action="store_true", help="allow the query to change the study")


def run(arguments: Namespace) -> None:
    from isolect.reports.terminal import print_result

    study = isolect.Study(arguments.study)

    def answer(query: str) -> None:
        with study.execute(query, write=arguments.write) as result:
            n_rows = print_result(result, arguments.format, sys.stdout)
        hint = None if n_rows else study.why_empty(query)
        if hint:
            print(hint, file=sys.stderr)

    if arguments.query is not None:
        answer(arguments.query)
    elif not sys.stdin.isatty():
        answer(sys.stdin.read())
    else:
        from isolect.prompt import converse

        converse(study, answer, arguments.write)
