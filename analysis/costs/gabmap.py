"""Gabmap's two string distances. They read a form as it was typed, with tokens of their own."""

import unicodedata

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from isolect.analysis.alignment.costs import CostTable
from isolect.analysis.phonetics.chart import CONSONANT_FEATURES, VOWEL_FEATURES

_STRESS_AND_TIES = "ˈˌ\u035c\u0361"
# U+02B0–02FF, U+0300–036F, U+1DC0–1DFF, U+A700–A71F, U+FE20–FE26 and ⁿ, less the above.
_MODIFIER = (
    "[\u02b0-\u02c7\u02c9-\u02cb\u02cd-\u035b\u035d-\u0360\u0362-\u036f\u1dc0-\u1dff\ua700-\ua71f\ufe20-\ufe26ⁿ]"
)
# Sounds that count as neither vowel nor consonant, and so may replace either at the usual cost.
_EITHER = set("wɥʋɹɻjɰɚɝ")
_VOWELS = set(VOWEL_FEATURES) - _EITHER
_CONSONANTS = (set(CONSONANT_FEATURES) | {"g"}) - _EITHER


def cut(forms: pa.Array, tokenised: bool) -> pa.Array:
    """Split each form into characters or, if `tokenised`, into base symbols with their modifiers."""
    token = f"(?s)(.{_MODIFIER}*)" if tokenised else "(?s)(.)"
    marked = pc.replace_substring_regex(forms, token, "\\1\0")  # A NUL after each token, to split at.
    return pc.split_pattern(pc.if_else(pc.equal(forms, ""), None, pc.utf8_rtrim(marked, "\0")), "\0")


def plain_costs(tokens: list[str]) -> CostTable:
    """Gabmap's plain costs: 1 for an indel, and 2 for a substitution."""
    return CostTable(2 - 2 * np.eye(len(tokens)), np.ones(len(tokens)), np.ones(len(tokens)))


def tokenised_costs(tokens: list[str]) -> CostTable:
    """Gabmap's costs for tokens.

    A substitution costs 0.5 if only the modifiers differ, 2 between a vowel and a consonant, and otherwise 1. An indel
    costs 1, or 0.5 for stress, ties, punctuation and spaces.
    """
    bases = [token[0] for token in tokens]
    vowel, consonant = (np.array([base in kind for base in bases], bool) for kind in (_VOWELS, _CONSONANTS))
    base = np.array([ord(base) for base in bases])
    whole = np.unique([token[0] + "".join(sorted(token[1:])) for token in tokens], return_inverse=True)[1]
    substitution = np.select(
        [whole[:, None] == whole, base[:, None] == base, np.outer(vowel, consonant) | np.outer(consonant, vowel)],
        [0.0, 0.5, 2.0],
        1.0,
    )
    indel = np.array([0.5 if _is_mark(symbol) else 1.0 for symbol in bases])
    return CostTable(substitution, indel, indel)


def _is_mark(symbol: str) -> bool:
    """Whether a symbol is stress, a tie, punctuation (Unicode's P) or a space (Z)."""
    return symbol in _STRESS_AND_TIES or unicodedata.category(symbol)[0] in "PZ"
