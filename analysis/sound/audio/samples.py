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
_OVERRUN_SECONDS = 0.02  # A word's end may have been rounded up beyond the end of its file.
# A header's length is believed if it is this close to the truth, or is the placeholder of a recorder that streams.
_HEADER_SLACK_BYTES = 64
_STREAMING_LENGTH = 0x7FFF0000
# A sample is at the limit if it is this near the peak. A few such neighbours also occur in an intact wave.
_AT_LIMIT = 0.9998
_MOST_FLAT_BY_CHANCE = 4


class Unusable(Exception):
    """Raised for a recording that cannot be measured. `problem` is a short label to count by."""

    def __init__(self, problem: str, detail: str) -> None:
        super().__init__(detail)
        self.problem = problem


@dataclass(frozen=True)
class Clip:
    """A stretch of a sound file, in one channel."""

    samples: Floats  # at RATE
    start: float  # seconds into the file
    clipped: Floats  # the times of the samples that hit the limit, from the clip's start
    file_rate: int

    def share_clipped(self, start: float, end: float) -> float:
        """The share of the samples between two times of the clip that hit the limit."""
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
    """A sound file's length in seconds, or None if it cannot be read."""
    try:
        with open_sound(path) as file:
            return float(file.frames / file.samplerate)
    except Unusable:
        return None


def read_clip(path: Path, start: float | None, end: float | None, context: float = 0.0) -> Clip:
    """Read a stretch of a sound file, with `context` seconds more on each side, or raise `Unusable`.

    Of several channels the loudest is taken: a mean would halve, or cancel, a voice that is on one of them.
    """
    with open_sound(path) as file:
        rate = file.samplerate
        first, last = _checked_span(file, start, end)
        first_sample = round(max(first - context, 0) * rate)
        n_wanted = max(min(round((last + context) * rate), file.frames) - first_sample, 0)
        try:
            file.seek(first_sample)
            channels = file.read(n_wanted, always_2d=True)
        except soundfile.LibsndfileError:
            raise Unusable("truncated", "it breaks off, or is damaged") from None
    if len(channels) < n_wanted - rate // 10:  # The length of an MP3 may be an estimate.
        raise Unusable("truncated", "it is shorter than its header says")
    if len(channels) < rate // 20:
        raise Unusable("too short", "the word has under 50 ms")
    if not np.isfinite(channels).all():
        raise Unusable("unreadable", "it holds samples that are not numbers")
    samples = channels[:, channels.var(axis=0).argmax()]
    if np.ptp(samples) < 2 * _SILENCE:
        raise Unusable("silent", "there is no sound where the word should be")
    resampled = soxr.resample(samples - samples.mean(), rate, RATE)
    return Clip(resampled, first_sample / rate, _clipped(samples) / rate, rate)


def _checked_span(file: soundfile.SoundFile, start: float | None, end: float | None) -> tuple[float, float]:
    """A word's start and end in seconds, once it is sure that the file has them. None is the file's own edge."""
    length = file.frames / file.samplerate
    first = start or 0.0
    last = length if end is None else end
    if last > length + _OVERRUN_SECONDS or first >= length:
        raise Unusable("truncated", f"it ends at {length:.2f} s, before the word does")
    if end is None and _was_cut_short(file):
        raise Unusable("truncated", "it is shorter than its header says")
    if last - first > LONGEST_CLIP_SECONDS:
        raise Unusable("too long", f"a word takes {last - first:,.0f} s of it: give its start and end")
    return first, last


def samples_or_problem(path: Path, start: float | None, end: float | None) -> tuple[Floats, int] | str:
    """A stretch's samples and their rate or, if it is unusable, the label of its problem."""
    try:
        return read_clip(path, start, end).samples, RATE
    except Unusable as unusable:
        return unusable.problem


def _was_cut_short(file: soundfile.SoundFile) -> bool:
    """Whether the file holds less than its header says. libsndfile mends the header, but logs that it did."""
    sizes = re.findall(r"(?:data|SSND) *: *(\d+) \(should be (\d+)\)", file.extra_info)
    return any(int(real) + _HEADER_SLACK_BYTES < int(declared) < _STREAMING_LENGTH for declared, real in sizes)


def _clipped(samples: Floats) -> Floats:
    """The places where the wave is flat at its peak. That need not be full scale: it may have been turned down."""
    top = np.abs(samples) >= _AT_LIMIT * np.abs(samples).max()
    flat = top[1:] & top[:-1]
    return np.flatnonzero(flat).astype(np.float64) if flat.sum() > _MOST_FLAT_BY_CHANCE else np.zeros(0)
