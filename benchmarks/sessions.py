"""`isolect segment` on two-hour sessions made of Arabic words, with noise, redone items and drift."""

import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import polars as pl
import soundfile
import soxr

from isolect import Study

DATA = Path(__file__).parents[2] / "shared" / "data" / "arabic-speech"
RATE = 48_000
SECONDS = 7200
DRIFT = 200e-6  # How much faster the recorder's clock runs than the log's.
OFFSET = 7.3  # Seconds by which the recording starts before the log.
COMMAND = "from isolect.cli import main; main(); print(open('/proc/self/status').read())"


def build(folder, seed, noise_db, pauses, beeps=2):
    """Write session.wav and session.log. Returns the true beeps, and the loudest moment and extent of each item."""
    random = np.random.default_rng(seed)
    words = pl.read_csv(DATA / "words.csv").sort("participant", "concept", "repetition")
    clips = [soxr.resample(soundfile.read(DATA / path, dtype="float32")[0], 16_000, RATE) for path in words["audio"]]
    sounds = []
    lines = ["SyncBeep\t2.0\t3.0"]
    truth = {}
    now = 4.0

    def show(label, clip):
        """Add a page to the log and its word to the sound. Returns the word's loudest moment, start and end.

        The word comes after a moment's thought, and the click of the key at about its end.
        """
        nonlocal now
        at = now + random.uniform(*pauses)
        end = at + 1 + random.uniform(-0.2, pauses[1])
        lines.append(f"{label}\t{now:.3f}\t{end:.3f}")
        at = at * (1 + DRIFT) + OFFSET
        now = end
        sounds.append((at, clip * random.uniform(0.15, 0.5) / np.abs(clip).max()))
        sounds.append((end * (1 + DRIFT) + OFFSET, random.normal(0, 0.02, 400) * np.exp(-np.arange(400) / 80)))
        return at + np.convolve(clip**2, np.ones(480), "same").argmax() / RATE, at, at + 1

    for number in range(10_000):
        if now > SECONDS - 40:
            break
        show(f"no_content_intro_w{number}", clips[random.integers(len(clips))])
        for repetition in range(3):
            label, clip = f"w{number}_eng_utter_0{repetition + 1}", clips[(3 * number + repetition) % len(clips)]
            if random.random() < 0.05:
                show(random.choice(["BAD_ITEM_", ""]) + label, clip)
            truth[f"w{number}", repetition + 1] = show(label, clip)
    lines.append(f"SyncBeep\t{now + 1:.3f}\t{now + 2:.3f}")
    times = [logged * (1 + DRIFT) + OFFSET for logged in (2.0, round(now + 1, 3))][:beeps]
    sounds += [(at, 0.1 * np.sign(np.sin(2 * np.pi * 450 * (np.arange(RATE) + 0.5) / RATE))) for at in times]
    write_recording(folder / "session.wav", sounds, noise_db, random)
    (folder / "session.log").write_text("\n".join(lines))
    return times, truth


def write_recording(path, sounds, noise_db, random):
    """Write the sounds, each at its time, over noise and mains hum, a minute at a time."""
    with soundfile.SoundFile(path, "w", RATE, 1, "PCM_16") as file:
        for first in range(0, (SECONDS + 20) * RATE, 60 * RATE):
            hum = 0.003 * np.sin(np.arange(60 * RATE) * 100 * np.pi / RATE)
            block = random.normal(0, 10 ** (noise_db / 20), 60 * RATE) + hum
            for at, sound in sounds:
                start = round(at * RATE) - first
                if -len(sound) < start < len(block):
                    part = sound[max(-start, 0) : len(block) - start]
                    block[max(start, 0) : max(start, 0) + len(part)] += part
            file.write(block)


def trial(name, **conditions):
    """Build a session, cut it in a process of its own, and print a row of the table."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        beeps, truth = build(folder, **conditions)
        command = ["-c", COMMAND, "segment", "s.duckdb", "session.wav", "session.log", "--variety", "A"]
        start = time.perf_counter()
        said = subprocess.run([sys.executable, *command], cwd=folder, capture_output=True, text=True, check=True).stdout
        seconds = time.perf_counter() - start
        memory = int(re.search(r"VmHWM:\s*(\d+)", said)[1]) / 1e6  # The peak, from kB to GB.
        cuts = (
            Study(folder / "s.duckdb")
            .sql("""select concept, repetition, start, "end", extra['doubt'] from forms""")
            .rows()
        )
    # A cut is right if it holds the word's loudest moment, and no other word's.
    peaks = np.sort([peak for peak, *_ in truth.values()])
    right = sum(
        start < truth[concept, repetition][0] < end and np.ptp(np.searchsorted(peaks, [start, end])) == 1
        for concept, repetition, start, end, _ in cuts
    )
    found_beeps = [float(word) for word in re.findall(r"(\d+\.\d{3}) s", said)]
    print(
        f"| {name} | {1000 * np.abs(np.array(found_beeps) - beeps).max():.1f} ms | "
        f"{right / len(truth):.2%} of {len(truth):,} | "
        f"{len(cuts) - right} | {sum(bool(cut[4]) for cut in cuts)} | {SECONDS / seconds:.0f} | {memory:.2f} GB |",
        flush=True,
    )


if __name__ == "__main__":
    print("| Session | Beeps off by | Right | Wrong | Doubted | Times real time | Memory |")
    trial("Quiet room", seed=1, noise_db=-60, pauses=(0.3, 1.5))
    trial("Noisy room", seed=2, noise_db=-38, pauses=(0.3, 1.5))
    trial("Hurried", seed=3, noise_db=-50, pauses=(0.05, 0.5))
    trial("One beep", seed=4, noise_db=-50, pauses=(0.3, 1.5), beeps=1)
