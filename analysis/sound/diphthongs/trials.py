"""Trying a dictionary: recognisers trained without each fifth of the participants, and tested on those."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from isolect.analysis.alignment.aligner import Aligner
from isolect.analysis.alignment.costs import in_ticks, unit_costs
from isolect.analysis.alignment.words import Words
from isolect.analysis.arrays import starts_of
from isolect.analysis.sound.diphthongs.recogniser import (
    SILENCE,
    Grammar,
    Place,
    Utterance,
    flat_start,
    recognise,
    train,
)
from isolect.schema.threads import thread_count

FOLDS = 5
Result = TypeVar("Result")
Phones = tuple[str, ...]


@dataclass(frozen=True)
class Outcome:
    choices: Counter[Phones]  # by the unheard participants
    scores: list[dict[str, object]]  # by participant: the numbers of words and phones, and of errors in them


class Trials:
    def __init__(
        self, pronunciations: Mapping[str, Sequence[Phones]], utterances: Sequence[Utterance], seed: int
    ) -> None:
        self._pronunciations, self._utterances = pronunciations, utterances
        self._phones = [SILENCE, *sorted({phone for own in pronunciations.values() for one in own for phone in one})]
        people = np.random.default_rng(seed).permutation(sorted({one.participant for one in utterances}))
        self._fold = {str(person): place % FOLDS for place, person in enumerate(people)}
        grammar = self._grammar({})
        self._starts = self._by_fold(
            lambda fold: train(grammar, self._taught(fold), flat_start(grammar, self._taught(fold)))
        )

    def suggest(self, phone: str, place: Place) -> Counter[Phones]:
        """Which of the choices the recognisers of the original dictionary hear where it has the phone."""
        grammar = self._grammar({phone: place})

        def choose(fold: int) -> Counter[Phones]:
            having = (
                one
                for one in self._unheard(fold)
                if any(phone in own for word in one.words for own in self._pronunciations[word])
            )
            found = (grammar.align(self._starts[fold], one) for one in having)
            return Counter(choice for said in found if said for choice in said.choices)

        return sum(self._by_fold(choose), Counter())

    def evaluate(self, replaced: Mapping[str, Place]) -> Outcome:
        """Train anew with these phones replaced by their choices."""
        grammar = self._grammar(replaced)
        words, phones = grammar.word_loop(), grammar.phone_loop()

        def test(fold: int) -> Outcome:
            model, unheard = train(grammar, self._taught(fold), self._starts[fold]), self._unheard(fold)
            said = [grammar.align(model, one) for one in unheard]
            truth = [own.phones if own else _first_phones(grammar, one) for one, own in zip(unheard, said, strict=True)]
            word_errors = _edits([one.words for one in unheard], [recognise(model, words, one) for one in unheard])
            phone_errors = _edits(truth, [recognise(model, phones, one) for one in unheard])
            scores: list[dict[str, object]] = [
                {"participant": one.participant, "n_words": len(one.words), "word_errors": in_words}
                | {"n_phones": len(own), "phone_errors": in_phones}
                for one, own, in_words, in_phones in zip(unheard, truth, word_errors, phone_errors, strict=True)
            ]
            return Outcome(Counter(choice for own in said if own for choice in own.choices), scores)

        outcomes = self._by_fold(test)
        return Outcome(
            sum((one.choices for one in outcomes), Counter()), [row for one in outcomes for row in one.scores]
        )

    def _grammar(self, replaced: Mapping[str, Place]) -> Grammar:
        dictionary = {
            word: [tuple(replaced.get(phone, ((phone,),)) for phone in one) for one in own]
            for word, own in self._pronunciations.items()
        }
        return Grammar(self._phones, dictionary)

    def _taught(self, fold: int) -> list[Utterance]:
        return [one for one in self._utterances if self._fold[one.participant] != fold]

    def _unheard(self, fold: int) -> list[Utterance]:
        return [one for one in self._utterances if self._fold[one.participant] == fold]

    def _by_fold(self, work: Callable[[int], Result]) -> list[Result]:
        with ThreadPoolExecutor(thread_count()) as pool:
            return list(pool.map(work, range(min(FOLDS, len(self._fold)))))


def _first_phones(grammar: Grammar, utterance: Utterance) -> list[str]:
    return [phone for word in utterance.words for place in grammar.dictionary[word][0] for phone in place[0]]


def _edits(said: Sequence[Sequence[str]], heard: Sequence[Sequence[str]]) -> list[int]:
    """Substitutions, deletions and insertions. Each pair has few different symbols, so each numbers its own."""
    tokens, lengths = list[int](), list[int]()
    for pair in zip(said, heard, strict=True):
        number = {symbol: place for place, symbol in enumerate({*pair[0], *pair[1]})}
        tokens += [number[symbol] for side in pair for symbol in side]
        lengths += map(len, pair)
    size = max(tokens) + 1
    words = Words(np.array(tokens, np.uint32), starts_of(np.array(lengths)), np.arange(size, dtype=np.uint32)[:, None])
    aligner, firsts = Aligner(words, in_ticks(unit_costs(size))), np.arange(0, len(lengths), 2)
    return [round(edits) for edits in aligner.costs_of(aligner.score_pairs(firsts, firsts + 1))]
