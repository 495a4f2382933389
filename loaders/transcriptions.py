"""Giving each form of a word list its segments."""

import polars as pl

from isolect.analysis.phonetics.segmentation import normalise_segments, segment_text
from isolect.analysis.phonetics.symbols import MAX_FORM_LENGTH
from isolect.loaders.contents import Contents
from isolect.loaders.values import refuse_rows
from isolect.schema.errors import IsolectError
from isolect.schema.wording import counted, listed


def segment_forms(contents: Contents) -> None:
    """Segments that the file gives win over those of the form."""
    forms, notes = contents.forms, contents.notes
    too_long = (pl.col("form").str.len_chars() > MAX_FORM_LENGTH) | (
        pl.col("segments").str.count_matches(" ") >= MAX_FORM_LENGTH
    )
    problem = f'the form for "{{concept}}" is longer than the limit of {MAX_FORM_LENGTH} characters.'
    refuse_rows(forms, too_long, contents.place, problem)
    ipa = forms.select(pl.when(~pl.col("untranscribed").fill_null(False)).then("form")).to_series()
    segments = pl.coalesce(normalise_segments(forms["segments"]), segment_text(ipa))
    forms = forms.with_columns(segments=segments, soundless=segments.is_null() & pl.lit(ipa).is_not_null())

    no_word = pl.col("soundless") & pl.col("script").is_null()
    if marks := forms.filter(no_word)["form"].to_list():
        notes.append(f"Left out: {counted(len(marks), 'cell')} with no sound in it: {listed(sorted(set(marks)))}.")
    contents.forms = forms = forms.filter(~no_word).drop("soundless")
    if not forms.height:
        raise IsolectError(f"{contents.place} holds no forms.")
    if untranscribed := forms["segments"].null_count():
        notes.append(
            f"Not transcribed: {counted(untranscribed, 'form')} without segments. They are kept and count for "
            "the cognate measure, but not for measures of sound."
        )
