"""What to tell the user about a run: who took part, and what the costs rest on."""

from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.measures.measure import Measure
from isolect.analysis.measures.settings import COST_MODELS
from isolect.analysis.scoring.model import CostModel
from isolect.analysis.words.lexicon import Lexicon
from isolect.schema.errors import LackOfData
from isolect.schema.statements import Queries, column
from isolect.schema.wording import counted, listed

QUERIES = Queries("isolect.analysis.methods.on_words")
# A separation factor above this comes from dividing by standard deviations that are all but 0.
_MEANINGLESS_SEPARATION = 1e6


def coverage(connection: Connection, measure: Measure, level: str, lexicon: Lexicon) -> str:
    """Say how many varieties and concepts are compared. A measure that fewer than two have words for is refused."""
    answered = lexicon.forms_per_cell > 0
    takes_part = answered.any(axis=0)
    if takes_part.sum() < 2:
        raise _lack_of_words(connection, measure, f"{'only one' if takes_part.any() else 'no'} {level}")
    n_concepts = (answered.sum(axis=1) > 1).sum()
    summary = f"{counted(takes_part.sum(), level)} compared on {counted(n_concepts, 'concept')}."
    if measure.measures_vowels:
        [counts] = QUERIES.rows(connection, "acoustic_coverage")
        summary += (
            f" {counts['measured']:,} of the {counts['transcribed']:,} words have all their vowels measured, and count."
        )
    if takes_part.all():
        return summary
    query = "select lect from lects where level = ? and list_contains(?, lect_id) order by lect"
    left_out = column(connection, query, [level, lexicon.lect_ids[~takes_part].tolist()])
    return f"{summary} Without {_needs(measure)}, and so without a mean: {listed(left_out)}."


def _needs(measure: Measure) -> str:
    """Name what a variety must have for the measure to compare it."""
    if measure.measures_vowels:
        needs = "measured vowels and cognate judgements" if measure.needs_cognates else "measured vowels"
    elif measure.words != "all":
        needs = "transcribed forms with cognate judgements"
    else:
        needs = "cognate judgements" if measure.needs_cognates else "transcriptions"
    return f"{needs} from the first round" if measure.first_round_only else needs


def _lack_of_words(connection: Connection, measure: Measure, who: str) -> LackOfData:
    needs, offer = _needs(measure), ""
    if measure.measures_vowels and not column(connection, "select 1 from raw_vowels limit 1"):
        needs = "recordings or a formant table"
    elif measure.measures_vowels and not measure.needs_cognates:
        needs = "measured vowels that belong to words of its list"
    elif measure.fits_features:
        needs = needs.replace("measured vowels and cognate judgements", "cognate judgements for its recorded words")
        offer = measure.unfitted_offer
    else:
        offer = measure.method.offer(measure)
    return LackOfData(f"it needs {needs}, and {who} has any. {offer}".strip())


def model_summary(model: CostModel, segments: list[str]) -> str:
    """Say what is worth knowing about the costs: segments that a table lacks, or how well a fit went."""
    if model.measure.costs not in COST_MODELS:
        mentioned = {segment for edit in model.edits for segment in edit}
        absent = [segment for segment in segments if segment not in mentioned]
        return f"Not in the cost table, and so at unit costs: {listed(absent)}." if absent else ""
    if model.measure.costs == "features_pairwise":
        if n_unfitted := len(model.fits) - len(model.parameters):
            return f"Too few words for a fit of their own, and so under the study's: {counted(n_unfitted, 'pair')}."
        return ""
    fit = model.fits.get(None)
    if not fit:
        return ""
    fitted, held_out, unit = fit["separation"], fit["held_out_separation"], fit["unit_separation"]
    if max(fitted, unit) > _MEANINGLESS_SEPARATION:
        return "The distances within cognates, and within other words, do not vary: the fit says nothing."
    on_held_out = f"{held_out:.2f} on held-out concepts, " if held_out else ""
    return f"Separation of cognates: {fitted:.2f} fitted, {on_held_out}{unit:.2f} under unit costs."
