"""Apply rewrite rules to words, or keep a set of them in a study.

Without words, this lists the rule sets; with --set, the study's forms that the set changes.

Examples:
  isolect rules alsajjaːrah minmaː                          # by the built-in set, arabic
  isolect rules tanka --set "n -> [αplace] / _ [+stop αplace]"
  isolect rules study.duckdb --add mine.txt                 # keeps them as the set "mine"
  isolect measures study.duckdb explained --like lexical --rule-set mine
"""

import sys
import tempfile
from argparse import ArgumentParser, Namespace
from pathlib import Path

import isolect


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("words", nargs="*", metavar="[STUDY] WORD", help="the study, if any, and words in IPA")
    description = 'a set, some of its rules ("arabic:imala,rounding"), or a rule written out'
    parser.add_argument("--set", "--rule-set", "--rule", metavar="NAME", help=description)
    parser.add_argument(
        "--add", type=Path, metavar="FILE", help="a rule a line; the set takes its name, or that of --set"
    )
    parser.add_argument("--format", choices=("table", "csv", "json"), default="table")


def run(arguments: Namespace) -> None:
    from isolect.schema.database import is_database

    words = arguments.words
    if words and (words[0].lower().endswith(".duckdb") or is_database(Path(words[0][:200]))):
        _run(isolect.Study(words[0]), words[1:], arguments)
        return
    if arguments.add and not words:
        raise isolect.IsolectError("Name the study that is to keep the rules: isolect rules STUDY --add FILE")
    with tempfile.TemporaryDirectory() as folder, isolect.Study(Path(folder) / "none.duckdb") as study:
        with study.transaction():
            pass
        _run(study, words, arguments)


def _run(study: "isolect.Study", words: list[str], arguments: Namespace) -> None:
    from isolect.reports.terminal import print_result

    name = arguments.set
    if arguments.add:
        name = name or arguments.add.stem
        print(study.define_rules(name, file=arguments.add), file=sys.stderr if words else sys.stdout)
        if not words:
            return
    if words:
        query = """select word, rule, class, form
            from unnest($words) with ordinality as given (word, place), derivation(word, $name) order by place, step"""
        parameters = {"words": words, "name": name or "arabic"}
    elif name:
        query, parameters = "from surface_forms($name)", {"name": name}
    else:
        query = """select rule_set, name, rule, concat_ws(', ', amount, direction, distance) as class, varieties
            from rules order by rule_set, step nulls last, rowid"""
        parameters = {}
    with study.execute(query, parameters) as result:
        print_result(result, arguments.format, sys.stdout, null="")
