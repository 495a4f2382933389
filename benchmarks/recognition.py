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
    study.load(DATA / "arabic-speech" / "words.csv")
    print(study.phones(PHONES))
    sounds, right = study.sql("from phone_sounds"), []
    for participant in sounds["participant"].unique():
        namer = PairNamer(sounds.filter(sounds["participant"] != participant))
        for *pair, audio, start, end in study.sql(PAIRS, {"participant": participant, "phones": PHONES.split()}).rows():
            right.append(np.array(namer.name(read_clip(DATA / "arabic-speech" / audio, start, end).samples)[0]) == pair)
    print(f"{len(right)} unheard clips: {np.mean(right):.1%} of phones, {np.all(right, 1).mean():.1%} both")


def diphthongs(study):
    study.load(DATA / "an4")
    for names in (["AY"], ["EY", "OW", "all"]):
        start = time.perf_counter()
        said = study.diphthongs(names)
        print(f"{' '.join(names)}: {time.perf_counter() - start:.0f} s", flush=True)
    print(said, "| Diphthong | Round | Candidates | Phones | Words | Change, 95% interval |", sep="\n")
    trials = study.sql("from diphthong_trials order by diphthong = 'all', diphthong, round, share desc, candidate")
    for (name, number), rows in trials.group_by("diphthong", "round", maintain_order=True):
        row = rows.row(0, named=True)
        shares = ", ".join(one + f" {share:.2f}" * (share < 1) for one, share in rows["candidate", "share"].rows())
        change = " ".join(f"{100 * row[one]:+.1f}" for one in ("change", "ci_low", "ci_high")).split()
        accuracies = f"{row['phone_accuracy']:.1%} | {row['word_accuracy']:.1%}"
        if number:
            print(f"| {name} | {number} | {shares} | {accuracies} | {change[0]} ({change[1]} to {change[2]}) |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for benchmark in (phones, diphthongs):
            benchmark(Study(Path(folder) / f"{benchmark.__name__}.duckdb"))
