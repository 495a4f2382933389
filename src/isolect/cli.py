"""The `isolect` command."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from isolect import interrupts
from isolect.schema.errors import IsolectError
from isolect.schema.version import VERSION

COMMANDS = (
    *("demo", "run", "load", "check", "remove", "analyze", "measures", "statistics", "sql", "report", "export"),
    *("cognates", "formants", "rules", "phones", "diphthongs", "elicit", "segment", "listen"),
)


def parse(argv: Sequence[str]) -> argparse.Namespace:
    """A command is a module whose docstring is its help, with `add_arguments` and `run`."""
    top = argparse.ArgumentParser(
        prog="isolect",
        description="How far is each dialect from each other one, in both directions, and how sure is that?",
        epilog="Start with: isolect demo",
    )
    top.add_argument("--version", action="version", version=f"isolect {VERSION}")
    commands = top.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name in COMMANDS:
        module = import_module(f"isolect.commands.{name}")
        description, _, examples = (module.__doc__ or "").partition("\n\nExample")
        command = commands.add_parser(
            name,
            help=description.splitlines()[0],
            description=description,
            epilog="example" + examples,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        module.add_arguments(command)
        command.set_defaults(run=module.run)
        if argv and argv[0] == name:  # Only on its own can a parser take options between its arguments.
            return command.parse_intermixed_args(argv[1:])
    return top.parse_args(argv)


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status. An error of the user's is one line, without a traceback."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        # IPA must survive a pipe on a system whose default is not UTF-8.
        if isinstance(stream, io.TextIOWrapper) and stream.encoding.lower() != "utf-8":
            stream.reconfigure(encoding="utf-8")
    arguments = parse(sys.argv[1:] if argv is None else argv)
    with interrupts.watching() as progress:
        try:
            arguments.run(arguments)
            sys.stdout.flush()
        except BrokenPipeError:  # The reader, such as `head`, has seen enough.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except (Exception, KeyboardInterrupt) as error:
            if progress.was_interrupted or isinstance(error, KeyboardInterrupt):
                outcome = " after the study was saved." if progress.has_saved else ". Nothing was changed."
                print(f"isolect: interrupted{outcome}", file=sys.stderr)
                return 130
            if not isinstance(error, IsolectError):
                raise
            print(f"isolect: {error}", file=sys.stderr)
            return 1
    return 0


class _WithoutPandas:
    """isolect does not use pandas. But pyarrow imports it, if it is there, to ask whether a list is a data frame."""

    def find_spec(self, name: str, *_: object, **__: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name, name=name)


def script() -> None:
    """`main` in a process of its own, where nobody else's program is affected by these two savings of 0.2 s each."""
    sys.meta_path.insert(0, _WithoutPandas())
    # The collector would go through everything that is imported, again and again and once more at the end.
    gc.set_threshold(200_000, 20, 100)
    code = main()
    gc.freeze()
    sys.exit(code)
