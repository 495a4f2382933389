"""A dictionary's phones, in IPA or ARPAbet: which are diphthongs, and what may stand in for one."""

import polars as pl

from isolect.analysis.phonetics.features import phoneme_of
from isolect.analysis.phonetics.profiles import Profile
from isolect.analysis.phonetics.symbols import TIE, bare_letters
from isolect.analysis.sound.diphthongs.corpus import Lexicon, without_stress
from isolect.schema.errors import IsolectError
from isolect.schema.wording import listed

# Martirosian and Davel's Table 6, in IPA.
_DEFINITIONS = {"aɪ": "ʌɪ", "eɪ": "ɛɪ", "ɛə": "ɛə", "oʊ": "əʊ", "ɔɪ": "ɒɪ", "aʊ": "ʌʊ", "ɪə": "ɪə", "ʊə": "ʊə"}
_GLIDES = ("j", "w")
# In seeking the nearest vowel, height and backness count far more than the other features.
_QUALITY = ("place", "constriction")
_QUALITY_WEIGHT, _OTHER_WEIGHT = 5, 0.5


class PhoneSet:
    """The phones of a dictionary, sorted into vowels, glides and diphthongs."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._ipa = lexicon.ipa
        self._letters = {phone: bare_letters("".join(segments)) for phone, segments in self._ipa.items()}
        self._vowels = [phone for phone, letters in self._letters.items() if len(letters) == 1 and _is_vowel(letters)]
        glides = [phone for phone, letters in self._letters.items() if letters in _GLIDES]
        self.vowels_and_glides = self._vowels + glides
        self.diphthongs = [phone for phone, letters in self._letters.items() if _is_diphthong(letters)]

    def diphthong(self, name: str) -> str:
        """The dictionary's name for a diphthong that the user has named in either notation."""
        phone = self._find(name)
        if phone not in self.diphthongs:
            raise IsolectError(
                f'"{name}" is no diphthong of the dictionary. It has: {listed(self.diphthongs, 30) or "none"}.'
            )
        return str(phone)

    def candidate(self, text: str) -> tuple[str, ...]:
        """The dictionary's phones for a replacement that the user has typed, like "AH IH", "ʌ ɪ" or "ʌɪ"."""
        names = text.split() if " " in text or self._find(text) else _read(text, "ipa")
        phones = tuple(str(self._find(name)) for name in names)
        if not 1 <= len(phones) <= 3 or not set(phones) <= self._ipa.keys() - set(self.diphthongs):
            raise IsolectError(
                f'"{text}" is not one to three plain phones of the dictionary, which has: {" ".join(self._ipa)}.'
            )
        return phones

    def by_definition(self, diphthong: str) -> tuple[str, ...]:
        """The phones for a diphthong's two ends or, where the dictionary lacks one, the nearest that it has."""
        letters = self._letters[diphthong]
        return tuple(map(self._nearest, _DEFINITIONS.get(letters, letters)))

    def _nearest(self, letter: str) -> str:
        """The phone that is most like an IPA vowel or glide. Of two as near, the back one: ARPAbet's ə is often AH."""
        wanted = phoneme_of(letter).values

        def distance_and_place(phone: str) -> tuple[float, float]:
            values = phoneme_of(self._ipa[phone][0]).values
            distance = sum(
                abs(values[name] - wanted[name]) * (_QUALITY_WEIGHT if name in _QUALITY else _OTHER_WEIGHT)
                for name in wanted
            )
            return round(distance, 6), values["place"]

        return min(self.vowels_and_glides if letter in _GLIDES else self._vowels, key=distance_and_place)

    def as_rule(self, diphthong: str, phones: tuple[str, ...]) -> str:
        """Write a replacement as a rule in IPA, which finds the diphthong whether it is one segment or two."""
        halves = self._ipa[diphthong] if len(self._ipa[diphthong]) == 2 else self._ipa[diphthong][0].split(TIE)
        made = " ".join(part for phone in phones for part in self._ipa[phone])
        return f"{{{' '.join(halves)}, {TIE.join(halves)}}} -> {made}"

    def _find(self, name: str) -> str | None:
        """The dictionary's phone for a name as it is, or read as IPA, or as ARPAbet; None if it has none."""
        name = without_stress(name.strip().strip("/[]"))
        if name in self._ipa:
            return name
        readings = ("".join(_read(name, notation)).replace(TIE, "") for notation in ("ipa", "arpabet"))
        by_ipa = {"".join(segments).replace(TIE, ""): phone for phone, segments in self._ipa.items()}
        return next((by_ipa[reading] for reading in readings if reading in by_ipa), None)


def _is_vowel(letter: str) -> bool:
    return phoneme_of(letter).kind == "vowel"


def _is_diphthong(letters: str) -> bool:
    """Whether these are a vowel and then a different vowel or a glide."""
    if len(letters) != 2 or letters[0] == letters[1]:
        return False
    return _is_vowel(letters[0]) and (_is_vowel(letters[1]) or letters[1] in _GLIDES)


def _read(text: str, notation: str) -> list[str]:
    """The IPA segments of a text in this notation."""
    texts = pl.Series([text])
    return str(Profile(notation).segments(texts, texts)[0] or "").split()
