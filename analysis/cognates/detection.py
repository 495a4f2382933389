"""The step behind `isolect cognates`: suggesting sets, fitting them in with the expert's, and doubting those."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import count, pairwise
from typing import Any

import numpy as np
import polars as pl
from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.arrays import Floats, Ints
from isolect.analysis.cognates import sets
from isolect.analysis.cognates.evidence import STAGES, Evidence, chances, trained_weights
from isolect.analysis.freshness import DETECTION, Run, drop
from isolect.analysis.phonemes import read_phonemes
from isolect.analysis.phonetics.features import Phoneme
from isolect.schema.errors import IsolectError
from isolect.schema.progress import progress
from isolect.schema.statements import Queries, append, records

QUERIES = Queries("isolect.analysis.cognates")
# Beyond the first, a form that many varieties share is compared as that of a few. The second is refused.
PAIRS_IN_FULL, MOST_PAIRS = 2_000_000, 20_000_000
MOST_FORMS = 1_500
# A judgement is doubted if another set is at least so likely, and likelier than its own by so much.
_SURE, _MARGIN = 0.85, 0.5


def detect(connection: Connection) -> None:
    drop(connection, [DETECTION])
    [settings] = records(connection, "from cognate_settings limit 1")
    words = QUERIES.frame(connection, "words")
    connection.execute("delete from suggested_cognates; delete from doubted_cognates")
    suggested: list[dict[str, Any]] = []
    doubted: list[dict[str, Any]] = []
    by_concept = words.partition_by("concept")
    for own, chance in zip(by_concept, form_chances(words, read_phonemes(connection), settings["seed"]), strict=True):
        rows = own.to_dicts()
        suggested += _suggest(rows, chance, settings["threshold"], len(suggested))
        doubted += _doubt(rows, chance)
    for table, rows in (("suggested_cognates", suggested), ("doubted_cognates", doubted)):
        if rows:
            append(connection, table, pl.DataFrame(rows, infer_schema_length=None).to_arrow())
    Run.of_step(connection, DETECTION).record(connection, f"threshold={settings['threshold']}", settings["seed"])


def form_chances(words: pl.DataFrame, phonemes: Mapping[str, Phoneme], seed: int) -> Iterator[Floats]:
    """For each concept, a square of chances between its different forms. `words` are the rows of words.sql."""
    if words.is_empty():
        return
    words = _at_most_so_many(words, seed)
    concept, lect, form = (words[name].to_numpy().astype(np.int64) for name in ("concept", "lect", "form"))
    evidence = Evidence(words["segments"].to_arrow(), concept, lect, phonemes)
    found = np.zeros(0)
    with progress("comparing words", STAGES) as done:
        for stage, weights in enumerate(trained_weights() if len(evidence.a) else []):
            evidence.add_stage(stage, found)
            found = chances(evidence.signs, weights)
            done(stage + 1)
    yield from squares(evidence, form, found)


def squares(evidence: Evidence, form: Ints, found: Floats) -> Iterator[Floats]:
    """Two forms have the mean chance of their words. A form is its own cognate, whoever says it."""
    pair_starts = np.searchsorted(evidence.a, evidence.starts)
    for number, (first, last) in enumerate(pairwise(pair_starts)):
        size = form[evidence.starts[number] : evidence.starts[number + 1]].max() + 1
        cells = form[evidence.a[first:last]] * size + form[evidence.b[first:last]]
        sums, counts = (np.bincount(cells, one, size * size).reshape(size, size) for one in (found[first:last], None))
        square = (sums + sums.T) / np.maximum(counts + counts.T, 1)
        np.fill_diagonal(square, 1)
        yield square


def _at_most_so_many(words: pl.DataFrame, seed: int) -> pl.DataFrame:
    def pairs_in(chosen: pl.DataFrame) -> int:
        sizes = np.bincount(chosen["concept"].to_numpy())
        return int((sizes * (sizes - 1) // 2).sum())

    shuffled = pl.Series(np.random.default_rng(seed).permutation(words.height))
    words = words.with_columns(turn=shuffled).with_columns(pl.col("turn").rank().over("concept", "form"))
    for most in (words.height, 16, 8, 4, 2, 1):
        if pairs_in(chosen := words.filter(pl.col("turn") <= most)) <= PAIRS_IN_FULL:
            break
    if pairs_in(chosen) > MOST_PAIRS or words["form"].to_numpy().max() >= MOST_FORMS:
        raise IsolectError(
            f"Cognates are sought among at most {MOST_PAIRS:,} pairs of different forms, and {MOST_FORMS:,} forms for "
            "one concept. This study has more. A broader transcription (--profile) would make fewer."
        )
    return chosen


def _suggest(words: list[dict[str, Any]], chance: Floats, threshold: float, first_number: int) -> list[dict[str, Any]]:
    """One concept's rows of suggested_cognates: its sets as found blind, and as they fit in with the expert's."""
    sizes = np.bincount([word["form"] for word in words]).astype(np.float64)
    blind = sets.cluster(chance, sizes, threshold)
    votes = Counter((word["form"], tuple(word["expert"])) for word in words if word["expert"])
    judged = dict(key for key, _ in sorted(votes.items(), key=lambda one: (one[1], one[0])))
    kinds = sorted(set(judged.values()))
    fixed = np.array([kinds.index(judged[form]) if form in judged else sets.FREE for form in range(len(sizes))])
    fitted = sets.cluster(chance, sizes, threshold, fixed) if judged else blind
    taken = {label for word in words for label in word["expert"] or ()}
    unused = (label for number in count(1) if (label := f"auto {number}") not in taken)
    labels = {fitted[form]: list(own) for form, own in judged.items()}
    labels |= {first: [next(unused)] for first in np.unique(fitted) if first not in labels}
    sure, fitted_sure = sets.confidence(chance, sizes, blind), sets.confidence(chance, sizes, fitted)
    return [
        {
            "concept_id": word["concept_id"],
            "segments": word["segments"],
            "cognate_set": first_number + int(blind[form]) + 1,
            "confidence": round(sure[form], 6),
            "fitted_sets": labels[fitted[form]],
            "fitted_confidence": round(fitted_sure[form], 6),
        }
        for form, word in {word["form"]: word for word in words}.items()
    ]


def _doubt(words: list[dict[str, Any]], chance: Floats) -> list[dict[str, Any]]:
    """One concept's rows of doubted_cognates."""
    judged = [word for word in words if word["expert"]]
    labels = sorted({label for word in judged for label in word["expert"]})
    if len(labels) < 2:
        return []
    forms = [word["form"] for word in judged]
    members = np.array([[label in word["expert"] for label in labels] for word in judged])
    affinity = np.nan_to_num(sets.affinities(chance[np.ix_(forms, forms)], members * 1.0))
    own, other = np.where(members, affinity, 0).max(axis=1), np.where(members, 0, affinity)
    return [
        {name: judged[place][name] for name in ("concept_id", "variety_id", "segments")}
        | {"likelier_set": labels[other[place].argmax()], "chance": other[place].max(), "own_chance": own[place]}
        for place in np.flatnonzero(other.max(axis=1) >= np.maximum(_SURE, own + _MARGIN))
    ]
