"""Cutting IPA text into segments, a whole column at a time.

Both functions give the segments separated by spaces, in NFC, or null where there is none.
"""

import polars as pl

from isolect.analysis.phonetics import symbols
from isolect.analysis.phonetics.chart import CONSONANT_FEATURES
from isolect.analysis.phonetics.symbols import LENGTH, MODIFIERS, PRENASALS, TIE, TONES

_SILENT = "[" + symbols.STRESS + symbols.BOUNDARIES.replace("-", r"\-") + "]"
_DIACRITIC = rf"[\p{{Mn}}{MODIFIERS}--{TIE}]"
_BASE = rf"[^\s\p{{Mn}}{MODIFIERS}{TONES}]"
# A diacritic with nothing before it leans on the letter after it (ʰt), or else stands alone.
_HEAD = rf"(?:{_DIACRITIC}*[\p{{L}}--{MODIFIERS}]|\S)"
_SEGMENT = rf"[{TONES}]+|{_HEAD}{_DIACRITIC}*(?:{TIE}{_DIACRITIC}*{_BASE}?{_DIACRITIC}*)*"


def segment_text(text: pl.Series) -> pl.Series:
    """Cut IPA text into segments: 'ˈt͡ʃaːj' gives 't͡ʃ aː j'."""
    spaced = (
        _normalised(text)
        .str.replace_all(rf"{_SILENT}+([{LENGTH}\p{{Mn}}])", "$1")
        .str.replace_all(_SILENT, " ")
        .str.replace_all(f"([{PRENASALS}][{''.join(CONSONANT_FEATURES)}])", " $1")
    )
    return _joined(spaced.str.extract_all(_SEGMENT))


def normalise_segments(segments: pl.Series) -> pl.Series:
    """Spell in the standard way segments that their author has already cut at spaces. CLDF's 'x/y' means y."""
    bare = _normalised(segments).str.replace_all(r"[^\s/]*/(\S)", "$1").str.replace_all(_SILENT, "")
    return _joined(bare.str.extract_all(r"\S+"))


def _normalised(text: pl.Series) -> pl.Series:
    """Decompose the text, drop what is invisible, and type each symbol in one way."""
    # Format and control characters (zero-width spaces, direction marks) are invisible, so they must not count.
    visible = text.cast(pl.String).str.normalize("NFD").str.replace_all(r"[\p{Cf}\p{Cc}--\s]", "")
    return visible.str.replace_many(list(symbols.SAME_SYMBOL), list(symbols.SAME_SYMBOL.values()))


def _joined(segments: pl.Series) -> pl.Series:
    return segments.list.join(" ").str.normalize("NFC").replace("", None)
