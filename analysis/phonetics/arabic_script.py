"""Reading the vowels of vocalised Arabic script. The consonants are left for a profile's table."""

import re
import unicodedata

MARKS = "[\u064b-\u0652\u0670]"
_CONSONANT = "[ءب-غف-هويپچژڤگڭڨک]"
_SHADDA, _SUKUN = "\u0651", "\u0652"
_SHORT = str.maketrans(
    {"\u064e": "a", "\u064f": "u", "\u0650": "i", "\u064b": "an", "\u064c": "un", "\u064d": "in", "\u0670": "ا"}
    | {"ـ": "", "ی": "ي", "ٱ": "ا", "آ": "ءا"}
)
# In order. A short vowel with its own long letter is one long vowel, unless that letter starts a syllable.
_STEPS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (rf"([aiu]n?){_SHADDA}", rf"{_SHADDA}\1"),
        (rf"\bاa?ل{_SUKUN}?(?=.{_SHADDA})", "a"),  # The article, before a sun letter.
        (r"\bاa?ل", "aل"),
        (r"\bا(?=[aiu])", ""),
        (r"إ(?!i)", "ءi"),
        (r"[أإؤئ]", "ء"),
        (rf"(.){_SHADDA}", r"\1\1"),
        (r"an[اى]|[اى]an", "an"),
        (r"a?ة(?=[aiu])", "aت"),
        (r"aة", "ة"),
        (rf"uو{_SUKUN}?ا\b", "uː"),
        (r"(?<!\s)(?<!^)(?:a?[اى])+", "aː"),
        (rf"uو{_SUKUN}?(?![aiuةو])", "uː"),
        (rf"iي{_SUKUN}?(?![aiuةي])", "iː"),
        # Beside a vowel or after sukun, و and ي are glides; else they are long vowels (Abunasser 2015, section 2.6).
        (rf"(?<![aiuːو{_SUKUN}])و(?![aiuةوي])", "uː"),
        (rf"(?<![aiuːي{_SUKUN}])ي(?![aiuةي])", "iː"),
    )
]


def with_vowels(word: str) -> str:
    """Write a word's vowels in IPA and double its geminates, leaving its consonants in Arabic script."""
    text = unicodedata.normalize("NFKC", word).translate(_SHORT)
    for pattern, replacement in _STEPS:
        text = pattern.sub(replacement, text)
    return text


def lacks_vowels(word: str) -> bool:
    """Whether the word cannot be said as it is written. One with only long vowels needs no marks."""
    text = with_vowels(word)
    if re.search(MARKS, word):
        return "ا" in text
    return not re.search("[aiu]", text) or bool(re.search(f"ا|{_CONSONANT}{{3}}", text))
