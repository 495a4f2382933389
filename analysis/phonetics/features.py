"""The feature vector of any segment, from its base symbols and diacritics."""

from dataclasses import dataclass, field
from functools import cache

from isolect.analysis.phonetics.chart import CONSONANT_FEATURES, CONSTRICTIONS, PLACES, VOWEL_FEATURES
from isolect.analysis.phonetics.symbols import PRENASALS, TIE, TONE_ACCENTS, TONES, bare_letters, letters_of

THESIS_FEATURES = (
    *("voicing", "nasal", "lateral", "trill", "emphatic"),
    *("rounding", "affrication", "gemination", "vowel_length"),
)
FURTHER_FEATURES = (
    *("aspiration", "breathy", "creaky", "palatalisation", "velarisation", "ejective", "implosive", "click"),
    *("syllabicity", "rhoticity", "tongue_root", "diphthong"),
)
TONE_FEATURES = ("tone_start", "tone_middle", "tone_end")
FEATURES = ("place", "constriction", *THESIS_FEATURES, *FURTHER_FEATURES, *TONE_FEATURES)

# Diacritics that give features a value, and those that move them.
_SETS: dict[str, dict[str, float]] = {
    "ʰ": {"aspiration": 1},
    "ʱ": {"aspiration": 1, "breathy": 1},
    "\u0324": {"breathy": 1},
    "\u0330": {"creaky": 1},
    "ˀ": {"creaky": 0.5},
    "ʼ": {"ejective": 1},
    "ʷ": {"rounding": 1},
    "ᶣ": {"rounding": 1, "palatalisation": 1},
    "ʲ": {"palatalisation": 1},
    "ˠ": {"velarisation": 1},
    "ˤ": {"emphatic": 1},
    "\u0334": {"velarisation": 0.5, "emphatic": 0.5},
    "\u0303": {"nasal": 1},
    "ˡ": {"lateral": 0.5},
    "˞": {"rhoticity": 1},
    "\u033c": {"place": 0.95},
    "\u0318": {"tongue_root": 1},
    "\u0319": {"tongue_root": -1},
    **{mark: {"syllabicity": 1} for mark in "\u0329\u030d"},
    **{mark: {"syllabicity": -1} for mark in "\u032f\u0311"},
}
_MOVES = {
    "\u0339": ("rounding", 0.25),
    "\u031c": ("rounding", -0.25),
    **dict.fromkeys("\u031f˖", ("place", 0.02)),
    **dict.fromkeys("\u0320\u0331˗", ("place", -0.02)),
    **dict.fromkeys("\u031d˔", ("constriction", -0.03)),
    **dict.fromkeys("\u031e˕", ("constriction", 0.03)),
}
_LENGTHS = {"ː": 1.0, "ˑ": 0.5, "\u0306": -0.5}
_TONE_LEVELS = dict(zip(TONES, [5, 4, 3, 2, 1, *range(10), *range(10)], strict=False))
_HIGHEST_TONE = 5
_VOICED, _DENTAL, _MID_CENTRALISED = "\u032c", "\u032a", "\u033d"
_VOICELESS = "\u0325\u030a"
_CENTRALISED = "\u0308"
# A diacritic goes only part of the way, so that a marked sound differs from the letter for the full value.
_WEAK_SHARE = 0.6
_VOICING_SHARE = 0.75
_CENTRALISING_SHARE = 0.6
_DENTAL_PLACE, _DENTAL_PLACE_OF_LABIALS = 0.79, 0.89
_CONSONANT_STEPS = 5  # Raising or lowering a consonant takes it most of the way to the next manner.
_FURTHEST_IN_AFFRICATE = 0.18  # in place, between the stop and the fricative: t͡ɕ is within it


@dataclass
class Phoneme:
    """A row of the phonemes table. `other` holds whatever about the segment no feature expresses."""

    kind: str  # consonant, vowel, tone or unknown
    values: dict[str, float] = field(default_factory=lambda: dict.fromkeys(FEATURES, 0.0))
    other: str = ""


@cache
def phoneme_of(segment: str) -> Phoneme:
    """Work out a segment's kind and features. A diacritic that changes no feature is kept in `other`."""
    letters = [letter for letter in letters_of(segment) if letter != TIE]
    if letters and all(letter in TONES for letter in letters):
        return _tone(letters)
    bases = list(bare_letters(segment))
    if not bases or any(base not in VOWEL_FEATURES and base not in CONSONANT_FEATURES for base in bases):
        return Phoneme("unknown")
    phoneme = _combined(bases)
    for place, mark in enumerate(letters):
        if mark not in bases:
            before = dict(phoneme.values)
            _apply(mark, phoneme, leading=place < letters.index(bases[0]))
            if phoneme.values == before:
                phoneme.other += mark
    phoneme.values = {name: round(value, 9) for name, value in phoneme.values.items()}
    return phoneme


def _tone(marks: list[str]) -> Phoneme:
    """Make a tone of its letters or digits. If three features cannot hold it, its marks are kept in `other`."""
    levels = [_TONE_LEVELS[mark] for mark in marks if mark in _TONE_LEVELS]
    phoneme = Phoneme("tone", other="".join(marks) if len(levels) != len(marks) or len(levels) > 3 else "")
    phoneme.values |= _contour(levels or [0])
    return phoneme


def _contour(levels: list[int]) -> dict[str, float]:
    """Give a tone's start, middle and end, from its levels."""
    middle = (levels[len(levels) // 2] + levels[(len(levels) - 1) // 2]) / 2
    return dict(zip(TONE_FEATURES, (level / _HIGHEST_TONE for level in (levels[0], middle, levels[-1])), strict=True))


def _combined(bases: list[str]) -> Phoneme:
    """Make one sound of a segment's base symbols: a long sound, an affricate, a diphthong, a double articulation."""
    parts = [dict.fromkeys(FEATURES, 0.0) | (VOWEL_FEATURES.get(base) or CONSONANT_FEATURES[base]) for base in bases]
    vowels = [part for base, part in zip(bases, parts, strict=True) if base in VOWEL_FEATURES]
    first, last = parts[0], parts[-1]
    if len(set(bases)) == 1:
        length = {"vowel_length" if vowels else "gemination": len(bases) - 1.0}
        return Phoneme("vowel" if vowels else "consonant", first | length)
    if vowels:  # The first vowel is the nucleus, and counts double.
        blend = {
            name: (vowels[0][name] + sum(vowel[name] for vowel in vowels)) / (len(vowels) + 1) for name in FEATURES
        }
        return Phoneme(
            "vowel", blend | {"diphthong": 1.0}, "".join(base for base in bases if base not in VOWEL_FEATURES)
        )
    if len(bases) == 2 and first["constriction"] == CONSTRICTIONS["stop"]:
        if first["nasal"] and not last["nasal"]:
            return Phoneme("consonant", last | {"nasal": 0.5})
        if last["constriction"] == CONSTRICTIONS["fricative"] and not (first["nasal"] or first["click"]):
            # Unless both halves lie together, the stop is not implied by the fricative: k͡s is not t͡s.
            alike = abs(first["place"] - last["place"]) < _FURTHEST_IN_AFFRICATE and first["voicing"] == last["voicing"]
            return Phoneme("consonant", last | {"constriction": 0.0, "affrication": 1.0}, "" if alike else bases[0])
    blend = {name: sum(part[name] for part in parts) / len(parts) for name in FEATURES}
    return Phoneme("consonant", blend, "".join(bases))


def _apply(mark: str, phoneme: Phoneme, leading: bool) -> None:
    """Change a phoneme's features as one diacritic says. A `leading` one stands before the letter, as in ʰt."""
    values = phoneme.values
    is_vowel = phoneme.kind == "vowel"
    if mark in _SETS:
        # Weaker before the sound, and where a letter has the full value: d̃ is not n, nor eʷ ø.
        weak = leading or mark == ("ʷ" if is_vowel else "\u0303")
        values |= {
            name: max(value * _WEAK_SHARE, values[name]) if weak else value for name, value in _SETS[mark].items()
        }
    elif mark in _MOVES:
        name, step = _MOVES[mark]
        moved = values[name] + step * (_CONSONANT_STEPS if name == "constriction" and not is_vowel else 1)
        values[name] = moved if name == "rounding" else min(max(moved, 0.0), 1.0)
    elif mark in _LENGTHS:
        values["vowel_length" if is_vowel else "gemination"] += _LENGTHS[mark]
    elif mark in TONE_ACCENTS:
        values |= _contour(TONE_ACCENTS[mark])
    elif mark in PRENASALS:
        values["nasal"] = max(values["nasal"], 0.5 if leading else 0.25)
    elif mark in _VOICELESS + _VOICED:  # A devoiced d is still not a t.
        target = 1.0 if mark == _VOICED else 0.0
        values["voicing"] += _VOICING_SHARE * (target - values["voicing"])
    elif mark == _DENTAL and not is_vowel:
        values["place"] = _DENTAL_PLACE_OF_LABIALS if values["place"] >= PLACES["labiodental"] else _DENTAL_PLACE
    elif mark in (_CENTRALISED, _MID_CENTRALISED) and is_vowel:
        values["place"] += _CENTRALISING_SHARE * (PLACES["central_vowel"] - values["place"])
        if mark == _MID_CENTRALISED:
            values["constriction"] += _CENTRALISING_SHARE * (CONSTRICTIONS["mid_vowel"] - values["constriction"])
