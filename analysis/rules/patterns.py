"""What a rule is made of, once it is read."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Sound:
    """One segment. A feature's value is +, -, a variable or a negated one; a `label` names the segment for copying."""

    members: frozenset[str] | None = None
    features: tuple[tuple[str, str], ...] = ()
    label: str | None = None
    repeats: bool = False  # any number of times, even none
    name: str = field(default="", compare=False)  # of the class that it was written with
    marks: tuple[str, ...] = field(default=(), compare=False)  # the features that were written as diacritics
    source: int = 0  # In a result, the place of the found sound that it changes.


@dataclass(frozen=True)
class Choice:
    options: "tuple[Pattern, ...]"


@dataclass(frozen=True)
class Edge:
    pass


Pattern = tuple[Sound | Choice | Edge, ...]
CLASSES = {"C": Sound(features=(("consonant", "+"),)), "V": Sound(features=(("vowel", "+"),)), "X": Sound()}


@dataclass(frozen=True)
class Rewrite:
    changes: tuple[tuple[Pattern, Pattern], ...]  # what is found, and what it becomes
    contexts: tuple[tuple[Pattern, Pattern], ...]  # what must stand before and after


def sounds_in(pattern: Pattern, certain: bool = False) -> list[Sound]:
    """With `certain`, only those that every match has."""
    inner = (option for one in pattern if isinstance(one, Choice) and not certain for option in one.options)
    own = [one for one in pattern if isinstance(one, Sound) and not (certain and one.repeats)]
    return own + [sound for option in inner for sound in sounds_in(option)]


def names_in(sounds: list[Sound]) -> set[str]:
    variables = {sign[-1] for sound in sounds for _, sign in sound.features if sign not in ("+", "-")}
    return variables | {sound.label for sound in sounds if sound.label}


def source_of(place: int, new: list[Sound], old: Pattern) -> int | None:
    """A class stands for the found sound of that class, and features alone for the one in their place."""
    name = new[place].name
    found = [i for i, one in enumerate(old) if name and isinstance(one, Sound) and one.name == name]
    made = [i for i, one in enumerate(new) if one.name == name]
    if len(found) == len(made):
        source = found[made.index(place)]
    elif len(found) == 1 or len(old) == 1:
        source = found[0] if found else 0
    elif len(old) == len(new) and (not name or (not found and _is_features(old[place]))):
        source = place
    else:
        return None
    return source if all(map(is_one_sound, old[: source + 1])) else None


def is_one_sound(part: Sound | Choice | Edge) -> bool:
    if isinstance(part, Choice):
        return all(len(option) == 1 and is_one_sound(option[0]) for option in part.options)
    return isinstance(part, Sound) and not part.repeats


def _is_features(part: Sound | Choice | Edge) -> bool:
    return isinstance(part, Sound) and not (part.name or part.members)
