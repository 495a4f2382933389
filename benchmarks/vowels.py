"""Landmarks against audited boundaries, formants against hand-corrected ones, and the speed of measuring."""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import parselmouth
import polars as pl
import soundfile

from isolect import Study
from isolect.analysis.sound.audio.annotations import read_annotation

DATA = Path(sys.argv[1] if len(sys.argv) > 1 else Path(__file__).parents[2] / "shared" / "data")
# Not looked at while the method was being worked out; nor was every second participant of hillenbrand.
HELD_OUT = ("ben", "ell", "mal", "run")
CEILINGS = {"men": 5000, "women": 5500, "boys": 6500, "girls": 6500}


def measured(folder, words):
    """Load and measure a list. Returns the vowel tokens, and the seconds that measuring took."""
    study = Study(Path(tempfile.mkdtemp(dir=folder)) / "study.duckdb")
    study.load(words)
    start = time.perf_counter()
    study.formants()
    return study.sql("from vowel_tokens"), time.perf_counter() - start


def landmarks(folder):
    """Print how many landmarks lie inside their vowel's audited boundaries."""
    rows = []
    for token in measured(folder, DATA / "voxangeles" / "words.csv")[0].iter_rows(named=True):
        grid = (DATA / "voxangeles" / token["audio"]).with_suffix(".TextGrid")
        vowel = read_annotation(grid, grid.name).tiers[1].stretches[token["position"] - 1]
        rows.append((token["variety"], token["time"] is not None and vowel.start <= token["time"] <= vowel.end))
    hits = pl.DataFrame(rows, ["variety", "inside"], orient="row")
    held_out = hits.filter(pl.col("variety").is_in(HELD_OUT))
    worst = hits.group_by("variety").mean().sort("inside").row(0)
    print(
        f"voxangeles: {hits['inside'].mean():.1%} of {hits.height} landmarks inside the vowel; "
        f"{held_out['inside'].mean():.1%} of {held_out.height} held out; worst {worst[0]} {worst[1]:.1%}"
    )


def formants(folder):
    """Print the mean error of F1 and F2, beside that of Praat's Burg method at the same times."""
    reference = pl.read_csv(DATA / "hillenbrand" / "reference.csv", infer_schema_length=None)
    tokens = measured(folder, DATA / "hillenbrand" / "words.csv")[0].join(reference, "audio")
    errors = []
    for token in tokens.iter_rows(named=True):
        times = (token["start_ms"] + (token["end_ms"] - token["start_ms"]) * np.arange(1, 9) / 10) / 1000
        truth = [np.interp(token["time"], times, [token[f"f{n}_{k}0"] or np.nan for k in range(1, 9)]) for n in (1, 2)]
        sound = parselmouth.Sound(str(DATA / "hillenbrand" / token["audio"]))
        burg = sound.to_formant_burg(maximum_formant=CEILINGS[token["variety"]])
        plain = [burg.get_value_at_time(n, token["time"]) for n in (1, 2)]
        errors.append(np.abs(np.array([[token["f1"], token["f2"]], plain], float) - truth))
    held_out = tokens["participant"].is_in(sorted(set(tokens["participant"]))[1::2]).to_numpy()
    for name, part in (("all", np.array(errors)), ("held out", np.array(errors)[held_out])):
        ours, theirs = np.nanmean(part, axis=0)
        print(
            f"hillenbrand, {name}: F1 {ours[0]:.1f} Hz (Burg {theirs[0]:.1f}), F2 {ours[1]:.1f} Hz "
            f"(Burg {theirs[1]:.1f}, ratio {ours[1] / theirs[1]:.2f}); {tokens['f2'].null_count()} failed"
        )


def speed(folder):
    """Print how many times faster than real time the Arabic words are measured."""
    seconds = sum(soundfile.info(path).duration for path in (DATA / "arabic-speech").rglob("*.flac"))
    print(f"arabic-speech: {seconds / measured(folder, DATA / 'arabic-speech' / 'words.csv')[1]:.0f} times real time")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for benchmark in (landmarks, formants, speed):
            benchmark(scratch)
