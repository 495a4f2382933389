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
from isolect.analysis.methods.registry import all_settings
from isolect.commands.arguments import add_study
from isolect.schema.wording import suggestion

_WIDEST_TEXT = 100


def add_arguments(parser: ArgumentParser) -> None:
    add_study(parser)
    parser.add_argument("name", nargs="?", metavar="NAME", help="the measure to show or, with settings, to define")
    parser.add_argument("--like", metavar="MEASURE", help="start from the settings of this measure")
    parser.add_argument("--replace", action="store_true", help="redefine NAME if it exists")
    parser.add_argument("--description", metavar="TEXT")
    settings = parser.add_argument_group("settings")
    settings.add_argument("--cost-file", type=Path, metavar="FILE", help="Your own costs, as a table.")
    for setting in all_settings():
        option, default = "--" + setting.name.replace("_", "-"), setting.default
        meaning = setting.meaning if default is None else f"{setting.meaning} Default: {default}."
        if isinstance(default, bool):
            settings.add_argument(option, action=BooleanOptionalAction, help=meaning)
        elif isinstance(default, int | float):
            settings.add_argument(option, type=type(default), metavar="NUMBER", help=meaning)
        else:
            settings.add_argument(option, metavar="NAME", help=meaning)


def run(arguments: Namespace) -> None:
    study, name = isolect.Study(arguments.study), arguments.name
    defining = ["like", "cost_file", "description", *(setting.name for setting in all_settings())]
    given = {key: value for key, value in vars(arguments).items() if key in defining and value is not None}
    if given:
        study.define_measure(name or "", replace=arguments.replace, **given)
    with study.execute("from measure_definitions") as result:
        measures = {measure: " ".join(filter(None, texts)) for measure, *texts in result.fetchall()}
    if name and name not in measures:
        raise isolect.IsolectError(
            f'There is no measure "{name}". {suggestion(name, measures)} Settings would define it.'
        )
    width = min(shutil.get_terminal_size().columns, _WIDEST_TEXT)
    for measure in [name] if name else measures:
        print(measure)
        print(textwrap.fill(measures[measure], width, initial_indent="    ", subsequent_indent="    "))
