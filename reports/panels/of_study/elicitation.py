"""What is left to do after sessions with the prompter."""

from isolect.reports.panels.declarations import Part, Section, Table

ELICITATION = Section("Elicitation", Part.TOPIC, applies=lambda study: study.has_rows("shown_forms"))

PANELS = (
    Table(
        name="follow_ups",
        section=ELICITATION,
        query="sound/follow_ups",
        title="Still to ask",
        caption="Other varieties' forms that came after a participant's session. isolect elicit --follow-up asks about "
        "them.",
        otherwise="Every participant has been asked about every form.",
    ),
    Table(
        name="doubtful_cuts",
        section=ELICITATION,
        query="sound/doubtful_cuts",
        title="Cuts to check",
        caption="Correct them in the session's TextGrid; at most 100 are listed.",
        otherwise="No cut is in doubt.",
    ),
)
