"""How many word pairs each measure aligns otherwise than the experts of the Benchmark Database for Phonetic Alignments.

Usage: python benchmarks/alignments.py [FOLDER]   (folders of .msa files; default ../shared/data/alignments)
With LingPy installed (pip install lingpy), its SCA is scored on the same pairs.
"""

import csv
import random
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from isolect import Study

MEASURES = ("pmi", "lexical", "features_default", "almeida_braun", "heeringa")
PAIRS = 5_000
GAPS = ("-", "_", "+", None)


def read_alignments(folder):
    """Read the experts' alignments: for each word, the aligned row of each site."""
    words = {}
    for path in sorted(folder.glob("*.msa")):
        rows = [line.split("\t") for line in path.read_text("utf-8").splitlines()[2:] if "\t" in line]
        words[path.stem] = [
            (site.rstrip("."), row) for site, *row in rows if site.rstrip(".") not in ("LOCAL", "SWAPS")
        ]
    return words


def segments(row):
    return [segment for segment in row if segment not in GAPS]


def links(a, b):
    """The pairs of positions that two aligned rows put in one column."""
    return [
        (len(segments(a[:k])), len(segments(b[:k]))) for k in range(len(a)) if a[k] not in GAPS and b[k] not in GAPS
    ]


def draw_pairs(words, seed=1):
    """Draw random pairs of sites' rows for one word, leaving out pairs with equal forms."""
    rng, pairs = random.Random(seed), []
    while len(pairs) < PAIRS:
        (_, a), (_, b) = rng.sample(rng.choice(list(words.values())), 2)
        if segments(a) != segments(b):
            pairs.append((a, b))
    return pairs


def study_of(words, folder):
    """Load the words, without their gaps, into a new study."""
    with (folder / "words.csv").open("w", encoding="utf-8", newline="") as file:
        rows = [(site, word, " ".join(segments(row))) for word, sites in words.items() for site, row in sites]
        csv.writer(file).writerows([("variety", "concept", "segments"), *rows])
    study = Study(folder / "study.duckdb")
    study.load(folder / "words.csv")
    return study


def aligned_by(study, measure, pairs):
    """The pairs as one of isolect's measures aligns them."""
    sides = [[segments(pair[side]) for pair in pairs] for side in (0, 1)]
    aligned = study.sql("select ipa_align(a, b, ?) from (select unnest(?) as a, unnest(?) as b)", [measure, *sides])
    return [([column["a"] for column in row], [column["b"] for column in row]) for row in aligned.to_series().to_list()]


def aligned_by_sca(pairs):
    """The pairs as LingPy's SCA aligns them."""
    from lingpy import Pairwise

    aligner = Pairwise([(" ".join(segments(a)), " ".join(segments(b))) for a, b in pairs])
    aligner.align()
    return [(a, b) for a, b, _ in aligner.alignments]


def error_rate(pairs, aligned):
    """The share of pairs that are aligned otherwise than by the experts."""
    return sum(links(*gold) != links(*ours) for gold, ours in zip(pairs, aligned, strict=True)) / len(pairs)


def main(root):
    for folder in sorted(path for path in root.iterdir() if path.is_dir()):
        words = read_alignments(folder)
        pairs = draw_pairs(words)
        with tempfile.TemporaryDirectory() as scratch:
            study = study_of(words, Path(scratch))
            study.analyze("pmi")
            by_method = {measure: aligned_by(study, measure, pairs) for measure in MEASURES}
        if find_spec("lingpy"):
            by_method["LingPy SCA"] = aligned_by_sca(pairs)
        for name, alignments in by_method.items():
            print(f"{folder.name:12} {name:18} {error_rate(pairs, alignments):6.1%} misaligned")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[2] / "shared" / "data" / "alignments")
