"""Deciding which vowel a landmark belongs to, when the user has moved it in Praat and may have edited the word since.

A position counts among all of a word's segments, from 1.
"""

from difflib import SequenceMatcher

from isolect.analysis.phonetics.features import phoneme_of
from isolect.analysis.phonetics.symbols import bare_letters
from isolect.analysis.sound.audio.annotations import Stretch
from isolect.analysis.sound.audio.marks import Times

_GONE = 0  # the position of a vowel that the word no longer has


def place_of_landmark(
    point: Stretch, times: Times, positions: list[int], then: list[str], now: list[str]
) -> int | None:
    """The place, among a word's sounds, of the one that a point marks; None if there is none.

    Where segments have marked `times`, the point's time decides. Otherwise its label does, which is like "a 2" and
    speaks of the segments that the word had `then`. `positions` are those of its sounds among the segments `now`.
    """
    vowel, _, number = point.label.rpartition(" ")
    if times or not number.isdecimal():
        return next((place for place, (start, end) in times.items() if start <= point.start <= end), None)
    labelled = int(number)
    if then[labelled - 1 : labelled] == [vowel]:
        position = _position_now(labelled, then, now)
    elif any(map(_is_vowel, now[labelled - 1 : labelled])):
        position = labelled
    else:  # The label was typed in Praat, and miscounts.
        alike = (at for at, segment in enumerate(now, 1) if bare_letters(segment) == bare_letters(vowel))
        position = min(alike, key=lambda at: abs(at - labelled), default=_GONE)
    return positions.index(position) if position in positions else None


def _position_now(position: int, then: list[str], now: list[str]) -> int:
    """Follow a vowel from its position in an earlier transcription to its position in the present one."""
    before, after = _vowel_positions(then), _vowel_positions(now)
    if position not in before:
        return position
    if len(before) == len(after):
        return after[before.index(position)]
    for _, start, end, new_start, new_end in SequenceMatcher(None, then, now, autojunk=False).get_opcodes():
        if start < position <= end:
            rank = sum(start < at < position for at in before)
            in_its_place = [at for at in after if new_start < at <= new_end]
            return in_its_place[rank] if rank < len(in_its_place) else _GONE
    return _GONE


def _vowel_positions(segments: list[str]) -> list[int]:
    return [position for position, segment in enumerate(segments, 1) if _is_vowel(segment)]


def _is_vowel(segment: str) -> bool:
    return phoneme_of(segment).kind == "vowel"
