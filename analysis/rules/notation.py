"""Reading a rule: `n -> m / _ [+bilabial]`. A mistake is refused with a pointer to its place."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import NoReturn

import polars as pl

from isolect.analysis.phonetics.features import phoneme_of
from isolect.analysis.phonetics.segmentation import segment_text
from isolect.analysis.rules.features import NAMED, SCALES, SHORT_NAMES
from isolect.schema.errors import IsolectError
from isolect.schema.wording import suggestion

LONGEST_RULE, DEEPEST, MOST_VARIABLES = 1000, 8, 4
_VARIABLES = "αβγδ"
_DIGITS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_ARROW, _NOTHING = r"-{1,2}>|→|⟶|=>|>", r"[∅Ø0](?![\w])"
# After a class, as in Vː.
_MARKS = {
    "ː": "long",
    ":": "long",
    "ʰ": "aspirated",
    "ʷ": "round",
    "ˤ": "emphatic",
    "ʲ": "palatalised",
    "\u0303": "nasal",
}
_CLASS = r"[A-Z][A-Za-z]*"
_SEGMENTS = r"[^\sA-Z\d₀-₉\[\]{}(),;/_#*.…∅Ø>→⟶=|+-]+"


@dataclass(frozen=True)
class Sound:
    """One segment. A feature's value is +, -, a variable or a negated one; a `label` names the segment for copying."""

    members: frozenset[str] | None = None
    features: tuple[tuple[str, str], ...] = ()
    label: str | None = None
    repeats: bool = False  # any number of times, even none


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


def read_class(text: str, classes: Mapping[str, Sound]) -> tuple[str, Sound] | None:
    """For a line like `Sun = {t, d, s}` or `N = [+nasal]`; None for a rule."""
    reader = _Reader(text, classes)
    if not (named := reader.take(rf"({_CLASS})\s*=(?!>)")):
        return None
    sounds = reader.pattern()
    reader.finish()
    if len(sounds) == 1 and isinstance(sounds[0], Sound):
        return named[1], sounds[0]
    options = sounds[0].options if len(sounds) == 1 and isinstance(sounds[0], Choice) else [(one,) for one in sounds]
    members = [option[0].members for option in options if len(option) == 1 and isinstance(option[0], Sound)]
    if not options or len(members) < len(options) or None in members:
        reader.fail("a class is a list of single segments, or features in [ ]", named.end())
    return named[1], Sound(frozenset(segment for own in members for segment in own or ()))


def read_rule(text: str, classes: Mapping[str, Sound]) -> list[Rewrite]:
    """A rule may have several steps, with ; between them."""
    reader = _Reader(text, classes)
    steps = [reader.rewrite()]
    while reader.take(";"):
        steps.append(reader.rewrite())
    reader.finish()
    return steps


@cache
def segments_of(text: str) -> tuple[str, ...]:
    return tuple((segment_text(pl.Series([text]))[0] or "").split())


def _sounds_in(pattern: Pattern, certain: bool = False) -> list[Sound]:
    """With `certain`, only those that every match has."""
    inner = (option for one in pattern if isinstance(one, Choice) and not certain for option in one.options)
    own = [one for one in pattern if isinstance(one, Sound) and not (certain and one.repeats)]
    return own + [sound for option in inner for sound in _sounds_in(option)]


def _names_in(sounds: list[Sound]) -> set[str]:
    variables = {sign[-1] for sound in sounds for _, sign in sound.features if sign not in ("+", "-")}
    return variables | {sound.label for sound in sounds if sound.label}


class _Reader:
    def __init__(self, text: str, classes: Mapping[str, Sound]) -> None:
        if len(text) > LONGEST_RULE:
            raise IsolectError(f"the rule is longer than the limit of {LONGEST_RULE:,} characters.")
        self._text, self._classes, self._at = " ".join(text.split()), {**CLASSES, **classes}, 0

    def fail(self, problem: str, at: int | None = None) -> NoReturn:
        from wcwidth import wcswidth

        at = self._at if at is None else at
        at += self._text[at : at + 1] == " "
        pointer = " " * max(wcswidth(self._text[:at]), 0) + "^"
        raise IsolectError(f"{problem}, at character {at + 1}:\n  {self._text}\n  {pointer}\n")

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := re.compile(f" ?(?:{pattern})").match(self._text, self._at):
            self._at = found.end()
        return found

    def expect(self, pattern: str, what: str) -> re.Match[str]:
        return self.take(pattern) or self.fail(f"expected {what}")

    def finish(self) -> None:
        self.expect("$", "the end of the rule")

    def rewrite(self) -> Rewrite:
        self.take(r"\*")  # As before a reconstructed sound.
        found = self._side("the sounds that change, or ∅")
        self.expect(_ARROW, "the arrow ->")
        at, made = self._at, self._side("what they become, or ∅")
        contexts: list[tuple[Pattern, Pattern]] = []
        while self.take("[,|]" if contexts else "/"):
            before = self.pattern()
            self.expect("_+", "the _ that stands for the changing sounds")
            after_at, after = self._at, self.pattern()
            if Edge() in before[1:] or Edge() in after[:-1]:
                self.fail("nothing can stand beyond the edge #. A comment needs a line of its own", after_at)
            contexts.append((before, after))
        if not (found or contexts):
            self.fail("an insertion needs a place, as in ∅ -> i / C _ C")
        if len(found) == len(made) == 1 and isinstance(found[0], Sound) and made[0] in CLASSES.values():
            # In Vː -> V, the bare class has lost what the other had.
            lost = [(name, "-") for name, sign in found[0].features if sign == "+" and name in _MARKS.values()]
            made = (Sound(features=tuple(lost)),) if lost else self.fail("this changes nothing", at)
        changes = [(found, made)]
        if len(made) == 1 and isinstance(made[0], Choice):
            if not (len(found) == 1 and isinstance(found[0], Choice) and len(found[0].options) == len(made[0].options)):
                self.fail("a list in { } can only replace a list that is as long", at)
            changes = list(zip(found[0].options, made[0].options, strict=True))
        for old, new in changes:
            for before, after in contexts or [((), ())]:
                self._check(old, new, before + old + after, at)
        return Rewrite(tuple(changes), tuple(contexts or [((), ())]))

    def _check(self, old: Pattern, new: Pattern, whole: Pattern, at: int) -> None:
        if len(_names_in(_sounds_in(whole))) > MOST_VARIABLES:
            self.fail(f"a rule may have at most {MOST_VARIABLES} numbered sounds and variables", 0)
        for place, sound in enumerate(new):
            if not isinstance(sound, Sound) or sound.repeats:
                self.fail("the result must be definite sounds", at)
            for name in sorted(_names_in([sound]) - _names_in(_sounds_in(whole, certain=True))):
                self.fail(f"the result copies {name}, which the rule does not always find", at)
            has_source = place < len(old) and all(_is_one_sound(one) for one in old[: place + 1])
            if not (sound.label or len(sound.members or ()) == 1 or has_source):
                self.fail("this does not say which sound to make. Give a segment, or copy a numbered one like C1", at)

    def _side(self, what: str) -> Pattern:
        return () if self.take(_NOTHING) else self.pattern() or self.fail(f"expected {what}")

    def pattern(self, depth: int = 0) -> Pattern:
        if depth > DEEPEST:
            self.fail("the brackets are nested too deeply")
        parts: list[Sound | Choice | Edge] = []
        while True:
            if self.take("#"):
                parts.append(Edge())
            elif self.take(r"\.\.\.|…"):
                parts.append(Sound(repeats=True))
            elif self.take(r"\("):
                parts.append(Choice((self.pattern(depth + 1), ())))
                self.expect(r"\)", "a closing )")
            elif self.take(r"\{"):
                options: list[Pattern] = []
                while not options or self.take(","):
                    options.append(
                        () if self.take(_NOTHING) else self.pattern(depth + 1) or self.fail("expected a sound")
                    )
                self.expect(r"\}", "a comma, or a closing }")
                parts.append(Choice(tuple(options)))
            elif sounds := self._sounds():
                parts += sounds
            else:
                return tuple(parts)

    def _sounds(self) -> list[Sound]:
        """A class, a run of segments or features alone; then any number, features and star for the last of them."""
        at, name = self._at, ""
        if found := self.take(_CLASS):
            name = found[0].strip()
            names = [name] if name in self._classes else list(name)
            if not all(one in self._classes for one in names):
                self.fail(f'there is no class "{name}". Define it first, like {name} = {{a, b}}', at)
            sounds, name = [self._classes[one] for one in names], names[-1]
        elif found := self.take(_SEGMENTS):
            segments = segments_of(found[0].strip())
            if not segments or any(phoneme_of(segment).kind == "unknown" for segment in segments):
                self.fail(f'"{found[0].strip()}" is no IPA segment (stress and boundaries are not kept)', at)
            sounds = [Sound(frozenset([segment])) for segment in segments]
        elif self.take(r"(?=\[)"):
            sounds = [Sound()]
        else:
            return []
        last = sounds.pop()
        while found := re.compile(rf"\[|\*|[\d₀-₉]+|[{''.join(_MARKS)}]").match(self._text, self._at):
            self._at, mark = found.end(), found[0].translate(_DIGITS)
            if mark == "[":
                last = replace(last, features=last.features + self._features())
            elif mark in _MARKS:
                last = replace(last, features=(*last.features, (_MARKS[mark], "+")))
            else:
                last = replace(last, repeats=True) if mark in ("*", "0") else replace(last, label=name + mark)
        return [*sounds, last]

    def _features(self) -> tuple[tuple[str, str], ...]:
        features = []
        while not self.take(r"\]"):
            self.take(",")
            sign = self.expect(f"[-−–]?[{_VARIABLES}]|[-−–+]", "a feature with +, - or α before it, or a closing ]")
            at, signed = self._at, re.sub("[−–]", "-", sign[0].strip())
            name = self.expect(r"[A-Za-z_]+", "the name of a feature")[0].strip().lower()
            name = SHORT_NAMES.get(name, name)
            if name in SCALES and signed not in _VARIABLES:
                self.fail(f"{name} is neither + nor -. Copy it, as in [α{name}]", at)
            if name not in NAMED and name not in SCALES:
                self.fail(f'there is no feature "{name}". {suggestion(name, [*NAMED, *SCALES]).rstrip(".")}', at)
            features.append((name, signed))
        return tuple(features)


def _is_one_sound(part: Sound | Choice | Edge) -> bool:
    if isinstance(part, Choice):
        return all(len(option) == 1 and _is_one_sound(option[0]) for option in part.options)
    return isinstance(part, Sound) and not part.repeats
