"""The step behind `isolect diphthongs`: is a diphthong better written as other phones? (Martirosian and Davel)"""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from itertools import permutations
from pathlib import Path
from typing import Any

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
SHORTLIST, MOST_ADDED = 4, 5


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
    settings: dict[str, Any] = {"add": [" ".join(phones.candidate(one)) for one in add], "seed": seed}
    settings["veto"] = [" ".join(phones.candidate(one)) for one in veto]
    locate = Locations(connection, folder)  # No view can see that a file has changed, or come back.
    settings["sounds"] = hashlib.sha256(str([locate.stamp(row["path"]) for row in rows]).encode()).hexdigest()[:16]
    jobs = []
    for name in dict.fromkeys(chosen):
        count = _count(name, lexicon, rows)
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
        with progress(
            "training recognisers", 2 + sum(1 if name == ALL else SHORTLIST + len(add) + 1 for name in jobs)
        ) as done:
            work = _Work(connection, Trials(lexicon.pronunciations, utterances, seed), phones, done)
            for name in jobs:
                work.try_out(name, settings)
        with unchecked(connection):  # Other diphthongs may have yet to be tried again.
            QUERIES.run(connection, "diphthong_rules")
    return notes


def _count(phone: str, lexicon: Lexicon, rows: list[dict[str, Any]]) -> int:
    return sum(max(one.count(phone) for one in lexicon.pronunciations[word]) for row in rows for word in row["words"])


class _Work:
    def __init__(self, connection: Connection, trials: Trials, phones: PhoneSet, done: Callable[[int], None]) -> None:
        self._connection, self._trials, self._phones, self._done, self._count = connection, trials, phones, done, 1
        self._baseline = self._evaluate({})

    def _evaluate(self, replaced: dict[str, tuple[Phones, ...]]) -> Outcome:
        outcome = self._trials.evaluate(replaced)
        self._count += 1
        self._done(self._count)
        return outcome

    def try_out(self, name: str, settings: dict[str, Any]) -> None:
        run_id = add_sound_run(self._connection, "diphthongs", name, settings)
        by_definition = {one: self._phones.by_definition(one) for one in self._phones.diphthongs}
        self._store(run_id, 0, "baseline", self._baseline, [(name, "unchanged" if name == ALL else name, (), 1.0)])
        if name == ALL:
            outcome = self._evaluate({one: (own,) for one, own in by_definition.items()})
            self._store(
                run_id,
                1,
                "definition",
                outcome,
                [(one, f"{one} → {' '.join(own)}", own, 1.0) for one, own in by_definition.items()],
            )
            return
        for number, (basis, outcome, shares) in enumerate(self._rounds(run_id, name, by_definition[name], settings), 1):
            self._store(
                run_id, number, basis, outcome, [(name, " ".join(own), own, share) for own, share in shares.items()]
            )

    def _rounds(
        self, run_id: int, name: str, defined: Phones, settings: dict[str, Any]
    ) -> Iterator[tuple[str, Outcome, dict[Phones, float]]]:
        """Drop the least chosen candidate until one is left; then try the diphthong's definition, unless that is it."""
        added, vetoed = ([tuple(one.split()) for one in settings[key]] for key in ("add", "veto"))
        parts = self._phones.vowels_and_glides
        heard = self._trials.suggest(name, (*((one,) for one in parts), *permutations(parts, 2)))
        ranked = sorted(heard, key=lambda one: (-heard[one], one))
        rows = [{"candidate": " ".join(one), "n_chosen": heard[one]} for one in ranked]
        append(self._connection, "diphthong_votes", pl.DataFrame(rows).to_arrow(), run_id=run_id)
        left = list(dict.fromkeys([*[one for one in ranked if one not in vetoed][:SHORTLIST], *added]))
        if not left:
            raise IsolectError(f"Every candidate for {name} is vetoed. Add one.")
        while left:
            outcome = self._evaluate({name: tuple(left)})
            total = max(outcome.choices.total(), 1)
            shares = {one: outcome.choices[one] / total if len(left) > 1 else 1.0 for one in left}
            yield "recordings", outcome, shares
            *left, last = sorted(left, key=lambda one: -shares[one])
        if last != defined and defined not in vetoed:
            yield "definition", self._evaluate({name: (defined,)}), {defined: 1.0}

    def _store(
        self, run_id: int, number: int, basis: str, outcome: Outcome, candidates: list[tuple[str, str, Phones, float]]
    ) -> None:
        rows = [
            {"replaced": replaced, "candidate": text, "share": share, "phones": " ".join(own)}
            | {"rule": self._phones.as_rule(replaced, own) if number else None}
            for replaced, text, own, share in candidates
        ]
        keys = {"run_id": run_id, "round": number}
        append(self._connection, "diphthong_rounds", pl.DataFrame(rows).to_arrow(), **keys, basis=basis)
        scores = pl.DataFrame(outcome.scores).group_by("participant", maintain_order=True).sum()
        append(self._connection, "diphthong_scores", scores.to_arrow(), **keys)
