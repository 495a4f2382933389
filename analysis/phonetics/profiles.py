"""Transcription profiles: tables that rewrite another notation as IPA, the longest match first."""

import unicodedata
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import polars as pl

from isolect.analysis.phonetics.arabic_script import with_vowels
from isolect.analysis.phonetics.segmentation import segment_text

# The variety that it holds for ("" for all), a grapheme, and its IPA.
Rule = tuple[str, str, str]
_START, _END = "\x02", "\x03"


@dataclass(frozen=True)
class Profile:
    """A built-in notation, and the user's rules, which win over it. A rule for one variety wins over all."""

    notation: str = "ipa"
    rules: tuple[Rule, ...] = ()

    def segments(self, texts: pl.Series, varieties: pl.Series) -> pl.Series:
        """Transcribe each text, by the rules of the variety beside it, as IPA segments separated by spaces."""
        if self.notation == "arabic":
            texts = texts.replace({word: with_vowels(word) for word in texts.drop_nulls().unique()})
        if self.notation == "ipa" and not self.rules:
            return segment_text(texts)
        texts = texts.str.to_uppercase() if self.notation == "arpabet" else texts.str.normalize("NFD")
        ipa = self._rewritten(texts, "")
        for variety in {variety for variety, _, _ in self.rules if variety}:
            ipa = self._rewritten(texts, variety).zip_with(varieties == variety, ipa)
        return segment_text(ipa)

    def _rewritten(self, texts: pl.Series, variety: str) -> pl.Series:
        """Rewrite the texts as IPA with one variety's rules, or with only the common rules if it is ""."""
        table = dict(built_in_table(self.notation))
        for wanted in dict.fromkeys(("", variety)):
            table |= {_anchored(grapheme): ipa for rule_variety, grapheme, ipa in self.rules if rule_variety == wanted}
        graphemes = sorted(table, key=len, reverse=True)
        marked = _START + texts + _END
        rewritten = (
            marked.str.replace_many(graphemes, [table[grapheme] for grapheme in graphemes], leftmost=True)
            if table
            else marked
        )
        return rewritten.str.strip_chars(_START + _END)


@cache
def built_in_table(notation: str) -> dict[str, str]:
    """Read the IPA for each grapheme of a built-in notation."""
    lines = (files("isolect.schema") / "reference" / "profiles.tsv").read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines[1:])
    return {unicodedata.normalize("NFD", grapheme): ipa for name, grapheme, ipa in rows if name == notation}


def _anchored(grapheme: str) -> str:
    """Turn a grapheme's ^ and $, which as in CLDF's profiles are the edges of the form, into the marks for those."""
    text = unicodedata.normalize("NFD", grapheme)
    text = _START + text[1:] if text.startswith("^") else text
    return text[:-1] + _END if text.endswith("$") else text
