"""Measuring recorded words: their segments, a landmark in each vowel, and the formants there. No study is touched."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from isolect.analysis.arrays import Floats
from isolect.analysis.phonetics.features import Phoneme
from isolect.analysis.phonetics.symbols import without_tone
from isolect.analysis.sound.audio.frames import STEP
from isolect.analysis.sound.audio.marks import Marks, Times
from isolect.analysis.sound.audio.samples import Clip, Unusable, read_clip
from isolect.analysis.sound.model.forced_alignment import ForcedAligner, Heard, hear
from isolect.analysis.sound.vowels import formants

TRACK = np.array([0.2, 0.35, 0.5, 0.65, 0.8])  # shares of the vowel's length
_CONTEXT = 0.05  # seconds heard to each side of marked times
# So many of a vowel's samples at the limit blur its formants.
_MOST_CLIPPED = 0.02
_CLIPPING_MARGIN = 0.03  # seconds to each side of the landmark: the frames that its formants come from
_WORDS_FOR_PITCH_RANGE = 30
# A landmark is a mean of so many instants, of which one at the peak counts e³ times as much as one in the noise.
_LANDMARK_INSTANTS = 41
_LOUDNESS_WEIGHT = 3


@dataclass
class Word:
    """A recorded word to measure."""

    elicitation_id: int
    path: Path
    start: float | None
    end: float | None
    sounds: list[str]  # its segments, but for tones
    positions: list[int]  # theirs among all its segments, from 1
    marks: Marks = field(default_factory=Marks)
    trouble: tuple[str, str] | None = None  # the problem and its detail, as in recording_problems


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


class _Sound(NamedTuple):
    """A word's samples, and the aligner's features of them."""

    clip: Clip
    heard: Heard


class _Vowel(NamedTuple):
    """A vowel that has been analysed at every ceiling, and waits for its participant's ceiling to be chosen."""

    token: dict[str, Any]  # its row of formant_tokens
    track_times: list[float]
    poles: Floats  # at the frames around its landmark, and then at each time of its track


def learn_and_measure(voice: Voice, sample: Sequence[Word], wanted: set[int]) -> tuple[Voice, Measured]:
    """Learn the voice from a sample of its words, and measure those of them that are wanted."""
    sounds = [_hear(word) for word in sample]
    usable = [sound for sound in sounds if sound]
    if usable:
        voice.aligner = ForcedAligner(voice.phonemes, [sound.heard for sound in usable])
        voice.pitch_range = formants.pitch_range([sound.clip for sound in usable[:_WORDS_FOR_PITCH_RANGE]])
    chosen = [(word, sound) for word, sound in zip(sample, sounds, strict=True) if word.elicitation_id in wanted]
    return voice, _measure(voice, chosen)


def measure(voice: Voice, words: Sequence[Word]) -> Measured:
    """Measure further words of a voice that has been learned."""
    return _measure(voice, [(word, _hear(word)) for word in words])


def _hear(word: Word) -> _Sound | None:
    """Read a word's sound, cut to its marks. If that fails, note the word's `trouble` and return None."""
    if word.trouble:
        return None
    start, end = word.start, word.end
    times = word.marks.times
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
    return _Sound(clip, heard)


def _measure(voice: Voice, words: Sequence[tuple[Word, _Sound | None]]) -> Measured:
    """Make the rows for these words. If the voice has no ceiling yet, it is chosen from their vowels."""
    measured = Measured()
    vowels = [vowel for word, sound in words for vowel in _add_word(measured, voice, word, sound)]
    if voice.ceiling is None:
        unclipped = [vowel for vowel in vowels if not vowel.token["clipped"]]
        voice.ceiling = formants.best_ceiling([vowel.poles[:, : len(formants.AROUND)] for vowel in unclipped])
    for vowel in vowels:
        _add_formants(vowel, voice.ceiling)
    for row in measured.words:
        row["ceiling"] = voice.ceiling
    return measured


def _add_word(measured: Measured, voice: Voice, word: Word, sound: _Sound | None) -> list[_Vowel]:
    """Add a word's rows, as yet without formants, and return the vowels that were found in its sound."""
    times = _times(voice, word, *sound) if sound else {}
    for place, (start, end) in times.items():
        origin = "textgrid" if place in word.marks.times else "aligner"
        row = {"elicitation_id": word.elicitation_id, "position": word.positions[place], "origin": origin}
        measured.segments.append(row | {"start": start, "end": end})
    vowels = []
    for place, segment in enumerate(word.sounds):
        if voice.phonemes[segment].kind != "vowel":
            continue
        token: dict[str, Any] = {"elicitation_id": word.elicitation_id, "position": word.positions[place]}
        token |= {"vowel": segment, "category": without_tone(segment)}
        measured.tokens.append(token)
        if sound and place in times:
            vowels.append(_analyse_vowel(token, word, place, times[place], sound))
            token["f0"] = _hertz(formants.pitch_at(sound.clip, token["time"] - sound.clip.start, voice.pitch_range))
    problem, detail = word.trouble or (None, None)
    measured.words.append({"elicitation_id": word.elicitation_id, "problem": problem, "detail": detail})
    return vowels


def _add_formants(vowel: _Vowel, ceiling: float) -> None:
    """Fill in a vowel's formants, at its landmark and along its track."""

    def columns(poles: Floats) -> dict[str, float | None]:
        return {f"f{number}": _hertz(value) for number, value in enumerate(formants.formants_from(poles, ceiling), 1)}

    around_landmark, *along_track = np.split(vowel.poles, range(len(formants.AROUND), vowel.poles.shape[1]), axis=1)
    vowel.token.update(columns(around_landmark))
    vowel.token["track"] = [
        {"time": time, **columns(poles)} for time, poles in zip(vowel.track_times, along_track, strict=True)
    ]


def _times(voice: Voice, word: Word, clip: Clip, heard: Heard) -> Times:
    """Where each segment lies, in seconds into the file. Marked times win, and the aligner's make room for them."""
    marked = word.marks.times
    if len(marked) == len(word.sounds):
        return marked
    aligned = (voice.aligner or ForcedAligner(voice.phonemes, [heard])).boundaries(heard)
    if aligned is None:
        word.trouble = ("too short", "a word is too short for its segments")
        return marked
    times = {}
    for place, (start, end) in enumerate((aligned + clip.start).round(6).tolist()):
        start = max([start, *(span[1] for before, span in marked.items() if before < place)])
        end = min([end, *(span[0] for after, span in marked.items() if after > place)])
        if place in marked or end - start > STEP:
            times[place] = marked.get(place, (start, end))
    return times


def _analyse_vowel(token: dict[str, Any], word: Word, place: int, span: tuple[float, float], sound: _Sound) -> _Vowel:
    """Place a vowel's landmark, note it in the vowel's row, and find the poles there and along the track."""
    clip = sound.clip
    start, end = (time - clip.start for time in span)
    if place in word.marks.landmarks:
        time = word.marks.landmarks[place] - clip.start
        token["origin"] = "landmark"
    else:
        time = _landmark(sound.heard, start, end)
        token["origin"] = "textgrid" if place in word.marks.times else "aligner"
    token["time"] = round(time + clip.start, 6)
    token["clipped"] = clip.share_clipped(time - _CLIPPING_MARGIN, time + _CLIPPING_MARGIN) > _MOST_CLIPPED
    if token["clipped"]:
        word.trouble = ("clipped", "it was recorded too loud, so that the wave of a vowel is cut off")
    track = start + (end - start) * TRACK
    poles = formants.poles_at(clip, np.concatenate([time + formants.AROUND, track]))
    return _Vowel(token, (track + clip.start).round(6).tolist(), poles)


def _landmark(heard: Heard, start: float, end: float) -> float:
    """The vowel's centre of loudness: its middle, unless it fades out or a boundary took in some of a neighbour."""
    times = np.linspace(start, end, _LANDMARK_INSTANTS)
    loudness = np.interp(times, (np.arange(len(heard.loudness)) + 0.5) * STEP, heard.loudness)
    return float(np.average(times, weights=np.exp(_LOUDNESS_WEIGHT * loudness)))


def _hertz(value: float) -> float | None:
    """A frequency as it is stored: to a tenth of a hertz, and None for NaN."""
    return None if np.isnan(value) else round(float(value), 1)
