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
_NUMBER_AT_END = r"^\D+ \(?\d\d?\)?$"
_TWO_SYLLABLES_AND_A_NUMBER = r"[aeiouəɛɔ][^aeiouəɛɔ\d]+[aeiouəɛɔ]\D* \(?\d"  # A tone would be on each syllable.


def profile_for(contents: Contents, options: Options, remembered: tuple[Rule, ...]) -> Profile:
    """Choose the notation and the rules by which a word list's forms become IPA, and say so in its notes.

    `remembered` are the rules of the file's last load, which hold unless others are given.
    """
    varieties = set(contents.forms["variety"].unique())
    rules = _given_rules(options)
    if unknown := sorted({variety for variety, _, _ in rules} - varieties - {""}):
        raise IsolectError(
            f'A rule is for "{unknown[0]}", which {contents.place} lacks. {suggestion(unknown[0], sorted(varieties))}'
        )
    rules = rules or list(remembered)
    notation = next(filter(None, map(_notation_called, options.profile or ())), None)
    if notation is None:
        notation = "ipa" if rules else _evident_notation(contents)
    if notation != "ipa":
        way_out = "" if options.profile else " If they are IPA, give --profile ipa."
        contents.notes.append(f"Transcriptions are read as {_NAMES[notation]}.{way_out}")
    without_rules = sorted(varieties - {variety for variety, _, _ in rules})
    if notation == "arabic" and without_rules:
        contents.notes.append(
            f"ق, ج and ة are q, d͡ʒ and a in {listed(without_rules)}. "
            f'For others: --reading "{without_rules[0]}:ق=ʔ,ج=ɡ".'
        )
    return Profile(notation, tuple(rules))


def _notation_called(name: str) -> str | None:
    """The built-in notation that a name like X-SAMPA means, if any."""
    plain = name.lower().replace("-", "")
    return plain if plain in NOTATIONS else None


def _given_rules(options: Options) -> list[Rule]:
    """Collect the rules of the files in --profile, and then those of --reading."""
    files = [name for name in options.profile or () if not _notation_called(name)]
    rules = [rule for file in files for rule in _rules_in_file(Path(file))]
    return rules + [rule for reading in options.reading or () for rule in _rules_in_reading(reading)]


def _evident_notation(contents: Contents) -> str:
    """Tell the notation from the share of the forms that have its typical symbols. In doubt it is IPA."""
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
    is_ascii = share(r"[^\x00-\x7f]") < 0.01
    if is_ascii and share(r"@|\w\\") > 0.03:  # @ is schwa, and a backslash makes another sound of a letter.
        return "xsampa"
    has_macrons = share("\u0304") > 0.05
    if has_macrons and share("[std]\u0323") > 0.01 and share("[ʕʿ]") > 0.02:  # as in ā, ṣ and ʿ
        if share("[ʃʒː]") > 0.03:
            raise IsolectError(
                f"{contents.place} seems to mix Arabist transliteration (ā, ṣ) with IPA (aː, ʃ), in which j and y are "
                "other sounds. Put them in separate files, or give --profile arabist or --profile ipa for all of it."
            )
        return "arabist"
    if share(_NUMBER_AT_END) > 0.5 and share(_TWO_SYLLABLES_AND_A_NUMBER) > 0.2:
        raise IsolectError(
            f"{contents.place}: most forms end in a number. If those are cognate codes, give them cells of their own; "
            "if they are tones, give --profile ipa."
        )
    return "ipa"


def _rules_in_file(path: Path) -> list[Rule]:
    if not path.is_file():
        raise IsolectError(f'The profile "{path}" is no file, and none of: {", ".join(NOTATIONS)}.')
    grid = read_grid(path, str(path))
    keys = [heading_key(heading) for heading in grid.rows[0]]
    if not {"grapheme", "ipa"} <= set(keys):
        raise grid.error(grid.numbers[0], "a profile has the columns grapheme and ipa, and may have variety.")
    rows = [dict(zip(keys, row, strict=False)) for row in grid.rows[1:]]
    return [_rule(row.get("variety", ""), row["grapheme"], row.get("ipa", "")) for row in rows if row.get("grapheme")]


def _rules_in_reading(reading: str) -> list[Rule]:
    parts = re.fullmatch(r"(?:([^=]+):)?([^=:,]+=[^=,]*(?:,[^=,]+=[^=,]*)*)", reading)
    if not parts:
        raise IsolectError(f'"{reading}" is no reading. Write it like "Cairo:ق=ʔ,ج=ɡ".')
    return [_rule(parts[1] or "", *map(str.strip, part.split("="))) for part in parts[2].split(",")]


def _rule(variety: str, grapheme: str, ipa: str) -> Rule:
    """Make a rule. As in CLDF's orthography profiles, spaces separate the segments of the IPA: so "dʒ" is one."""
    tokens = pl.Series([] if ipa == "NULL" else [token.split("/")[-1] for token in ipa.split()], dtype=pl.String)
    return (
        tidy_name(variety),
        grapheme,
        "".join(segment_text(tokens).fill_null(" ").str.replace_all(r"(\S) (\S)", f"${{1}}{TIE}${{2}}")),
    )
