"""The measured vowels: their charts, their counts by status, and problems with the recordings."""

from dataclasses import replace
from functools import partial

import polars as pl

from isolect.reports.figures.vowels import draw_vowel_charts
from isolect.reports.panels.declarations import PARTICIPANTS, Figure, Notice, Panel, Part, Section, Table
from isolect.reports.panels.subject import Subject

NO_VOWELS = "Vowel charts come with recordings and isolect formants STUDY, or with a formant table."
MOST_CHARTS = 60
MOST_VOWELS = 24  # in one chart
FEWEST_FOR_AN_ELLIPSE = 3
_NORMALISATIONS = {"nearey1": "Nearey 1", "nearey2": "Nearey 2", "lobanov": "Lobanov"}


def _has_formants(study: Subject) -> bool:
    return study.has_rows("formant_tokens") or study.has_rows("formant_rows")


def _has_only_recordings(study: Subject) -> bool:
    return not _has_formants(study) and study.has_rows("recorded_words")


def _has_a_variety_with_several_participants(study: Subject) -> bool:
    return not study.ask("study/varieties_with_several_participants").rows.is_empty()


VOWELS = Section("Vowels", Part.TOPIC, applies=_has_formants)
RECORDINGS = Section("Recordings", Part.TOPIC, applies=_has_only_recordings)


def vowel_charts(study: Subject, normalised: bool) -> Panel:
    """One chart for each variety or participant, of its commonest vowels."""
    rows, sql = study.require("sound/vowel_ellipses", NO_VOWELS, normalised=normalised)
    lects = rows["lect"].unique(maintain_order=True).to_list()
    shown = rows.filter(
        pl.col("lect").is_in(lects[:MOST_CHARTS]),
        pl.col("n").rank("ordinal", descending=True).over("lect") <= MOST_VOWELS,
    )
    spread = pl.col("f1_variance", "f2_variance", "covariance").fill_null(0)
    shown = shown.with_columns(pl.when(pl.col("n") >= FEWEST_FOR_AN_ELLIPSE).then(spread).otherwise(0))

    title = f"Vowels by {study.level}, {'normalised' if normalised else 'as measured'}"
    caption = "A symbol is the mean of the kept tokens and, from three of them, its ellipse one standard deviation."
    if normalised:
        caption += f" Each participant is normalised by {_NORMALISATIONS[rows['normalisation'][0]]}."
    elif study.level == "variety":
        caption += " Voices differ, so compare varieties in the normalised chart."
    if len(lects) > MOST_CHARTS:
        caption += f" The first {MOST_CHARTS} of {len(lects):,} are drawn."
    if max(rows["lect"].value_counts()["count"]) > MOST_VOWELS:
        caption += f" Each chart has its {MOST_VOWELS} commonest vowels."
    return Panel(title, caption, sql, draw_vowel_charts(shown, normalised, title), wide=len(lects) > 1)


_CHARTS = (
    Figure(name="vowel_chart", section=VOWELS, maker=partial(vowel_charts, normalised=True), reads="vowel_tokens"),
    Figure(name="raw_vowel_chart", section=VOWELS, maker=partial(vowel_charts, normalised=False), reads="vowel_tokens"),
)

PANELS = (
    *_CHARTS,
    # The same again by participant, where that shows anything new.
    *(replace(chart, levels=PARTICIPANTS, applies=_has_a_variety_with_several_participants) for chart in _CHARTS),
    Table(
        name="vowel_statuses",
        section=VOWELS,
        query="sound/vowel_statuses",
        title="Vowels by status",
        caption="The farthest of three or more repetitions is dropped. Outliers, failed and clipped tokens count as "
        "the participant's mean for the vowel; those of unusable recordings do not count.",
        otherwise=NO_VOWELS,
    ),
    Table(
        name="recording_problems",
        section=VOWELS,
        query="sound/recording_problems",
        title="Problems with recordings",
        caption="At most 100 are listed.",
        otherwise="No recording has a problem.",
    ),
    Notice(name="no_vowels", section=RECORDINGS, text=NO_VOWELS),
)
