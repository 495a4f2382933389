"""The features that rules name, in terms of the feature space, and the segment that a change of features makes."""

import math
import unicodedata
from collections.abc import Callable, Iterator, Mapping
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
# Borders on the feature space's scales. Constriction runs from closed to open, and place from the glottis to the lips.
_CLOSED_BELOW = 0.1
_FRICATIVE_BELOW = 0.25
_APPROXIMANT = 0.4
_RHOTIC_FROM, _RHOTIC_TO = 0.55, 0.8
_SIBILANT_FROM, _SIBILANT_TO = 0.52, 0.795


def _place(sound: Phoneme) -> str | None:
    """The name of the place nearest a consonant's; None for any other sound."""
    if sound.kind != "consonant":
        return None
    return min(_PLACES, key=lambda name: abs(_PLACES[name] - sound.values["place"]))


def _manner(sound: Phoneme) -> str | None:
    """The name of a consonant's manner; None for any other sound."""
    values = sound.values
    if sound.kind != "consonant":
        return None
    if values["constriction"] < _CLOSED_BELOW:
        if values["nasal"] == 1:
            return "nasal"
        return "affricate" if values["affrication"] else "stop"
    if values["constriction"] < _FRICATIVE_BELOW:
        return "fricative"
    return "liquid" if values["lateral"] or _is_rhotic(sound) else "glide"


def _is_rhotic(sound: Phoneme) -> bool:
    """Whether it has the feature trill, or is an approximant like ɹ."""
    values = sound.values
    is_central_approximant = values["constriction"] == _APPROXIMANT and not values["lateral"]
    return bool(values["trill"]) or (is_central_approximant and _RHOTIC_FROM < values["place"] < _RHOTIC_TO)


def _is_sibilant(sound: Phoneme) -> bool:
    return _manner(sound) in ("fricative", "affricate") and _SIBILANT_FROM < sound.values["place"] < _SIBILANT_TO


def _vowel_scale(column: str, upper_limits: dict[str, float]) -> Callable[[Phoneme], str | None]:
    """Make a scale that names the band of a column in which a vowel lies, and gives None for any other sound."""

    def band_of(sound: Phoneme) -> str | None:
        if sound.kind != "vowel":
            return None
        return next(name for name, limit in upper_limits.items() if sound.values[column] < limit)

    return band_of


_height = _vowel_scale("constriction", {"high": 0.7, "mid": 0.9, "low": math.inf})
_backness = _vowel_scale("place", {"back": 0.37, "central": 0.43, "front": math.inf})


def _among(scale: Callable[[Phoneme], str | None], names: str, *columns: str) -> Feature:
    """The feature that is + where a scale gives one of these names, which have spaces between them."""
    return (lambda sound: scale(sound) in names.split()), columns


def _over_half(*columns: str) -> Feature:
    """The feature that is + where any of these columns is over a half."""
    return (lambda sound: any(sound.values[column] > 0.5 for column in columns)), columns


# These have a name for a value, so a rule can only copy them, as in [αplace].
SCALES: dict[str, Feature] = {
    "place": (_place, ("place",)),
    "manner": (_manner, _MANNER),
    "height": (_height, ("constriction",)),
    "backness": (_backness, ("place",)),
}
# These are + or -.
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
    "continuant": (lambda sound: sound.values["constriction"] > _CLOSED_BELOW, ("constriction", "affrication")),
    "sibilant": (_is_sibilant, ()),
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
_ALL_FEATURES = NAMED | SCALES
# Other spellings that rules may use.
SHORT_NAMES = {
    **{"voiced": "voice", "voi": "voice", "son": "sonorant", "cont": "continuant", "cons": "consonantal"},
    **{"syl": "syllabic", "syll": "syllabic", "nas": "nasal", "lat": "lateral", "lab": "labial", "cor": "coronal"},
    **{"rounded": "round", "plosive": "stop", "strident": "sibilant", "asp": "aspirated", "palatalized": "palatalised"},
    **{"velarized": "velarised", "pharyngealised": "emphatic", "pharyngealized": "emphatic"},
}
# The diacritics that can change each column of the feature space.
_MARKS = {
    **{"voicing": "\u0325", "nasal": "\u0303", "rounding": "ʷ", "emphatic": "ˤ", "aspiration": "ʰ", "place": "\u032a"},
    **{"palatalisation": "ʲ", "velarisation": "ˠ", "ejective": "ʼ", "breathy": "\u0324", "creaky": "\u0330"},
    **{"vowel_length": "ː", "rhoticity": "˞", "syllabicity": "\u0329\u032f"},
}
_AFFRICATES = [TIE.join(pair) for pair in "pf bv ts dz tʃ dʒ tɕ dʑ ʈʂ ɖʐ tɬ kx".split()]


class Sounds:
    """Answers questions about segments, under a study's phonemes, and remembers the answers.

    `value(segment, feature)` reads a feature, and `changed(segment, wanted)` sets some.
    """

    def __init__(self, phonemes: Mapping[str, Phoneme]) -> None:
        self._phonemes = phonemes
        self.value, self.changed = cache(self._value), cache(self._changed)

    def _of(self, segment: str) -> Phoneme:
        return self._phonemes.get(segment) or phoneme_of(segment)

    def _value(self, segment: str, feature: str) -> Value:
        """A segment's value for a feature. It is None for an unknown symbol, and for a tone in all but "tone"."""
        sound = self._of(segment)
        if sound.kind == "unknown" or (sound.kind == "tone" and feature != "tone"):
            return None
        return _ALL_FEATURES[feature][0](sound)

    def _has(self, segment: str, wanted: tuple[tuple[str, Value], ...]) -> bool:
        return all(self.value(segment, feature) == value for feature, value in wanted)

    def _changed(self, segment: str, wanted: tuple[tuple[str, Value], ...]) -> str:
        """The nearest segment that has these values and is otherwise the same; itself, if the IPA has none."""
        if self._has(segment, wanted):
            return segment
        sound = self._of(segment)
        free_columns = {column for feature, _ in wanted for column in _ALL_FEATURES[feature][1]}
        own_base = TIE.join(bare_letters(segment))
        bases = chart.VOWEL_FEATURES if sound.kind == "vowel" else [*chart.CONSONANT_FEATURES, *_AFFRICATES]
        diacritics = list(_diacritics_to_try(segment, free_columns))
        ranked = []
        for base, marks in product([own_base, *bases], diacritics):
            other = unicodedata.normalize("NFC", base + "".join(marks))
            gaps = {name: abs(value - sound.values[name]) for name, value in self._of(other).values.items()}
            side_effects = {name for name, gap in gaps.items() if gap >= 1e-6} - free_columns
            if side_effects <= self._columns_in_same_band(segment, other) and self._has(other, wanted):
                # Best is no side effect; then the fewest diacritics, the least change, and the same letter.
                ranked.append((bool(side_effects), len(marks), round(sum(gaps.values()), 6), base != own_base, other))
        return min(ranked)[-1] if ranked else segment

    def _columns_in_same_band(self, segment: str, other: str) -> set[str]:
        """The columns in which two vowels may differ and still count as of the same height, or backness.

        Below ɪ the chart has no vowel quite as far back, so one of its backness has to do.
        """
        if self._of(segment).kind != "vowel":
            return set()
        scales = [scale for scale in ("height", "backness") if self.value(other, scale) == self.value(segment, scale)]
        return {column for scale in scales for column in SCALES[scale][1]}


def _diacritics_to_try(segment: str, free_columns: set[str]) -> Iterator[list[str]]:
    """Each choice among the diacritics of the columns that may change, together with the segment's other ones.

    They come in the order of writing: combining marks first, and length last.
    """
    optional = "".join(_MARKS.get(column, "") for column in sorted(free_columns))
    kept = [mark for mark in letters_of(segment) if mark not in bare_letters(segment) + optional + TIE]
    for chosen in product(*(("", mark) for mark in optional)):
        yield sorted([*kept, *filter(None, chosen)], key=lambda mark: (not unicodedata.combining(mark), mark == "ː"))
