"""What each rule of a measure's rule set explains."""

from isolect.reports.panels.declarations import BOTH_LEVELS, Part, Section, Table

RULES = Section("Rules", Part.MEASURE, applies=lambda subject: bool(subject.about["rule_set"]))

PANELS = (
    Table(
        name="rule_ranking",
        section=RULES,
        levels=BOTH_LEVELS,
        query="rules/rule_ranking",
        title="Rules by what they explain",
        caption="The share by which the distances fall when the rule alone is applied to all forms. A negative share "
        "means that it makes forms less alike. Rules overlap, so the shares need not add up.",
    ),
    Table(
        name="rule_effects",
        section=RULES,
        levels=BOTH_LEVELS,
        query="rules/rule_effects",
        title="Where rules explain most",
        caption="The fall in the mean, with its 95% interval, paired by concept and not adjusted; at most 30 are "
        "listed.",
        otherwise="No rule brings any two closer.",
    ),
)
