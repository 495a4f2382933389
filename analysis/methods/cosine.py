"""The cosine dissimilarity of feature tables (Nagy, Zhang, Nagy and Schneider 2005)."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from isolect.analysis.measures.measure import Measure, Method, Problem
from isolect.analysis.measures.settings import Setting
from isolect.schema.errors import LackOfData
from isolect.schema.wording import counted, listed

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection as Connection

    from isolect.analysis.comparing.features import FeatureContributions
    from isolect.analysis.freshness import Run

# For each source of variants: the inputs that it reads, and what the study must have.
_SOURCES = {
    "table": (["features"], "a feature table"),
    "forms": (["words"], "forms"),
    "cognate_sets": (["words", "judgements"], "cognate judgements"),
}


class Cosine(Method):
    name = "cosine"
    version = 1
    wording = "One less the cosine between two varieties' {variants}, over the features known for both{feature_group}."
    reference = (
        "Nagy, N., X. Zhang, G. Nagy and E. W. Schneider. 2005. A quantitative categorization of phonemic dialect "
        "features in context. <i>CONTEXT 2005</i>."
    )
    own_settings = (
        Setting(
            "variants",
            "table",
            "For cosine: a feature table, or the word list's forms or cognate_sets.",
            choices=tuple(_SOURCES),
            phrases={"table": "variants", "forms": "forms", "cognate_sets": "cognate sets"},
        ),
        Setting(
            "feature_group", None, "For cosine: only the features of this group.", phrases={"*": ' in the group "{}"'}
        ),
    )
    built_in = {"feature_table": {"description": "How few variants of a feature table are shared (Nagy et al. 2005)."}}
    usual = ("feature_table",)
    usual_with = "feature_values"
    item = "feature"
    linkage = "complete"
    variants = None

    def problems(self, measure: Measure) -> Iterator[Problem]:
        if measure.own["feature_group"] and measure.own["variants"] != "table":
            yield "feature_group", "but only a feature table has groups"

    def inputs(self, measure: Measure) -> list[str]:
        return _SOURCES[measure.own["variants"]][0]

    def contributions(
        self, connection: "Connection", measure: Measure, level: str, only: list[int] | None = None
    ) -> "FeatureContributions":
        from isolect.analysis.comparing.features import FeatureContributions

        return FeatureContributions(connection, level, measure.own["variants"], measure.own["feature_group"])

    def run(self, connection: "Connection", measure: Measure, run: "Run") -> str:
        from isolect.analysis.comparing.features import store_symmetric_sums
        from isolect.analysis.words.lects import names_of

        level = run.job.level
        features = self.contributions(connection, measure, level)
        n_compared = int(features.known.any(axis=0).sum())
        if n_compared < 2:
            needs = _SOURCES[measure.own["variants"]][1]
            if group := measure.own["feature_group"]:
                needs += f' with the group "{group}"'
            raise LackOfData(
                f"it needs {needs} for at least two of the study's {counted(len(features.lect_ids), level)}."
            )
        store_symmetric_sums(connection, features, run.record(connection, str(measure), measure.seed))
        summary = f"{counted(n_compared, level)} compared on {counted(features.n_items, 'feature')}."
        if blank := features.without_variants():
            names = names_of(connection, level)
            summary += f" Without any variant, and so without a cosine: {listed(names[lect_id] for lect_id in blank)}."
        return summary
