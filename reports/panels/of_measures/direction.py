"""The gaps between the two directions of a pair, and how far the sizes of the lists explain them."""

from typing import Any

from isolect.reports.figures.forest import Forest, draw_forest
from isolect.reports.figures.scatter import draw_gaps_against_sizes
from isolect.reports.figures.svg import label
from isolect.reports.panels.declarations import BOTH_LEVELS, Figure, Panel, Part, Section
from isolect.reports.panels.subject import Missing, Subject
from isolect.reports.wording import SIGNIFICANT, number

DIRECTION = Section("Direction", Part.MEASURE)
NO_GAP = "No pair differs by direction. That takes synonyms, or a directional measure such as surprisal."


def asymmetry(subject: Subject) -> Panel:
    """The largest gaps, as they are and with equal numbers of forms."""
    rows, sql = subject.require("direction/largest_gaps", NO_GAP)
    forest = Forest(
        [_pair_label(gap) for gap in rows.iter_rows(named=True)],
        filled=rows.select("gap", "ci_low", "ci_high").rows(),
        hollow=rows.select("balanced_gap", "balanced_ci_low", "balanced_ci_high").rows(),
        legend=("gap", "with equal numbers of forms"),
        axis_title="this direction less the other",
        marks_zero=True,
    )
    caption = (
        "The largest gaps, with 95% intervals. The arrow runs from speaker to hearer in the easier direction, and "
        "brackets give forms per concept. * marks an adjusted p below 0.05. A gap that shrinks to 0 with equal "
        "numbers of forms is due to synonym counts, real or elicited."
    )
    return Panel("Asymmetry", caption, sql, draw_forest(forest, "Gaps between the two directions"))


def _pair_label(gap: dict[str, Any]) -> str:
    """'* Gulf (1.20) → Moroccan (1.45)', with the star only if the gap is significant."""
    is_significant = gap["p_adjusted"] is not None and gap["p_adjusted"] < SIGNIFICANT
    star = "* " if is_significant else ""
    speaker = f"{label(gap['speaker'])} ({gap['speaker_forms']:.2f})"
    hearer = f"{label(gap['hearer'])} ({gap['hearer_forms']:.2f})"
    return f"{star}{speaker} → {hearer}"


def list_sizes(subject: Subject) -> Panel:
    """Each pair's gap against the ratio of its two lists' sizes."""
    subject.require("direction/largest_gaps", NO_GAP)
    rows, sql = subject.ask("direction/gaps_and_sizes")
    if rows["log_size_ratio"].n_unique() < 3:
        raise Missing("This takes three or more lists that differ in their numbers of synonyms.")
    caption = f"Each pair's gap against the sizes of its two lists (r = {number(rows['r'][0], 2)})."
    if rows["n_pairs"][0] > rows.height:
        caption += f" {rows.height:,} of {rows['n_pairs'][0]:,} pairs are drawn."
    return Panel("Asymmetry and list sizes", caption, sql, draw_gaps_against_sizes(rows))


PANELS = (
    Figure(name="asymmetry", section=DIRECTION, levels=BOTH_LEVELS, maker=asymmetry),
    Figure(name="list_sizes", section=DIRECTION, levels=BOTH_LEVELS, maker=list_sizes),
)
