"""Phone recognition on Arabic words, and the diphthong trials on AN4, as Markdown. It takes some minutes."""

import tempfile
import time
from pathlib import Path

import numpy as np

from isolect import Study
from isolect.analysis.sound.audio.samples import read_clip
from isolect.analysis.sound.phones.clips import PairNamer

DATA = Path(__file__).parents[2] / "shared" / "data"
PHONES = "l ʔ u aː n s t d"
PAIRS = """
    select one.segment, other.segment, one.audio, one.start, other."end"
    from phone_tokens as one join phone_tokens as other using (elicitation_id)
    where other.position = one.position + 1 and one.participant = $participant
        and list_has_all($phones, [one.segment, other.segment])
"""


def phones(study):
    """Print how well phones are named, singly and in clips of two from a participant who was left out."""
    study.load(DATA / "arabic-speech" / "words.csv")
    print(study.phones(PHONES))
    sounds = study.sql("from phone_sounds")
    right = []
    for participant in sounds["participant"].unique():
        namer = PairNamer(sounds.filter(sounds["participant"] != participant))
        for *pair, audio, start, end in study.sql(PAIRS, {"participant": participant, "phones": PHONES.split()}).rows():
            clip = read_clip(DATA / "arabic-speech" / audio, start, end)
            right.append(np.array(namer.name(clip.samples)[0]) == pair)
    print(f"{len(right)} unheard clips: {np.mean(right):.1%} of phones, {np.all(right, 1).mean():.1%} both")


def diphthongs(study):
    """Print the time that the trials take, and a table of their rounds."""
    study.load(DATA / "an4")
    for names in (["AY"], ["EY", "OW", "all"]):
        start = time.perf_counter()
        said = study.diphthongs(names)
        print(f"{' '.join(names)}: {time.perf_counter() - start:.0f} s", flush=True)
    print(said, "| Diphthong | Round | Candidates | Phones | Words | Change, 95% interval |", sep="\n")
    trials = study.sql("from diphthong_trials order by diphthong = 'all', diphthong, round, share desc, candidate")
    for (name, number), rows in trials.group_by("diphthong", "round", maintain_order=True):
        row = rows.row(0, named=True)
        shares = ", ".join(
            f"{candidate} {share:.2f}" if share < 1 else candidate
            for candidate, share in rows["candidate", "share"].rows()
        )
        change, low, high = (f"{100 * row[column]:+.1f}" for column in ("change", "ci_low", "ci_high"))
        accuracies = f"{row['phone_accuracy']:.1%} | {row['word_accuracy']:.1%}"
        if number:
            print(f"| {name} | {number} | {shares} | {accuracies} | {change} ({low} to {high}) |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for benchmark in (phones, diphthongs):
            benchmark(Study(Path(folder) / f"{benchmark.__name__}.duckdb"))
