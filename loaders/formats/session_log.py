"""The log of an elicitation session: the prompter's, or the three columns of Abunasser's BrowseHTMList."""

import json
import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

import polars as pl

from isolect.analysis.sessions.cutting import Item, Page
from isolect.loaders.formats.annotated import SOUND_ENDINGS
from isolect.loaders.names import tidy_name
from isolect.loaders.sheets import workbook
from isolect.loaders.sheets.grid import read_grid, read_text
from isolect.loaders.sheets.long_table import cells_under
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


@dataclass
class Log:
    pages: list[Page] = field(default_factory=list)
    beeps: list[float] = field(default_factory=list)
    forms: dict[tuple[object, ...], str] = field(default_factory=dict)  # as typed, by an item or its first three parts
    shown: dict[str, list[str]] | None = None  # the other varieties' forms, by concept; None if the log does not say
    variety: str | None = None
    participant: str | None = None

    def form_of(self, item: Item) -> str | None:
        return self.forms.get(item) or self.forms.get(item[:3])


def read_log(path: Path) -> Log:
    if path.suffix.lower() in (*SOUND_ENDINGS, *workbook.ENDINGS):
        raise IsolectError(f"{path} is no log, which is a text or CSV file. The order is: segment STUDY RECORDING LOG.")
    text = read_text(path, str(path))
    log = (
        _prompters(path)
        if re.match(r"(?i)(sep=.\s+)?(?=.*\bevent\b).*\b(status|concept)\b", text)
        else _three_columns(text, str(path))
    )
    log.pages.sort(key=lambda page: page.start)
    if not any(page.item and page.status == "ok" for page in log.pages):
        raise IsolectError(f"{path}: no word is logged as said.")
    if len(log.beeps) > MOST_BEEPS:
        raise IsolectError(f"{path}: {len(log.beeps):,} beeps are over the limit of {MOST_BEEPS}.")
    log.beeps = sorted(set(log.beeps))
    return log


def _prompters(path: Path) -> Log:
    grid = read_grid(path, str(path))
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
    log = Log(shown={}, variety=rows["variety"][0], participant=rows["participant"][0])
    for row in rows.iter_rows(named=True):
        start, end, item = row["start"], row["end"], None
        if row["event"] == "beep":
            log.beeps.append(start)
            continue
        if row["event"] == "say":
            item = Item(tidy_name(row["concept"]), int(row["round"]), row["word"], int(row["repetition"]))
            log.forms |= dict.fromkeys((item, item[:3]), row["form"]) if row["form"] else {}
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
    """An ID like SWADESH_012_eng_utter_01, and when its page was shown and left."""
    log, words, last = Log(), Counter[tuple[str, int]](), dict[tuple[str, int], int]()
    lines = [(number, line) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    most = max(map(int, re.findall(r"_utter_(\d{1,4})\b", text)), default=3)
    for place, (number, line) in enumerate(lines):
        if not (parts := re.fullmatch(rf"\s*(.+?)[\s;,]+{_NUMBER}[\s;,]+{_NUMBER}\s*", line)):
            if place == 0 and not re.search(r"\d", line):  # Headings.
                continue
            raise IsolectError(
                f"{name}, line {number}: a log has an item, its start and its end in seconds on each line."
            )
        label, (start, end) = parts[1].strip('"'), (float(time.replace(",", ".")) for time in parts.groups()[1:])
        if end < start:
            raise IsolectError(f"{name}, line {number}: the item ends before it starts.")
        if re.search(r"(?i)beep|^sync", label):
            log.beeps.append(start)
            continue
        marked = re.fullmatch(
            r"(?i)(?:(BAD|REDO\w*?|SKIP\w*?)(?:_ITEM)?_)?(.*?)(?:(?:_(eng|var))?_utter_(\d{1,4}))?", label
        )
        assert marked
        if re.match("(?i)no_content", marked[2]):
            log.pages.append(Page(start, end))
            continue
        key = (tidy_name(marked[2]), 2 if (marked[3] or "").lower() == "var" else 1)
        status = "ok" if not marked[1] else "skipped" if marked[1].upper().startswith("SKIP") else "bad"
        repetition = int(marked[4] or last.get(key, 0) + 1)
        # Starting again is a further form only once the one before is complete; otherwise it is a second try.
        words[key] += not words[key] or bool(marked[4] and repetition == 1 and last.get(key) == most > 1)
        last[key] = repetition - (status == "bad" and not marked[4])
        log.pages.append(Page(start, end, Item(*key, words[key], repetition), status))
    return log
