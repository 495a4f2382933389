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


class PhoneSet:
    def __init__(self, lexicon: Lexicon) -> None:
        self._ipa = lexicon.ipa
        self._letters = {phone: bare_letters("".join(own)) for phone, own in self._ipa.items()}
        kinds = {phone: [phoneme_of(letter).kind for letter in own] for phone, own in self._letters.items()}
        self._vowels = [phone for phone, own in kinds.items() if own == ["vowel"]]
        self.vowels_and_glides = self._vowels + [phone for phone, own in self._letters.items() if own in ("j", "w")]
        self.diphthongs = [
            phone
            for phone, own in self._letters.items()
            if len(set(own)) == len(own) == 2
            and kinds[phone][0] == "vowel"
            and (kinds[phone][1] == "vowel" or own[1] in "jw")
        ]

    def diphthong(self, name: str) -> str:
        if (phone := self._find(name)) not in self.diphthongs:
            raise IsolectError(
                f'"{name}" is no diphthong of the dictionary. It has: {listed(self.diphthongs, 30) or "none"}.'
            )
        return str(phone)

    def candidate(self, text: str) -> tuple[str, ...]:
        """From "AH IH", "ʌ ɪ" or "ʌɪ"."""
        names = text.split() if " " in text or self._find(text) else _read(text, "ipa")
        phones = tuple(str(self._find(name)) for name in names)
        if not 1 <= len(phones) <= 3 or not set(phones) <= self._ipa.keys() - set(self.diphthongs):
            raise IsolectError(
                f'"{text}" is not one to three plain phones of the dictionary, which has: {" ".join(self._ipa)}.'
            )
        return phones

    def by_definition(self, diphthong: str) -> tuple[str, ...]:
        """Its two ends or, where the dictionary lacks one, the nearest vowel that it has."""

        def nearest(letter: str) -> str:
            wanted = phoneme_of(letter).values

            def apart(phone: str) -> float:
                values = phoneme_of(self._ipa[phone][0]).values
                return sum(
                    abs(values[name] - wanted[name]) * (5 if name in ("place", "constriction") else 0.5)
                    for name in wanted
                )

            # Of two as near, the back one: ARPAbet often writes ə as AH.
            return min(
                self.vowels_and_glides if letter in "jw" else self._vowels,
                key=lambda phone: (round(apart(phone), 6), phoneme_of(self._ipa[phone][0]).values["place"]),
            )

        return tuple(map(nearest, _DEFINITIONS.get(self._letters[diphthong], self._letters[diphthong])))

    def as_rule(self, diphthong: str, phones: tuple[str, ...]) -> str:
        """A word list may have it as one segment or two."""
        halves = self._ipa[diphthong] if len(self._ipa[diphthong]) == 2 else self._ipa[diphthong][0].split(TIE)
        made = " ".join(part for phone in phones for part in self._ipa[phone])
        return f"{{{' '.join(halves)}, {TIE.join(halves)}}} -> {made}"

    def _find(self, name: str) -> str | None:
        name = without_stress(name.strip().strip("/[]"))
        if name in self._ipa:
            return name
        readings = ("".join(_read(name, notation)).replace(TIE, "") for notation in ("ipa", "arpabet"))
        by_ipa = {"".join(own).replace(TIE, ""): phone for phone, own in self._ipa.items()}
        return next((by_ipa[one] for one in readings if one in by_ipa), None)


def _read(text: str, notation: str) -> list[str]:
    texts = pl.Series([text])
    return str(Profile(notation).segments(texts, texts)[0] or "").split()
