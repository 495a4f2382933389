"""Automatic cognates against experts', each list scored by weights that were fitted on the others.

Usage: python benchmarks/cognates.py [--write] [--lexstat RUNS]

--write fits the weights on all the lists, and saves them in the package.
--lexstat also runs LingPy's LexStat-Infomap, at its published threshold; it needs the packages lingpy and igraph.
"""

import argparse
import logging
import random
import tempfile
import time
from pathlib import Path

import numpy as np
import polars as pl
from sklearn.linear_model import LogisticRegression

from isolect import Study
from isolect.analysis.cognates import sets
from isolect.analysis.cognates.detection import QUERIES, squares
from isolect.analysis.cognates.evidence import STAGES, Evidence, chances

ROOT = Path(__file__).parents[1]
DATA = ROOT.parent / "shared" / "data"
LISTS = {path.stem.split("_")[2].split("-")[0]: path for path in sorted((DATA / "cognates").glob("*.tsv"))}
LISTS |= {"Arabic": DATA / "arabic" / "arabic_data.csv", "Palaung": DATA / "palaung", "Semitic": DATA / "semitic"}
NEVER_TRAINED_ON = ("iecor", "sinitic")
PAIRS_PER_LIST = 8000
THRESHOLD = 0.5  # The least chance of being cognate at which forms join a set.


class WordList:
    """A list with experts' cognate sets, and a sample of its word pairs to learn from."""

    def __init__(self, path, folder):
        self.study = Study(Path(tempfile.mkdtemp(dir=folder)) / "study.duckdb")
        self.study.load(path)
        self.words = self.study.sql(QUERIES.text("words"))
        self.concept, lect, self.form = (self.words[name].to_numpy() for name in ("concept", "lect", "form"))
        self.evidence = lambda: Evidence(self.words["segments"].to_arrow(), self.concept, lect, {})
        pairs = self.evidence()
        expert = self.words["expert"].list.first()
        same = expert.gather(pairs.a) == expert.gather(pairs.b)
        # Every list counts the same, and within it every word, as in the B-cubed scores.
        weight = same.is_not_null().to_numpy() / np.diff(pairs.starts)[self.concept[pairs.a]]
        self.sample = np.random.default_rng(1).choice(len(same), PAIRS_PER_LIST, p=weight / weight.sum())
        self.is_cognate = same.gather(self.sample).to_numpy()

    def f_score(self, found):
        """The B-cubed F-score of a set for each word, against the experts' sets."""
        judged = self.words.select("concept", pl.col("expert").list.first(), found=pl.Series(found)).drop_nulls()
        agreed = pl.len().over("concept", "expert", "found")
        precision, recall = (
            judged.select((agreed / pl.len().over("concept", by)).mean()).item() for by in ("found", "expert")
        )
        return 2 * precision * recall / (precision + recall)


def fit(lists, held_out=None):
    """Fit the weights of each stage. Returns them, and the F-score of the list that was held out, if any."""
    evidence = {word_list: word_list.evidence() for word_list in lists}
    pair_chances = dict.fromkeys(lists)
    weights = []
    training = [word_list for word_list in lists if word_list is not held_out]
    for stage in range(STAGES):
        for word_list in lists:
            evidence[word_list].add_stage(stage, pair_chances[word_list])
        names = list(evidence[lists[0]].signs)
        signs = np.concatenate(
            [
                np.array([evidence[word_list].signs[name][word_list.sample] for name in names], float).T
                for word_list in training
            ]
        )
        mean, sd = signs.mean(axis=0), signs.std(axis=0)
        model = LogisticRegression(C=0.025, max_iter=500)
        model.fit((signs - mean) / sd, np.concatenate([word_list.is_cognate for word_list in training]))
        slopes = model.coef_[0] / sd
        weights.append({"constant": model.intercept_[0] - slopes @ mean} | dict(zip(names, slopes, strict=True)))
        pair_chances = {word_list: chances(evidence[word_list].signs, weights[-1]) for word_list in lists}
    if not held_out:
        return weights, None
    forms = np.split(held_out.form, evidence[held_out].starts[1:-1])
    clusters = [
        sets.cluster(square, np.bincount(concept_forms) * 1.0, THRESHOLD)[concept_forms]
        for concept_forms, square in zip(
            forms, squares(evidence[held_out], held_out.form, pair_chances[held_out]), strict=True
        )
    ]
    return weights, held_out.f_score(np.concatenate(clusters))


def lexstat(word_list, runs):
    """Run LingPy's LexStat-Infomap. Returns its F-score and the seconds that it took."""
    from lingpy import LexStat

    logging.disable(logging.CRITICAL)
    random.seed(1)
    rows = word_list.words.select("lect", "concept", "segments").rows()
    table = {n: [f"L{lect}", f"C{concept}", text, text.split()] for n, (lect, concept, text) in enumerate(rows, 1)}
    start = time.perf_counter()
    lex = LexStat({0: ["doculect", "concept", "ipa", "tokens"]} | table, check=False)
    lex.get_scorer(runs=runs)
    lex.cluster(method="lexstat", cluster_method="infomap", threshold=0.55, ref="found")
    return word_list.f_score([lex[n, "found"] for n in table]), time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--write", action="store_true")
    parser.add_argument("--lexstat", type=int, metavar="RUNS")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        lists = {name: WordList(path, folder) for name, path in LISTS.items()}
        if arguments.write:
            weights = fit(list(lists.values()))[0]
            rows = [
                [name, *(f"{stage[name]:.4f}" if name in stage else "" for stage in weights)] for name in weights[-1]
            ]
            text = "".join("\t".join(row) + "\n" for row in [["sign", "likeness", "regularity", "company"], *rows])
            (ROOT / "schema" / "reference" / "cognate_weights.tsv").write_text(text, encoding="utf-8")
        scores = []
        for name, word_list in lists.items():
            word_list.study.cognates()  # Warm.
            start = time.perf_counter()
            word_list.study.cognates()
            seconds = time.perf_counter() - start
            row = [fit(list(lists.values()), word_list)[1]]
            if arguments.lexstat:
                theirs, their_seconds = lexstat(word_list, arguments.lexstat)
                row += [theirs, their_seconds / seconds]
            scores.append(row)
            print(f"| {name} |", *(f"{value:.3f} |" for value in row), f"{seconds:.2f} s", flush=True)
        print("| Mean |", *(f"{value:.3f} |" for value in np.mean(scores, axis=0)))
        for name in NEVER_TRAINED_ON:
            print(name, WordList(DATA / name, folder).study.cognates())


if __name__ == "__main__":
    main()
