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
_EITHER = set("wɥʋɹɻjɰɚɝ")
_VOWELS = set(VOWEL_FEATURES) - _EITHER
_CONSONANTS = (set(CONSONANT_FEATURES) | {"g"}) - _EITHER


def cut(forms: pa.Array, tokenised: bool) -> pa.Array:
    """Each form as a list of characters, or of tokens."""
    marked = pc.replace_substring_regex(forms, f"(?s)(.{_MODIFIER}*)" if tokenised else "(?s)(.)", "\\1\0")
    return pc.split_pattern(pc.if_else(pc.equal(forms, ""), None, pc.utf8_rtrim(marked, "\0")), "\0")


def plain_costs(tokens: list[str]) -> CostTable:
    return CostTable(2 - 2 * np.eye(len(tokens)), np.ones(len(tokens)), np.ones(len(tokens)))


def tokenised_costs(tokens: list[str]) -> CostTable:
    bases = [token[0] for token in tokens]
    vowel, consonant = (np.array([base in kind for base in bases], bool) for kind in (_VOWELS, _CONSONANTS))
    base = np.array([ord(base) for base in bases])
    whole = np.unique([token[0] + "".join(sorted(token[1:])) for token in tokens], return_inverse=True)[1]
    substitution = np.select(
        [whole[:, None] == whole, base[:, None] == base, np.outer(vowel, consonant) | np.outer(consonant, vowel)],
        [0.0, 0.5, 2.0],
        1.0,
    )
    indel = np.array([0.5 if b in _STRESS_AND_TIES or unicodedata.category(b)[0] in "PZ" else 1.0 for b in bases])
    return CostTable(substitution, indel, indel)
