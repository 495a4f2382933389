"""Applying rules. A step changes all its places at once, as they stood before it; steps and rules apply in order."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from itertools import compress

from isolect.analysis.rules.features import Sounds, Value
from isolect.analysis.rules.patterns import Choice, Edge, Pattern, Rewrite, Sound, is_one_sound

Word = tuple[str, ...]
# How far a match has come, and what its labels and variables stand for.
State = tuple[int, tuple[tuple[str, Value], ...]]
# Stands for whatever a word may have beyond the part that is known, its edge included.
UNKNOWN = "\0"
REMEMBERED_WORDS = 200_000
# For a step: whether a segment ("" at the edge) may stand before a match, be its first, and follow that one.
_Sieve = list[Callable[[str], bool]]


@dataclass(frozen=True)
class Rule:
    name: str
    text: str
    kind: str  # such as "complete, regressive, adjacent"
    varieties: tuple[str, ...]  # those that have it; none means all
    steps: Sequence[Rewrite]


class Engine:
    def __init__(self, rules: Sequence[Rule], sounds: Sounds) -> None:
        self.rules, self._sounds = rules, sounds
        self._named = {variety for rule in rules for variety in rule.varieties}
        self._sieves = {id(step): self._sieve(step) for rule in rules for step in rule.steps}
        self._derived = lru_cache(REMEMBERED_WORDS)(self._derive)

    def derivation(self, word: Word, variety: str | None = None) -> Sequence[tuple[Rule, Word]]:
        """The rules that change the word, each with its result. No variety means that every rule applies."""
        return self._derived(word, variety if variety is None or variety in self._named else "")

    def _derive(self, word: Word, variety: str | None) -> Sequence[tuple[Rule, Word]]:
        found = []
        for rule in self.rules:
            if variety is None or not rule.varieties or variety in rule.varieties:
                before, word = word, self.apply(rule, word)
                if word != before:
                    found.append((rule, word))
        return tuple(found)

    def surface(self, word: Word, variety: str | None = None) -> Word:
        return [word, *(after for _, after in self.derivation(word, variety))][-1]

    def apply(self, rule: Rule, word: Word) -> Word:
        for step in rule.steps:
            precedes, starts, follows = self._sieves[id(step)]
            made, done, padded = list[str](), 0, ("", *word, "", "")
            for at in compress(range(len(word) + 1), map(starts, padded[1:])):
                is_open = at >= done and precedes(padded[at]) and follows(padded[at + 2])
                if is_open and (change := self._change_at(step, word, at)):
                    made += (*word[done:at], *change[1])
                    done = change[0]
            word = (*made, *word[done:])
        return word

    def _change_at(self, step: Rewrite, word: Word, at: int) -> tuple[int, Word] | None:
        """Where the longest match from here ends, and what it becomes."""
        found = []
        for old, new in step.changes:
            for end, bound in self._follow(old, word, [(at, ())], 1):
                for before, after in step.contexts if UNKNOWN not in word[at:end] else ():
                    states = [(end, known) for _, known in self._follow(before, word, [(at, bound)], -1)]
                    for _, known in self._follow(after, word, states, 1)[:1]:
                        found.append((end, tuple(self._made(new, word[at:end], dict(known)))))
        return max(found, key=lambda one: one[0], default=None)

    def _sieve(self, step: Rewrite) -> _Sieve:
        """Most places are ruled out by one of three segments, and that is remembered."""
        wholes = [(*old, *after) for old, _ in step.changes for _, after in step.contexts]
        rests = [whole[1:] if whole and is_one_sound(whole[0]) else () for whole in wholes]
        sides = (([before for before, _ in step.contexts], -1), (wholes, 1), (rests, 1))
        return [cache(partial(self._may_open, patterns, way)) for patterns, way in sides]

    def _may_open(self, patterns: Sequence[Pattern], way: int, segment: str) -> bool:
        """False only if no pattern can match where this segment comes next."""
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
        """All matches advance together, so no pattern can make the search explode. `way` is -1 for backwards."""
        for part in pattern[::way]:
            if isinstance(part, Edge):
                states = [state for state in states if _next(word, state[0], way) in ("", UNKNOWN)]
            elif isinstance(part, Choice):
                states = _unique(state for option in part.options for state in self._follow(option, word, states, way))
            else:
                reached, states = self._step(part, word, states, way), states * part.repeats
                while part.repeats and (reached := [state for state in reached if state not in states]):
                    states, reached = states + reached, self._step(part, word, reached, way)
                states = states + reached
            if not states:
                break
        return states

    def _step(self, sound: Sound, word: Word, states: list[State], way: int) -> list[State]:
        tried = (
            (at + way, self._fits(sound, segment, bound)) for at, bound in states if (segment := _next(word, at, way))
        )
        return _unique((at, bound) for at, bound in tried if bound is not None)

    def _fits(
        self, sound: Sound, segment: str, bound: tuple[tuple[str, Value], ...]
    ) -> tuple[tuple[str, Value], ...] | None:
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

    def _made(self, new: Pattern, old: Word, known: dict[str, Value]) -> Iterator[str]:
        for sound in new:
            assert isinstance(sound, Sound)
            literal = sound.members if len(sound.members or ()) == 1 else None
            segment = str(known[sound.label]) if sound.label else min(literal) if literal else old[sound.source]
            wanted = [
                (name, sign == "+" if sign in ("+", "-") else _signed(known.get(sign[-1]), sign))
                for name, sign in sound.features
            ]
            yield self._sounds.changed(segment, tuple(wanted))


def _signed(value: Value, sign: str) -> Value:
    return not value if sign.startswith("-") else value


def _next(word: Word, at: int, way: int) -> str:
    place = at if way > 0 else at - 1
    return word[place] if 0 <= place < len(word) else ""


def _unique(states: Iterable[State]) -> list[State]:
    return list(dict.fromkeys(states))
