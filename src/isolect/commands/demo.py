"""Run the built-in example through to a report.

The example is the Swadesh list in five varieties of Arabic. It is model-written: an illustration, not fieldwork.
Its recordings are synthetic.

Example:
  isolect demo -o out
"""

from argparse import ArgumentParser, Namespace

from isolect.commands.arguments import add_folder


def add_arguments(parser: ArgumentParser) -> None:
    add_folder(parser, "isolect-demo")


def run(arguments: Namespace) -> None:
    from isolect.demo import build_demo

    print(*build_demo(arguments.output), sep="\n")
