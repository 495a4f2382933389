"""The log of an elicitation session: the prompter's, or the three columns of Abunasser's BrowseHTMList."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import polars as pl

from isolect.analysis.sessions.cutting import Item, Page
from isolect.loaders.formats.speech.annotated import SOUND_ENDINGS
from isolect.loaders.names import tidy_name
from isolect.loaders.sheets import workbook
from isolect.loaders.sheets.columns import cells_under
from isolect.loaders.sheets.grid import Grid, read_grid, read_text
from isolect.loaders.sheets.values import refuse_rows, with_numbers
from isolect.schema.errors import IsolectError

_COLUMNS = (
    "event",
    "start",
    "end",
    "status",
    "concept",
    "round",
    "word",
    "repetition",
    "form",
    "shown",
    "variety",
    "participant",
)
_CHOICES = {"event": ("say", "talk", "beep"), "status": ("ok", "bad", "redone", "skipped", "left", "interrupted")}
MOST_BEEPS = 30
_NUMBER = r"(\d+(?:[.,]\d+)?)"
_PROMPTERS_HEADINGS = re.compile(r"(?i)(sep=.\s+)?(?=.*\bevent\b).*\b(status|concept)\b")
_LINE = re.compile(rf"\s*(.+?)[\s;,]+{_NUMBER}[\s;,]+{_NUMBER}\s*")
_LABEL = re.compile(
    r"(?i)(?:(?P<mark>BAD|REDO\w*?|SKIP\w*?)(?:_ITEM)?_)?(?P<concept>.*?)"
    r"(?:(?:_(?P<round>eng|var))?_utter_(?P<repetition>\d{1,4}))?"
)
_USUAL_REPETITIONS = 3


@dataclass
class Log:
    """What was shown when in a session, and what was typed. Times are in seconds by the log's own clock."""

    pages: list[Page] = field(default_factory=list)
    beeps: list[float] = field(default_factory=list)
    forms: dict[tuple[object, ...], str] = field(default_factory=dict)  # as typed, by an item or its first three parts
    shown: dict[str, list[str]] | None = None  # the other varieties' forms, by concept; None if the log does not say
    variety: str | None = None
    participant: str | None = None

    def form_of(self, item: Item) -> str | None:
        """The form that was typed for an item, or else for another repetition of its word."""
        return self.forms.get(item) or self.forms.get(item[:3])


def read_log(path: Path) -> Log:
    """Read a log of either kind, with its pages and beeps in order of time."""
    if path.suffix.lower() in (*SOUND_ENDINGS, *workbook.ENDINGS):
        raise IsolectError(f"{path} is no log, which is a text or CSV file. The order is: segment STUDY RECORDING LOG.")
    text = read_text(path, str(path))
    log = _prompter_log(path) if _PROMPTERS_HEADINGS.match(text) else _three_columns(text, str(path))
    log.pages.sort(key=lambda page: page.start)
    if not any(page.item and page.status == "ok" for page in log.pages):
        raise IsolectError(f"{path}: no word is logged as said.")
    if len(log.beeps) > MOST_BEEPS:
        raise IsolectError(f"{path}: {len(log.beeps):,} beeps are over the limit of {MOST_BEEPS}.")
    log.beeps = sorted(set(log.beeps))
    return log


def _prompter_rows(grid: Grid) -> pl.DataFrame:
    """Parse and check the lines of the prompter's log."""
    header = [name.lower() for name in grid.rows[0]]
    if lacking := [name for name in _COLUMNS if name not in header]:
        raise grid.error(grid.numbers[0], f'the log has lost its column "{lacking[0]}".')
    # The prompter guards what a spreadsheet would take for a formula.
    named = {name: pl.col(f"c{header.index(name)}").str.replace(r"^'([=+@-])", "$1") for name in _COLUMNS}
    rows = with_numbers(cells_under(grid, 0, []).select("source_row", **named), grid.place)
    rows = rows.with_columns(pl.col("word").str.replace(r"\.0$", "").cast(pl.Int32, strict=False))
    unnamed = pl.any_horizontal(pl.col("concept", "round", "word", "repetition").is_null()) & (pl.col("event") == "say")
    refuse_rows(rows, unnamed | pl.col("start").is_null(), grid.place, "the line lacks its time, concept or numbers.")
    rows = rows.with_columns(pl.col("event", "status").str.to_lowercase())
    for name, known in _CHOICES.items():
        refuse_rows(rows, ~pl.col(name).is_in(known), grid.place, f'{name} is "{{{name}}}", not {", ".join(known)}.')
    return rows


def _prompter_log(path: Path) -> Log:
    """Read the CSV file that isolect's prompter saves: a line for each beep, and for each page that it showed."""
    grid = read_grid(path, str(path))
    rows = _prompter_rows(grid)
    log = Log(shown={}, variety=rows["variety"][0], participant=rows["participant"][0])
    for row in rows.iter_rows(named=True):
        start, end = row["start"], row["end"]
        item = None
        if row["event"] == "beep":
            log.beeps.append(start)
            continue
        if row["event"] == "say":
            item = Item(tidy_name(row["concept"]), int(row["round"]), row["word"], int(row["repetition"]))
            if row["form"]:
                log.forms[item] = log.forms[item[:3]] = row["form"]
        elif row["form"] and row["concept"]:
            log.forms.setdefault((tidy_name(row["concept"]), int(row["round"] or 1), 1), row["form"])
        if row["shown"] and log.shown is not None:
            try:
                log.shown[tidy_name(row["concept"] or "")] = [str(form) for form in json.loads(row["shown"])]
            except (ValueError, TypeError):
                raise grid.error(row["source_row"], 'the cell under "shown" was edited.') from None
        status = "interrupted" if end is None else {"redone": "bad"}.get(row["status"], row["status"] or "ok")
        log.pages.append(Page(start, max(end or start, start), item, status))
    return log


def _three_columns(text: str, name: str) -> Log:
    """Read BrowseHTMList's log: on each line an ID like SWADESH_012_eng_utter_01, and when it was shown and left."""
    log = Log()
    # Both are by concept and round.
    n_words: Counter[tuple[str, int]] = Counter()
    last_repetition: dict[tuple[str, int], int] = {}
    most_repetitions = max(map(int, re.findall(r"_utter_(\d{1,4})\b", text)), default=_USUAL_REPETITIONS)
    for label, start, end in _timed_labels(text, name):
        if re.search(r"(?i)beep|^sync", label):
            log.beeps.append(start)
            continue
        parts = _LABEL.fullmatch(label)
        assert parts  # Every label matches, as a concept if nothing else.
        if re.match("(?i)no_content", parts["concept"]):
            log.pages.append(Page(start, end))
            continue
        key = (tidy_name(parts["concept"]), 2 if (parts["round"] or "").lower() == "var" else 1)
        status = _status(parts["mark"])
        is_numbered = bool(parts["repetition"])
        repetition = int(parts["repetition"]) if is_numbered else last_repetition.get(key, 0) + 1
        # Starting again is a further form only once the one before is complete; otherwise it is a second try.
        follows_complete_word = most_repetitions > 1 and last_repetition.get(key) == most_repetitions
        if key not in n_words or (is_numbered and repetition == 1 and follows_complete_word):
            n_words[key] += 1
        last_repetition[key] = repetition - 1 if status == "bad" and not is_numbered else repetition
        log.pages.append(Page(start, end, Item(*key, n_words[key], repetition), status))
    return log


def _timed_labels(text: str, name: str) -> Iterator[tuple[str, float, float]]:
    """Yield the label, start and end of each line, after any line of headings."""
    lines = [(number, line) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    for place, (number, line) in enumerate(lines):
        parts = _LINE.fullmatch(line)
        if not parts:
            if place == 0 and not re.search(r"\d", line):
                continue
            raise IsolectError(
                f"{name}, line {number}: a log has an item, its start and its end in seconds on each line."
            )
        start, end = (float(time.replace(",", ".")) for time in parts.groups()[1:])
        if end < start:
            raise IsolectError(f"{name}, line {number}: the item ends before it starts.")
        yield parts[1].strip('"'), start, end


def _status(mark: str | None) -> str:
    if not mark:
        return "ok"
    return "skipped" if mark.upper().startswith("SKIP") else "bad"
