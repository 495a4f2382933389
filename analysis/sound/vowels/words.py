"""Measuring recorded words: their segments, a landmark in each vowel, and the formants there. No study is touched."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from isolect.analysis.arrays import Floats
from isolect.analysis.phonetics.features import Phoneme
from isolect.analysis.phonetics.symbols import without_tone
from isolect.analysis.sound.audio.frames import STEP
from isolect.analysis.sound.audio.marks import Marks
from isolect.analysis.sound.audio.samples import Clip, Unusable, read_clip
from isolect.analysis.sound.model.forced_alignment import ForcedAligner, Heard, hear
from isolect.analysis.sound.vowels import formants

TRACK = np.array([0.2, 0.35, 0.5, 0.65, 0.8])  # shares of the vowel's length
_CONTEXT = 0.05  # seconds heard to each side of marked times
# So many of a vowel's samples at the limit blur its formants.
_MOST_CLIPPED = 0.02


@dataclass
class Word:
    elicitation_id: int
    path: Path
    start: float | None
    end: float | None
    sounds: list[str]  # its segments, but for tones
    positions: list[int]  # theirs among all its segments, from 1
    marks: Marks = field(default_factory=Marks)
    trouble: tuple[str, str] | None = None


@dataclass
class Measured:
    """Rows of measured_words, segment_times and formant_tokens."""

    words: list[dict[str, Any]] = field(default_factory=list)
    segments: list[dict[str, Any]] = field(default_factory=list)
    tokens: list[dict[str, Any]] = field(default_factory=list)


@dataclass
class Voice:
    """What is learned about a participant."""

    phonemes: Mapping[str, Phoneme]
    ceiling: float | None = None
    aligner: ForcedAligner | None = None
    pitch_range: tuple[float, float] = formants.PITCH_RANGE


def learn_and_measure(voice: Voice, sample: Sequence[Word], wanted: set[int]) -> tuple[Voice, Measured]:
    """Learn the voice from a sample of its words, and measure those of them that are wanted."""
    heard = [_hear(word) for word in sample]
    if usable := [one[1] for one in heard if one]:
        voice.aligner = ForcedAligner(voice.phonemes, usable)
        voice.pitch_range = formants.pitch_range([one[0] for one in heard if one][:30])
    chosen = [(word, one) for word, one in zip(sample, heard, strict=True) if word.elicitation_id in wanted]
    return voice, _measure(voice, chosen)


def measure(voice: Voice, words: Sequence[Word]) -> Measured:
    return _measure(voice, [(word, _hear(word)) for word in words])


def _hear(word: Word) -> tuple[Clip, Heard] | None:
    if word.trouble:
        return None
    start, end, times = word.start, word.end, word.marks.times
    if len(times) == len(word.sounds):
        start, end = times[0][0], times[len(times) - 1][1]
    elif word.marks.span:
        start, end = word.marks.span
    try:
        clip = read_clip(word.path, start, end, _CONTEXT if (start, end) != (word.start, word.end) else 0)
        heard = hear(word.sounds, clip.samples)
        if not (times or heard.has_speech):
            raise Unusable("silent", "there is only noise where the word should be")
    except Unusable as unusable:
        word.trouble = (unusable.problem, str(unusable))
        return None
    return clip, heard


def _measure(voice: Voice, words: Sequence[tuple[Word, tuple[Clip, Heard] | None]]) -> Measured:
    measured, poles = Measured(), []
    for word, sound in words:
        times = _times(voice, word, *sound) if sound else {}
        for place, (start, end) in times.items():
            origin = "textgrid" if place in word.marks.times else "aligner"
            row = {"elicitation_id": word.elicitation_id, "position": word.positions[place], "origin": origin}
            measured.segments.append(row | {"start": start, "end": end})
        for place, segment in enumerate(word.sounds):
            if voice.phonemes[segment].kind != "vowel":
                continue
            token: dict[str, Any] = {"elicitation_id": word.elicitation_id, "position": word.positions[place]}
            token |= {"vowel": segment, "category": without_tone(segment)}
            measured.tokens.append(token)
            if sound and place in times:
                poles.append((token, _listen(token, word, place, times[place], *sound)))
                token["f0"] = _hertz(formants.pitch_at(sound[0], token["time"] - sound[0].start, voice.pitch_range))
        problem, detail = word.trouble or (None, None)
        measured.words.append({"elicitation_id": word.elicitation_id, "problem": problem, "detail": detail})
    near = len(formants.AROUND)
    if voice.ceiling is None:
        voice.ceiling = formants.best_ceiling([own[:, :near] for token, own in poles if not token["clipped"]])
    for token, own in poles:
        found = [formants.formants_from(part, voice.ceiling) for part in np.split(own, range(near, own.shape[1]), 1)]
        at_landmark, *track = ({f"f{n}": _hertz(value) for n, value in enumerate(one, 1)} for one in found)
        token |= at_landmark | {"track": [{"time": at} | one for at, one in zip(token["track"], track, strict=True)]}
    for row in measured.words:
        row["ceiling"] = voice.ceiling
    return measured


def _times(voice: Voice, word: Word, clip: Clip, heard: Heard) -> dict[int, tuple[float, float]]:
    """In seconds into the file. Marked times win, and the aligner's make room for them."""
    marked = word.marks.times
    if len(marked) == len(word.sounds):
        return marked
    found = (voice.aligner or ForcedAligner(voice.phonemes, [heard])).boundaries(heard)
    if found is None:
        word.trouble = ("too short", "a word is too short for its segments")
        return marked
    times = {}
    for place, (start, end) in enumerate((found + clip.start).round(6).tolist()):
        start = max([start, *(own[1] for before, own in marked.items() if before < place)])
        end = min([end, *(own[0] for after, own in marked.items() if after > place)])
        if place in marked or end - start > STEP:
            times[place] = marked.get(place, (start, end))
    return times


def _listen(
    token: dict[str, Any], word: Word, place: int, times: tuple[float, float], clip: Clip, heard: Heard
) -> Floats:
    """Fill in all of a vowel's row but its formants, and return the poles around its landmark and along its track."""
    start, end = (time - clip.start for time in times)
    time = word.marks.landmarks[place] - clip.start if place in word.marks.landmarks else _landmark(heard, start, end)
    track = start + (end - start) * TRACK
    token["origin"] = (
        "landmark" if place in word.marks.landmarks else "textgrid" if place in word.marks.times else "aligner"
    )
    token["time"], token["track"] = round(time + clip.start, 6), (track + clip.start).round(6).tolist()
    token["clipped"] = clip.share_clipped(time - 0.03, time + 0.03) > _MOST_CLIPPED
    if token["clipped"]:
        word.trouble = ("clipped", "it was recorded too loud, so that the wave of a vowel is cut off")
    return formants.poles_at(clip, np.concatenate([time + formants.AROUND, track]))


def _landmark(heard: Heard, start: float, end: float) -> float:
    """The vowel's centre of loudness: its middle, unless it fades out or a boundary took in some of a neighbour."""
    times = np.linspace(start, end, 41)
    loudness = np.interp(times, (np.arange(len(heard.loudness)) + 0.5) * STEP, heard.loudness)
    return float(np.average(times, weights=np.exp(3 * loudness)))


def _hertz(value: float) -> float | None:
    return None if np.isnan(value) else round(float(value), 1)
