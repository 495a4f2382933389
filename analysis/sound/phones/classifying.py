"""The step behind `isolect phones`: naming phones from their sound, tested on participants that training left out."""

import warnings
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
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
from isolect.analysis.sound.phones.phone_features import Described, Span, describe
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
_BATCH = 100


def run_phones(connection: Connection, folder: Path, phones: Sequence[str], seed: int) -> list[str]:
    """With no phones named, all that are common enough. Returns notes."""
    named = list(dict.fromkeys(" ".join(normalise_segments(pl.Series(phones, dtype=pl.String)).drop_nulls()).split()))
    notes, settings = list[str](), {"phones": named, "seed": seed}
    if fresh_settings(connection, "phones", "phones") == settings:
        return notes
    tokens = _chosen(QUERIES.frame(connection, "phone_tokens"), named, notes)
    if tokens.height > MOST_TOKENS:
        notes.append(f"A sample of {MOST_TOKENS:,} of the {tokens.height:,} tokens is used.")
        tokens = tokens[np.sort(np.random.default_rng(seed).permutation(tokens.height)[:MOST_TOKENS])]
    described = _describe(tokens, Locations(connection, folder))
    if lost := tokens.filter(pl.Series([one is None for one in described]))["audio"].unique().sort().to_list():
        notes.append(f"Left out, since they cannot be read now: {listed(lost)}.")
        tokens = _chosen(
            tokens.filter(pl.Series([one is not None for one in described])),
            tokens["segment"].unique().to_list(),
            notes,
        )
    lpc, spectra, as_first, as_second = (np.array(part) for part in zip(*filter(None, described), strict=True))
    run_id, keys = add_sound_run(connection, "phones", "phones", settings), tokens.select("elicitation_id", "position")
    for model, predicted in _cross_validate(tokens, lpc, spectra, seed).items():
        append(
            connection,
            "phone_guesses",
            keys.with_columns(predicted=pl.Series(predicted.tolist())).to_arrow(),
            run_id=run_id,
            model=model,
        )
    sounds = tokens.select(
        "participant", "segment", as_first=pl.Series(as_first.tolist()), as_second=pl.Series(as_second.tolist())
    )
    append(connection, "phone_sounds", sounds.to_arrow(), run_id=run_id)
    return notes


def classifier() -> Any:
    return make_pipeline(StandardScaler(), SVC(C=5))


def _chosen(tokens: pl.DataFrame, named: list[str], notes: list[str]) -> pl.DataFrame:
    sizes = tokens.group_by("segment").agg(pl.len(), pl.col("participant").n_unique()).sort("segment").rows()
    counts = {segment: (n, people) for segment, n, people in sizes}
    enough = [one for one, (n, people) in counts.items() if n >= FEWEST_TOKENS and people >= FEWEST_PARTICIPANTS]
    needs = f"at least {FEWEST_TOKENS} tokens from {FEWEST_PARTICIPANTS} participants"
    for phone in (phone for phone in named if phone not in enough):
        n, people = counts.get(phone, (0, 0))
        raise IsolectError(
            f'A phone needs {needs}, and "{phone}" has {n} from {people}. Those that do: {" ".join(enough) or "none"}.'
        )
    if len(named or enough) < 2:
        people = counted(tokens["participant"].n_unique(), "participant")
        raise IsolectError(
            f"Recognition takes two phones or more, each with {needs}. The study has {len(enough)} such, and {people}."
        )
    if not named and len(enough) < len(counts):
        notes.append(f"Left out, for lack of {needs}: {' '.join(one for one in counts if one not in enough)}.")
    return tokens.filter(pl.col("segment").is_in(named or enough))


def _describe(tokens: pl.DataFrame, locate: Locations) -> list[Described | None]:
    spans: list[Span] = []
    for _, rows in groupby(tokens.iter_rows(named=True), lambda row: row["elicitation_id"]):
        own = list(rows)
        spans.append(
            (
                locate(own[0]["path"]),
                own[0]["first"],
                own[0]["last"],
                [[row[name] for name in ("before", "start", "end", "after")] for row in own],
            )
        )
    found, batches = [], [(spans[first : first + _BATCH],) for first in range(0, len(spans), _BATCH)]
    with progress("hearing the phones", tokens.height) as done:
        for part in in_processes(describe, batches, len(batches) > 5):
            found += part
            done(len(found))
    return found


def _cross_validate(tokens: pl.DataFrame, lpc: Floats, spectra: Floats, seed: int) -> dict[str, np.ndarray]:
    labels, (_, person) = tokens["segment"].to_numpy(), np.unique(tokens["participant"].to_numpy(), return_inverse=True)
    fold = np.random.default_rng(seed).permutation(person.max() + 1)[person] % FOLDS
    # Taking off each participant's mean evens out voices and microphones. It uses no label.
    centred = spectra - np.array([spectra[person == one].mean(axis=0) for one in range(person.max() + 1)])[person]
    models: dict[str, tuple[Floats, Callable[[], Any]]] = {
        "lpc_network": (
            lpc,
            lambda: make_pipeline(
                StandardScaler(), MLPClassifier((32, 16), max_iter=60, learning_rate_init=0.01, random_state=seed)
            ),
        ),
        "mfcc_svm": (centred, classifier),
    }
    predicted = {name: labels.copy() for name in models}

    def test(name: str, unheard: np.ndarray) -> None:
        features, make = models[name]
        known = labels[~unheard]
        guesses = make().fit(features[~unheard], known).predict(features[unheard]) if len(set(known)) > 1 else known[0]
        predicted[name][unheard] = guesses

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
