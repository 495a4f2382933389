"""The step behind `isolect diphthongs`: is a diphthong better written as other phones? (Martirosian and Davel)"""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from itertools import permutations
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl
from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.freshness import unchecked
from isolect.analysis.sound.diphthongs.corpus import Lexicon, hear_corpus, read_corpus
from isolect.analysis.sound.diphthongs.phone_set import PhoneSet
from isolect.analysis.sound.diphthongs.trials import Outcome, Phones, Trials
from isolect.analysis.sound.runs import add_sound_run, fresh_settings
from isolect.schema.errors import IsolectError
from isolect.schema.locations import Locations
from isolect.schema.progress import progress
from isolect.schema.statements import Queries, append
from isolect.schema.wording import counted

QUERIES = Queries("isolect.analysis.sound.diphthongs")

ALL = "all"
FEWEST_TOKENS = 10
# Each candidate costs a round of training: so many come from the recordings, and at most so many from the user.
SHORTLIST, MOST_ADDED = 4, 5


class _Candidate(NamedTuple):
    """A replacement that is tried in a round."""

    replaced: str  # the diphthong
    label: str  # as it is shown
    phones: Phones
    share: float = 1.0  # how often forced alignment chose it, among the round's candidates


class _Round(NamedTuple):
    basis: str  # where its candidates come from: baseline, recordings or definition
    outcome: Outcome
    candidates: list[_Candidate]


def run_diphthongs(
    connection: Connection, folder: Path, names: Sequence[str], add: Sequence[str], veto: Sequence[str], seed: int
) -> list[str]:
    """Try the named diphthongs; with none named, each that is common enough, and then all at once. Returns notes."""
    notes: list[str] = []
    lexicon, rows = read_corpus(connection, notes)
    phones = PhoneSet(lexicon)
    chosen = [ALL if name.lower() == ALL else phones.diphthong(name) for name in names] or [*phones.diphthongs, ALL]
    if not phones.diphthongs:
        raise IsolectError("The dictionary has no diphthong. Write each as one phone, like AY or aɪ between spaces.")
    if len(add) > MOST_ADDED or (add and len(chosen) > 1) or (add and chosen == [ALL]):
        raise IsolectError(f"Candidates are added for one diphthong at a time, and at most {MOST_ADDED}.")
    settings: dict[str, Any] = {
        "add": [" ".join(phones.candidate(text)) for text in add],
        "seed": seed,
        "veto": [" ".join(phones.candidate(text)) for text in veto],
        "sounds": _checksum_of_sounds(Locations(connection, folder), rows),
    }
    jobs = []
    for name in dict.fromkeys(chosen):
        count = _times_said(name, lexicon, rows)
        if name != ALL and count < FEWEST_TOKENS:
            problem = f"{name} is said {counted(count, 'time')}, and a trial takes at least {FEWEST_TOKENS}."
            if names:
                raise IsolectError(problem)
            notes.append(problem)
        elif fresh_settings(connection, "diphthongs", name) != settings:
            jobs.append(name)
    if jobs:
        utterances = hear_corpus(connection, folder, rows, notes)
        if len(utterances) < len(rows):  # So it is not taken for done, and the note is not lost.
            settings["n_unheard"] = len(rows) - len(utterances)
        # The starting models and the baseline; then a round for each candidate, and one for the definition.
        n_trainings = 2 + sum(1 if name == ALL else SHORTLIST + len(add) + 1 for name in jobs)
        with progress("training recognisers", n_trainings) as done:
            experiment = _Experiment(connection, Trials(lexicon.pronunciations, utterances, seed), phones, done)
            for name in jobs:
                experiment.try_out(name, settings)
        with unchecked(connection):  # Other diphthongs may have yet to be tried again.
            QUERIES.run(connection, "diphthong_rules")
    return notes


def _checksum_of_sounds(locate: Locations, rows: list[dict[str, Any]]) -> str:
    """A checksum of the utterances' files. It is a setting, since no view can see that a file has changed."""
    stamps = [locate.stamp(row["path"]) for row in rows]
    return hashlib.sha256(str(stamps).encode()).hexdigest()[:16]


def _times_said(phone: str, lexicon: Lexicon, rows: list[dict[str, Any]]) -> int:
    """How often the utterances have a phone, taking for each word the pronunciation that has it most."""
    words = (word for row in rows for word in row["words"])
    return sum(max(variant.count(phone) for variant in lexicon.pronunciations[word]) for word in words)


class _Experiment:
    """Runs and stores the rounds for one diphthong after another, all against the same baseline."""

    def __init__(self, connection: Connection, trials: Trials, phones: PhoneSet, done: Callable[[int], None]) -> None:
        self._connection = connection
        self._trials = trials
        self._phones = phones
        self._done = done
        self._n_trainings = 1  # `trials` has trained the starting models.
        self._baseline = self._evaluate({})

    def try_out(self, name: str, settings: dict[str, Any]) -> None:
        """Make the run for one diphthong, or for ALL at once. Round 0 is the dictionary as it is."""
        run_id = add_sound_run(self._connection, "diphthongs", name, settings)
        unchanged = _Candidate(name, "unchanged" if name == ALL else name, ())
        self._store(run_id, 0, _Round("baseline", self._baseline, [unchanged]))
        if name == ALL:
            self._store(run_id, 1, self._all_by_definition())
            return
        for number, trial in enumerate(self._rounds(run_id, name, settings), 1):
            self._store(run_id, number, trial)

    def _evaluate(self, replaced: dict[str, tuple[Phones, ...]]) -> Outcome:
        outcome = self._trials.evaluate(replaced)
        self._n_trainings += 1
        self._done(self._n_trainings)
        return outcome

    def _all_by_definition(self) -> _Round:
        """The round in which every diphthong is replaced by its two ends."""
        definitions = {name: self._phones.by_definition(name) for name in self._phones.diphthongs}
        outcome = self._evaluate({name: (ends,) for name, ends in definitions.items()})
        candidates = [_Candidate(name, f"{name} → {' '.join(ends)}", ends) for name, ends in definitions.items()]
        return _Round("definition", outcome, candidates)

    def _rounds(self, run_id: int, name: str, settings: dict[str, Any]) -> Iterator[_Round]:
        """Drop the least chosen candidate until one is left; then try the diphthong's definition, unless that is it."""
        added = [tuple(text.split()) for text in settings["add"]]
        vetoed = [tuple(text.split()) for text in settings["veto"]]
        shortlist = [phones for phones in self._suggestions(run_id, name) if phones not in vetoed][:SHORTLIST]
        remaining = list(dict.fromkeys([*shortlist, *added]))
        if not remaining:
            raise IsolectError(f"Every candidate for {name} is vetoed. Add one.")
        while remaining:
            outcome = self._evaluate({name: tuple(remaining)})
            total = max(outcome.choices.total(), 1)
            shares = {phones: outcome.choices[phones] / total if len(remaining) > 1 else 1.0 for phones in remaining}
            candidates = [_Candidate(name, " ".join(phones), phones, share) for phones, share in shares.items()]
            yield _Round("recordings", outcome, candidates)
            *remaining, dropped_last = sorted(remaining, key=lambda phones: -shares[phones])
        defined = self._phones.by_definition(name)
        if dropped_last != defined and defined not in vetoed:
            outcome = self._evaluate({name: (defined,)})
            yield _Round("definition", outcome, [_Candidate(name, " ".join(defined), defined)])

    def _suggestions(self, run_id: int, name: str) -> list[Phones]:
        """Let forced alignment choose among all vowels, glides and pairs of them. Store its votes, and rank by them."""
        parts = self._phones.vowels_and_glides
        votes = self._trials.suggest(name, (*((part,) for part in parts), *permutations(parts, 2)))
        ranked = sorted(votes, key=lambda phones: (-votes[phones], phones))
        rows = [{"candidate": " ".join(phones), "n_chosen": votes[phones]} for phones in ranked]
        append(self._connection, "diphthong_votes", pl.DataFrame(rows).to_arrow(), run_id=run_id)
        return ranked

    def _store(self, run_id: int, number: int, trial: _Round) -> None:
        """Store a round's candidates, and each participant's errors under them."""
        rows = [
            {
                "replaced": candidate.replaced,
                "candidate": candidate.label,
                "share": candidate.share,
                "phones": " ".join(candidate.phones),
                "rule": self._phones.as_rule(candidate.replaced, candidate.phones) if number > 0 else None,
            }
            for candidate in trial.candidates
        ]
        keys = {"run_id": run_id, "round": number}
        append(self._connection, "diphthong_rounds", pl.DataFrame(rows).to_arrow(), **keys, basis=trial.basis)
        scores = pl.DataFrame(trial.outcome.scores).group_by("participant", maintain_order=True).sum()
        append(self._connection, "diphthong_scores", scores.to_arrow(), **keys)
