"""Arguments that several commands share."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from isolect.loaders.options import CHOICES, NOTATIONS, Options


def add_study(parser: ArgumentParser) -> None:
    parser.add_argument("study", type=Path, metavar="STUDY", help="the study's .duckdb file")


def add_output(parser: ArgumentParser, description: str) -> None:
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", required=True, help=description)


def add_seed(parser: ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, default=1, metavar="NUMBER", help="of every random step (default: 1)")


def add_folder(parser: ArgumentParser, default: str) -> None:
    """Add -o for a command that writes a study and its report into one folder."""
    description = "the folder for study.duckdb and report.html (default: %(default)s)"
    parser.add_argument("-o", "--output", type=Path, metavar="DIR", default=default, help=description)


def add_loading(parser: ArgumentParser) -> None:
    """Add the files to load, and the options that say how to read them."""
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="a word list, TextGrid, list of sites, map, matrix, feature or formant table",
    )
    add = parser.add_argument_group("where a file does not show how to read it (remembered for each file)").add_argument
    add("--encoding", metavar="NAME", help="of text files, if not UTF-8 or UTF-16")
    add("--sheet", metavar="NAME", help="of a workbook with several tables")
    add("--labels", type=int, metavar="N", help="how many columns stand before the forms of a wide sheet")
    notations = ", ".join(NOTATIONS)
    add("--profile", action="append", metavar="NAME", help=f"{notations}, or a file of rules; may be repeated")
    add("--reading", action="append", metavar="RULES", help='how one variety reads letters, like "Cairo:ق=ʔ,ج=ɡ"')
    add("--missing", action="append", metavar="MARK", help='a further mark for "not recorded", such as NA')
    add("--no-word", action="append", metavar="MARK", help='a mark for "has no such word", as in --no-word=---')
    add("--without", action="append", metavar="NAME", help="a variety or concept to leave out; may be repeated")
    add("--variety", metavar="NAME", help="of a TextGrid, an ELAN file, or a formant table that names none")
    add("--participant", metavar="NAME", help="likewise")
    add("--tier", metavar="NAME", help="the tier that holds the words")
    add("--audio", metavar="FILE", help="the recording of a TextGrid or ELAN file")
    add("--kind", choices=CHOICES["kind"], help="what the file holds")
    add("--rows", choices=CHOICES["rows"], help="what each row is about")
    add("--optional", choices=CHOICES["optional"], help="whether (ə)hu gives both forms, əhu or hu (default: both)")
    add("--cells", choices=CHOICES["cells"], help="what the cells of a feature table hold")
    add("--overlap", choices=CHOICES["overlap"], help="what to do with a file that repeats most of another")


def loading_options(arguments: Namespace) -> dict[str, Any]:
    """Collect the options of `add_loading`, as keyword arguments for `Study.load`."""
    return {name: getattr(arguments, name) for name in Options.__dataclass_fields__}


def add_analysis(parser: ArgumentParser) -> None:
    """Add --measure and --level, which say what to analyse."""
    parser.add_argument("--measure", action="append", metavar="NAME", help="a measure to run; may be repeated")
    parser.add_argument(
        "--level",
        choices=("variety", "participant"),
        default="variety",
        help="what to compare (default: variety)",
    )
