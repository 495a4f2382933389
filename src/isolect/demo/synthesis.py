"""Synthetic speech: a buzz or a hiss through a row of resonators, one segment after another."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from isolect.analysis.arrays import Floats
from isolect.analysis.costs.spectral import friction_of, usual_formants
from isolect.analysis.phonetics.features import phoneme_of
from isolect.analysis.sound.audio.samples import RATE
from isolect.analysis.sound.model.sound_classes import class_of, usual_seconds

# The levels of voice and of noise.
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
_FADE = RATE // 100


@dataclass(frozen=True)
class Voice:
    pitch: float = 120
    size: float = 1.0  # of all formants, against a man's
    accent: tuple[float, float] = (1.0, 1.0)  # further factors on the F1 and F2 of open vowels


@dataclass(frozen=True)
class Spoken:
    samples: Floats
    edges: Floats  # of the segments, in seconds
    formants: Floats  # by segment


def speak(segments: Sequence[str], voice: Voice, random: np.random.Generator) -> Spoken:
    phonemes = [phoneme_of(segment) for segment in segments]
    lengths = [round(usual_seconds(one) * random.uniform(0.85, 1.15) * RATE) for one in phonemes]
    edges, formants = np.cumsum([0, *lengths]), []
    cycles = np.cumsum(voice.pitch * np.linspace(1.08, 0.92, edges[-1] + _FADE) / RATE)
    # The sum of all the harmonics below half the rate, in closed form.
    phase, terms = (cycles + 0.5) % 1 - 0.5, 2 * int(RATE / 2.2 / voice.pitch) + 1
    buzz, samples = np.sinc(terms * phase) / np.sinc(phase), np.zeros(len(cycles))
    for phoneme, first, length in zip(phonemes, edges, lengths, strict=False):
        name, part = class_of(phoneme), slice(first, first + length + _FADE)
        accent = (*voice.accent, 1) if name == "vowel" else 1
        formants.append(np.array(usual_formants(phoneme)) * voice.size * accent * random.normal(1, 0.025, 3))
        hertz = np.fft.rfftfreq(2 * (length + _FADE), 1 / RATE)
        tract = 1 / (1 + 1j * hertz / 150)
        if name in ("nasal", "voiced stop", "voiced fricative"):
            tract = tract * _resonator(hertz, 260, 120)
        for centre in (*formants[-1], *np.arange(3500, 8000, 1000) * voice.size):
            tract = tract * _resonator(hertz, centre, 60 + centre / 40)
        hiss = _resonator(hertz, friction_of(phoneme), 1500) * hertz
        sound = sum(
            level * _filtered(source, shape)
            for level, source, shape in zip(
                _SOURCES[name], (buzz[part], random.normal(size=length + _FADE)), (tract, hiss), strict=True
            )
        )
        samples[part] += sound * np.interp(np.arange(length + _FADE), [0, _FADE, length, length + _FADE], [0, 1, 1, 0])
    return Spoken(samples * 0.1, (edges + _FADE / 2) / RATE, np.array(formants))


def _resonator(hertz: np.ndarray, centre: float, bandwidth: float) -> np.ndarray:
    pole, delay = np.exp((2j * centre - bandwidth) * np.pi / RATE), np.exp(-2j * np.pi * hertz / RATE)
    return np.asarray(abs(1 - pole) ** 2 / ((1 - pole * delay) * (1 - pole.conjugate() * delay)))


def _filtered(source: Floats, response: np.ndarray) -> Floats:
    sound = np.fft.irfft(np.fft.rfft(source - source.mean(), 2 * len(source)) * response)[: len(source)]
    return np.asarray(sound / (sound.std() + 1e-12))
