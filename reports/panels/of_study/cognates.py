"""Who judged the cognates, and which judgements to look at again."""

from isolect.reports.panels.declarations import Part, Section, Table
from isolect.reports.panels.subject import Subject


def _has_suggestions_or_reviews(study: Subject) -> bool:
    return study.has_rows("suggested_cognates") or study.has_rows("reviewed_cognates")


COGNATES = Section("Cognates", Part.TOPIC, applies=_has_suggestions_or_reviews)

PANELS = (
    Table(
        name="judgement_shares",
        section=COGNATES,
        query="cognates/judgement_shares",
        title="Who judged the cognates",
        caption="Forms, by variety.",
    ),
    Table(
        name="cognate_scores",
        section=COGNATES,
        query="cognates/cognate_scores",
        title="Automatic against expert sets",
        caption="B-cubed scores within each concept. Only the file's judgements are a blind test.",
        otherwise="No expert has judged any form, so the automatic sets cannot be scored here.",
    ),
    Table(
        name="least_certain",
        section=COGNATES,
        query="cognates/least_certain",
        title="The least certain automatic decisions",
        caption="To correct them: isolect cognates STUDY --review review.xlsx.",
        otherwise="No automatic set is in use.",
    ),
    Table(
        name="cognate_doubts",
        section=COGNATES,
        query="cognates/cognate_doubts",
        title="Judgements that look like slips",
        caption="At most 50 are listed.",
        otherwise="No judgement looks like a slip.",
    ),
)
