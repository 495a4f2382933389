"""The features of a list of segments, as arrays."""

from collections.abc import Mapping, Sequence

import numpy as np

from isolect.analysis.arrays import Flags, Floats
from isolect.analysis.costs.measured_vowels import VALUE
from isolect.analysis.phonetics.features import Phoneme, phoneme_of
from isolect.analysis.phonetics.symbols import letters_of

KINDS = ("consonant", "vowel", "tone", "unknown")


class Inventory:
    """The features of some segments: `inventory["voicing"]` has a value for each.

    The study's `phonemes` win over the defaults. A measured vowel carries its formants in its name, after VALUE.
    """

    def __init__(self, segments: Sequence[str], phonemes: Mapping[str, Phoneme]) -> None:
        parts = [segment.split(VALUE) for segment in segments]
        self.segments = [part[0] for part in parts]
        # F1′ and F2′, or NaN for a segment that is not a measured vowel.
        self.formants = np.array([part[1:] or ["nan", "nan"] for part in parts], float).reshape(-1, 2)
        self.phonemes = [phonemes.get(segment) or phoneme_of(segment) for segment in self.segments]
        self._kinds = np.array([phoneme.kind for phoneme in self.phonemes], str)

    def __len__(self) -> int:
        return len(self.segments)

    def __getitem__(self, feature: str) -> Floats:
        return np.array([phoneme.values[feature] for phoneme in self.phonemes], float)

    def of_kind(self, kind: str) -> Flags:
        return np.asarray(self._kinds == kind)

    def based_on(self, letters: str) -> Flags:
        """Segments that are one of these letters, with any diacritics."""
        simple = self["diphthong"] == 0
        has_letter = np.array([bool(set(letters_of(segment)) & set(letters)) for segment in self.segments], bool)
        return np.asarray(simple & has_letter)

    def either(self, kind: str) -> Flags:
        """Pairs in which one segment, or both, is of this kind."""
        return self.of_kind(kind)[:, None] | self.of_kind(kind)

    def tone_with_sound(self) -> Flags:
        """Pairs of a tone and a vowel or consonant."""
        return np.asarray((self.of_kind("tone")[:, None] != self.of_kind("tone")) & ~self.either("unknown"))


def may_align(inventory: Inventory) -> Flags:
    """Mark the pairs of segments that Heeringa's linguistic alignment allows.

    Segments pair with their own kind. Besides, j and w pair with any vowel, i and u with any consonant, ə with any
    sonorant, and an unknown symbol with anything.
    """
    vowel, consonant = inventory.of_kind("vowel"), inventory.of_kind("consonant")
    sonorant = consonant & ((inventory["nasal"] == 1) | (inventory["constriction"] > 0.25))
    sonorant &= inventory["syllabicity"] <= 0  # n̩ answers to ən, whose n must stay free for it.
    across = (
        np.outer(vowel, consonant & inventory.based_on("jw"))
        | np.outer(vowel & inventory.based_on("iu"), consonant)
        | np.outer(vowel & inventory.based_on("ə"), sonorant)
    )
    same = sum(np.outer(inventory.of_kind(kind), inventory.of_kind(kind)) for kind in KINDS)
    allowed: Flags = across | across.T | (same > 0) | inventory.either("unknown")
    return allowed
