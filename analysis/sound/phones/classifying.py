"""The step behind `isolect phones`: naming phones from their sound, tested on participants that training left out."""

import warnings
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from duckdb import DuckDBPyConnection as Connection
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from isolect.analysis.arrays import Floats
from isolect.analysis.phonetics.segmentation import normalise_segments
from isolect.analysis.sound.model.processes import in_processes
from isolect.analysis.sound.phones.phone_features import Described, TokenTimes, WordTokens, describe
from isolect.analysis.sound.runs import add_sound_run, fresh_settings
from isolect.schema.errors import IsolectError
from isolect.schema.locations import Locations
from isolect.schema.progress import progress
from isolect.schema.statements import Queries, append
from isolect.schema.threads import thread_count
from isolect.schema.wording import counted, listed

QUERIES = Queries("isolect.analysis.sound.phones")

FEWEST_TOKENS, FEWEST_PARTICIPANTS = 10, 2  # of each phone
MOST_TOKENS = 12_000  # Beyond, a seeded sample: training takes time by their square.
FOLDS = 10
_BATCH = 100  # words
_BATCHES_WORTH_A_PROCESS = 5


def run_phones(connection: Connection, folder: Path, phones: Sequence[str], seed: int) -> list[str]:
    """Train and test the classifiers on these phones, or on all that are common enough. Returns notes for the user."""
    normalised = normalise_segments(pl.Series(phones, dtype=pl.String)).drop_nulls()
    named = list(dict.fromkeys(" ".join(normalised).split()))
    settings = {"phones": named, "seed": seed}
    notes: list[str] = []
    if fresh_settings(connection, "phones", "phones") == settings:
        return notes
    tokens = _choose_tokens(QUERIES.frame(connection, "phone_tokens"), named, notes)
    if tokens.height > MOST_TOKENS:
        notes.append(f"A sample of {MOST_TOKENS:,} of the {tokens.height:,} tokens is used.")
        tokens = tokens[np.sort(np.random.default_rng(seed).permutation(tokens.height)[:MOST_TOKENS])]
    described = _describe(tokens, Locations(connection, folder))
    is_readable = pl.Series([features is not None for features in described])
    if not is_readable.all():
        unreadable = tokens.filter(~is_readable)["audio"].unique().sort().to_list()
        notes.append(f"Left out, since they cannot be read now: {listed(unreadable)}.")
        tokens = _choose_tokens(tokens.filter(is_readable), tokens["segment"].unique().to_list(), notes)
    features = Described(*(np.array(part) for part in zip(*filter(None, described), strict=True)))
    run_id = add_sound_run(connection, "phones", "phones", settings)
    _store(connection, run_id, tokens, features, _cross_validate(tokens, features, seed))
    return notes


def _store(
    connection: Connection, run_id: int, tokens: pl.DataFrame, features: Described, guesses: dict[str, np.ndarray]
) -> None:
    """Store each model's guesses, and the features from which a clip's phones can later be named."""
    for model, predicted in guesses.items():
        rows = tokens.select("elicitation_id", "position", predicted=pl.Series(predicted.tolist()))
        append(connection, "phone_guesses", rows.to_arrow(), run_id=run_id, model=model)
    sounds = tokens.select(
        "participant",
        "segment",
        as_first=pl.Series(features.as_first.tolist()),
        as_second=pl.Series(features.as_second.tolist()),
    )
    append(connection, "phone_sounds", sounds.to_arrow(), run_id=run_id)


def support_vector_classifier() -> Any:
    """A new, untrained mfcc_svm."""
    return make_pipeline(StandardScaler(), SVC(C=5))


def _network_classifier(seed: int) -> Any:
    """A new, untrained lpc_network."""
    network = MLPClassifier((32, 16), max_iter=60, learning_rate_init=0.01, random_state=seed)
    return make_pipeline(StandardScaler(), network)


def _choose_tokens(tokens: pl.DataFrame, named: list[str], notes: list[str]) -> pl.DataFrame:
    """The tokens of the named phones, which must be common enough; with none named, of all that are."""
    sizes = tokens.group_by("segment").agg(pl.len(), pl.col("participant").n_unique()).sort("segment").rows()
    counts = {phone: (n, people) for phone, n, people in sizes}
    common = [phone for phone, n, people in sizes if n >= FEWEST_TOKENS and people >= FEWEST_PARTICIPANTS]
    needs = f"at least {FEWEST_TOKENS} tokens from {FEWEST_PARTICIPANTS} participants"
    for phone in named:
        if phone not in common:
            n, people = counts.get(phone, (0, 0))
            raise IsolectError(
                f'A phone needs {needs}, and "{phone}" has {n} from {people}. '
                f"Those that do: {' '.join(common) or 'none'}."
            )
    if len(named or common) < 2:
        people = counted(tokens["participant"].n_unique(), "participant")
        raise IsolectError(
            f"Recognition takes two phones or more, each with {needs}. The study has {len(common)} such, and {people}."
        )
    rare = [phone for phone in counts if phone not in common]
    if rare and not named:
        notes.append(f"Left out, for lack of {needs}: {' '.join(rare)}.")
    return tokens.filter(pl.col("segment").is_in(named or common))


def _describe(tokens: pl.DataFrame, locate: Locations) -> list[Described | None]:
    """The features of each token, or None where its recording cannot be read. A word's sound is read only once."""
    words = []
    for _, group in groupby(tokens.iter_rows(named=True), lambda row: row["elicitation_id"]):
        rows = list(group)
        times = [TokenTimes(row["before"], row["start"], row["end"], row["after"]) for row in rows]
        words.append(WordTokens(locate(rows[0]["path"]), rows[0]["first"], rows[0]["last"], times))
    batches = [(words[first : first + _BATCH],) for first in range(0, len(words), _BATCH)]
    described = []
    with progress("hearing the phones", tokens.height) as done:
        for batch in in_processes(describe, batches, len(batches) > _BATCHES_WORTH_A_PROCESS):
            described += batch
            done(len(described))
    return described


def _cross_validate(tokens: pl.DataFrame, features: Described, seed: int) -> dict[str, np.ndarray]:
    """For each model, the phone that it takes each token for when it is trained without the token's participant."""
    labels = tokens["segment"].to_numpy()
    people, person = np.unique(tokens["participant"].to_numpy(), return_inverse=True)
    fold = np.random.default_rng(seed).permutation(len(people))[person] % FOLDS
    # Taking off each participant's mean evens out voices and microphones. It uses no label.
    means = np.array([features.in_word[person == number].mean(axis=0) for number in range(len(people))])
    models: dict[str, tuple[Floats, Callable[[], Any]]] = {
        "lpc_network": (features.lpc, partial(_network_classifier, seed)),
        "mfcc_svm": (features.in_word - means[person], support_vector_classifier),
    }
    predicted = {name: labels.copy() for name in models}

    def test(name: str, held_out: np.ndarray) -> None:
        inputs, new_classifier = models[name]
        taught = labels[~held_out]
        if len(set(taught)) > 1:
            predicted[name][held_out] = new_classifier().fit(inputs[~held_out], taught).predict(inputs[held_out])
        else:
            predicted[name][held_out] = taught[0]

    jobs = [(name, fold == number) for name in models for number in np.unique(fold)]
    with (
        warnings.catch_warnings(action="ignore", category=ConvergenceWarning),
        threadpool_limits(1),  # With more, BLAS would add in another order.
        ThreadPoolExecutor(thread_count()) as pool,
        progress("training classifiers", len(jobs)) as done,
    ):
        for number, _ in enumerate(pool.map(lambda job: test(*job), jobs), 1):
            done(number)
    return predicted
