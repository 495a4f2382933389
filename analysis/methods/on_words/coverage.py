"""What to tell the user about a run: who took part, and what the costs rest on."""

from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.measures.choices import COST_MODELS
from isolect.analysis.measures.settings import Measure
from isolect.analysis.scoring.model import CostModel
from isolect.analysis.words.lexicon import Lexicon
from isolect.schema.errors import LackOfData
from isolect.schema.statements import Queries, column
from isolect.schema.wording import counted, listed

QUERIES = Queries("isolect.analysis.methods.on_words")


def coverage(connection: Connection, measure: Measure, level: str, lexicon: Lexicon) -> str:
    """Refuses a measure that fewer than two lects have words for."""
    answered = lexicon.forms_per_cell > 0
    takes_part = answered.any(axis=0)
    needs = "cognate judgements" if measure.needs_cognates else "transcriptions"
    needs = "transcribed forms with " + needs if measure.words != "all" else needs
    needs = f"measured vowels{' and cognate judgements' * measure.needs_cognates}" if measure.measures_vowels else needs
    needs += " from the first round" * measure.first_round_only
    if takes_part.sum() < 2:
        offer = ""
        if measure.measures_vowels and not column(connection, "select 1 from raw_vowels limit 1"):
            needs = "recordings or a formant table"
        elif measure.measures_vowels and not measure.needs_cognates:
            needs = "measured vowels that belong to words of its list"
        elif measure.costs in ("features", "features_pairwise"):
            needs, offer = (
                needs.replace("measured vowels and cognate judgements", "cognate judgements for its recorded words"),
                " " + measure.unfitted_offer,
            )
        elif measure.method == "surprisal" and measure.words != "all":
            offer = f" To take all words as cognates: isolect measures STUDY NAME --like {measure.measure} --words all"
        offer += " `isolect cognates STUDY` suggests cognates." * (measure.method == "cognate")
        raise LackOfData(f"it needs {needs}, and {'only one' if takes_part.any() else 'no'} {level} has any.{offer}")
    concepts = counted((answered.sum(axis=1) > 1).sum(), "concept")
    summary = f"{counted(takes_part.sum(), level)} compared on {concepts}."
    if measure.measures_vowels:
        [counts] = QUERIES.rows(connection, "acoustic_coverage")
        summary += (
            f" {counts['measured']:,} of the {counts['transcribed']:,} words have all their vowels measured, and count."
        )
    if takes_part.all():
        return summary
    query = "select lect from lects where level = ? and list_contains(?, lect_id) order by lect"
    left_out = column(connection, query, [level, lexicon.lect_ids[~takes_part].tolist()])
    return f"{summary} Without {needs}, and so without a mean: {listed(left_out)}."


def model_summary(model: CostModel, segments: list[str]) -> str:
    if model.measure.costs not in COST_MODELS:
        mentioned = {segment for edit in model.edits for segment in edit}
        absent = [segment for segment in segments if segment not in mentioned]
        return f"Not in the cost table, and so at unit costs: {listed(absent)}." if absent else ""
    if model.measure.costs == "features_pairwise":
        unfitted = len(model.fits) - len(model.parameters)
        return f"Too few words for a fit of their own, and so under the study's: {counted(unfitted, 'pair')}." * bool(
            unfitted
        )
    if fit := model.fits.get(None):
        held_out = f"{fit['held_out_separation']:.2f} on held-out concepts, " if fit["held_out_separation"] else ""
        if max(fit["separation"], fit["unit_separation"]) > 1e6:
            return "The distances within cognates, and within other words, do not vary: the fit says nothing."
        fitted, unit = fit["separation"], fit["unit_separation"]
        return f"Separation of cognates: {fitted:.2f} fitted, {held_out}{unit:.2f} under unit costs."
    return ""
