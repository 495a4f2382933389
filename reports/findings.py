"""The findings of a measure in plain sentences. A difference is claimed only where its test supports it."""

from collections.abc import Iterator
from typing import Any

from isolect.reports.panels import Subject, interval, number, p_value
from isolect.schema.wording import automatic_basis, counted

SIGNIFICANT = 0.05
MOST_GAPS = 3


def findings(subject: Subject) -> list[str]:
    share = subject.about["automatic_share"]
    basis = [automatic_basis(share)] if share else []
    return [*basis, *_extremes(subject), *_ranking(subject), *_asymmetry(subject), *_trust(subject)]


def _named(name: str) -> str:
    """Set apart, so that a right-to-left name does not pull the numbers beside it along."""
    return f"\u2068{name}\u2069" if any("\u0590" <= letter <= "\u08ff" for letter in name) else name


def _extremes(subject: Subject) -> Iterator[str]:
    rows = subject.ask("extremes")[0]
    if rows.is_empty():
        yield f"No two {subject.plural} share a {subject.item} that this measure can use."
    for row in rows.iter_rows(named=True):
        a, b = _named(row["a"]), _named(row["b"])
        there, back = (
            f"{number(row[mean])} (95% interval {interval(row[low], row[high])})".replace("95% interval no", "no")
            for mean, low, high in (("mean", "ci_low", "ci_high"), ("back_mean", "back_low", "back_high"))
        )
        figures = f"{there} both ways" if there == back else f"{there} with {a} as speaker, and {back} with {b}"
        figures += f", on {counted(row['n_concepts'], subject.item)}"
        if row["n_pairs"] == 1:
            yield f"The distance between {a} and {b} is {figures}."
            return
        rivals = row["n_overlapping"]
        doubt = f" The intervals of {counted(rivals, 'other pair')} overlap with it." if rivals else ""
        yield f"The {row['end']} pair in this list is {a} and {b}: {figures}.{doubt}"


def _ranking(subject: Subject) -> Iterator[str]:
    if subject.level != "variety":
        return
    for (role,), rows in subject.ask("ranking_ends")[0].group_by("role", maintain_order=True):
        if rows.height < 2:
            continue
        first, second = rows.iter_rows(named=True)
        one, other = (f"{_named(row['variety'])} ({number(row['mean'])})" for row in (first, second))
        start, p = f"With {_named(first['reference'])} as {role},", first["p_value"]
        if p is not None and p < SIGNIFICANT:
            sentence = f"{start} {one} is closest: significantly closer than the next, {other} ({p_value(p)})."
        else:
            sentence = f"{start} {one} and {other} are closest, and do not differ significantly ({p_value(p)})."
        yield sentence + _sizes(first, second) * (role == "speaker")


def _sizes(first: dict[str, Any], second: dict[str, Any]) -> str:
    own, other = first["forms_per_concept"], second["forms_per_concept"]
    if own is None or other is None or own == other == 1:
        return ""
    unprompted = (first["first_round_per_concept"], second["first_round_per_concept"])
    sizes = f"{own:.2f} and {other:.2f} forms per concept"
    if unprompted != (own, other):
        sizes += f" ({number(unprompted[0], 2)} and {number(unprompted[1], 2)} in the first round)"
    return f" They have {sizes}, and a hearer with more is easier to match."


def _asymmetry(subject: Subject) -> Iterator[str]:
    rows = list(subject.ask("largest_gaps")[0].iter_rows(named=True))
    if not rows:
        yield "No pair differs by direction."
        return
    significant, lasting, tested = (rows[0][name] for name in ("n_significant", "n_lasting", "n_tested"))
    if not significant:
        yield f"No difference between the two directions is significant, among {counted(tested, 'pair')} tested."
        return
    left = f"{lasting:,} of these still {'has' if lasting == 1 else 'have'}" if lasting else "none of these still has"
    yield (
        f"The two directions differ significantly in {significant:,} of {counted(tested, 'pair')} (adjusted p < 0.05). "
        f"With equal numbers of forms on both sides, {left} a gap the same way whose 95% interval excludes 0."
    )
    yield from map(_gap, rows[: min(significant, MOST_GAPS)])


def _gap(row: dict[str, Any]) -> str:
    """The query has it negative; a sentence reads better with how much closer."""
    gap, balanced = (
        f"{number(-row[part + 'gap'])} ({interval(-row[part + 'ci_high'], -row[part + 'ci_low'])}"
        for part in ("", "balanced_")
    )
    share = row["share_due_to_counts"]
    due = "all" if share > 0.995 else "none" if share < 0.005 else f"about {share:.0%}"
    sentence = (
        f"{_named(row['speaker'])} is closer for a hearer of {_named(row['hearer'])} than the reverse, by {gap}; "
        f"adjusted {p_value(row['p_adjusted'])}). With equal numbers of forms that becomes {balanced}), so {due} of it "
        f"is due to synonym counts, real or elicited: the two have {row['speaker_forms']:.2f} and "
        f"{row['hearer_forms']:.2f} forms per concept."
    )
    if row["first_round_gap"] is None:
        return sentence
    return f"{sentence} In the first round alone it is {number(-row['first_round_gap'])}."


def _trust(subject: Subject) -> Iterator[str]:
    for alpha, n_items in subject.ask("reliability")[0].rows():
        verdict = "which meets" if alpha >= 0.7 else "below"
        items = counted(n_items, subject.item)
        shaky = " With so little data, α is itself very uncertain." * (n_items < 10 or len(subject.lects) < 5)
        yield f"Cronbach's α is {number(alpha, 2)} on {items}, {verdict} the usual threshold of 0.7.{shaky}"
    if subject.level == "variety":
        for row in subject.ask("validation")[0].filter(directions="averaged").drop_nulls("r").iter_rows(named=True):
            against = "geographic distance" if row["matrix"] == "geography" else f"“{row['matrix']}”"
            verdict = "correlates" if row["p_value"] < SIGNIFICANT else "does not correlate significantly"
            yield (
                f"The measure {verdict} with {against} (r = {number(row['r'], 2)}, {p_value(row['p_value'])} by "
                f"Mantel's test, {counted(row['n_varieties'], 'variety')})."
            )
