"""The trials of replacing diphthongs in a recogniser's dictionary."""

from isolect.reports.panels.declarations import Part, Section, Table

DIPHTHONGS = Section("Diphthongs", Part.TOPIC, applies=lambda study: study.has_rows("diphthong_rounds"))

PANELS = (
    Table(
        name="diphthong_trials",
        section=DIPHTHONGS,
        query="sound/diphthong_trials",
        title="Diphthong trials",
        caption="Each round trains recognisers anew, and tests them on unheard participants. The change in word "
        "accuracy is against round 0, with its 95% interval, paired by participant.",
    ),
    Table(
        name="diphthong_choices",
        section=DIPHTHONGS,
        query="sound/diphthong_choices",
        title="Replacements",
        caption="Of the rounds with one candidate, that with the best word accuracy.",
    ),
)
