"""Giving each form of a word list its segments."""

import polars as pl

from isolect.analysis.phonetics.arabic_script import MARKS, lacks_vowels
from isolect.analysis.phonetics.profiles import Profile
from isolect.analysis.phonetics.segmentation import normalise_segments
from isolect.analysis.phonetics.symbols import MAX_FORM_LENGTH
from isolect.loaders.contents import Contents
from isolect.loaders.sheets.values import refuse_rows
from isolect.loaders.transcriptions.notation import ARABIC_LETTER
from isolect.schema.errors import IsolectError
from isolect.schema.wording import counted, listed

# Where more of the words than this have no vowel marks, the list is taken to be unvocalised.
_MOST_UNMARKED = 0.6


def segment_forms(contents: Contents, profile: Profile) -> None:
    """Give each form its segments, and leave out cells with no sound in them. Segments that the file gives win."""
    _refuse_long_forms(contents)
    forms = _with_segments(contents.forms, profile, contents.place)
    soundless = pl.col("segments").is_null() & pl.col("text").is_not_null() & pl.col("script").is_null()
    if marks := forms.filter(soundless)["text"].to_list():
        contents.notes.append(
            f"Left out: {counted(len(marks), 'cell')} with no sound in it: {listed(sorted(set(marks)))}."
        )
    contents.forms = _with_whole_codes(forms.filter(~soundless).drop("text", "derived"))
    words = contents.forms.filter(~pl.col("no_word").fill_null(False))
    if not words.height:
        raise IsolectError(f"{contents.place} holds no forms.")
    contents.notes += _about_segments(words)


def _refuse_long_forms(contents: Contents) -> None:
    too_long = (pl.col("form").str.len_chars() > MAX_FORM_LENGTH) | (
        pl.col("segments").str.count_matches(" ") >= MAX_FORM_LENGTH
    )
    problem = f'the form for "{{concept}}" is longer than the limit of {MAX_FORM_LENGTH} characters.'
    refuse_rows(contents.forms, too_long, contents.place, problem)


def _with_segments(forms: pl.DataFrame, profile: Profile, place: str) -> pl.DataFrame:
    """Fill in `segments`. Adds `text`, which is what the profile read, and `derived`, which is what it gave."""
    source = pl.coalesce("form", "script") if profile.notation == "arabic" else pl.col("form")
    forms = forms.with_columns(
        text=pl.when(pl.col("segments").is_null(), ~pl.col("untranscribed").fill_null(False)).then(source)
    )
    if profile.notation == "arabic":
        _require_vowels(forms, place)
    given = forms["segments"]
    if profile.notation == "arpabet":  # Its phones stand apart anyway.
        forms = forms.with_columns(text=pl.coalesce("segments", "text"))
        given = given.clear(len(given))
    key = ["text", "variety"] if profile.rules else ["text"]
    distinct = forms.select(key).unique()
    distinct = distinct.with_columns(derived=profile.segments(distinct["text"], distinct[key[-1]]))
    forms = forms.join(distinct, key, "left", maintain_order="left")
    return forms.with_columns(segments=pl.coalesce(normalise_segments(given) if given.count() else given, "derived"))


def _about_segments(words: pl.DataFrame) -> list[str]:
    """Say which digits were read as tones, and how many forms have no segments."""
    notes = []
    if toned := words.filter(pl.col("segments").str.contains("[0-9⁰¹²³⁴-⁹]"))["form"].drop_nulls().to_list():
        notes.append(f"Digits are read as tones in {counted(len(toned), 'form')}: {listed(toned, 2)}.")
    if untranscribed := words.filter(pl.coalesce("form", "script").is_not_null())["segments"].null_count():
        notes.append(
            f"Not transcribed: {counted(untranscribed, 'form')} without segments. They are kept and count for "
            "the cognate measure, but not for measures of sound."
        )
        if words.filter(pl.col("segments").is_null())["script"].str.contains(ARABIC_LETTER).any():
            notes.append("If their Arabic script is vocalised, --profile arabic transcribes it.")
    return notes


def _with_whole_codes(forms: pl.DataFrame) -> pl.DataFrame:
    """Write the cognate code 1.0, as pandas and some spreadsheets save it, as 1."""
    if not forms["cognate_sets"].count():
        return forms
    whole = pl.element().str.replace(r"^(\d+)\.0+$", "$1")
    return forms.with_columns(pl.col("cognate_sets", "automatic_sets").list.eval(whole))


def _require_vowels(forms: pl.DataFrame, place: str) -> None:
    """Refuse Arabic script that lacks its short vowels.

    Where most words have no marks, those that could do without them are not to be trusted either.
    """
    script = forms.filter(pl.col("text").str.contains(ARABIC_LETTER))
    bare = ~pl.col("text").str.contains(MARKS)
    unreadable = pl.col("text").is_in([word for word in script["text"].unique() if lacks_vowels(word)])
    problem = '"{text}" lacks its short vowels, which isolect does not guess. Vocalise it, or give its IPA.'
    refuse_rows(script, unreadable | (bare & (bare.mean() > _MOST_UNMARKED)), place, problem)
