"""The study's utterances and dictionary, heard and ready for the recogniser."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import polars as pl
from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.phonetics.profiles import Profile, built_in_table
from isolect.analysis.sound.audio.samples import samples_or_problem
from isolect.analysis.sound.diphthongs.recogniser import SILENCE, Utterance, features_of, with_equal_spread
from isolect.analysis.sound.model.hmm import Frames
from isolect.analysis.sound.model.processes import in_processes
from isolect.schema.errors import IsolectError
from isolect.schema.locations import Locations
from isolect.schema.progress import progress
from isolect.schema.statements import Queries
from isolect.schema.wording import counted, listed

QUERIES = Queries("isolect.analysis.sound.diphthongs")

FEWEST_PARTICIPANTS, FEWEST_SECONDS = 3, 60
MOST_UTTERANCES = 50_000
_BATCH = 100


@dataclass
class Lexicon:
    """Phones are as the dictionary writes them, without ARPAbet's stress digits."""

    pronunciations: dict[str, list[tuple[str, ...]]]

    @cached_property
    def ipa(self) -> dict[str, list[str]]:
        """Each phone's segments."""
        phones = pl.Series(sorted({phone for own in self.pronunciations.values() for one in own for phone in one}))
        is_arpabet = 2 * sum(phone in built_in_table("arpabet") for phone in phones) > len(phones)
        segments = Profile("arpabet" if is_arpabet else "ipa").segments(phones, phones).fill_null("")
        return {phone: text.split() for phone, text in zip(phones, segments, strict=True)}


def without_stress(phone: str) -> str:
    return re.sub(r"(?<=[A-Z])[012]$|^[ˈˌ]", "", phone)


def read_corpus(connection: Connection, notes: list[str]) -> tuple[Lexicon, list[dict[str, Any]]]:
    """The dictionary, cut to the words that are said, and the rows of the utterances whose words it has."""
    known: dict[str, list[tuple[str, ...]]] = defaultdict(list)
    rows = QUERIES.rows(connection, "utterances")
    for word, phones in connection.execute(QUERIES.text("pronunciations")).fetchall():
        if (own := tuple(map(without_stress, phones.split()))) not in known[word] and SILENCE not in own:
            known[word].append(own)
    if not rows or not known:
        raise IsolectError(
            "Diphthong trials take utterances with their transcripts, and a pronouncing dictionary. "
            f"The study has {counted(len(rows), 'utterance')} and {counted(len(known), 'pronounced word')}. Load both."
        )
    if len(rows) > MOST_UTTERANCES:
        raise IsolectError(f"{len(rows):,} utterances are over the limit of {MOST_UTTERANCES:,}.")
    unknown = Counter(word for row in rows for word in row["words"] if not known.get(word))
    usable = [row for row in rows if row["words"] and not unknown.keys() & set(row["words"])]
    if len(usable) < len(rows):
        why = (
            f"with words that the dictionary lacks: {listed(word for word, _ in unknown.most_common())}"
            if unknown
            else "without words"
        )
        notes.append(f"Left out: {counted(len(rows) - len(usable), 'utterance')} {why}.")
    return Lexicon({word: known[word] for row in usable for word in row["words"]}), usable


def hear_corpus(connection: Connection, folder: Path, rows: list[dict[str, Any]], notes: list[str]) -> list[Utterance]:
    locate, heard = Locations(connection, folder), []
    spans = [(locate(row["path"]), row["start"], row["end"]) for row in rows]
    batches = [(spans[first : first + _BATCH],) for first in range(0, len(spans), _BATCH)]
    with progress("hearing the utterances", len(rows)) as done:
        for found in in_processes(_hear, batches, len(batches) > 3):
            heard += found
            done(len(heard))
    if bad := [f"{row['path']} ({one})" for row, one in zip(rows, heard, strict=True) if isinstance(one, str)]:
        notes.append(f"Left out: {counted(len(bad), 'utterance')}: {listed(bad)}.")
    utterances = [
        Utterance(row["participant"], tuple(row["words"]), one)
        for row, one in zip(rows, heard, strict=True)
        if not isinstance(one, str)
    ]
    people, seconds = (
        len({one.participant for one in utterances}),
        sum(one.frames.shape[1] for one in utterances) // 100,
    )
    if people < FEWEST_PARTICIPANTS or seconds < FEWEST_SECONDS:
        raise IsolectError(
            f"A recogniser takes at least {FEWEST_PARTICIPANTS} participants and {FEWEST_SECONDS} s of speech, "
            f"and a good one half an hour. The study has {people} and {seconds} s. {' '.join(notes)}".strip()
        )
    return with_equal_spread(utterances)


def _hear(spans: list[tuple[Path, float | None, float | None]]) -> list[Frames | str]:
    sounds = (samples_or_problem(*span) for span in spans)
    return [sound if isinstance(sound, str) else features_of(sound[0]) for sound in sounds]
