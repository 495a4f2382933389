"""The findings of a measure in plain sentences. A difference is claimed only where its test supports it."""

from collections.abc import Iterator
from typing import Any

from isolect.reports.panels.of_measures.reliability import averaged_correlations
from isolect.reports.panels.subject import Subject
from isolect.reports.wording import RELIABLE_ALPHA, SIGNIFICANT, interval, is_right_to_left, isolated, number, p_value
from isolect.schema.wording import automatic_basis, counted

MOST_GAPS = 3
# With fewer items, or fewer varieties or participants, α is called uncertain.
ITEMS_FOR_A_FIRM_ALPHA = 10
LECTS_FOR_A_FIRM_ALPHA = 5

Row = dict[str, Any]


def findings(subject: Subject) -> list[str]:
    """All the findings of one measure at one level, in the order of the report."""
    share = subject.about["automatic_share"]
    basis = [automatic_basis(share)] if share else []
    return [
        *basis,
        *_extremes(subject),
        *_ranking(subject),
        *_asymmetry(subject),
        *_reliability(subject),
        *_validation(subject),
    ]


def _named(name: str) -> str:
    """A name for a sentence. One that runs from right to left is set apart, or it would pull numbers along."""
    return isolated(name) if is_right_to_left(name) else name


def _extremes(subject: Subject) -> Iterator[str]:
    """The closest and the farthest pair."""
    rows = subject.ask("findings/extremes").rows
    if rows.is_empty():
        yield f"No two {subject.plural} share a {subject.item} that this measure can use."
    for row in rows.iter_rows(named=True):
        a, b = _named(row["a"]), _named(row["b"])
        there = _mean_with_interval(row["mean"], row["ci_low"], row["ci_high"])
        back = _mean_with_interval(row["back_mean"], row["back_low"], row["back_high"])
        figures = f"{there} both ways" if there == back else f"{there} with {a} as speaker, and {back} with {b}"
        figures += f", on {counted(row['n_concepts'], subject.item)}"
        if row["n_pairs"] == 1:
            yield f"The distance between {a} and {b} is {figures}."
            return
        sentence = f"The {row['end']} pair in this list is {a} and {b}: {figures}."
        if row["n_overlapping"]:
            sentence += f" The intervals of {counted(row['n_overlapping'], 'other pair')} overlap with it."
        yield sentence


def _mean_with_interval(mean: float, low: float | None, high: float | None) -> str:
    if low is None:
        return f"{number(mean)} (no interval)"
    return f"{number(mean)} (95% interval {interval(low, high)})"


def _ranking(subject: Subject) -> Iterator[str]:
    """Which variety is closest to the reference, with that as speaker and as hearer."""
    if subject.level != "variety":
        return
    for (role,), rows in subject.ask("findings/ranking_ends").rows.group_by("role", maintain_order=True):
        if rows.height < 2:
            continue
        first, second = rows.iter_rows(named=True)
        closest, runner_up = (f"{_named(row['variety'])} ({number(row['mean'])})" for row in (first, second))
        p = first["p_value"]
        if p is not None and p < SIGNIFICANT:
            verdict = f"{closest} is closest: significantly closer than the next, {runner_up}"
        else:
            verdict = f"{closest} and {runner_up} are closest, and do not differ significantly"
        sentence = f"With {_named(first['reference'])} as {role}, {verdict} ({p_value(p)})."
        if role == "speaker":
            sentence += _caveat_on_list_sizes(first, second)
        yield sentence


def _caveat_on_list_sizes(first: Row, second: Row) -> str:
    """A sentence on two hearers' numbers of forms, or nothing if neither has synonyms."""
    sizes = (first["forms_per_concept"], second["forms_per_concept"])
    if None in sizes or sizes == (1, 1):
        return ""
    first_round = (first["first_round_per_concept"], second["first_round_per_concept"])
    figures = f"{sizes[0]:.2f} and {sizes[1]:.2f} forms per concept"
    if first_round != sizes:
        figures += f" ({number(first_round[0], 2)} and {number(first_round[1], 2)} in the first round)"
    return f" They have {figures}, and a hearer with more is easier to match."


def _asymmetry(subject: Subject) -> Iterator[str]:
    """How many pairs differ significantly by direction, and the largest of those gaps."""
    gaps = subject.ask("direction/largest_gaps").rows.to_dicts()
    if not gaps:
        yield "No pair differs by direction."
        return
    n_significant = gaps[0]["n_significant"]
    n_lasting = gaps[0]["n_lasting"]
    tested = counted(gaps[0]["n_tested"], "pair")
    if not n_significant:
        yield f"No difference between the two directions is significant, among {tested} tested."
        return
    verb = "have" if n_lasting > 1 else "has"
    lasting = f"{n_lasting:,}" if n_lasting else "none"
    yield (
        f"The two directions differ significantly in {n_significant:,} of {tested} (adjusted p < 0.05). "
        f"With equal numbers of forms on both sides, {lasting} of these still {verb} a gap the same way whose "
        "95% interval excludes 0."
    )
    yield from map(_gap, gaps[: min(n_significant, MOST_GAPS)])


def _gap(row: Row) -> str:
    """One gap, and how much of it is due to synonym counts.

    The query has gaps negative. They are turned here, since a sentence reads better with how much closer.
    """
    gap_interval = interval(-row["ci_high"], -row["ci_low"])
    balanced_interval = interval(-row["balanced_ci_high"], -row["balanced_ci_low"])
    sentence = (
        f"{_named(row['speaker'])} is closer for a hearer of {_named(row['hearer'])} than the reverse, "
        f"by {number(-row['gap'])} ({gap_interval}; adjusted {p_value(row['p_adjusted'])}). "
        f"With equal numbers of forms that becomes {number(-row['balanced_gap'])} ({balanced_interval}), "
        f"so {_share_in_words(row['share_due_to_counts'])} of it is due to synonym counts, real or elicited: "
        f"the two have {row['speaker_forms']:.2f} and {row['hearer_forms']:.2f} forms per concept."
    )
    if row["first_round_gap"] is not None:
        sentence += f" In the first round alone it is {number(-row['first_round_gap'])}."
    return sentence


def _share_in_words(share: float) -> str:
    """'about 40%', or 'all' and 'none' for what would round to 100% and 0% or lies beyond."""
    if share > 0.995:
        return "all"
    if share < 0.005:
        return "none"
    return f"about {share:.0%}"


def _reliability(subject: Subject) -> Iterator[str]:
    """Cronbach's α against its usual threshold."""
    for alpha, n_items in subject.ask("findings/reliability").rows.rows():
        verdict = "which meets" if alpha >= RELIABLE_ALPHA else "below"
        items = counted(n_items, subject.item)
        sentence = f"Cronbach's α is {number(alpha, 2)} on {items}, {verdict} the usual threshold of {RELIABLE_ALPHA}."
        if n_items < ITEMS_FOR_A_FIRM_ALPHA or len(subject.lects) < LECTS_FOR_A_FIRM_ALPHA:
            sentence += " With so little data, α is itself very uncertain."
        yield sentence


def _validation(subject: Subject) -> Iterator[str]:
    """Whether the measure correlates with each outside matrix."""
    if subject.level != "variety":
        return
    for row in averaged_correlations(subject).iter_rows(named=True):
        against = "geographic distance" if row["matrix"] == "geography" else f"“{row['matrix']}”"
        verdict = "correlates" if row["p_value"] < SIGNIFICANT else "does not correlate significantly"
        yield (
            f"The measure {verdict} with {against} (r = {number(row['r'], 2)}, {p_value(row['p_value'])} by "
            f"Mantel's test, {counted(row['n_varieties'], 'variety')})."
        )
