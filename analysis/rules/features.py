"""The features that rules name, in terms of the feature space, and the segment that a change of features makes."""

import unicodedata
from collections.abc import Callable, Mapping
from functools import cache
from itertools import product

from isolect.analysis.phonetics import chart
from isolect.analysis.phonetics.features import FEATURES, Phoneme, phoneme_of
from isolect.analysis.phonetics.symbols import TIE, bare_letters, letters_of

Value = bool | str | None
# A test of a segment, and the columns of the feature space that may change to meet it.
Feature = tuple[Callable[[Phoneme], Value], tuple[str, ...]]

_PLACES = {name: at for name, at in chart.PLACES.items() if name != "central_vowel"} | {
    "retroflex": chart.RETROFLEX,
    "alveolopalatal": chart.ALVEOLOPALATAL,
}
_MANNER = ("constriction", "affrication", "nasal", "lateral", "trill")


def _place(sound: Phoneme) -> str | None:
    return (
        min(_PLACES, key=lambda name: abs(_PLACES[name] - sound.values["place"])) if sound.kind == "consonant" else None
    )


def _manner(sound: Phoneme) -> str | None:
    values = sound.values
    if sound.kind != "consonant":
        return None
    if values["constriction"] < 0.1:
        return "nasal" if values["nasal"] == 1 else "affricate" if values["affrication"] else "stop"
    return (
        "fricative"
        if values["constriction"] < 0.25
        else "liquid"
        if values["lateral"] or _is_rhotic(sound)
        else "glide"
    )


def _is_rhotic(sound: Phoneme) -> bool:
    values = sound.values
    return bool(
        values["trill"] or (values["constriction"] == 0.4 and 0.55 < values["place"] < 0.8 and not values["lateral"])
    )


def _band(column: str, bands: dict[str, float]) -> Callable[[Phoneme], str | None]:
    return lambda sound: (
        next(name for name, top in bands.items() if sound.values[column] < top) if sound.kind == "vowel" else None
    )


_height = _band("constriction", {"high": 0.7, "mid": 0.9, "low": 9})
_backness = _band("place", {"back": 0.37, "central": 0.43, "front": 9})


def _among(scale: Callable[[Phoneme], str | None], names: str, *columns: str) -> Feature:
    return (lambda sound: scale(sound) in names.split()), columns


def _over_half(*columns: str) -> Feature:
    return (lambda sound: any(sound.values[column] > 0.5 for column in columns)), columns


SCALES: dict[str, Feature] = {
    "place": (_place, ("place",)),
    "manner": (_manner, _MANNER),
    "height": (_height, ("constriction",)),
    "backness": (_backness, ("place",)),
}
NAMED: dict[str, Feature] = {
    **{name: _over_half(name) for name in FEATURES[2:-3]},
    **{name: _among(_place, name, "place") for name in _PLACES},
    **{name: _among(_manner, name, *_MANNER) for name in ("stop", "affricate", "fricative", "liquid", "glide")},
    **{name: _among(_height, name, "constriction") for name in ("high", "mid", "low")},
    **{name: _among(_backness, name, "place") for name in ("front", "central", "back")},
    "labial": _among(_place, "bilabial labiodental", "place"),
    "coronal": _among(_place, "dental alveolar postalveolar retroflex alveolopalatal", "place"),
    "dorsal": _among(_place, "palatal velar uvular", "place"),
    "approximant": _among(_manner, "liquid glide", *_MANNER),
    "obstruent": _among(_manner, "stop affricate fricative", *_MANNER),
    "consonantal": _among(_manner, "stop affricate fricative nasal liquid", *_MANNER),
    "sonorant": (lambda sound: sound.kind == "vowel" or _manner(sound) in ("nasal", "liquid", "glide"), _MANNER),
    "continuant": (lambda sound: sound.values["constriction"] > 0.1, ("constriction", "affrication")),
    "sibilant": (
        lambda sound: _manner(sound) in ("fricative", "affricate") and 0.52 < sound.values["place"] < 0.795,
        (),
    ),
    "rhotic": (_is_rhotic, _MANNER),
    "consonant": (lambda sound: sound.kind == "consonant", ()),
    "vowel": (lambda sound: sound.kind == "vowel", ()),
    "tone": (lambda sound: sound.kind == "tone", ()),
    "syllabic": (lambda sound: sound.values["syllabicity"] + (sound.kind == "vowel") > 0.5, ("syllabicity",)),
    "voice": _over_half("voicing"),
    "round": _over_half("rounding"),
    "long": _over_half("gemination", "vowel_length"),
    "aspirated": _over_half("aspiration"),
    "palatalised": _over_half("palatalisation"),
    "velarised": _over_half("velarisation"),
}
SHORT_NAMES = {
    **{"voiced": "voice", "voi": "voice", "son": "sonorant", "cont": "continuant", "cons": "consonantal"},
    **{"syl": "syllabic", "syll": "syllabic", "nas": "nasal", "lat": "lateral", "lab": "labial", "cor": "coronal"},
    **{"rounded": "round", "plosive": "stop", "strident": "sibilant", "asp": "aspirated", "palatalized": "palatalised"},
    **{"velarized": "velarised", "pharyngealised": "emphatic", "pharyngealized": "emphatic"},
}
_MARKS = {
    **{"voicing": "\u0325", "nasal": "\u0303", "rounding": "ʷ", "emphatic": "ˤ", "aspiration": "ʰ", "place": "\u032a"},
    **{"palatalisation": "ʲ", "velarisation": "ˠ", "ejective": "ʼ", "breathy": "\u0324", "creaky": "\u0330"},
    **{"vowel_length": "ː", "rhoticity": "˞", "syllabicity": "\u0329\u032f"},
}
_AFFRICATES = [TIE.join(pair) for pair in "pf bv ts dz tʃ dʒ tɕ dʑ ʈʂ ɖʐ tɬ kx".split()]


class Sounds:
    """Segments under a study's phonemes."""

    def __init__(self, phonemes: Mapping[str, Phoneme]) -> None:
        self._phonemes = phonemes
        self.value, self.changed = cache(self._value), cache(self._changed)

    def _of(self, segment: str) -> Phoneme:
        return self._phonemes.get(segment) or phoneme_of(segment)

    def _value(self, segment: str, feature: str) -> Value:
        """Nothing is known of an unknown symbol, and a tone is only a tone."""
        sound = self._of(segment)
        if sound.kind == "unknown" or (sound.kind == "tone" and feature != "tone"):
            return None
        return (NAMED | SCALES)[feature][0](sound)

    def _changed(self, segment: str, wanted: tuple[tuple[str, Value], ...]) -> str:
        """The nearest segment that has these values and is otherwise the same; itself, if the IPA has none."""
        if all(self.value(segment, feature) == value for feature, value in wanted):
            return segment
        sound = self._of(segment)
        free = {column for feature, _ in wanted for column in (NAMED | SCALES)[feature][1]}
        marks = "".join(_MARKS.get(column, "") for column in sorted(free))
        kept = [mark for mark in letters_of(segment) if mark not in bare_letters(segment) + marks + TIE]
        own = TIE.join(bare_letters(segment))
        found = []
        for base in [
            own,
            *(chart.VOWEL_FEATURES if sound.kind == "vowel" else [*chart.CONSONANT_FEATURES, *_AFFRICATES]),
        ]:
            for chosen in product(*(("", mark) for mark in marks)):
                added = sorted(
                    [*kept, *filter(None, chosen)], key=lambda mark: (not unicodedata.combining(mark), mark == "ː")
                )
                other = unicodedata.normalize("NFC", base + "".join(added))
                apart = {name: abs(value - sound.values[name]) for name, value in self._of(other).values.items()}
                differs = {name for name, gap in apart.items() if gap >= 1e-6} - free
                # Below ɪ the chart has no vowel quite as far back, so one of its backness will do.
                bands = {
                    SCALES[scale][1][0]
                    for scale in ("height", "backness")
                    if sound.kind == "vowel" and self.value(other, scale) == self.value(segment, scale)
                }
                if differs <= bands and all(self.value(other, feature) == value for feature, value in wanted):
                    found.append((bool(differs), len(added), round(sum(apart.values()), 6), base != own, other))
        return min(found)[-1] if found else segment
