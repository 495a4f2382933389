"""How well the classifiers recognise phones."""

from isolect.reports.figures.matrices import draw_confusions
from isolect.reports.panels.declarations import Figure, Panel, Part, Section, Table
from isolect.reports.panels.subject import Subject

PHONES = Section("Phones", Part.TOPIC, applies=lambda study: study.has_rows("phone_guesses"))


def confusions(study: Subject) -> Panel:
    """Each classifier's confusion matrix."""
    rows, sql = study.require("sound/phone_confusions", "Phones are recognised by isolect phones STUDY.")
    caption = "Numbers of tokens, shaded by their share of the row. No model had heard the participant."
    return Panel("Confusions", caption, sql, draw_confusions(rows), wide=True)


PANELS = (
    Table(
        name="phone_accuracy",
        section=PHONES,
        query="sound/phone_accuracy",
        title="Phone recognition",
        caption="On participants that the model had not heard, with a 95% interval over participants. Precision and "
        "recall are means over phones. Tokens that the forced aligner cut take their labels from the transcription, "
        "unchecked.",
    ),
    Figure(name="confusions", section=PHONES, maker=confusions, reads="phone_confusions"),
    Table(
        name="phone_scores",
        section=PHONES,
        query="sound/phone_scores",
        title="By phone",
        caption="Each phone against all the others.",
    ),
)
