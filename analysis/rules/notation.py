"""Reading a rule: `n -> m / _ [+bilabial]`. A mistake is refused with a pointer to its place."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import NoReturn

import polars as pl

from isolect.analysis.phonetics.features import phoneme_of
from isolect.analysis.phonetics.segmentation import segment_text
from isolect.analysis.rules.features import NAMED, SCALES, SHORT_NAMES
from isolect.analysis.rules.patterns import (
    CLASSES,
    Choice,
    Edge,
    Pattern,
    Rewrite,
    Sound,
    names_in,
    sounds_in,
    source_of,
)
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
        start = self._at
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
        self._refuse_two_readings(found, made, start, at)
        if len(found) == len(made) == 1 and isinstance(found[0], Sound) and made[0] in CLASSES.values():
            # In Vː -> V, the bare class has lost what the other had.
            lost = [(name, "-") for name, sign in found[0].features if sign == "+" and name in _MARKS.values()]
            made = (Sound(features=tuple(lost)),) if lost else self.fail("this changes nothing", at)
        changes = [(found, made)]
        if len(made) == 1 and isinstance(made[0], Choice):
            if not (len(found) == 1 and isinstance(found[0], Choice) and len(found[0].options) == len(made[0].options)):
                self.fail("a list in { } can only replace a list that is as long", at)
            changes = list(zip(found[0].options, made[0].options, strict=True))
        contexts = contexts or [((), ())]
        for old, new in changes:
            for before, after in contexts:
                self._check(new, before + old + after, at)
        around = [sound for before, after in contexts for sound in sounds_in(before + after)]
        return Rewrite(tuple((old, self._result(old, new, around, at)) for old, new in changes), tuple(contexts))

    def _refuse_two_readings(self, found: Pattern, made: Pattern, start: int, at: int) -> None:
        subscripts = re.findall("[₁-₉]", self._text[start : self._at])
        if len(subscripts) == 1:
            self.fail(
                "a subscript names a sound, and is no count. For one or more, write C C*, and for two or more C C C*",
                self._text.index(subscripts[0], start),
            )
        sounds = sounds_in(found)
        kinds = {
            phoneme_of(one).kind for sound in sounds for one in sound.members or ("t" if sound.name == "C" else "a")
        }
        if made == (Sound(frozenset("ø")),) and kinds == {"consonant"}:
            self.fail("ø is a vowel. For deletion write ∅ or 0", at)

    def _check(self, new: Pattern, whole: Pattern, at: int) -> None:
        if len(names_in(sounds_in(whole))) > MOST_VARIABLES:
            self.fail(f"a rule may have at most {MOST_VARIABLES} numbered sounds and variables", 0)
        for sound in new:
            if not isinstance(sound, Sound) or sound.repeats:
                self.fail("the result must be definite sounds", at)
            for name in sorted(names_in([sound]) - names_in(sounds_in(whole, certain=True))):
                self.fail(f"the result copies {name}, which the rule does not always find", at)

    def _result(self, old: Pattern, new: Pattern, around: list[Sound], at: int) -> Pattern:
        """Each sound with its source, and with what it loses of that."""
        sounds, result = sounds_in(new), []
        for place, sound in enumerate(sounds):
            sources, source = list[Sound](), 0
            if sound.label:
                sources = [one for one in sounds_in(old) + around if one.label == sound.label]
            elif len(sound.members or ()) != 1:
                if (found := source_of(place, sounds, old)) is None:
                    self.fail(
                        "this does not say which sound to make. Give a segment, or copy a numbered one like C1", at
                    )
                sources, source = sounds_in(old[found : found + 1], certain=True) * bool(sound.name), found
            lost = ((name, "-") for name in self._lost(sound, sources, at))
            result.append(replace(sound, features=(*sound.features, *lost), source=source))
        return tuple(result)

    def _lost(self, sound: Sound, sources: list[Sound], at: int) -> list[str]:
        """The diacritics that its sources were written with and it is not: Vː C -> V C."""
        if len(sound.features) > len(self._classes.get(sound.name, Sound()).features) + len(sound.marks):
            return []  # Brackets change only their features.
        own = {name for name, _ in sound.features}
        lost = {mark for one in sources for mark in one.marks} - own
        asked = {name for one in sources for name, sign in one.features if sign == "+"} - own - lost
        if not sound.label and (unclear := asked & {"long", "aspirated", "emphatic", "palatalised"}):
            name = min(unclear)
            self.fail(f"this may keep or lose [+{name}]. Write [+{name}] or [-{name}] here", at)
        return sorted(lost)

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
                if len(options) == 1 and len(options[0]) > 1:
                    self.fail("the sounds of a list in { } need commas between them")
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
            sounds, name = [replace(self._classes[one], name=one) for one in names], names[-1]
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
                last = replace(last, features=(*last.features, (_MARKS[mark], "+")), marks=(*last.marks, _MARKS[mark]))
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
