"""Every chart and table, by name, and the sections that they stand in."""

from collections.abc import Callable

import polars as pl
from duckdb import DuckDBPyConnection as Connection

from isolect.reports.figures import heat_map, intervals, maps, phones, quality, structure, vowels
from isolect.reports.figures.intervals import NO_STATISTICS
from isolect.reports.panels import Missing, Panel, Subject
from isolect.schema.statements import column

Maker = Callable[[Subject], Panel]

FIGURES: dict[str, Maker] = {
    maker.__name__: maker
    for maker in (
        heat_map.heat_map,
        *(intervals.intervals, intervals.asymmetry, intervals.list_sizes, intervals.convergence),
        *(structure.dendrogram, structure.mds),
        *(maps.beam_map, maps.network_map, maps.reference_map, maps.cluster_map, maps.mds_map),
        *(quality.alpha, quality.validation, quality.weights, quality.separation, quality.information),
        *(quality.measures_compared, vowels.vowel_chart, vowels.raw_vowel_chart, phones.confusions),
    )
}


def _table(query: str, title: str, caption: str, otherwise: str) -> Maker:
    def make(subject: Subject) -> Panel:
        rows, sql = subject.require(query, otherwise)
        return Panel(title, caption, sql, table=rows.select(pl.col(one.name) for one in rows if one.count()))

    return make


TABLES: dict[str, Maker] = {
    "ranking": _table(
        "ranking",
        "Ranking from the reference",
        "Each rank is tested against the next, paired by concept and not adjusted; at most 25 are listed. A hearer "
        "with more forms per concept ranks closer for that reason alone.",
        "To rank the varieties from one of them: isolect statistics STUDY --reference NAME.",
    ),
    "within_between": _table(
        "within_between",
        "Within and between varieties",
        "Means over pairs of participants, with the closest and farthest pair; at most 60 rows.",
        "This takes participants.",
    ),
    "edits": _table(
        "edits",
        "Changes made in the study",
        "Where the data differs from its files. Those that no longer apply come first; at most 200 are listed.",
        "Nothing has been edited.",
    ),
    "clusters": _table("clusters", "Clusters", "", NO_STATISTICS),
    "shibboleths": _table(
        "shibboleths",
        "Shibboleths",
        "The five variants that best mark each cluster. Representativeness is the share of the cluster that has the "
        "variant; distinctiveness is 1 if nobody outside does.",
        NO_STATISTICS,
    ),
    "mantel": _table("validation", "Correlations", "Pearson's r, with Mantel's two-sided test.", quality.NO_MATRIX),
    "incoherence": _table(
        "incoherence", "Local incoherence", "0 if the most alike sites are also the nearest.", quality.NO_MATRIX
    ),
    "fits": _table(
        "fits", "Separation factors", "Judge a fit by the held-out figure; at most 46 fits.", quality.NO_FIT
    ),
    "informative": _table("information", "Features that go together", "Over the whole study.", quality.NO_INFORMATION),
    "problems": _table(
        "problems",
        "To check",
        "Likely slips, by kind. isolect check names every cell.",
        "isolect check finds nothing amiss.",
    ),
    "rule_ranking": _table(
        "rule_ranking",
        "Rules by what they explain",
        "The share by which the distances fall when the rule alone is applied to all forms. A negative share means "
        "that it makes forms less alike. Rules overlap, so the shares need not add up.",
        "",
    ),
    "rule_effects": _table(
        "rule_effects",
        "Where rules explain most",
        "The fall in the mean, with its 95% interval, paired by concept and not adjusted; at most 30 are listed.",
        "No rule brings any two closer.",
    ),
    "phone_accuracy": _table(
        "phone_accuracy",
        "Phone recognition",
        "On participants that the model had not heard, with a 95% interval over participants. Precision and recall are "
        "means over phones. Tokens that the forced aligner cut take their labels from the transcription, unchecked.",
        "",
    ),
    "phone_scores": _table("phone_scores", "By phone", "Each phone against all the others.", ""),
    "diphthong_trials": _table(
        "diphthong_trials",
        "Diphthong trials",
        "Each round trains recognisers anew, and tests them on unheard participants. The change in word "
        "accuracy is against round 0, with its 95% interval, paired by participant.",
        "",
    ),
    "diphthong_choices": _table(
        "diphthong_choices", "Replacements", "Of the rounds with one candidate, that with the best word accuracy.", ""
    ),
    "doubtful_cuts": _table(
        "doubtful_cuts",
        "Cuts to check",
        "Correct them in the session's TextGrid; at most 100 are listed.",
        "No cut is in doubt.",
    ),
    "follow_ups": _table(
        "follow_ups",
        "Still to ask",
        "Other varieties' forms that came after a participant's session. isolect elicit --follow-up asks about them.",
        "Every participant has been asked about every form.",
    ),
    "judgement_shares": _table("judgement_shares", "Who judged the cognates", "Forms, by variety.", ""),
    "cognate_scores": _table(
        "cognate_scores",
        "Automatic against expert sets",
        "B-cubed scores within each concept. Only the file's judgements are a blind test.",
        "No expert has judged any form, so the automatic sets cannot be scored here.",
    ),
    "cognate_doubts": _table(
        "cognate_doubts", "Judgements that look like slips", "At most 50 are listed.", "No judgement looks like a slip."
    ),
    "least_certain": _table(
        "least_certain",
        "The least certain automatic decisions",
        "To correct them: isolect cognates STUDY --review review.xlsx.",
        "No automatic set is in use.",
    ),
    "vowel_statuses": _table(
        "vowel_statuses",
        "Vowels by status",
        "The farthest of three or more repetitions is dropped. Outliers, failed and clipped tokens count as the "
        "participant's mean for the vowel; those of unusable recordings do not count.",
        vowels.NO_VOWELS,
    ),
    "recording_problems": _table(
        "recording_problems", "Problems with recordings", "At most 100 are listed.", "No recording has a problem."
    ),
    "coverage": _table(
        "coverage", "Data coverage", "Thinnest lists first. Forms are counted once per concept.", "The study is empty."
    ),
}

# By level, the sections of a measure. Those after the first two take its statistics.
SECTIONS = {
    "variety": {
        "Distances": ("heat_map", "intervals", "ranking"),
        "Direction": ("asymmetry", "list_sizes"),
        "Groups": ("dendrogram", "mds", "clusters", "shibboleths"),
        "Maps": ("reference_map", "cluster_map", "mds_map", "beam_map", "network_map"),
        "Reliability and validation": ("alpha", "convergence", "validation", "mantel", "incoherence"),
        "Features": ("weights", "separation", "fits", "information", "informative"),
    },
    "participant": {
        "Distances": ("heat_map", "intervals", "within_between"),
        "Direction": ("asymmetry", "list_sizes"),
        "Groups": ("dendrogram", "mds", "clusters", "shibboleths"),
        "Reliability": ("alpha", "convergence"),
    },
}


def panels(subject: Subject, names: tuple[str, ...]) -> list[Panel]:
    """A panel without data says what would bring it; the same is not said twice."""
    found: list[Panel] = []
    for name in names:
        try:
            panel = (FIGURES | TABLES)[name](subject)
        except Missing as missing:
            panel = Panel("", missing=str(missing))
        panel.name = name
        if not panel.missing or all(panel.missing != earlier.missing for earlier in found):
            found.append(panel)
    return found


def topics_of(connection: Connection) -> dict[str, list[Panel]]:
    """The sections that belong to no measure, where the study has anything for them."""
    whole, by_participant = Subject(connection), Subject(connection, level="participant")
    topics = {}
    if column(connection, "select 1 from suggested_cognates union all select 1 from reviewed_cognates limit 1"):
        topics["Cognates"] = panels(whole, ("judgement_shares", "cognate_scores", "least_certain", "cognate_doubts"))
    if column(connection, "select 1 from formant_tokens union all select 1 from formant_rows limit 1"):
        charts = ("vowel_chart", "raw_vowel_chart")
        several = column(connection, "select 1 from participants group by variety_id having count(*) > 1")
        topics["Vowels"] = [
            *panels(whole, charts),
            *panels(by_participant, charts if several else ()),
            *panels(whole, ("vowel_statuses", "recording_problems")),
        ]
    elif column(connection, "select 1 from recorded_words limit 1"):
        topics["Recordings"] = [Panel("", missing=vowels.NO_VOWELS)]
    if column(connection, "select 1 from shown_forms limit 1"):
        topics["Elicitation"] = panels(whole, ("follow_ups", "doubtful_cuts"))
    if column(connection, "select 1 from phone_guesses limit 1"):
        topics["Phones"] = panels(whole, ("phone_accuracy", "confusions", "phone_scores"))
    if column(connection, "select 1 from diphthong_rounds limit 1"):
        topics["Diphthongs"] = panels(whole, ("diphthong_trials", "diphthong_choices"))
    if column(connection, "select 1 from stored_edits limit 1"):
        topics["Edits"] = panels(whole, ("edits",))
    return topics


def sections_of(subject: Subject) -> dict[str, list[Panel]]:
    sections = SECTIONS[subject.level]
    rules = {"Rules": panels(subject, ("rule_ranking", "rule_effects"))} if subject.about["rule_set"] else {}
    if subject.about["has_statistics"]:
        return rules | {title: panels(subject, names) for title, names in sections.items()}
    hint = Panel("", missing="These come with: isolect statistics STUDY --level participant.")
    return (
        rules
        | {title: panels(subject, names) for title, names in list(sections.items())[:2]}
        | {"Groups and reliability": [hint]}
    )
