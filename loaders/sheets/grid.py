"""Reading delimited text as rows of cells."""

import codecs
import csv
import io
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import webencodings

from isolect.loaders.sheets.values import where_in
from isolect.schema.errors import IsolectError

_SEPARATORS = "\t,;|"
_LINES_TO_JUDGE_BY = 50
_CHARACTERS_TO_JUDGE_BY = 200_000


@dataclass(frozen=True)
class Grid:
    """The rows that hold something, with their numbers in the file. Cells are stripped of outer spaces."""

    place: str
    rows: list[list[str]]
    numbers: list[int]
    separator: str = ""

    def error(self, row: int, problem: str, column: int | None = None) -> IsolectError:
        """Make an error that names the place of a problem. `row` and `column` are numbers in the file."""
        return IsolectError(f"{self.place}, {where_in({'source_row': row, 'source_column': column})}: {problem}")


def read_grid(file: Path, name: str, encoding: str = "utf-8") -> Grid:
    """Read a delimited text file, finding its separator. `name` is what messages call the file."""
    text = read_text(file, name, encoding)
    declared = re.match(r'"?sep=(.)"?(?=[\r\n])', text)  # Excel's own first line
    if declared:
        separator = declared[1]
        text = text[declared.end() :]
    else:
        separator = _separator_of(text)
    try:
        rows = _parse(text, separator, quotes=True)
        quotes_hold = separator != "\t" or '"' not in text or not any("\t" in cell for row in rows for cell in row)
    except csv.Error as error:
        if separator != "\t":
            raise IsolectError(f"{name}, {error}") from None
        quotes_hold = False
    if not quotes_hold:
        # Gabmap and LingPy quote nothing, and X-SAMPA marks stress with a quotation mark.
        rows = _parse(text, separator, quotes=False)
    filled = [(number, row) for number, row in enumerate(rows, 1) if any(row)]
    if not filled:
        raise IsolectError(f"{name} is empty.")
    return Grid(name, [row for _, row in filled], [number for number, _ in filled], separator)


def read_text(path: Path, name: str, encoding: str = "utf-8") -> str:
    """Read a text file in the encoding that its byte order mark shows, or else in the one given."""
    try:
        codec = webencodings.Encoding(encoding, codecs.lookup(encoding))
        text: str = webencodings.decode(path.read_bytes(), codec, errors="strict")[0]
    except OSError as error:
        raise IsolectError(f"{name} cannot be read: {error.strerror}.") from None
    except LookupError:
        raise IsolectError(f'"{encoding}" is no encoding that isolect knows. One is windows-1252.') from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise IsolectError(
            f"{name}, line {line}: this is not {error.encoding.upper()} text. Save the file as UTF-8, or name "
            "its encoding, as in --encoding windows-1252."
        ) from None
    if "\0" in text:
        raise IsolectError(f"{name} is not {encoding.upper()} text. Save it as UTF-8, or give --encoding.")
    return text


def _parse(text: str, separator: str, quotes: bool) -> list[list[str]]:
    reader = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE,
        strict=True,
    )
    rows = []
    try:
        for row in reader:
            rows.append(list(map(str.strip, row)))
    except csv.Error as error:
        raise csv.Error(f"row {len(rows) + 1}: a quotation mark is not closed where its cell ends ({error}).") from None
    return rows


def _separator_of(text: str) -> str:
    """Choose tabs if most lines have one, or else the mark that cuts most lines into the same number of cells."""
    lines = [
        line for line in text[:_CHARACTERS_TO_JUDGE_BY].splitlines() if line.strip() and not line.startswith(("#", "@"))
    ]
    lines = [re.sub(r'"[^"\t]*"', "", line) for line in lines[:_LINES_TO_JUDGE_BY]]
    if 2 * sum("\t" in line for line in lines) > len(lines):
        return "\t"

    def evenness(separator: str) -> tuple[int, int]:
        counts = Counter(line.count(separator) for line in lines if separator in line)
        return max(((lines_alike, marks) for marks, lines_alike in counts.items()), default=(0, 0))

    return max(_SEPARATORS, key=evenness)
