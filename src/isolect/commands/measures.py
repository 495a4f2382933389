"""List a study's measures in plain words, or define a new one.

Examples:
  isolect measures study.duckdb
  isolect measures study.duckdb pmi_bigrams --like pmi --context bigram
  isolect measures study.duckdb mine --cost-file costs.csv --normalisation alignment
"""

import shutil
import textwrap
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from pathlib import Path

import isolect
from isolect.analysis.measures.choices import CHOICES, COST_MODELS
from isolect.commands.arguments import add_study
from isolect.schema.wording import suggestion

_DEFINING = (
    "like",
    "cost_file",
    "costs",
    *CHOICES,
    "first_round_only",
    "rule_set",
    "without_loans",
    "smoothing",
    "leave_out",
    "feature_group",
    "seed",
    "description",
)


def add_arguments(parser: ArgumentParser) -> None:
    add_study(parser)
    parser.add_argument("name", nargs="?", metavar="NAME", help="the measure to show or, with settings, to define")
    parser.add_argument("--like", metavar="MEASURE", help="start from the settings of this measure")
    parser.add_argument("--replace", action="store_true", help="redefine NAME if it exists")
    parser.add_argument("--description", metavar="TEXT")
    settings = parser.add_argument_group("settings (the default is listed first)")
    settings.add_argument("--costs", metavar="NAME", help=", ".join(COST_MODELS) + ", or a name in cost_tables")
    settings.add_argument("--cost-file", type=Path, metavar="FILE", help="your own costs, as a table")
    for setting, choices in CHOICES.items():
        settings.add_argument("--" + setting.replace("_", "-"), metavar="NAME", help=", ".join(choices))
    settings.add_argument("--first-round-only", action=BooleanOptionalAction)
    settings.add_argument("--rule-set", metavar="NAME", help="rules to apply to all forms first")
    settings.add_argument("--without-loans", action=BooleanOptionalAction, help="leave out flagged borrowings")
    settings.add_argument("--smoothing", type=float, metavar="NUMBER", help="for surprisal (default: 1)")
    settings.add_argument("--leave-out", action=BooleanOptionalAction, help="for surprisal (default: on)")
    settings.add_argument("--feature-group", metavar="NAME", help="for cosine: only this group of features")
    settings.add_argument("--seed", type=int, metavar="NUMBER", help="of every random step (default: 1)")


def run(arguments: Namespace) -> None:
    study, name = isolect.Study(arguments.study), arguments.name
    if given := {key: value for key in _DEFINING if (value := getattr(arguments, key)) is not None}:
        study.define_measure(name or "", replace=arguments.replace, **given)
    with study.execute("from measure_definitions") as result:
        measures = {measure: " ".join(filter(None, texts)) for measure, *texts in result.fetchall()}
    if name and name not in measures:
        raise isolect.IsolectError(
            f'There is no measure "{name}". {suggestion(name, measures)} Settings would define it.'
        )
    width = min(shutil.get_terminal_size().columns, 100)
    for measure in [name] if name else measures:
        print(
            measure, textwrap.fill(measures[measure], width, initial_indent="    ", subsequent_indent="    "), sep="\n"
        )
