"""The marks of the IPA, by the part that they play in a transcription."""

import unicodedata

# Well above the longest phrase of any word list, and low enough for the kernel to keep its sums exact.
MAX_FORM_LENGTH = 400

TONES = "˥˦˧˨˩⁰¹²³⁴⁵⁶⁷⁸⁹0123456789ꜛꜜ↗↘"
TONE_ACCENTS = {
    "\u030b": [5],
    "\u0301": [4],
    "\u0304": [3],
    "\u0300": [2],
    "\u030f": [1],
    "\u030c": [1, 5],
    "\u0302": [5, 1],
    "\u1dc4": [3, 5],
    "\u1dc5": [1, 3],
    "\u1dc6": [3, 1],
    "\u1dc7": [5, 3],
    "\u1dc8": [2, 4, 2],
    "\u1dc9": [4, 2, 4],
}
TIE = "\u0361"
LENGTH = "ːˑ"
STRESS = "ˈˌ"
BOUNDARIES = ".+_#=-‐‑‿|‖…"
# Before a consonant these belong to it (ⁿd); elsewhere to the sound before them (dⁿ).
PRENASALS = "ⁿᵐᵑᶮᶯᶬᶰ"

# Spacing diacritics, as ranges of a regular expression. Left out: stress, tones, and the letters ʻ ʾ ʿ.
MODIFIERS = (
    "\u02b0-\u02ba\u02bc\u02bd\u02c0-\u02c7\u02c9-\u02cb\u02cd-\u02e4\u02ea-\u02ff\u1d2c-\u1d6a\u1d78\u1d9b-\u1dbfⁿⁱ"
)

# Other ways of typing the same symbol.
SAME_SYMBOL = {
    "g": "ɡ",
    ":": "ː",
    "꞉": "ː",
    "ˁ": "ˤ",
    "\u035c": TIE,
    "ʦ": "t͡s",
    "ʣ": "d͡z",
    "ʧ": "t͡ʃ",
    "ʤ": "d͡ʒ",
    "ʨ": "t͡ɕ",
    "ʥ": "d͡ʑ",
    "ɚ": "ə˞",
    "ɝ": "ɜ˞",
    "ә": "ə",  # Cyrillic
    "ǝ": "ə",  # turned e
    "Ɂ": "ʔ",
    "ɂ": "ʔ",
    "ε": "ɛ",  # Greek, as are the next two
    "γ": "ɣ",
    "φ": "ɸ",
    "ꞵ": "β",
    "ꭓ": "χ",
} | dict(zip("₀₁₂₃₄₅₆₇₈₉", "⁰¹²³⁴⁵⁶⁷⁸⁹", strict=True))


def bare_letters(segment: str) -> str:
    """A segment's base symbols, without its diacritics."""
    return "".join(letter for letter in letters_of(segment) if unicodedata.category(letter) not in ("Lm", "Sk", "Mn"))


def without_tone(segment: str) -> str:
    """A segment without its tone accents."""
    return unicodedata.normalize("NFC", "".join(letter for letter in letters_of(segment) if letter not in TONE_ACCENTS))


def letters_of(segment: str) -> list[str]:
    """The segment's base symbols and diacritics, one by one. Only ç stays composed: it is no kind of c."""
    return list(unicodedata.normalize("NFD", segment).replace("c\u0327", "ç"))
