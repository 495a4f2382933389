"""The feature vector of any segment, from its base symbols and diacritics."""

from dataclasses import dataclass, field
from functools import cache

from isolect.analysis.phonetics.chart import CONSONANT_FEATURES, VOWEL_FEATURES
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


@dataclass
class Phoneme:
    """A row of the phonemes table. `other` holds whatever about the segment no feature expresses."""

    kind: str  # consonant, vowel, tone or unknown
    values: dict[str, float] = field(default_factory=lambda: dict.fromkeys(FEATURES, 0.0))
    other: str = ""


@cache
def phoneme_of(segment: str) -> Phoneme:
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
    levels = [_TONE_LEVELS[mark] for mark in marks if mark in _TONE_LEVELS]
    phoneme = Phoneme("tone", other="".join(marks) if len(levels) != len(marks) or len(levels) > 3 else "")
    phoneme.values |= _contour(levels or [0])
    return phoneme


def _contour(levels: list[int]) -> dict[str, float]:
    middle = (levels[len(levels) // 2] + levels[(len(levels) - 1) // 2]) / 2
    return dict(zip(TONE_FEATURES, (levels[0] / 5, middle / 5, levels[-1] / 5), strict=True))


def _combined(bases: list[str]) -> Phoneme:
    """Several base symbols in one segment: a long sound, an affricate, a diphthong, a double articulation."""
    parts = [dict.fromkeys(FEATURES, 0.0) | (VOWEL_FEATURES.get(base) or CONSONANT_FEATURES[base]) for base in bases]
    vowels = [part for base, part in zip(bases, parts, strict=True) if base in VOWEL_FEATURES]
    first, last = parts[0], parts[-1]
    if len(set(bases)) == 1:
        length = {"vowel_length" if vowels else "gemination": len(bases) - 1.0}
        return Phoneme("vowel" if vowels else "consonant", first | length)
    if vowels:  # The first vowel is the nucleus, and counts double.
        blend = {name: (vowels[0][name] + sum(v[name] for v in vowels)) / (len(vowels) + 1) for name in FEATURES}
        return Phoneme("vowel", blend | {"diphthong": 1.0}, "".join(b for b in bases if b not in VOWEL_FEATURES))
    if len(bases) == 2 and first["constriction"] == 0:
        if first["nasal"] and not last["nasal"]:
            return Phoneme("consonant", last | {"nasal": 0.5})
        if last["constriction"] == 0.2 and not (first["nasal"] or first["click"]):
            # Unless both halves lie together, the stop is not implied by the fricative: k͡s is not t͡s.
            alike = abs(first["place"] - last["place"]) < 0.18 and first["voicing"] == last["voicing"]
            return Phoneme("consonant", last | {"constriction": 0.0, "affrication": 1.0}, "" if alike else bases[0])
    blend = {name: sum(part[name] for part in parts) / len(parts) for name in FEATURES}
    return Phoneme("consonant", blend, "".join(bases))


def _apply(mark: str, phoneme: Phoneme, leading: bool) -> None:
    values, is_vowel = phoneme.values, phoneme.kind == "vowel"
    if mark in _SETS:
        # Weaker before the sound, and where a letter has the full value: d̃ is not n, nor eʷ ø.
        weak = leading or mark == ("ʷ" if is_vowel else "\u0303")
        values |= {name: max(value * 0.6, values[name]) if weak else value for name, value in _SETS[mark].items()}
    elif mark in _MOVES:
        name, step = _MOVES[mark]
        # Raising or lowering a consonant takes it most of the way to the next manner.
        moved = values[name] + step * (5 if name == "constriction" and not is_vowel else 1)
        values[name] = moved if name == "rounding" else min(max(moved, 0.0), 1.0)
    elif mark in _LENGTHS:
        values["vowel_length" if is_vowel else "gemination"] += _LENGTHS[mark]
    elif mark in TONE_ACCENTS:
        values |= _contour(TONE_ACCENTS[mark])
    elif mark in PRENASALS:
        values["nasal"] = max(values["nasal"], 0.5 if leading else 0.25)
    elif mark in "\u0325\u030a\u032c":  # A devoiced d is still not a t.
        values["voicing"] += 0.75 * ((mark == "\u032c") - values["voicing"])
    elif mark == "\u032a" and not is_vowel:
        values["place"] = 0.89 if values["place"] >= 0.9 else 0.79
    elif mark in "\u0308\u033d" and is_vowel:
        values["place"] += 0.6 * (0.4 - values["place"])
        values["constriction"] += 0.6 * (0.8 - values["constriction"]) * (mark == "\u033d")
