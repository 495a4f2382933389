"""The IPA chart in the terms of Abunasser's (2015) feature space, with steps in between for other languages."""

PLACES = {
    "glottal": 0.0,
    "pharyngeal": 0.1,
    "uvular": 0.2,
    "velar": 0.3,
    "central_vowel": 0.4,
    "palatal": 0.5,
    "postalveolar": 0.6,
    "alveolar": 0.7,
    "dental": 0.8,
    "labiodental": 0.9,
    "bilabial": 1.0,
}
CONSTRICTIONS = {
    "stop": 0.0,
    "fricative": 0.2,
    "approximant": 0.4,
    "high_vowel": 0.6,
    "mid_vowel": 0.8,
    "low_vowel": 1.0,
}
EPIGLOTTAL, ALVEOLOPALATAL, RETROFLEX, FLAP = 0.05, 0.53, 0.57, 0.3

# From the lips inwards. Each place has a voiceless and a voiced slot; a dot is an empty one.
_COLUMNS = (1.0, 0.9, 0.8, 0.7, 0.6, RETROFLEX, ALVEOLOPALATAL, 0.5, 0.3, 0.2, 0.1, EPIGLOTTAL, 0.0)
_CONSONANTS: tuple[tuple[str, dict[str, float]], ...] = (
    ("pb .. .. td .. ʈɖ ȶȡ cɟ kɡ qɢ .. ʡ. ʔ.", {"constriction": 0.0}),
    (".m .ɱ .. .n .. .ɳ .ȵ .ɲ .ŋ .ɴ .. .. ..", {"constriction": 0.0, "nasal": 1}),
    (".ɓ .. .. .ɗ .. .ᶑ .. .ʄ .ɠ .ʛ .. .. ..", {"constriction": 0.0, "implosive": 1}),
    ("ʘ. .. ǀ. ǃ. .. .. .. ǂ. .. .. .. .. ..", {"constriction": 0.0, "click": 1}),
    (".. .. .. ǁ. .. .. .. .. .. .. .. .. ..", {"constriction": 0.0, "click": 1, "lateral": 1}),
    ("ɸβ fv θð sz ʃʒ ʂʐ ɕʑ çʝ xɣ χʁ ħʕ ʜʢ hɦ", {"constriction": 0.2}),
    (".. .. .. ɬɮ .. .. .. .. .. .. .. .. ..", {"constriction": 0.2, "lateral": 1}),
    (".. .. .. .ɼ .. .. .. .. .. .. .. .. ..", {"constriction": 0.2, "trill": 1}),
    (".. .. .. .. ɧ. .. .. .. .. .. .. .. ..", {"constriction": 0.2, "velarisation": 1}),
    (".. .ⱱ .. .ɾ .. .ɽ .. .. .. .. .. .. ..", {"constriction": FLAP, "trill": 1}),
    (".. .. .. .ɺ .. .. .. .. .. .. .. .. ..", {"constriction": FLAP, "trill": 1, "lateral": 1}),
    (".ʙ .. .. .r .. .. .. .. .. .ʀ .. .. ..", {"constriction": 0.4, "trill": 1}),
    (".. .ʋ .. .ɹ .. .ɻ .. .j .ɰ .. .. .. ..", {"constriction": 0.4}),
    (".. .. .. .. .. .. .. .ɥ ʍw .. .. .. ..", {"constriction": 0.4, "rounding": 1}),
    (".. .. .. .l .. .ɭ .ȴ .ʎ .ʟ .. .. .. ..", {"constriction": 0.4, "lateral": 1}),
    (".. .. .. .ɫ .. .. .. .. .. .. .. .. ..", {"constriction": 0.4, "lateral": 1, "velarisation": 1}),
)

# Seven heights from close to open, and five places from front to back, each unrounded and rounded.
_VOWEL_COLUMNS = (0.5, 0.45, 0.4, 0.35, 0.3)
_VOWELS = (
    "iy .. ɨʉ .. ɯu",
    ".. ɪʏ ᵻᵿ .ʊ ..",
    "eø .. ɘɵ .. ɤo",
    "ᴇ. .. ə. .. ..",
    "ɛœ .. ɜɞ .. ʌɔ",
    "æ. .. ɐ. .. ..",
    "aɶ .. ᴀ. .. ɑɒ",
)
_APICAL_VOWELS = ("ɿʮ ʅʯ", (0.7, RETROFLEX))
_OLDER_SYMBOLS = {"ɩ": "ɪ", "ɷ": "ʊ", "ʚ": "ɞ"}


def _row(row: str, places: tuple[float, ...], contrast: str, shared: dict[str, float]) -> dict[str, dict[str, float]]:
    """Give features to the symbols in one row of the chart.

    Each place has two slots, and `contrast` is the feature that the second has and the first lacks.
    """
    return {
        symbol: shared | {"place": place, contrast: float(second)}
        for slots, place in zip(row.split(), places, strict=True)
        for second, symbol in enumerate(slots)
        if symbol != "."
    }


CONSONANT_FEATURES = {
    symbol: features
    for row, shared in _CONSONANTS
    for symbol, features in _row(row, _COLUMNS, "voicing", shared).items()
}
# The seven heights take equal steps in constriction, from high_vowel (9/15) to low_vowel (15/15).
VOWEL_FEATURES = {
    symbol: features
    for height, row in enumerate(_VOWELS)
    for symbol, features in _row(
        row, _VOWEL_COLUMNS, "rounding", {"constriction": (9 + height) / 15, "voicing": 1}
    ).items()
} | _row(*_APICAL_VOWELS, "rounding", {"constriction": 0.6, "voicing": 1})
VOWEL_FEATURES |= {old: VOWEL_FEATURES[new] for old, new in _OLDER_SYMBOLS.items()}
