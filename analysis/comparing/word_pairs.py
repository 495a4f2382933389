"""The pairs of words behind the sums, for drilling down."""

import numpy as np
import pyarrow as pa

from isolect.analysis.arrays import Floats, Ints
from isolect.analysis.comparing.comparison import Batch, Comparison
from isolect.analysis.comparing.keys import NEAREST, Rules
from isolect.analysis.comparing.pairing import Matches, concept_of, match, matches_space, pairing_space
from isolect.analysis.comparing.transport import Transport
from isolect.analysis.compiled import compiled
from isolect.analysis.measures.measure import Measure
from isolect.analysis.words.lexicon import Layout

_ALIGNMENT_TYPE = pa.large_list(pa.struct({"a": pa.string(), "b": pa.string()}))


def most_pairs(measure: Measure, forms_per_cell: Ints) -> int:
    """How many rows of word_pairs a run has if every word counts. A symmetric pairing lists both sides' words."""
    rows = int((forms_per_cell.sum(axis=1) * ((forms_per_cell > 0).sum(axis=1) - 1)).sum())
    return rows if measure.pairing == "nearest" else 2 * rows


def word_pairs(
    comparison: Comparison, batch: Batch, examples: Ints, aligned: bool, cells: Ints | None = None
) -> pa.Table:
    """List a batch's rows of the table word_pairs, with their alignments if `aligned`.

    `examples` has an elicitation_id for each word. `cells` has a row for each speaker and hearer that is wanted;
    by default all are.
    """
    lexicon = comparison.lexicon
    if cells is None:
        cells = np.argwhere(~np.eye(comparison.layout.n_lects, dtype=bool)).copy()
    spoken, known, distance, weight = _matches(comparison, batch, cells)

    # A stack's words are named by their places in the lexicon that it was made from.
    origin = lexicon.origin
    whole = origin.lexicon if origin else lexicon
    speaker_words = origin.words[spoken] if origin else spoken
    hearer_words = origin.words[known] if origin else known
    no_cognate = (distance > 0) & (comparison.rules.cognacy and comparison.rules.pairing == NEAREST)
    pairs = pa.table(
        {
            "speaker_id": whole.lect_ids[whole.layout.word_lect[speaker_words]],
            "hearer_id": whole.lect_ids[whole.layout.word_lect[hearer_words]],
            "speaker_elicitation_id": examples[speaker_words],
            "hearer_elicitation_id": pa.array(examples[hearer_words], mask=no_cognate),
            "distance": distance,
            "weight": weight,
        }
    )
    if not aligned:
        return pairs
    if comparison.aligner:
        alignments = comparison.aligner.as_lists(lexicon.word_text[spoken], lexicon.word_text[known])
    else:
        alignments = pa.nulls(len(pairs), _ALIGNMENT_TYPE)
    return pairs.append_column("alignment", alignments)


def _matches(comparison: Comparison, batch: Batch, cells: Ints) -> Matches:
    """Pair the words of a batch's concepts, for each speaker and hearer in `cells`."""
    n_spoken = int(comparison.forms_per_cell[batch.concepts].sum(axis=0)[cells[:, 0]].sum())
    arguments = (comparison.layout, batch.keys, batch.offsets, batch.concepts, cells, comparison.rules)
    space = pairing_space(comparison.most_forms)
    out = matches_space(n_spoken)
    count = _list_matches(*arguments, *space, out)
    if count > n_spoken:  # A symmetric pairing can have more pairs than the speaker has words.
        out = matches_space(count)
        _list_matches(*arguments, *space, out)
    return Matches(out.spoken[:count], out.known[:count], out.distance[:count], out.weight[:count])


@compiled
def _list_matches(
    layout: Layout,
    keys: Floats,
    offsets: Ints,
    concepts: Ints,
    cells: Ints,
    rules: Rules,
    of_cell: Matches,
    problem: Transport,
    out: Matches,
) -> int:
    """Write to `out` as many matches as it has room for, and return how many there are in all."""
    count = 0
    for c in range(len(concepts)):
        concept = concept_of(layout, keys[offsets[c] :], concepts[c])
        for cell in range(len(cells)):
            for i in range(match(layout, concept, rules, cells[cell, 0], cells[cell, 1], of_cell, problem)):
                if count < len(out.weight):
                    out.spoken[count], out.known[count] = of_cell.spoken[i], of_cell.known[i]
                    out.distance[count], out.weight[count] = of_cell.distance[i], of_cell.weight[i]
                count += 1
    return count
