"""What a rule is made of, once it is read."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Sound:
    """A pattern for one segment: one of `members`, or any, that has the `features`.

    A feature's sign is +, -, a variable or a negated one. A `label`, like C1, names the segment for copying.
    """

    members: frozenset[str] | None = None
    features: tuple[tuple[str, str], ...] = ()
    label: str | None = None
    repeats: bool = False  # any number of times, even none
    name: str = field(default="", compare=False)  # of the class that it was written with
    marks: tuple[str, ...] = field(default=(), compare=False)  # the features that were written as diacritics
    source: int = 0  # In a result, the place of the found sound that it changes.


@dataclass(frozen=True)
class Choice:
    """Any one of several patterns: a list in { }, or something optional in ( )."""

    options: "tuple[Pattern, ...]"


@dataclass(frozen=True)
class Edge:
    """The start or end of the word, written #."""


Pattern = tuple[Sound | Choice | Edge, ...]
CLASSES = {"C": Sound(features=(("consonant", "+"),)), "V": Sound(features=(("vowel", "+"),)), "X": Sound()}


@dataclass(frozen=True)
class Rewrite:
    """One step of a rule. Any of its changes may be made in any of its contexts."""

    changes: tuple[tuple[Pattern, Pattern], ...]  # what is found, and what it becomes
    contexts: tuple[tuple[Pattern, Pattern], ...]  # what must stand before and after


def sounds_in(pattern: Pattern, certain: bool = False) -> list[Sound]:
    """A pattern's own sounds, and then those in its choices. With `certain`, only those that every match has."""
    sounds = [part for part in pattern if isinstance(part, Sound)]
    if certain:
        return [sound for sound in sounds if not sound.repeats]
    options = [option for part in pattern if isinstance(part, Choice) for option in part.options]
    return sounds + [sound for option in options for sound in sounds_in(option)]


def names_in(sounds: list[Sound]) -> set[str]:
    """The variables (α) and labels (C1) that these sounds use."""
    variables = {sign[-1] for sound in sounds for _, sign in sound.features if sign not in ("+", "-")}
    return variables | {sound.label for sound in sounds if sound.label}


def source_of(place: int, new: list[Sound], old: Pattern) -> int | None:
    """The place in `old` of the sound that `new[place]` is a change of, or None if that is unclear.

    A class stands for the found sound of that class, and features alone for the sound in their place.
    """
    name = new[place].name
    in_old = [i for i, part in enumerate(old) if name and isinstance(part, Sound) and part.name == name]
    in_new = [i for i, part in enumerate(new) if part.name == name]
    if len(in_old) == len(in_new):
        source = in_old[in_new.index(place)]
    elif len(in_old) == 1 or len(old) == 1:
        source = in_old[0] if in_old else 0
    elif len(old) == len(new) and (not name or (not in_old and _is_features(old[place]))):
        source = place
    else:
        return None
    return source if all(map(is_one_sound, old[: source + 1])) else None


def is_one_sound(part: Sound | Choice | Edge) -> bool:
    """Whether this part of a pattern always matches exactly one segment."""
    if isinstance(part, Choice):
        return all(len(option) == 1 and is_one_sound(option[0]) for option in part.options)
    return isinstance(part, Sound) and not part.repeats


def _is_features(part: Sound | Choice | Edge) -> bool:
    """Whether this part is written as features alone, like [+nasal]."""
    return isinstance(part, Sound) and not (part.name or part.members)
