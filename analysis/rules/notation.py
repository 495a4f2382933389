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

# Limits far above any real rule, which keep reading and matching quick.
LONGEST_RULE = 1000  # characters
DEEPEST = 8  # brackets within brackets
MOST_VARIABLES = 4
_VARIABLES = "αβγδ"
_DIGITS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_ARROW = r"-{1,2}>|→|⟶|=>|>"
_NOTHING = r"[∅Ø0](?![\w])"
# The features that a diacritic stands for after a class, as in Vː.
_MARKS = {
    "ː": "long",
    ":": "long",
    "ʰ": "aspirated",
    "ʷ": "round",
    "ˤ": "emphatic",
    "ʲ": "palatalised",
    "\u0303": "nasal",
}
_SUFFIX = re.compile(rf"\[|\*|[\d₀-₉]+|[{''.join(_MARKS)}]")
_CLASS = r"[A-Z][A-Za-z]*"
_SEGMENTS = r"[^\sA-Z\d₀-₉\[\]{}(),;/_#*.…∅Ø>→⟶=|+-]+"


def read_class(text: str, classes: Mapping[str, Sound]) -> tuple[str, Sound] | None:
    """Read the name and sounds of a class, like `Sun = {t, d, s}` or `N = [+nasal]`; None if the line is a rule."""
    reader = _Reader(text, classes)
    named = reader.take(rf"({_CLASS})\s*=(?!>)")
    if not named:
        return None
    parts = reader.pattern()
    reader.finish()
    if len(parts) == 1 and isinstance(parts[0], Sound):
        return named[1], parts[0]
    options = parts[0].options if len(parts) == 1 and isinstance(parts[0], Choice) else [(part,) for part in parts]
    members = [option[0].members for option in options if len(option) == 1 and isinstance(option[0], Sound)]
    if not options or len(members) < len(options) or None in members:
        reader.fail("a class is a list of single segments, or features in [ ]", named.end())
    return named[1], Sound(frozenset(segment for segments in members for segment in segments or ()))


def read_rule(text: str, classes: Mapping[str, Sound]) -> list[Rewrite]:
    """Read a rule into its steps, which have ; between them."""
    reader = _Reader(text, classes)
    steps = [reader.rewrite()]
    while reader.take(";"):
        steps.append(reader.rewrite())
    reader.finish()
    return steps


@cache
def segments_of(text: str) -> tuple[str, ...]:
    """Split IPA into segments, as the study's transcriptions are split."""
    return tuple((segment_text(pl.Series([text]))[0] or "").split())


def _is_surely_consonant(sound: Sound) -> bool:
    if sound.members:
        return all(phoneme_of(segment).kind == "consonant" for segment in sound.members)
    return sound.name == "C"


class _Reader:
    """Reads one line from left to right. Where a method takes `at`, that is where an error would point."""

    def __init__(self, text: str, classes: Mapping[str, Sound]) -> None:
        if len(text) > LONGEST_RULE:
            raise IsolectError(f"the rule is longer than the limit of {LONGEST_RULE:,} characters.")
        self._text = " ".join(text.split())
        self._classes = {**CLASSES, **classes}
        self._at = 0

    def fail(self, problem: str, at: int | None = None) -> NoReturn:
        """Refuse the line, with a pointer under the given place or the present one."""
        from wcwidth import wcswidth

        at = self._at if at is None else at
        if self._text[at : at + 1] == " ":
            at += 1
        pointer = " " * max(wcswidth(self._text[:at]), 0) + "^"
        raise IsolectError(f"{problem}, at character {at + 1}:\n  {self._text}\n  {pointer}\n")

    def take(self, pattern: str) -> re.Match[str] | None:
        """If the regular expression matches next, after an optional space, move past it and return the match."""
        if match := re.compile(f" ?(?:{pattern})").match(self._text, self._at):
            self._at = match.end()
        return match

    def expect(self, pattern: str, what: str) -> re.Match[str]:
        """Take the regular expression, or refuse the line for lack of `what`."""
        return self.take(pattern) or self.fail(f"expected {what}")

    def finish(self) -> None:
        self.expect("$", "the end of the rule")

    def rewrite(self) -> Rewrite:
        """Read one step: `old -> new`, and any contexts."""
        start = self._at
        self.take(r"\*")  # As before a reconstructed sound.
        found = self._side("the sounds that change, or ∅")
        self.expect(_ARROW, "the arrow ->")
        at = self._at
        made = self._side("what they become, or ∅")
        contexts = self._contexts()
        if not (found or contexts):
            self.fail("an insertion needs a place, as in ∅ -> i / C _ C")
        self._refuse_two_readings(found, made, start, at)
        changes = self._changes(found, made, at)
        contexts = contexts or [((), ())]
        for old, new in changes:
            for before, after in contexts:
                self._check_result(new, before + old + after, at)
        around = [sound for before, after in contexts for sound in sounds_in(before + after)]
        return Rewrite(tuple((old, self._result(old, new, around, at)) for old, new in changes), tuple(contexts))

    def _contexts(self) -> list[tuple[Pattern, Pattern]]:
        """Read `/ before _ after`, and any further contexts after a comma or a bar."""
        contexts: list[tuple[Pattern, Pattern]] = []
        while self.take("[,|]" if contexts else "/"):
            before = self.pattern()
            self.expect("_+", "the _ that stands for the changing sounds")
            after_at = self._at
            after = self.pattern()
            if Edge() in before[1:] or Edge() in after[:-1]:
                self.fail("nothing can stand beyond the edge #. A comment needs a line of its own", after_at)
            contexts.append((before, after))
        return contexts

    def _changes(self, found: Pattern, made: Pattern, at: int) -> list[tuple[Pattern, Pattern]]:
        """Pair what is found with what it becomes. Two lists, as in {p, t} -> {b, d}, are paired item by item."""
        if len(found) == len(made) == 1 and isinstance(found[0], Sound) and made[0] in CLASSES.values():
            # In Vː -> V, the bare class has lost what the other had.
            lost = [(name, "-") for name, sign in found[0].features if sign == "+" and name in _MARKS.values()]
            if not lost:
                self.fail("this changes nothing", at)
            return [(found, (Sound(features=tuple(lost)),))]
        if len(made) == 1 and isinstance(made[0], Choice):
            if not (len(found) == 1 and isinstance(found[0], Choice) and len(found[0].options) == len(made[0].options)):
                self.fail("a list in { } can only replace a list that is as long", at)
            return list(zip(found[0].options, made[0].options, strict=True))
        return [(found, made)]

    def _refuse_two_readings(self, found: Pattern, made: Pattern, start: int, at: int) -> None:
        """Refuse what can be read but was probably meant otherwise: C₂ as a count, and ø as ∅."""
        subscripts = re.findall("[₁-₉]", self._text[start : self._at])
        if len(subscripts) == 1:
            self.fail(
                "a subscript names a sound, and is no count. For one or more, write C C*, and for two or more C C C*",
                self._text.index(subscripts[0], start),
            )
        sounds = sounds_in(found)
        if made == (Sound(frozenset("ø")),) and sounds and all(map(_is_surely_consonant, sounds)):
            self.fail("ø is a vowel. For deletion write ∅ or 0", at)

    def _check_result(self, new: Pattern, whole: Pattern, at: int) -> None:
        """Refuse a result that some match of `whole`, the found sounds in their context, leaves undecided."""
        if len(names_in(sounds_in(whole))) > MOST_VARIABLES:
            self.fail(f"a rule may have at most {MOST_VARIABLES} numbered sounds and variables", 0)
        for sound in new:
            if not isinstance(sound, Sound) or sound.repeats:
                self.fail("the result must be definite sounds", at)
            if unbound := names_in([sound]) - names_in(sounds_in(whole, certain=True)):
                self.fail(f"the result copies {min(unbound)}, which the rule does not always find", at)

    def _result(self, old: Pattern, new: Pattern, around: list[Sound], at: int) -> Pattern:
        """Complete each sound of a result: with the found sound that it changes, and the features that it loses."""
        sounds = sounds_in(new)
        result = []
        for place, sound in enumerate(sounds):
            sources: list[Sound] = []
            source = 0
            if sound.label:
                sources = [other for other in sounds_in(old) + around if other.label == sound.label]
            elif len(sound.members or ()) != 1:
                place_in_old = source_of(place, sounds, old)
                if place_in_old is None:
                    self.fail(
                        "this does not say which sound to make. Give a segment, or copy a numbered one like C1", at
                    )
                source = place_in_old
                if sound.name:
                    sources = sounds_in(old[source : source + 1], certain=True)
            lost = ((name, "-") for name in self._lost(sound, sources, at))
            result.append(replace(sound, features=(*sound.features, *lost), source=source))
        return tuple(result)

    def _lost(self, sound: Sound, sources: list[Sound], at: int) -> list[str]:
        """The features that a sound loses: the diacritics that its sources have and it lacks, as in Vː C -> V C."""
        if len(sound.features) > len(self._classes.get(sound.name, Sound()).features) + len(sound.marks):
            return []  # Brackets change only their features.
        stated = {name for name, _ in sound.features}
        lost = {mark for source in sources for mark in source.marks} - stated
        asked = {name for source in sources for name, sign in source.features if sign == "+"} - stated - lost
        unclear = asked & {"long", "aspirated", "emphatic", "palatalised"}
        if unclear and not sound.label:
            name = min(unclear)
            self.fail(f"this may keep or lose [+{name}]. Write [+{name}] or [-{name}] here", at)
        return sorted(lost)

    def _side(self, what: str, depth: int = 0) -> Pattern:
        """Read ∅ or a pattern, or refuse the line for lack of `what`."""
        if self.take(_NOTHING):
            return ()
        return self.pattern(depth) or self.fail(f"expected {what}")

    def pattern(self, depth: int = 0) -> Pattern:
        """Read sounds, edges and brackets for as long as there are any. `depth` counts the open brackets."""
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
                parts.append(self._list(depth + 1))
            elif sounds := self._sounds():
                parts += sounds
            else:
                return tuple(parts)

    def _list(self, depth: int) -> Choice:
        """Read the rest of a list after its {."""
        options = [self._side("a sound", depth)]
        while self.take(","):
            options.append(self._side("a sound", depth))
        if len(options) == 1 and len(options[0]) > 1:
            self.fail("the sounds of a list in { } need commas between them")
        self.expect(r"\}", "a comma, or a closing }")
        return Choice(tuple(options))

    def _sounds(self) -> list[Sound]:
        """Read a run of classes, a run of segments or features alone; an empty list if none comes next."""
        at = self._at
        if match := self.take(_CLASS):
            written = match[0].strip()
            names = [written] if written in self._classes else list(written)  # CVC is three classes.
            if not all(name in self._classes for name in names):
                self.fail(f'there is no class "{written}". Define it first, like {written} = {{a, b}}', at)
            sounds = [replace(self._classes[name], name=name) for name in names]
        elif match := self.take(_SEGMENTS):
            written = match[0].strip()
            segments = segments_of(written)
            if not segments or any(phoneme_of(segment).kind == "unknown" for segment in segments):
                self.fail(f'"{written}" is no IPA segment (stress and boundaries are not kept)', at)
            sounds = [Sound(frozenset([segment])) for segment in segments]
        elif self.take(r"(?=\[)"):
            sounds = [Sound()]
        else:
            return []
        return [*sounds[:-1], self._with_suffixes(sounds[-1])]

    def _with_suffixes(self, sound: Sound) -> Sound:
        """Read what is attached to a sound without a space: features in [ ], diacritics, a star or a number."""
        while match := _SUFFIX.match(self._text, self._at):
            self._at = match.end()
            suffix = match[0].translate(_DIGITS)
            if suffix == "[":
                sound = replace(sound, features=sound.features + self._features())
            elif suffix in _MARKS:
                feature = _MARKS[suffix]
                sound = replace(sound, features=(*sound.features, (feature, "+")), marks=(*sound.marks, feature))
            elif suffix in ("*", "0"):  # C₀ is the textbooks' C*.
                sound = replace(sound, repeats=True)
            else:
                sound = replace(sound, label=sound.name + suffix)
        return sound

    def _features(self) -> tuple[tuple[str, str], ...]:
        """Read the features after a [, each as its name and its sign."""
        features = []
        while not self.take(r"\]"):
            self.take(",")
            sign = self.expect(f"[-−–]?[{_VARIABLES}]|[-−–+]", "a feature with +, - or α before it, or a closing ]")
            signed = re.sub("[−–]", "-", sign[0].strip())
            at = self._at
            name = self.expect(r"[A-Za-z_]+", "the name of a feature")[0].strip().lower()
            name = SHORT_NAMES.get(name, name)
            if name in SCALES and signed not in _VARIABLES:
                self.fail(f"{name} is neither + nor -. Copy it, as in [α{name}]", at)
            if name not in NAMED and name not in SCALES:
                self.fail(f'there is no feature "{name}". {suggestion(name, [*NAMED, *SCALES]).rstrip(".")}', at)
            features.append((name, signed))
        return tuple(features)
