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
from isolect.analysis.sound.diphthongs.corpus import phones_in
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
    """How one dictionary did."""

    choices: Counter[Phones]  # how often forced alignment took each candidate, among the held-out participants
    scores: list[dict[str, object]]  # by utterance: the numbers of words and phones, and of errors in them


class Trials:
    """Cross-validates dictionaries on one corpus, always with the same folds and the same starting models."""

    def __init__(
        self, pronunciations: Mapping[str, Sequence[Phones]], utterances: Sequence[Utterance], seed: int
    ) -> None:
        self._pronunciations = pronunciations
        self._utterances = utterances
        self._phones = [SILENCE, *sorted(phones_in(pronunciations))]
        people = np.random.default_rng(seed).permutation(sorted({utterance.participant for utterance in utterances}))
        self._fold = {str(person): place % FOLDS for place, person in enumerate(people)}
        grammar = self._grammar({})
        self._starts = self._by_fold(
            lambda fold: train(grammar, self._taught(fold), flat_start(grammar, self._taught(fold)))
        )

    def suggest(self, phone: str, place: Place) -> Counter[Phones]:
        """Count which of the choices the original dictionary's recognisers hear where that has the phone."""
        grammar = self._grammar({phone: place})
        words_with_phone = {
            word for word, variants in self._pronunciations.items() if any(phone in variant for variant in variants)
        }

        def choose(fold: int) -> Counter[Phones]:
            alignments = (
                grammar.align(self._starts[fold], utterance)
                for utterance in self._held_out(fold)
                if words_with_phone.intersection(utterance.words)
            )
            return Counter(choice for said in alignments if said for choice in said.choices)

        return sum(self._by_fold(choose), Counter())

    def evaluate(self, replaced: Mapping[str, Place]) -> Outcome:
        """Train anew with these phones replaced by their choices, and count the errors on held-out participants."""
        grammar = self._grammar(replaced)
        word_loop, phone_loop = grammar.word_loop(), grammar.phone_loop()

        def test(fold: int) -> Outcome:
            """Train without one fold, and count the errors in recognising it."""
            model = train(grammar, self._taught(fold), self._starts[fold])
            held_out = self._held_out(fold)
            alignments = [grammar.align(model, utterance) for utterance in held_out]
            true_words = [utterance.words for utterance in held_out]
            true_phones = [
                said.phones if said else grammar.first_phones(words)
                for words, said in zip(true_words, alignments, strict=True)
            ]
            word_errors = _edits(true_words, [recognise(model, word_loop, utterance) for utterance in held_out])
            phone_errors = _edits(true_phones, [recognise(model, phone_loop, utterance) for utterance in held_out])
            scores: list[dict[str, object]] = [
                {
                    "participant": utterance.participant,
                    "n_words": len(utterance.words),
                    "word_errors": word_errors[place],
                    "n_phones": len(true_phones[place]),
                    "phone_errors": phone_errors[place],
                }
                for place, utterance in enumerate(held_out)
            ]
            return Outcome(Counter(choice for said in alignments if said for choice in said.choices), scores)

        outcomes = self._by_fold(test)
        choices: Counter[Phones] = sum((outcome.choices for outcome in outcomes), Counter())
        return Outcome(choices, [row for outcome in outcomes for row in outcome.scores])

    def _grammar(self, replaced: Mapping[str, Place]) -> Grammar:
        """The grammar of the dictionary with these phones replaced by their choices."""
        dictionary = {
            word: [tuple(replaced.get(phone, ((phone,),)) for phone in variant) for variant in variants]
            for word, variants in self._pronunciations.items()
        }
        return Grammar(self._phones, dictionary)

    def _taught(self, fold: int) -> list[Utterance]:
        return [utterance for utterance in self._utterances if self._fold[utterance.participant] != fold]

    def _held_out(self, fold: int) -> list[Utterance]:
        return [utterance for utterance in self._utterances if self._fold[utterance.participant] == fold]

    def _by_fold(self, work: Callable[[int], Result]) -> list[Result]:
        """Do the work for each fold, in threads."""
        with ThreadPoolExecutor(thread_count()) as pool:
            return list(pool.map(work, range(min(FOLDS, len(self._fold)))))


def _edits(said: Sequence[Sequence[str]], heard: Sequence[Sequence[str]]) -> list[int]:
    """The edit distance of each recognised sequence from the true one.

    Each pair has few different symbols, so each numbers its own, which keeps the table of costs small.
    """
    tokens: list[int] = []
    lengths: list[int] = []
    for pair in zip(said, heard, strict=True):
        number = {symbol: place for place, symbol in enumerate({*pair[0], *pair[1]})}
        tokens += [number[symbol] for side in pair for symbol in side]
        lengths += map(len, pair)
    size = max(tokens) + 1
    words = Words(np.array(tokens, np.uint32), starts_of(np.array(lengths)), np.arange(size, dtype=np.uint32)[:, None])
    aligner = Aligner(words, in_ticks(unit_costs(size)))
    firsts = np.arange(0, len(lengths), 2)
    return [round(edits) for edits in aligner.costs_of(aligner.score_pairs(firsts, firsts + 1))]
