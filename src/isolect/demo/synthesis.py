"""Synthetic speech: a buzz or a hiss through a row of resonators, one segment after another."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from isolect.analysis.arrays import Floats
from isolect.analysis.costs.spectral import friction_of, usual_formants
from isolect.analysis.phonetics.features import Phoneme, phoneme_of
from isolect.analysis.sound.audio.samples import RATE
from isolect.analysis.sound.model.sound_classes import class_of, usual_seconds

# The levels of voice and of noise in each class of sound.
_SOURCES = {
    "vowel": (1.0, 0.0),
    "close vowel": (0.8, 0.0),
    "approximant": (0.25, 0.0),
    "nasal": (0.25, 0.0),
    "voiced fricative": (0.12, 0.04),
    "voiced stop": (0.08, 0.0),
    "sibilant": (0.0, 0.2),
    "fricative": (0.0, 0.05),
    "stop": (0.0, 0.01),
}
# The samples over which one segment fades into the next.
_FADE = RATE // 100


@dataclass(frozen=True)
class Voice:
    """How one synthetic participant sounds. The pitch is in hertz."""

    pitch: float = 120
    size: float = 1.0  # of all formants, against a man's
    accent: tuple[float, float] = (1.0, 1.0)  # further factors on the F1 and F2 of open vowels


@dataclass(frozen=True)
class Spoken:
    """A synthesised word, with the true times and formants of its segments."""

    samples: Floats
    edges: Floats  # of the segments, in seconds
    formants: Floats  # by segment


def speak(segments: Sequence[str], voice: Voice, random: np.random.Generator) -> Spoken:
    """Synthesise a word. Each segment's length and formants vary a little at random."""
    phonemes = [phoneme_of(segment) for segment in segments]
    lengths = [round(usual_seconds(phoneme) * random.uniform(0.85, 1.15) * RATE) for phoneme in phonemes]
    edges = np.cumsum([0, *lengths])
    buzz = _buzz(voice.pitch, edges[-1] + _FADE)
    samples = np.zeros(len(buzz))
    formants = []
    for phoneme, first, length in zip(phonemes, edges, lengths, strict=False):
        accent = (*voice.accent, 1) if class_of(phoneme) == "vowel" else 1
        formants.append(np.array(usual_formants(phoneme)) * voice.size * accent * random.normal(1, 0.025, 3))
        higher_formants = np.arange(3500, 8000, 1000) * voice.size
        part = slice(first, first + length + _FADE)
        sound = _sound_of(phoneme, (*formants[-1], *higher_formants), buzz[part], random)
        envelope = np.interp(np.arange(length + _FADE), [0, _FADE, length, length + _FADE], [0, 1, 1, 0])
        samples[part] += sound * envelope
    return Spoken(samples * 0.1, (edges + _FADE / 2) / RATE, np.array(formants))


def _buzz(pitch: float, n_samples: int) -> Floats:
    """The sound of the vocal folds, with a pitch that falls a little over the word."""
    cycles = np.cumsum(pitch * np.linspace(1.08, 0.92, n_samples) / RATE)
    phase = (cycles + 0.5) % 1 - 0.5
    # The sum of all the harmonics below half the rate, in closed form.
    terms = 2 * int(RATE / 2.2 / pitch) + 1
    return np.asarray(np.sinc(terms * phase) / np.sinc(phase))


def _sound_of(phoneme: Phoneme, formants: Sequence[float], buzz: Floats, random: np.random.Generator) -> Floats:
    """Mix one segment from the buzz through its formants, and noise around its frequency of friction."""
    sound_class = class_of(phoneme)
    hertz = np.fft.rfftfreq(2 * len(buzz), 1 / RATE)
    tract = 1 / (1 + 1j * hertz / 150)  # The voice falls by 6 dB an octave.
    if sound_class in ("nasal", "voiced stop", "voiced fricative"):
        tract = tract * _resonator(hertz, 260, 120)  # A low murmur.
    for centre in formants:
        tract = tract * _resonator(hertz, centre, 60 + centre / 40)
    hiss = _resonator(hertz, friction_of(phoneme), 1500) * hertz
    voice_level, noise_level = _SOURCES[sound_class]
    return voice_level * _filtered(buzz, tract) + noise_level * _filtered(random.normal(size=len(buzz)), hiss)


def _resonator(hertz: np.ndarray, centre: float, bandwidth: float) -> np.ndarray:
    """The complex response of a two-pole resonator at these frequencies; it is 1 at 0 Hz."""
    pole = np.exp((2j * centre - bandwidth) * np.pi / RATE)
    delay = np.exp(-2j * np.pi * hertz / RATE)
    return np.asarray(abs(1 - pole) ** 2 / ((1 - pole * delay) * (1 - pole.conjugate() * delay)))


def _filtered(source: Floats, response: np.ndarray) -> Floats:
    """Pass a source through a frequency response, and scale it to a standard deviation of 1."""
    sound = np.fft.irfft(np.fft.rfft(source - source.mean(), 2 * len(source)) * response)[: len(source)]
    return np.asarray(sound / (sound.std() + 1e-12))
