"""What an annotation says of one word: where it is, and where its segments are."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import cached_property

import polars as pl

from isolect.analysis.phonetics.features import phoneme_of
from isolect.analysis.phonetics.profiles import Profile
from isolect.analysis.phonetics.symbols import bare_letters
from isolect.analysis.sound.audio.annotations import Stretch, Tier
from isolect.analysis.sound.audio.samples import Unusable

PHONE_TIER = re.compile(r"(?i)phon(?!etic.?(word|trans))|segment|^mau$")


@dataclass
class Marks:
    """Keys are places among the word's sounds."""

    span: tuple[float, float] | None = None
    times: dict[int, tuple[float, float]] = field(default_factory=dict)
    landmarks: dict[int, float] = field(default_factory=dict)


class Reading:
    """A tier that may hold words or segments, in any notation. Its name is only a hint."""

    def __init__(self, tier: Tier) -> None:
        self.tier = tier

    def has_more_than(self, sounds: Sequence[str]) -> bool:
        """Whether it must be about more than this one word."""
        return len(self.tier.stretches) > (len(sounds) + 2 if self.as_sounds else 1)

    @cached_property
    def as_sounds(self) -> list[list[Stretch]]:
        """In each notation in which most labels are one sound. A label of two, such as ai, is shared between them."""
        labels, found = pl.Series([one.label for one in self.tier.stretches], dtype=pl.String), []
        for notation in ("ipa", *["arpabet", "xsampa"] * all(map(str.isascii, labels))):
            parts = [
                [sound for sound in (text or "").split() if phoneme_of(sound).kind != "tone"]
                for text in Profile(notation).segments(labels, labels)
            ]
            if sum(map(len, parts)) <= 1.5 * len(parts):
                found.append(
                    [
                        Stretch(start + (end - start) * i / len(own), start + (end - start) * (i + 1) / len(own), sound)
                        for (start, end, _), own in zip(self.tier.stretches, parts, strict=True)
                        for i, sound in enumerate(own)
                    ]
                )
        return found


def within(stretches: Sequence[Stretch], start: float | None, end: float | None) -> Sequence[Stretch]:
    first = 0 if start is None else bisect_left(stretches, start, key=lambda one: one.middle)
    return stretches[first : None if end is None else bisect_right(stretches, end, key=lambda one: one.middle)]


def marks_in(
    readings: Sequence[Reading],
    sounds: Sequence[str],
    names: Iterable[str | None],
    start: float | None,
    end: float | None,
    repetition: int | None,
) -> Marks:
    """`names` are what a tier of words may call the word. If it has no start and end, they say where it is."""
    marks, called = Marks(), {name.casefold() for name in names if name}
    of_words = [one.tier for one in readings if not PHONE_TIER.search(one.tier.name)]
    for tier in of_words if start is None and end is None else []:
        found = [one for one in tier.stretches if one.label.casefold() in called]
        if found := found or (tier.stretches if len(tier.stretches) == 1 else []):
            start, end = marks.span = found[_which(len(found), repetition)][:2]
            break
    candidates = [
        _matched(within(stretches, start, end), sounds, bool(PHONE_TIER.search(reading.tier.name)), repetition)
        for reading in readings
        for stretches in reading.as_sounds
    ]
    marks.times = max(candidates, key=lambda one: one[0], default=(0, {}))[1]
    return marks


def _which(count: int, repetition: int | None) -> int:
    if count > 1 and not 1 <= (repetition or 0) <= count:
        raise Unusable(
            "ambiguous", f"its TextGrid has a word {count} times: give each its repetition, or start and end"
        )
    return (repetition or 1) - 1 if count > 1 else 0


def _matched(
    stretches: Sequence[Stretch], sounds: Sequence[str], of_phones: bool, repetition: int | None
) -> tuple[float, dict[int, tuple[float, float]]]:
    """How well the stretches fit the sounds, and each sound's times. Diacritics, which vary, are overlooked."""
    theirs, ours = [bare_letters(one.label) for one in stretches], [bare_letters(sound) for sound in sounds]
    if whole := [at for at in range(len(theirs) - len(ours) + 1) if theirs[at : at + len(ours)] == ours]:
        first = whole[_which(len(whole), repetition)] if of_phones else whole[0]
        return 1 + len(ours) + of_phones, {place: stretches[first + place][:2] for place in range(len(ours))}
    times, same = {}, 0
    for kind, a, a_end, b, b_end in SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes():
        same += (a_end - a) * (kind == "equal")
        for place, stretch in zip(range(a, a_end), stretches[b:b_end], strict=False) if a_end - a == b_end - b else []:
            if phoneme_of(stretch.label).kind in (phoneme_of(sounds[place]).kind, "unknown"):
                times[place] = stretch[:2]
    is_this_word = len(theirs) <= len(ours) + 2 and (2 * same > len(ours) or (of_phones and len(times) == len(ours)))
    return (same + 0.5, times) if is_this_word else (0, {})
