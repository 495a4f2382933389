"""What an annotation says of one word: where it is, and where its segments are."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import cached_property
from typing import NamedTuple

import polars as pl

from isolect.analysis.phonetics.features import phoneme_of
from isolect.analysis.phonetics.profiles import Profile
from isolect.analysis.phonetics.symbols import bare_letters
from isolect.analysis.sound.audio.annotations import Stretch, Tier
from isolect.analysis.sound.audio.samples import Unusable

PHONE_TIER = re.compile(r"(?i)phon(?!etic.?(word|trans))|segment|^mau$")
# A tier with more sounds than this to a label holds words, not segments.
_MOST_SOUNDS_PER_LABEL = 1.5
# An annotator may mark a few segments that the transcription leaves out, such as a glottal onset or a release.
_SPARE_SEGMENTS = 2

Times = dict[int, tuple[float, float]]  # start and end in seconds, by place among a word's sounds


@dataclass
class Marks:
    """The times that someone has marked for one word. Keys are places among the word's sounds."""

    span: tuple[float, float] | None = None  # of the whole word
    times: Times = field(default_factory=dict)
    landmarks: dict[int, float] = field(default_factory=dict)  # where to measure a vowel


class WordQuery(NamedTuple):
    """What is known of a word that is looked for in an annotation."""

    sounds: Sequence[str]
    start: float | None
    end: float | None
    repetition: int | None
    names: Sequence[str | None] = ()  # what a tier of words may call it


class _Match(NamedTuple):
    score: float  # higher is better
    times: Times


class TierReading:
    """A tier, read as words or as segments in any notation. Its name is only a hint of which it holds."""

    def __init__(self, tier: Tier) -> None:
        self.tier = tier
        self.is_named_for_phones = bool(PHONE_TIER.search(tier.name))

    def has_more_than(self, sounds: Sequence[str]) -> bool:
        """Whether the tier has too many labels to be about just one word with these sounds."""
        return len(self.tier.stretches) > (len(sounds) + _SPARE_SEGMENTS if self.as_sounds else 1)

    @cached_property
    def as_sounds(self) -> list[list[Stretch]]:
        """The tier as IPA segments, once for each notation in which most of its labels are one sound."""
        labels = pl.Series([stretch.label for stretch in self.tier.stretches], dtype=pl.String)
        notations = ("ipa", "arpabet", "xsampa") if all(map(str.isascii, labels)) else ("ipa",)
        readings = []
        for notation in notations:
            sounds_by_label = [
                [sound for sound in (text or "").split() if phoneme_of(sound).kind != "tone"]
                for text in Profile(notation).segments(labels, labels)
            ]
            if sum(map(len, sounds_by_label)) <= _MOST_SOUNDS_PER_LABEL * len(sounds_by_label):
                readings.append(_divided(self.tier.stretches, sounds_by_label))
        return readings


def _divided(stretches: Sequence[Stretch], sounds_by_label: Sequence[Sequence[str]]) -> list[Stretch]:
    """One stretch for each sound. A label of two sounds, such as ai, is shared equally between them."""
    return [
        Stretch(start + (end - start) * i / len(sounds), start + (end - start) * (i + 1) / len(sounds), sound)
        for (start, end, _), sounds in zip(stretches, sounds_by_label, strict=True)
        for i, sound in enumerate(sounds)
    ]


def within(stretches: Sequence[Stretch], start: float | None, end: float | None) -> Sequence[Stretch]:
    """The stretches whose middle lies between the two times. None means no limit on that side."""
    first = 0 if start is None else bisect_left(stretches, start, key=lambda stretch: stretch.middle)
    return stretches[first : None if end is None else bisect_right(stretches, end, key=lambda stretch: stretch.middle)]


def marks_in(readings: Sequence[TierReading], word: WordQuery) -> Marks:
    """Find a word in the tiers, and take its segments' times from the tier that fits its sounds best.

    A word without a start and an end is first looked for by name.
    """
    span = _span_by_name(readings, word) if word.start is None and word.end is None else None
    start, end = span or (word.start, word.end)
    matches = [
        _match(within(stretches, start, end), word, reading.is_named_for_phones)
        for reading in readings
        for stretches in reading.as_sounds
    ]
    return Marks(span, max(matches, key=lambda match: match.score, default=_Match(0, {})).times)


def _span_by_name(readings: Sequence[TierReading], word: WordQuery) -> tuple[float, float] | None:
    """Where a tier of words has this word. A tier with a single label is taken to mean it, whatever that says."""
    names = {name.casefold() for name in word.names if name}
    for reading in readings:
        if reading.is_named_for_phones:
            continue
        stretches = reading.tier.stretches
        if len(stretches) != 1:
            stretches = [stretch for stretch in stretches if stretch.label.casefold() in names]
        if stretches:
            return stretches[_occurrence(len(stretches), word.repetition)][:2]
    return None


def _occurrence(count: int, repetition: int | None) -> int:
    """Which of a word's occurrences in a tier is meant, from 0."""
    if count <= 1:
        return 0
    if repetition is None or not 1 <= repetition <= count:
        raise Unusable(
            "ambiguous", f"its TextGrid has a word {count} times: give each its repetition, or start and end"
        )
    return repetition - 1


def _match(stretches: Sequence[Stretch], word: WordQuery, is_phone_tier: bool) -> _Match:
    """Match labelled stretches with a word's sounds. Diacritics, which vary, are overlooked.

    A match of the whole word beats any partial one, and among those a tier named for phones wins.
    """
    marked = [bare_letters(stretch.label) for stretch in stretches]
    wanted = [bare_letters(sound) for sound in word.sounds]
    starts = [at for at in range(len(marked) - len(wanted) + 1) if marked[at : at + len(wanted)] == wanted]
    if starts:
        first = starts[_occurrence(len(starts), word.repetition)] if is_phone_tier else starts[0]
        score = len(wanted) + (2 if is_phone_tier else 1)
        return _Match(score, {place: stretches[first + place][:2] for place in range(len(wanted))})

    times: Times = {}
    n_same = 0
    for kind, a, a_end, b, b_end in SequenceMatcher(None, wanted, marked, autojunk=False).get_opcodes():
        if kind == "equal":
            n_same += a_end - a
        if a_end - a != b_end - b:
            continue
        for place, stretch in zip(range(a, a_end), stretches[b:b_end], strict=True):
            if phoneme_of(stretch.label).kind in (phoneme_of(word.sounds[place]).kind, "unknown"):
                times[place] = stretch[:2]
    is_alike = 2 * n_same > len(wanted) or (is_phone_tier and len(times) == len(wanted))
    if is_alike and len(marked) <= len(wanted) + _SPARE_SEGMENTS:
        return _Match(n_same + 0.5, times)  # The half puts it above no match, even if no label is the same.
    return _Match(0, {})
