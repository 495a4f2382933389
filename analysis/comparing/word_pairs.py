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


def most_pairs(measure: Measure, forms_per_cell: Ints) -> int:
    """The number of rows if every word counts. A symmetric pairing lists the words of both sides."""
    rows = int((forms_per_cell.sum(axis=1) * ((forms_per_cell > 0).sum(axis=1) - 1)).sum())
    return rows if measure.pairing == "nearest" else 2 * rows


def word_pairs(
    comparison: Comparison, batch: Batch, examples: Ints, aligned: bool, cells: Ints | None = None
) -> pa.Table:
    """The batch's rows of word_pairs, if asked with alignments. `examples` has an elicitation_id for each word.

    `cells` has a row for each speaker and hearer that is wanted; by default all are.
    """
    lexicon, layout = comparison.lexicon, comparison.layout
    cells = np.argwhere(~np.eye(layout.n_lects, dtype=bool)).copy() if cells is None else cells
    size = int(comparison.forms_per_cell[batch.concepts].sum(axis=0)[cells[:, 0]].sum())
    arguments = (layout, batch.keys, batch.offsets, batch.concepts, cells, comparison.rules)
    space = pairing_space(comparison.most_forms)
    out = matches_space(size)
    while (count := _list_matches(*arguments, *space, out)) > len(out.weight):
        out = matches_space(count)  # A symmetric pairing can have more pairs than the speaker has words.
    spoken, known, distance = out.spoken[:count], out.known[:count], out.distance[:count]
    whole, speaks, hears = lexicon, spoken, known
    if origin := lexicon.origin:
        whole, speaks, hears = origin.lexicon, origin.words[spoken], origin.words[known]
    no_cognate = (distance > 0) & (comparison.rules.cognacy and comparison.rules.pairing == NEAREST)
    pairs = pa.table(
        {
            "speaker_id": whole.lect_ids[whole.layout.word_lect[speaks]],
            "hearer_id": whole.lect_ids[whole.layout.word_lect[hears]],
            "speaker_elicitation_id": examples[speaks],
            "hearer_elicitation_id": pa.array(examples[hears], mask=no_cognate),
            "distance": distance,
            "weight": out.weight[:count],
        }
    )
    if not aligned:
        return pairs
    if not (aligner := comparison.aligner):
        return pairs.append_column(
            "alignment", pa.nulls(count, pa.large_list(pa.struct({"a": pa.string(), "b": pa.string()})))
        )
    return pairs.append_column("alignment", aligner.as_lists(lexicon.word_text[spoken], lexicon.word_text[known]))


@compiled
def _list_matches(
    layout: Layout,
    keys: Floats,
    offsets: Ints,
    concepts: Ints,
    cells: Ints,
    rules: Rules,
    found: Matches,
    problem: Transport,
    out: Matches,
) -> int:
    """Returns the number of matches, which may be more than `out` had room for."""
    count = 0
    for c in range(len(concepts)):
        concept = concept_of(layout, keys[offsets[c] :], concepts[c])
        for cell in range(len(cells)):
            for i in range(match(layout, concept, rules, cells[cell, 0], cells[cell, 1], found, problem)):
                if count < len(out.weight):
                    out.spoken[count], out.known[count] = found.spoken[i], found.known[i]
                    out.distance[count], out.weight[count] = found.distance[i], found.weight[i]
                count += 1
    return count
