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

_BUILT_IN_SET = "arabic"
# A word is cut to this before it is tried as a file, since the system refuses a much longer name with an error.
_LONGEST_NAME = 200

_DERIVATIONS = """
    select word, rule, class, form
    from unnest($words) with ordinality as given (word, place), derivation(word, $name)
    order by place, step
"""
_CHANGED_FORMS = "from surface_forms($name)"
_RULE_SETS = """
    select rule_set, name, rule, concat_ws(', ', amount, direction, distance) as class, varieties
    from rules
    order by rule_set, step nulls last, rowid
"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("words", nargs="*", metavar="[STUDY] WORD", help="the study, if any, and words in IPA")
    description = 'a set, some of its rules ("arabic:imala,rounding"), or a rule written out'
    parser.add_argument("--set", "--rule-set", "--rule", metavar="NAME", help=description)
    parser.add_argument(
        "--add", type=Path, metavar="FILE", help="a rule a line; the set takes its name, or that of --set"
    )
    parser.add_argument("--format", choices=("table", "csv", "json"), default="table")


def run(arguments: Namespace) -> None:
    words = arguments.words
    if words and _names_a_study(words[0]):
        _run_in(isolect.Study(words[0]), words[1:], arguments)
        return
    if arguments.add and not words:
        raise isolect.IsolectError("Name the study that is to keep the rules: isolect rules STUDY --add FILE")
    # Rules are applied in SQL, so without a study an empty one stands in.
    with tempfile.TemporaryDirectory() as folder, isolect.Study(Path(folder) / "none.duckdb") as study:
        with study.transaction():
            pass  # This creates the file.
        _run_in(study, words, arguments)


def _names_a_study(word: str) -> bool:
    from isolect.schema.database import is_database

    return word.lower().endswith(".duckdb") or is_database(Path(word[:_LONGEST_NAME]))


def _run_in(study: "isolect.Study", words: list[str], arguments: Namespace) -> None:
    """Keep the rules of --add, if any. Then show the words' derivations, the forms a set changes, or all the sets."""
    from isolect.reports.terminal import print_result

    name = arguments.set
    if arguments.add:
        name = name or arguments.add.stem
        print(study.define_rules(name, file=arguments.add), file=sys.stderr if words else sys.stdout)
        if not words:
            return
    if words:
        query, parameters = _DERIVATIONS, {"words": words, "name": name or _BUILT_IN_SET}
    elif name:
        query, parameters = _CHANGED_FORMS, {"name": name}
    else:
        query, parameters = _RULE_SETS, {}
    with study.execute(query, parameters) as result:
        print_result(result, arguments.format, sys.stdout, null="")
