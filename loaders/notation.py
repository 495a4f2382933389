"""Which notation a word list is in: as the user says, or as its symbols show beyond doubt."""

import re
from pathlib import Path

import polars as pl

from isolect.analysis.phonetics.profiles import Profile, Rule, built_in_table
from isolect.analysis.phonetics.segmentation import segment_text
from isolect.analysis.phonetics.symbols import TIE
from isolect.loaders.contents import Contents
from isolect.loaders.names import tidy_name
from isolect.loaders.options import NOTATIONS, Options
from isolect.loaders.sheets.grid import read_grid
from isolect.loaders.sheets.headers import heading_key
from isolect.loaders.sheets.values import refuse_rows
from isolect.schema.errors import IsolectError
from isolect.schema.wording import listed, suggestion

ARABIC_LETTER = "[\u0621-\u064a]"
_NAMES = {"xsampa": "X-SAMPA", "arpabet": "ARPAbet", "arabist": "Arabist transliteration", "arabic": "Arabic script"}


def profile_for(contents: Contents, options: Options, remembered: tuple[Rule, ...]) -> Profile:
    """`remembered` are the rules of the file's last load, which hold unless others are given."""
    named = [name.lower().replace("-", "") for name in options.profile or ()]
    files = [name for name, plain in zip(options.profile or (), named, strict=True) if plain not in NOTATIONS]
    rules = [rule for file in files for rule in _rules_in(Path(file))] + [
        rule for text in options.reading or () for rule in _rules_of(text)
    ]
    varieties = set(contents.forms["variety"].unique())
    for variety in sorted({variety for variety, _, _ in rules} - varieties - {""}):
        raise IsolectError(
            f'A rule is for "{variety}", which {contents.place} lacks. {suggestion(variety, sorted(varieties))}'
        )
    rules = rules or list(remembered)
    notation = next((name for name in named if name in NOTATIONS), None) or (
        "ipa" if rules else _evident_notation(contents)
    )
    if notation != "ipa":
        contents.notes.append(
            f"Transcriptions are read as {_NAMES[notation]}." + " If they are IPA, give --profile ipa." * (not named)
        )
    if notation == "arabic" and (usual := sorted(varieties - {variety for variety, _, _ in rules})):
        contents.notes.append(
            f'ق, ج and ة are q, d͡ʒ and a in {listed(usual)}. For others: --reading "{usual[0]}:ق=ʔ,ج=ɡ".'
        )
    return Profile(notation, tuple(rules))


def _evident_notation(contents: Contents) -> str:
    forms = contents.forms.filter(pl.col("segments").is_null(), ~pl.col("untranscribed").fill_null(False))
    problem = (
        '"{form}" is in Arabic script. If that is vocalised, give --profile arabic; if not, head its column "script".'
    )
    refuse_rows(forms, pl.col("form").str.contains(ARABIC_LETTER), contents.place, problem)
    texts = forms["form"].drop_nulls().unique().str.normalize("NFD")

    def share(pattern: str) -> float:
        return int(texts.str.contains(pattern).sum()) / max(len(texts), 1)

    if not share(r"[A-Z@\\\d\u0304]"):  # Each of the other notations has one of these, and plain IPA seldom does.
        return "ipa"

    phone = "(" + "|".join(filter(str.isalpha, built_in_table("arpabet"))) + ")[012]?"
    if share(f"^{phone}([ ,;/]+({phone}){{1,2}})+$") > 0.5:
        return "arpabet"
    if share(r"[^\x00-\x7f]") < 0.01 and share(r"@|\w\\") > 0.03:
        return "xsampa"
    if share("\u0304") > 0.05 and share("[std]\u0323") > 0.01 and share("[ʕʿ]") > 0.02:
        if share("[ʃʒː]") > 0.03:
            raise IsolectError(
                f"{contents.place} seems to mix Arabist transliteration (ā, ṣ) with IPA (aː, ʃ), in which j and y are "
                "other sounds. Put them in separate files, or give --profile arabist or --profile ipa for all of it."
            )
        return "arabist"
    if share(r"^\D+ \(?\d\d?\)?$") > 0.5 and share(r"[aeiouəɛɔ][^aeiouəɛɔ\d]+[aeiouəɛɔ]\D* \(?\d") > 0.2:
        raise IsolectError(
            f"{contents.place}: most forms end in a number. If those are cognate codes, give them cells of their own; "
            "if they are tones, give --profile ipa."
        )
    return "ipa"


def _rules_in(path: Path) -> list[Rule]:
    if not path.is_file():
        raise IsolectError(f'The profile "{path}" is no file, and none of: {", ".join(NOTATIONS)}.')
    grid = read_grid(path, str(path))
    keys = [heading_key(heading) for heading in grid.rows[0]]
    if not {"grapheme", "ipa"} <= set(keys):
        raise grid.error(grid.numbers[0], "a profile has the columns grapheme and ipa, and may have variety.")
    rows = [dict(zip(keys, row, strict=False)) for row in grid.rows[1:]]
    return [_rule(row.get("variety", ""), row["grapheme"], row.get("ipa", "")) for row in rows if row.get("grapheme")]


def _rules_of(reading: str) -> list[Rule]:
    found = re.fullmatch(r"(?:([^=]+):)?([^=:,]+=[^=,]*(?:,[^=,]+=[^=,]*)*)", reading)
    if not found:
        raise IsolectError(f'"{reading}" is no reading. Write it like "Cairo:ق=ʔ,ج=ɡ".')
    return [_rule(found[1] or "", *map(str.strip, part.split("="))) for part in found[2].split(",")]


def _rule(variety: str, grapheme: str, ipa: str) -> Rule:
    """As in CLDF's orthography profiles, spaces separate the segments of the IPA: so "dʒ" or "ai" is one."""
    tokens = pl.Series([] if ipa == "NULL" else [token.split("/")[-1] for token in ipa.split()], dtype=pl.String)
    return (
        tidy_name(variety),
        grapheme,
        "".join(segment_text(tokens).fill_null(" ").str.replace_all(r"(\S) (\S)", f"${{1}}{TIE}${{2}}")),
    )
