"""The study's utterances and dictionary, heard and ready for the recogniser."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import polars as pl
from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.phonetics.profiles import Profile, built_in_table
from isolect.analysis.sound.audio.frames import STEP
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
_BATCH = 100  # utterances
_BATCHES_WORTH_A_PROCESS = 3
_FRAMES_PER_SECOND = round(1 / STEP)


@dataclass
class Lexicon:
    """A pronouncing dictionary. Its phones are as the user's file writes them, but without stress."""

    pronunciations: dict[str, list[tuple[str, ...]]]

    @cached_property
    def ipa(self) -> dict[str, list[str]]:
        """Each phone's IPA segments. The dictionary is read as ARPAbet if most of its phones are that."""
        phones = pl.Series(sorted(phones_in(self.pronunciations)))
        is_arpabet = 2 * sum(phone in built_in_table("arpabet") for phone in phones) > len(phones)
        segments = Profile("arpabet" if is_arpabet else "ipa").segments(phones, phones).fill_null("")
        return {phone: text.split() for phone, text in zip(phones, segments, strict=True)}


def phones_in(pronunciations: Mapping[str, Sequence[Sequence[str]]]) -> set[str]:
    """All the phones that a dictionary uses."""
    return {phone for variants in pronunciations.values() for variant in variants for phone in variant}


def without_stress(phone: str) -> str:
    """Take off ARPAbet's stress digit, or the IPA's stress mark."""
    return re.sub(r"(?<=[A-Z])[012]$|^[ˈˌ]", "", phone)


def read_corpus(connection: Connection, notes: list[str]) -> tuple[Lexicon, list[dict[str, Any]]]:
    """The dictionary, cut to the words that are said, and the rows of the utterances whose words it has."""
    known: dict[str, list[tuple[str, ...]]] = defaultdict(list)
    rows = QUERIES.rows(connection, "utterances")
    for word, phones in connection.execute(QUERIES.text("pronunciations")).fetchall():
        pronunciation = tuple(map(without_stress, phones.split()))
        if pronunciation not in known[word] and SILENCE not in pronunciation:
            known[word].append(pronunciation)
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
    """Read the utterances' sound as features. Unusable ones are left out with a note; too few are refused."""
    locate = Locations(connection, folder)
    heard = []
    spans = [(locate(row["path"]), row["start"], row["end"]) for row in rows]
    batches = [(spans[first : first + _BATCH],) for first in range(0, len(spans), _BATCH)]
    with progress("hearing the utterances", len(rows)) as done:
        for batch in in_processes(_hear, batches, len(batches) > _BATCHES_WORTH_A_PROCESS):
            heard += batch
            done(len(heard))
    utterances, unusable = [], []
    for row, frames_or_problem in zip(rows, heard, strict=True):
        if isinstance(frames_or_problem, str):
            unusable.append(f"{row['path']} ({frames_or_problem})")
        else:
            utterances.append(Utterance(row["participant"], tuple(row["words"]), frames_or_problem))
    if unusable:
        notes.append(f"Left out: {counted(len(unusable), 'utterance')}: {listed(unusable)}.")
    people = len({utterance.participant for utterance in utterances})
    seconds = sum(utterance.frames.shape[1] for utterance in utterances) // _FRAMES_PER_SECOND
    if people < FEWEST_PARTICIPANTS or seconds < FEWEST_SECONDS:
        raise IsolectError(
            f"A recogniser takes at least {FEWEST_PARTICIPANTS} participants and {FEWEST_SECONDS} s of speech, "
            f"and a good one half an hour. The study has {people} and {seconds} s. {' '.join(notes)}".strip()
        )
    return with_equal_spread(utterances)


def _hear(spans: list[tuple[Path, float | None, float | None]]) -> list[Frames | str]:
    """The features of each stretch of a file, or the label of its problem."""
    sounds = (samples_or_problem(*span) for span in spans)
    return [sound if isinstance(sound, str) else features_of(sound[0]) for sound in sounds]
