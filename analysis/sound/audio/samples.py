"""Reading a stretch of a sound file, as one channel at one rate, or saying what is wrong with it."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile
import soxr

from isolect.analysis.arrays import Floats

RATE = 16_000
# Far above any word or prompted sentence. Aligning takes memory by frames times segments.
LONGEST_CLIP_SECONDS = 60
# The least step of 16 bits is 3e-5, and dither reaches a few steps.
_SILENCE = 2e-4


class Unusable(Exception):
    """`problem` is one word for counting; the message says more."""

    def __init__(self, problem: str, detail: str) -> None:
        super().__init__(detail)
        self.problem = problem


@dataclass(frozen=True)
class Clip:
    samples: Floats  # at RATE
    start: float  # seconds into the file
    clipped: Floats  # the times of the samples that hit the limit, from the clip's start
    file_rate: int

    def share_clipped(self, start: float, end: float) -> float:
        return float(((start <= self.clipped) & (self.clipped < end)).sum() / ((end - start) * self.file_rate))

    @property
    def bandwidth(self) -> float:
        """The highest frequency that it can hold."""
        return min(self.file_rate, RATE) / 2


def open_sound(path: Path) -> soundfile.SoundFile:
    if not path.is_file():
        raise Unusable("missing", "there is no such file")
    try:
        return soundfile.SoundFile(path)
    except soundfile.LibsndfileError as error:
        raise Unusable("unreadable", f"it is no WAV, FLAC, AIFF or MP3 sound ({error.error_string})") from None


def duration_of(path: Path) -> float | None:
    try:
        with open_sound(path) as file:
            return float(file.frames / file.samplerate)
    except Unusable:
        return None


def read_clip(path: Path, start: float | None, end: float | None, context: float = 0.0) -> Clip:
    """Of several channels, the loudest: a mean would halve, or cancel, a voice that is on one of them."""
    with open_sound(path) as file:
        rate, length = file.samplerate, file.frames / file.samplerate
        first, last = start or 0.0, length if end is None else end
        if last > length + 0.02 or first >= length:
            raise Unusable("truncated", f"it ends at {length:.2f} s, before the word does")
        if end is None and _was_cut_short(file):
            raise Unusable("truncated", "it is shorter than its header says")
        if last - first > LONGEST_CLIP_SECONDS:
            raise Unusable("too long", f"a word takes {last - first:,.0f} s of it: give its start and end")
        first, last = max(first - context, 0), last + context
        wanted = max(min(round(last * rate), file.frames) - round(first * rate), 0)
        try:
            file.seek(round(first * rate))
            channels = file.read(wanted, always_2d=True)
        except soundfile.LibsndfileError:
            raise Unusable("truncated", "it breaks off, or is damaged") from None
    if len(channels) < wanted - rate // 10:  # The length of an MP3 may be an estimate.
        raise Unusable("truncated", "it is shorter than its header says")
    if len(channels) < rate // 20:
        raise Unusable("too short", "the word has under 50 ms")
    if not np.isfinite(channels).all():
        raise Unusable("unreadable", "it holds samples that are not numbers")
    samples = channels[:, channels.var(axis=0).argmax()]
    if np.ptp(samples) < 2 * _SILENCE:
        raise Unusable("silent", "there is no sound where the word should be")
    resampled = soxr.resample(samples - samples.mean(), rate, RATE)
    return Clip(resampled, round(first * rate) / rate, _clipped(samples) / rate, rate)


def samples_or_problem(path: Path, start: float | None, end: float | None) -> tuple[Floats, int] | str:
    try:
        return read_clip(path, start, end).samples, RATE
    except Unusable as unusable:
        return unusable.problem


def _was_cut_short(file: soundfile.SoundFile) -> bool:
    """libsndfile mends such a header, and says so in its log. A recorder that streams writes a length of 2³¹ or so."""
    sizes = re.findall(r"(?:data|SSND) *: *(\d+) \(should be (\d+)\)", file.extra_info)
    return any(int(real) + 64 < int(declared) < 0x7FFF0000 for declared, real in sizes)


def _clipped(samples: Floats) -> Floats:
    """Neighbours at the very top of the wave, wherever that lies: it may have been scaled down since."""
    top = np.abs(samples) >= 0.9998 * np.abs(samples).max()
    flat = top[1:] & top[:-1]
    return np.flatnonzero(flat).astype(np.float64) if flat.sum() > 4 else np.zeros(0)
