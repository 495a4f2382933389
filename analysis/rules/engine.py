"""Applying rules. A step changes all its places at once, as they stood before it; steps and rules apply in order."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from itertools import compress
from typing import NamedTuple

from isolect.analysis.rules.features import Sounds, Value
from isolect.analysis.rules.patterns import Choice, Edge, Pattern, Rewrite, Sound, is_one_sound

Word = tuple[str, ...]
Bindings = tuple[tuple[str, Value], ...]  # what a match's labels and variables stand for
State = tuple[int, Bindings]  # with how far the match has come
# Stands for whatever a word may have beyond the part that is known, its edge included.
UNKNOWN = "\0"
REMEMBERED_WORDS = 200_000
_FORWARDS, _BACKWARDS = 1, -1


class _Sieve(NamedTuple):
    """Quick tests of a segment ("" at the edge) that rule out most places for a step."""

    may_precede: Callable[[str], bool]
    may_start: Callable[[str], bool]
    may_be_second: Callable[[str], bool]


@dataclass(frozen=True)
class Rule:
    """A named rule, as the user wrote it and as the steps that it was read into."""

    name: str
    text: str
    kind: str  # such as "complete, regressive, adjacent"
    varieties: tuple[str, ...]  # those that have it; none means all
    steps: Sequence[Rewrite]


class Engine:
    """Applies a list of rules to words, and remembers the results."""

    def __init__(self, rules: Sequence[Rule], sounds: Sounds) -> None:
        self.rules = rules
        self._sounds = sounds
        self._varieties_with_rules = {variety for rule in rules for variety in rule.varieties}
        self._sieves = {id(step): self._sieve(step) for rule in rules for step in rule.steps}
        self._derived = lru_cache(REMEMBERED_WORDS)(self._derive)

    def derivation(self, word: Word, variety: str | None = None) -> Sequence[tuple[Rule, Word]]:
        """The rules that change the word, each with its result. No variety means that every rule applies."""
        if variety is not None and variety not in self._varieties_with_rules:
            variety = ""  # All such varieties have the same rules, and so share what is remembered.
        return self._derived(word, variety)

    def _derive(self, word: Word, variety: str | None) -> Sequence[tuple[Rule, Word]]:
        derivation = []
        for rule in self.rules:
            if variety is None or not rule.varieties or variety in rule.varieties:
                before, word = word, self.apply(rule, word)
                if word != before:
                    derivation.append((rule, word))
        return tuple(derivation)

    def surface(self, word: Word, variety: str | None = None) -> Word:
        """The word after all the rules of this variety."""
        derivation = self.derivation(word, variety)
        return derivation[-1][1] if derivation else word

    def apply(self, rule: Rule, word: Word) -> Word:
        """The word after each step of one rule. Matches are taken from the left, and do not overlap."""
        for step in rule.steps:
            may_precede, may_start, may_be_second = self._sieves[id(step)]
            padded = ("", *word, "", "")
            made: list[str] = []
            done = 0  # So much of the word has gone into `made`.
            for at in compress(range(len(word) + 1), map(may_start, padded[1:])):
                if at < done or not may_precede(padded[at]) or not may_be_second(padded[at + 2]):
                    continue
                if change := self._change_at(step, word, at):
                    end, replacement = change
                    made += (*word[done:at], *replacement)
                    done = end
            word = (*made, *word[done:])
        return word

    def _change_at(self, step: Rewrite, word: Word, at: int) -> tuple[int, Word] | None:
        """Where the longest match from here ends, and what it becomes; None if there is no match."""
        changes = []
        for old, new in step.changes:
            for end, bound in self._follow(old, word, [(at, ())], _FORWARDS):
                matched = word[at:end]
                if UNKNOWN in matched:
                    continue
                for before, after in step.contexts:
                    states = [(end, known) for _, known in self._follow(before, word, [(at, bound)], _BACKWARDS)]
                    if complete := self._follow(after, word, states, _FORWARDS):
                        _, known = complete[0]
                        changes.append((end, tuple(self._replacement(new, matched, dict(known)))))
        return max(changes, key=lambda change: change[0], default=None)

    def _sieve(self, step: Rewrite) -> _Sieve:
        """Make a step's quick tests, each of which remembers its answers."""
        befores = [before for before, _ in step.contexts]
        from_first = [(*old, *after) for old, _ in step.changes for _, after in step.contexts]
        from_second = [pattern[1:] if pattern and is_one_sound(pattern[0]) else () for pattern in from_first]
        return _Sieve(
            cache(partial(self._may_open, befores, _BACKWARDS)),
            cache(partial(self._may_open, from_first, _FORWARDS)),
            cache(partial(self._may_open, from_second, _FORWARDS)),
        )

    def _may_open(self, patterns: Sequence[Pattern], way: int, segment: str) -> bool:
        """Whether any of the patterns may match where this segment comes next. Only a "no" is certain."""
        for pattern in patterns:
            if not pattern:
                return True
            first = pattern[::way][0]
            if isinstance(first, Edge):
                fits = segment in ("", UNKNOWN)
            elif isinstance(first, Choice):
                fits = self._may_open(first.options, way, segment)
            else:
                fits = first.repeats or (bool(segment) and self._fits(first, segment, ()) is not None)
            if fits:
                return True
        return False

    def _follow(self, pattern: Pattern, word: Word, states: list[State], way: int) -> list[State]:
        """Advance matches through a pattern, forwards or backwards, and return those that get through.

        All matches advance together, so no pattern can make the search explode.
        """
        for part in pattern[::way]:
            if isinstance(part, Edge):
                states = [state for state in states if _next(word, state[0], way) in ("", UNKNOWN)]
            elif isinstance(part, Choice):
                states = _unique(state for option in part.options for state in self._follow(option, word, states, way))
            elif part.repeats:
                states = self._repeat(part, word, states, way)
            else:
                states = self._step(part, word, states, way)
            if not states:
                break
        return states

    def _repeat(self, sound: Sound, word: Word, states: list[State], way: int) -> list[State]:
        """Advance matches over any number of segments that fit the sound, even none."""
        newest = states
        while newest:
            newest = [state for state in self._step(sound, word, newest, way) if state not in states]
            states = states + newest
        return states

    def _step(self, sound: Sound, word: Word, states: list[State], way: int) -> list[State]:
        """Advance matches over one segment that fits the sound."""
        advanced = []
        for at, bound in states:
            segment = _next(word, at, way)
            known = self._fits(sound, segment, bound) if segment else None
            if known is not None:
                advanced.append((at + way, known))
        return _unique(advanced)

    def _fits(self, sound: Sound, segment: str, bound: Bindings) -> Bindings | None:
        """If the segment fits the sound, the bindings with any that it adds; otherwise None."""
        known = dict(bound)
        if sound.label and known.setdefault(sound.label, segment) != segment:
            return None
        if segment == UNKNOWN:
            return tuple(known.items())
        if sound.members is not None and segment not in sound.members:
            return None
        for feature, sign in sound.features:
            value = self._sounds.value(segment, feature)
            if sign in ("+", "-"):
                if value != (sign == "+"):
                    return None
            elif value is None or known.setdefault(sign[-1], _signed(value, sign)) != _signed(value, sign):
                return None
        return tuple(known.items())

    def _replacement(self, new: Pattern, matched: Word, known: dict[str, Value]) -> Iterator[str]:
        """The segments that a match becomes: each a copy, a literal or a matched one, with its features changed."""
        for sound in new:
            assert isinstance(sound, Sound)
            if sound.label:
                segment = str(known[sound.label])
            elif sound.members and len(sound.members) == 1:
                [segment] = sound.members
            else:
                segment = matched[sound.source]
            wanted = [
                (name, sign == "+" if sign in ("+", "-") else _signed(known.get(sign[-1]), sign))
                for name, sign in sound.features
            ]
            yield self._sounds.changed(segment, tuple(wanted))


def _signed(value: Value, sign: str) -> Value:
    """A variable's value under its sign: as it is for α, and the opposite for -α."""
    return not value if sign.startswith("-") else value


def _next(word: Word, at: int, way: int) -> str:
    """The segment after or before a point between segments, or "" at the edge of the word."""
    place = at if way > 0 else at - 1
    return word[place] if 0 <= place < len(word) else ""


def _unique(states: Iterable[State]) -> list[State]:
    return list(dict.fromkeys(states))
