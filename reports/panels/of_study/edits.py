"""Where the user has changed the study's data."""

from isolect.reports.panels.declarations import Part, Section, Table

EDITS = Section("Edits", Part.TOPIC, applies=lambda study: study.has_rows("stored_edits"))

PANELS = (
    Table(
        name="edits",
        section=EDITS,
        query="study/edits",
        title="Changes made in the study",
        caption="Where the data differs from its files. Those that no longer apply come first; at most 200 are listed.",
        otherwise="Nothing has been edited.",
    ),
)
