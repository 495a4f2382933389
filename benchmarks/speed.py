"""Times isolect on the 613-site Dutch atlas, as ratios to a baseline run in the same process.

Usage: python benchmarks/speed.py [FOLDER]   (the folder of baseline.py and data/; default ../shared)
"""

import runpy
import shutil
import statistics
import sys
import tempfile
import time
from contextlib import nullcontext
from pathlib import Path

from isolect import Study

ROUNDS = 9


def merged_in_pairs(rows):
    """Each two sites as one, whose differing forms become synonyms."""
    pairs = [rows[i : i + 2] for i in range(0, len(rows), 2)]
    return [
        [pair[0][0], *(" / ".join(filter(None, cells)) for cells in list(zip(*pair, strict=True))[1:])]
        for pair in pairs
    ]


def analysis(loaded, measure, read_all=False):
    """From the closed file of the loaded study to committed results; with read_all, on through every mean and bound."""

    def prepare():
        return Study(shutil.copy(loaded, loaded.with_name("work.duckdb")))

    def work(study):
        study.analyze([measure])
        if read_all:
            study.sql("select avg(mean), avg(ci_high - ci_low), avg(word_ci_high - word_ci_low) from variation")

    return prepare, work


def median_seconds(cases):
    """The cases take turns, so that a busy spell hits them all alike. The first round only warms up."""
    times = {name: [] for name in cases}
    for _ in range(ROUNDS + 1):
        for name, (prepare, work) in cases.items():
            with prepare() as prepared:
                start = time.perf_counter()
                work(prepared)
                times[name].append(time.perf_counter() - start)
    return {name: statistics.median(seconds[1:]) for name, seconds in times.items()}


def main(shared, folder):
    atlas = shared / "data" / "gabmap" / "Dutch613.txt"
    header, *rows = (line.split("\t") for line in atlas.read_text("utf-8").splitlines())
    merged = folder / "merged.txt"
    merged.write_text("\n".join("\t".join(row) for row in [header, *merged_in_pairs(rows)]), "utf-8")
    for source in (atlas, merged):
        Study(folder / f"{source.stem}.duckdb").load(source)
    baseline = runpy.run_path(str(shared / "baseline.py"))["mean_and_sd"]
    concepts = [list(forms) for forms in list(zip(*rows, strict=True))[1:]]

    seconds = median_seconds(
        {
            "baseline (B)": (lambda: nullcontext(concepts), baseline),
            "lexical": analysis(folder / "Dutch613.duckdb", "lexical"),
            "  and reading every result": analysis(folder / "Dutch613.duckdb", "lexical", read_all=True),
            "almeida_braun": analysis(folder / "Dutch613.duckdb", "almeida_braun"),
            "pmi": analysis(folder / "Dutch613.duckdb", "pmi"),
            "lexical, sites merged in pairs": analysis(folder / "merged.duckdb", "lexical"),
        }
    )
    for name, value in seconds.items():
        print(f"{name:40} {value:6.3f} s {value / seconds['baseline (B)']:6.2f} B")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1] if sys.argv[1:] else Path(__file__).parents[2] / "shared"), Path(scratch))
