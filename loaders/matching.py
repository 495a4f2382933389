"""Matching the names of a list or a map with those of a word list, which are rarely typed quite alike."""

import re
import unicodedata
from collections import Counter
from pathlib import Path

import polars as pl
from duckdb import DuckDBPyConnection as Connection

from isolect.loaders.contents import Contents
from isolect.loaders.names import tidy_name
from isolect.loaders.options import Options
from isolect.schema.queries import column
from isolect.schema.wording import listed


def give_varieties(connection: Connection, contents: Contents, options: Options, path: Path) -> None:
    """Where a file names no variety, a participant of the study keeps theirs. Others are of one named like the file."""
    for part in ("forms", "formants"):
        frame = getattr(contents, part)
        if not frame["variety"].null_count():
            continue
        query = """select participant, min(variety) from participants join varieties using (variety_id)
            group by participant having count(*) = 1"""
        known = {name: variety for name, variety in connection.execute(query).fetchall() if name}
        varieties = frame["participant"].replace_strict(known, default=None, return_dtype=pl.String)
        if varieties.null_count():
            contents.notes.append(
                f'It names no variety, so that is called "{path.stem}". --variety gives another name.'
            )
        setattr(contents, part, frame.with_columns(variety=varieties.fill_null(tidy_name(path.stem))))
    for role in ("variety", "participant"):
        name = getattr(options, role)
        if name and name not in {*contents.forms[role], *contents.formants[role], *contents.utterances["participant"]}:
            contents.notes.append(f"--{role} was not used: it is for annotations, and formant tables that name none.")


def match_names(connection: Connection, contents: Contents) -> None:
    """Case, accents, spaces and punctuation are overlooked, but never between two varieties that have words."""
    with_data = column(connection, "select lect from lects where level = 'variety'")
    if contents.varieties_with_data():
        described = set(column(connection, "select variety from varieties")) - set(with_data)
        names = contents.varieties_with_data() - set(with_data)
        for listed_as, name in _alike(described, names).items():
            connection.execute("update varieties set variety = ? where variety = ?", [name, listed_as])
        return
    if not (contents.varieties.height and with_data):
        return
    names = set(contents.varieties["variety"])
    alike = _alike(names, set(with_data))
    contents.varieties, contents.participants = (
        frame.with_columns(pl.col("variety").replace(alike)) for frame in (contents.varieties, contents.participants)
    )
    if alike:
        contents.notes.append(f"Matched by a like name: {listed(f'{a} = {b}' for a, b in sorted(alike.items()))}.")
    matched = {
        *with_data,
        *column(connection, "select name_in_file from varieties semi join participants using (variety_id)"),
    }
    if strangers := sorted(set(contents.varieties["variety"]) - matched):
        contents.notes.append(f"No variety with words is called {listed(strangers)}.")
    if contents.varieties["latitude"].count():
        unplaced = column(connection, "select variety from varieties where latitude is null")
        if absent := sorted(set(unplaced) & set(with_data) - set(contents.varieties["variety"])):
            contents.notes.append(f"Still without coordinates: {listed(absent)}.")


def _alike(names: set[str], others: set[str]) -> dict[str, str]:
    """For names without an equal among the others: the one other, if there is just one, that is spelled nearly so."""
    names, others = names - others, others - names
    alike: dict[str, str] = {}
    # A last part in brackets is overlooked on one side only: "Ali (north)" is not "Ali (south)".
    for own_aside, their_aside in ((False, False), (True, False), (False, True)):
        own = {name: _loose(name, own_aside) for name in names - alike.keys()}
        theirs = {name: _loose(name, their_aside) for name in others - set(alike.values())}
        counts = Counter(own.values()) + Counter(theirs.values())
        by_key = {key: name for name, key in theirs.items()}
        alike |= {name: by_key[key] for name, key in own.items() if key and key in by_key and counts[key] == 2}
    return alike


def _loose(name: str, aside: bool) -> str:
    return re.sub(r"\(.*\)$|[\W_]" if aside else r"[\W_]", "", unicodedata.normalize("NFD", name.casefold()))
