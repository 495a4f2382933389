"""The marks of the IPA, by the part that they play in a transcription."""

import unicodedata

# Well above the longest phrase of any word list, and low enough for the kernel to keep its sums exact.
MAX_FORM_LENGTH = 400

TONES = "˥˦˧˨˩⁰¹²³⁴⁵⁶⁷⁸⁹0123456789ꜛꜜ↗↘"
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


def letters_of(segment: str) -> list[str]:
    """The segment's base symbols and diacritics, one by one. Only ç stays composed: it is no kind of c."""
    return list(unicodedata.normalize("NFD", segment).replace("c\u0327", "ç"))
