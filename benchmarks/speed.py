"""Times isolect against baselines that are run in turn with it, and prints a Markdown table.

Usage: python benchmarks/speed.py [FOLDER]   (the folder of baseline.py and data/; default ../shared)
"""

import os
import random
import re
import runpy
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import nullcontext
from pathlib import Path

import duckdb

from isolect import Study

ROUNDS = 7
ISOLECT = [str(Path(sys.executable).with_name("isolect"))]
WITH_MEMORY = [sys.executable, "-c", "from isolect.cli import main; main(); print(open('/proc/self/status').read())"]
PAIRS = """
    create table pairs as
    select a.form as a, b.form as b from forms as a join forms as b using (concept)
    where concept in (select concept from concepts order by concept_id limit 3) limit 1000000
"""


def merged_in_pairs(rows):
    """Merge each two sites into one, whose differing forms become synonyms."""
    pairs = [rows[i : i + 2] for i in range(0, len(rows), 2)]
    return [
        [pair[0][0], *(" / ".join(filter(None, cells)) for cells in list(zip(*pair, strict=True))[1:])]
        for pair in pairs
    ]


def fresh_copy(loaded):
    return shutil.copy(loaded, loaded.with_name("work.duckdb"))


def analysis(loaded, measure, read_all=False):
    """A case that goes from the closed file of a loaded study to committed results.

    With `read_all`, it goes on to read every mean and bound.
    """

    def work(study):
        study.analyze([measure])
        if read_all:
            study.sql("select avg(mean), avg(ci_high - ci_low), avg(word_ci_high - word_ci_low) from variation")

    return lambda: Study(fresh_copy(loaded)), work


def process(*command, prepare=lambda: None):
    """A case that runs a command in a process of its own."""
    return lambda: nullcontext(prepare()), lambda _: subprocess.run(command, check=True, capture_output=True)


def median_seconds(cases, rounds=ROUNDS):
    """The median time of each case, which is an untimed function that prepares and a timed one that works.

    The cases take turns, so that a busy spell hits them all alike. The first round only warms up.
    """
    times = {name: [] for name in cases}
    for _ in range(rounds + 1):
        for name, (prepare, work) in cases.items():
            with prepare() as prepared:
                start = time.perf_counter()
                work(prepared)
                times[name].append(time.perf_counter() - start)
    return {name: statistics.median(seconds[1:]) for name, seconds in times.items()}


def on_the_atlas(shared, folder):
    """Time the measures and commands on Dutch613 against the baseline B. Returns the path of the loaded study."""
    atlas = shared / "data" / "gabmap" / "Dutch613.txt"
    header, *rows = (line.split("\t") for line in atlas.read_text("utf-8").splitlines())
    (folder / "merged.txt").write_text("\n".join("\t".join(row) for row in [header, *merged_in_pairs(rows)]), "utf-8")
    loaded, merged, work, new = (folder / f"{name}.duckdb" for name in ("atlas", "merged", "work", "new"))
    Study(loaded).load(atlas)
    Study(merged).load(folder / "merged.txt")
    baseline = runpy.run_path(str(shared / "baseline.py"))
    concepts = baseline["read_atlas"](atlas)
    gabmap = (*ISOLECT, "analyze", work, "--measure", "gabmap_tokenised")
    seconds = median_seconds(
        {
            "B": (lambda: nullcontext(concepts), baseline["mean_and_sd"]),
            "`lexical`": analysis(loaded, "lexical"),
            "`lexical`, and reading every mean and interval": analysis(loaded, "lexical", read_all=True),
            "`lexical`, with the sites merged in pairs": analysis(merged, "lexical"),
            "`almeida_braun`": analysis(loaded, "almeida_braun"),
            "`pmi`, with the learning of its costs": analysis(loaded, "pmi"),
            "`isolect analyze --measure gabmap_tokenised`": process(*gabmap, prepare=lambda: fresh_copy(loaded)),
            "`isolect load`": process(*ISOLECT, "load", new, atlas, prepare=lambda: new.unlink(missing_ok=True)),
        }
    )
    corner = folder / "corner.duckdb"
    (folder / "corner.txt").write_text("\n".join("\t".join(row) for row in [header, *rows[:100]]), "utf-8")
    Study(corner).load(folder / "corner.txt")
    Study(corner).cognates()
    out = folder / "out"
    slow = {f"`{name}`, 100 sites": analysis(corner, name) for name in ("phone_frequency", "surprisal")}
    slow["`isolect run`"] = process(*ISOLECT, "run", atlas, "-o", out, prepare=lambda: shutil.rmtree(out, True))
    for name, value in (seconds | median_seconds(slow, 1)).items():
        print(f"| {name} | {value:.2f} s | {value / seconds['B']:.2f} B |", flush=True)
    return loaded


def plain_levenshtein(a, b):
    """Levenshtein distance in plain Python. It compares characters, which spares it the segmenting."""
    row = list(range(len(b) + 1))
    for i, one in enumerate(a, 1):
        above, row = row, [i]
        for j, other in enumerate(b):
            row.append(min(above[j] + (one != other), above[j + 1] + 1, row[j] + 1))
    return row[-1]


def in_sql(loaded, folder):
    """Time `ipa_levenshtein` against a function that a user would register with DuckDB."""
    study = Study(shutil.copy(loaded, folder / "pairs.duckdb"))
    study.sql(PAIRS, write=True)
    plain = duckdb.connect(shutil.copy(study.path, folder / "plain.duckdb"))
    plain.create_function("plain", plain_levenshtein, [plain.sqltype("varchar")] * 2, plain.sqltype("integer"))
    cases = {
        "ours": (lambda: study, lambda study: study.sql("select sum(ipa_levenshtein(a, b)) from pairs")),
        "plain": (
            lambda: nullcontext(plain),
            lambda plain: plain.execute("select sum(plain(a, b)) from pairs").fetchall(),
        ),
    }
    ours, theirs = median_seconds(cases, 3).values()
    print(
        f"| `ipa_levenshtein`, a million pairs | {ours:.2f} s | {theirs / ours:.0f} times a plain Python UDF |",
        flush=True,
    )


def starting(loaded):
    """Time the start of the command against importing DuckDB."""
    seconds = median_seconds(
        {
            "duckdb": process(sys.executable, "-c", "import duckdb"),
            "`isolect --help`": process(*ISOLECT, "--help"),
            '`isolect sql STUDY "select 1"`': process(*ISOLECT, "sql", loaded, "select 1"),
        },
        3 * ROUNDS,
    )
    for name, value in list(seconds.items())[1:]:
        print(f"| {name} | {value:.2f} s | {value / seconds['duckdb']:.1f} times `import duckdb` |", flush=True)


def generated(n_varieties):
    """A word list of 100 concepts with three roots each and random sound changes, as CSV.

    A tenth of the cells have a synonym.
    """
    rng = random.Random(1)
    lines = ["variety,concept,form"]
    for concept in range(100):
        roots = [[rng.choice(sounds) for sounds in ("ptkbdsmnlr", "aeiou") * 3] for _ in range(3)]
        for variety in range(n_varieties):
            n_forms = 2 if rng.random() < 0.1 else 1
            for root in rng.sample(roots, n_forms):
                form = "".join(rng.choice("ʃxəɛ") if rng.random() < 0.1 else sound for sound in root)
                lines.append(f"v{variety},c{concept},{form}")
    return "\n".join(lines)


def growing(folder):
    """Print the time and peak memory of an analysis as the number of varieties doubles."""
    for n_varieties in (1250, 2500, 5000):
        words, study = folder / "generated.csv", folder / f"{n_varieties}.duckdb"
        words.write_text(generated(n_varieties), "utf-8")
        Study(study).load(words)
        start = time.perf_counter()
        said = subprocess.run([*WITH_MEMORY, "analyze", study, "--measure", "lexical"], check=True, capture_output=True)
        seconds = time.perf_counter() - start
        memory = int(re.search(rb"VmHWM:\s*(\d+)", said.stdout)[1]) / 1e6  # The peak, from kB to GB.
        n_pairs = n_varieties * (n_varieties - 1) / 2
        per_pair = 1e6 * seconds / n_pairs
        print(
            f"| {n_varieties:,} varieties | {seconds:.1f} s | {per_pair:.1f} µs a pair, {memory:.1f} GB |", flush=True
        )
        study.unlink()


if __name__ == "__main__":
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed copy has its bytecode.
    shared_folder = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[2] / "shared"
    with tempfile.TemporaryDirectory() as scratch:
        atlas = on_the_atlas(shared_folder, Path(scratch))
        in_sql(atlas, Path(scratch))
        starting(atlas)
        growing(Path(scratch))
