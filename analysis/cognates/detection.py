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
# Beyond so many pairs of words, a form that many varieties share is compared only as that of a few of them.
PAIRS_IN_FULL = 2_000_000
_VARIETIES_PER_FORM = (16, 8, 4, 2, 1)
# A study is refused if it has more pairs even then, or more forms for one concept.
MOST_PAIRS = 20_000_000
MOST_FORMS = 1_500
# A judgement is doubted if another set is at least so likely, and likelier than its own by so much.
_SURE, _MARGIN = 0.85, 0.5


def detect(connection: Connection) -> None:
    """Find the cognate sets and the doubtful judgements of the whole study anew, and store them."""
    drop(connection, [DETECTION])
    [settings] = records(connection, "from cognate_settings limit 1")
    words = QUERIES.frame(connection, "words")
    connection.execute("delete from suggested_cognates; delete from doubted_cognates")
    suggested: list[dict[str, Any]] = []
    doubted: list[dict[str, Any]] = []
    by_concept = words.partition_by("concept")
    for concept_words, chance in zip(
        by_concept, form_chances(words, read_phonemes(connection), settings["seed"]), strict=True
    ):
        rows = concept_words.to_dicts()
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
    words = _sampled(words, seed)
    concept, lect, form = (words[name].to_numpy().astype(np.int64) for name in ("concept", "lect", "form"))
    evidence = Evidence(words["segments"].to_arrow(), concept, lect, phonemes)
    pair_chances = np.zeros(0)
    with progress("comparing words", STAGES) as done:
        stages = trained_weights() if len(evidence.a) else []  # There may be no pair to compare.
        for stage, weights in enumerate(stages):
            evidence.add_stage(stage, pair_chances)
            pair_chances = chances(evidence.signs, weights)
            done(stage + 1)
    yield from squares(evidence, form, pair_chances)


def squares(evidence: Evidence, form: Ints, pair_chances: Floats) -> Iterator[Floats]:
    """Turn the chances of pairs of words into a square for each concept, by form.

    Two forms have the mean chance of their words. A form is its own cognate, whoever says it.
    """
    pair_starts = np.searchsorted(evidence.a, evidence.starts)
    for number, (first, last) in enumerate(pairwise(pair_starts)):
        size = form[evidence.starts[number] : evidence.starts[number + 1]].max() + 1
        cells = form[evidence.a[first:last]] * size + form[evidence.b[first:last]]
        sums = np.bincount(cells, pair_chances[first:last], size * size).reshape(size, size)
        counts = np.bincount(cells, minlength=size * size).reshape(size, size)
        square = (sums + sums.T) / np.maximum(counts + counts.T, 1)
        np.fill_diagonal(square, 1)
        yield square


def _sampled(words: pl.DataFrame, seed: int) -> pl.DataFrame:
    """The words to compare: all of them or, if that makes too many pairs, each form in just a few varieties."""

    def pairs_in(chosen: pl.DataFrame) -> int:
        sizes = np.bincount(chosen["concept"].to_numpy())
        return int((sizes * (sizes - 1) // 2).sum())

    shuffled = pl.Series(np.random.default_rng(seed).permutation(words.height))
    words = words.with_columns(turn=shuffled).with_columns(pl.col("turn").rank().over("concept", "form"))
    for most in (words.height, *_VARIETIES_PER_FORM):
        chosen = words.filter(pl.col("turn") <= most)
        if pairs_in(chosen) <= PAIRS_IN_FULL:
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
    judged = _expert_judgements(words)
    judgements = sorted(set(judged.values()))
    fixed = np.array([judgements.index(judged[form]) if form in judged else sets.FREE for form in range(len(sizes))])
    fitted = sets.cluster(chance, sizes, threshold, fixed) if judged else blind
    labels = _labels_of(fitted, judged, taken={label for word in words for label in word["expert"] or ()})
    blind_confidence = sets.confidence(chance, sizes, blind)
    fitted_confidence = sets.confidence(chance, sizes, fitted)
    by_form = {word["form"]: word for word in words}
    return [
        {
            "concept_id": word["concept_id"],
            "segments": word["segments"],
            "cognate_set": first_number + int(blind[form]) + 1,
            "confidence": round(blind_confidence[form], 6),
            "fitted_sets": labels[fitted[form]],
            "fitted_confidence": round(fitted_confidence[form], 6),
        }
        for form, word in by_form.items()
    ]


def _expert_judgements(words: list[dict[str, Any]]) -> dict[int, tuple[str, ...]]:
    """The expert's sets for each judged form. Where its varieties are judged differently, the commonest counts."""
    votes = Counter((word["form"], tuple(word["expert"])) for word in words if word["expert"])
    rarest_first = sorted(votes, key=lambda judgement: (votes[judgement], judgement))
    return dict(rarest_first)  # A form's last judgement stays.


def _labels_of(fitted: Ints, judged: dict[int, tuple[str, ...]], taken: set[str]) -> dict[int, list[str]]:
    """Label each set: as the expert did if it has a judged form, or else "auto 1", "auto 2" and so on."""
    labels = {fitted[form]: list(expert) for form, expert in judged.items()}
    automatic = (f"auto {number}" for number in count(1))
    unused = (label for label in automatic if label not in taken)
    return labels | {cognate_set: [next(unused)] for cognate_set in np.unique(fitted) if cognate_set not in labels}


def _doubt(words: list[dict[str, Any]], chance: Floats) -> list[dict[str, Any]]:
    """One concept's rows of doubted_cognates: the judged words that are much more like another of the expert's sets."""
    judged = [word for word in words if word["expert"]]
    labels = sorted({label for word in judged for label in word["expert"]})
    if len(labels) < 2:
        return []
    forms = [word["form"] for word in judged]
    members = np.array([[label in word["expert"] for label in labels] for word in judged])
    affinity = np.nan_to_num(sets.affinities(chance[np.ix_(forms, forms)], members.astype(np.float64)))
    own = np.where(members, affinity, 0).max(axis=1)
    other = np.where(members, 0, affinity)
    return [
        {name: judged[place][name] for name in ("concept_id", "variety_id", "segments")}
        | {"likelier_set": labels[other[place].argmax()], "chance": other[place].max(), "own_chance": own[place]}
        for place in np.flatnonzero(other.max(axis=1) >= np.maximum(_SURE, own + _MARGIN))
    ]
