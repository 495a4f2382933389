"""Running sums over concepts, for every pair of lects. SQL turns them into means, intervals and tests.

In one concept and direction, n is the total weight of the words and s their weighted sum of distances. The table
pair_sums explains each column.
"""

from typing import NamedTuple

import numpy as np

from isolect.analysis.arrays import Floats, Ints
from isolect.analysis.comparing import observations as seen
from isolect.analysis.comparing.balancing import balance
from isolect.analysis.comparing.keys import Rules, read_key
from isolect.analysis.comparing.observations import BACK, ROW, TILE, N, S, Scratch, gather, whole_vectors
from isolect.analysis.comparing.pairing import concept_of
from isolect.analysis.compiled import compiled, inlined
from isolect.analysis.words.lexicon import Layout

SINGLE_FORM_COLUMNS = ("n", "s", "ss")

# The columns of pair_sums, in the order in which the compiled code below fills their rows.
# Beside each is the single-form sum that it equals where n is 1 and s is the same both ways.
_A_TO_B = {"n_ab": "n", "s_ab": "s", "ss_ab": "ss", "sn_ab": "s", "nn_ab": "n"}
_B_TO_A = {"n_ba": "n", "s_ba": "s", "ss_ba": "ss", "sn_ba": "s", "nn_ba": "n"}
_ACROSS = {"s_ab_s_ba": "ss", "s_ab_n_ba": "s", "n_ab_s_ba": "s", "n_ab_n_ba": "n"}
PRODUCTS = _A_TO_B | _B_TO_A | _ACROSS
_COUNT_COLUMNS = {
    "concepts_either": "n",
    "concepts_ab": "n",
    "concepts_ba": "n",
    "word_ss_ab": "ss",
    "word_ss_ba": "ss",
    "n_balanced": None,  # It counts only concepts with synonyms.
}
# Kept only where words weigh by their length, which rules out the shortcut for single forms.
_WEIGHTED_COLUMNS = ("words_ab", "word_sn_ab", "word_nn_ab", "words_ba", "word_sn_ba", "word_nn_ba")
# The prefix of the products' twins under balancing.
BALANCED = "balanced_"

# Where each group of sums starts in the scratch rows. Those that fewer measures need come later.
_PRODUCTS = seen.N_ROWS * ROW
_COUNTS = _PRODUCTS + len(PRODUCTS) * ROW
_BALANCED = _COUNTS + len(_COUNT_COLUMNS) * ROW
_N_BALANCED = _BALANCED - ROW
_WEIGHTED = _BALANCED + len(PRODUCTS) * ROW
N_ROWS = _WEIGHTED // ROW + len(_WEIGHTED_COLUMNS)


def column_names(rules: Rules) -> tuple[str, ...]:
    """The sums that `add_concepts` keeps, in the order of their rows."""
    balanced = _A_TO_B if rules.every_word_counts else PRODUCTS
    weighted = _WEIGHTED_COLUMNS if rules.by_length else ()
    return (*PRODUCTS, *_COUNT_COLUMNS, *(BALANCED + name for name in balanced), *weighted)


def single_form_terms(rules: Rules) -> dict[str, str]:
    """For each column that concepts without synonyms add to, which of SINGLE_FORM_COLUMNS they add."""
    # Where every word counts, the balanced s is the difference of the directions, which is 0 for single forms.
    balanced = {"n_ab": "n", "nn_ab": "n"} if rules.every_word_counts else PRODUCTS
    counts = {name: term for name, term in _COUNT_COLUMNS.items() if term}
    return PRODUCTS | counts | {BALANCED + name: term for name, term in balanced.items()}


@inlined
def pair_index(n_lects: int, a: int, b: int) -> int:
    """The place of a < b in the order of `np.triu_indices`."""
    return a * n_lects - a * (a + 1) // 2 + b - a - 1


class Part(NamedTuple):
    """Some concepts of a batch, and where the keys of each start."""

    concepts: Ints
    offsets: Ints


@compiled
def add_concepts(
    layout: Layout,
    keys: Floats,
    parts: tuple[Part, Part, Part],
    rules: Rules,
    single_sums: Floats,
    sums: Floats,
    space: Scratch,
    share: int,
    shares: int,
) -> None:
    """Add a batch's concepts to `single_sums[column, pair]` and `sums[column, pair]`, for a share of the speakers.

    `parts` has the concepts in which no lect has more than one form, those with at most two, and the rest. The first
    two have shortcuts, and only the first goes to `single_sums`.
    """
    rows, (single, double, rest) = space.rows, parts
    for speaker in range(share, layout.n_lects, shares):
        for first in range(speaker + 1, layout.n_lects, TILE):
            size, pair = min(TILE, layout.n_lects - first), pair_index(layout.n_lects, speaker, first)
            if len(single.concepts):
                for column in range(3):
                    _copy(single_sums[column, pair:], rows[column * ROW :], size)
                _add_single_forms(layout, keys, single, rules, speaker, first, size, space)
                for column in range(3):
                    _copy(rows[column * ROW :], single_sums[column, pair:], size)
            if len(double.concepts) + len(rest.concepts):
                for column in range(len(sums)):
                    _copy(sums[column, pair:], rows[_PRODUCTS + column * ROW :], size)
                _add_double_forms(layout, keys, double, rules, speaker, first, size, space)
                _add_any(layout, keys, rest, rules, speaker, first, size, space)
                for column in range(len(sums)):
                    _copy(rows[_PRODUCTS + column * ROW :], sums[column, pair:], size)


@compiled
def _add_any(
    layout: Layout, keys: Floats, part: Part, rules: Rules, speaker: int, first: int, size: int, space: Scratch
) -> None:
    """Add concepts with any number of forms to the sums of a speaker and a tile of hearers."""
    rows = space.rows
    for i in range(len(part.concepts)):
        concept = concept_of(layout, keys[part.offsets[i] :], part.concepts[i])
        n_spoken, starts = concept.word_starts[speaker + 1] - concept.word_starts[speaker], concept.word_starts[first:]
        if n_spoken == 0:
            continue
        seen.observe(layout, concept, rules, speaker, first, size, space)
        _add(rows, whole_vectors(size), rules)
        for place in range(size if n_spoken > 1 else 0):
            counts = rows[N + place] + rows[BACK + N + place] > 0
            rows[_N_BALANCED + place] += 1.0 if counts & (starts[place + 1] - starts[place] > 1) else 0.0
        balance(layout, concept, rules, speaker, first, size, space)
        for place in range(whole_vectors(size)):
            s1, n1, s2, n2 = rows[S + place], rows[N + place], rows[BACK + S + place], rows[BACK + N + place]
            if rules.every_word_counts:  # Then both directions have one n, and the sums of their difference will do.
                _add_direction(rows, _BALANCED + place, s1 - s2, n1)
            else:
                _add_products(rows, _BALANCED + place, s1, n1, s2, n2)


@compiled
def _add_double_forms(
    layout: Layout, keys: Floats, part: Part, rules: Rules, speaker: int, first: int, size: int, space: Scratch
) -> None:
    """Add concepts in which no lect has more than two forms, to the sums of a speaker and a tile of hearers.

    Costs must be symmetric and n count the forms. Balancing is then simple: against a single form the directions
    cancel, and between two and two nothing is cut.
    """
    rows = space.rows
    for i in range(len(part.concepts)):
        concept = concept_of(layout, keys[part.offsets[i] :], part.concepts[i])
        if concept.word_starts[speaker] == concept.word_starts[speaker + 1]:
            continue
        seen.observe_nearest(layout, concept, rules, speaker, first, size, space)
        _add(rows, whole_vectors(size), rules)
        for place in range(whole_vectors(size)):
            n, gap = min(rows[N + place], rows[BACK + N + place]), rows[S + place] - rows[BACK + S + place]
            _add_direction(rows, _BALANCED + place, gap if n > 1 else 0.0, n)
            rows[_N_BALANCED + place] += 1.0 if n > 1 else 0.0


@compiled
def _add_single_forms(
    layout: Layout, keys: Floats, part: Part, rules: Rules, speaker: int, first: int, size: int, space: Scratch
) -> None:
    """Add concepts without synonyms, for which three sums say everything: n, s and ss in the first three rows."""
    rows, gathered = space.rows, space.gathered
    for i in range(len(part.concepts)):
        concept = concept_of(layout, keys[part.offsets[i] :], part.concepts[i])
        spoken, forms, no_form = concept.layers[0, speaker], concept.layers[0, first:], np.uint32(concept.n_forms)
        if spoken == no_form:
            continue
        gather(concept.keys[spoken * concept.n_forms :], forms, gathered, whole_vectors(size))
        for place in range(whole_vectors(size)):
            distance, weight = read_key(gathered[place] if forms[place] != no_form else np.inf, rules)
            rows[place] += weight
            rows[ROW + place] += distance
            rows[2 * ROW + place] += distance * distance


@inlined
def _copy(source: Floats, target: Floats, size: int) -> None:
    for place in range(size):
        target[place] = source[place]


@inlined
def _add(rows: Floats, size: int, rules: Rules) -> None:
    """Add the concept just observed to the rows of products, counts and, if words have weights, weighted sums."""
    for place in range(size):
        s1, n1, s2, n2 = rows[S + place], rows[N + place], rows[BACK + S + place], rows[BACK + N + place]
        _add_products(rows, _PRODUCTS + place, s1, n1, s2, n2)
        rows[_COUNTS + place] += 1.0 if n1 + n2 > 0 else 0.0
        rows[_COUNTS + ROW + place] += 1.0 if n1 > 0 else 0.0
        rows[_COUNTS + 2 * ROW + place] += 1.0 if n2 > 0 else 0.0
        rows[_COUNTS + 3 * ROW + place] += rows[seen.WORD_SS + place]
        rows[_COUNTS + 4 * ROW + place] += rows[BACK + seen.WORD_SS + place]
    if not seen.words_weigh_one(rules):
        for place in range(size):
            for row in range(3):
                rows[_WEIGHTED + row * ROW + place] += rows[seen.WORDS + row * ROW + place]
                rows[_WEIGHTED + (3 + row) * ROW + place] += rows[BACK + seen.WORDS + row * ROW + place]


@inlined
def _add_products(rows: Floats, at: int, s1: float, n1: float, s2: float, n2: float) -> None:
    """Add to the rows of PRODUCTS that start at `at`. s1 and n1 are from a to b, and s2 and n2 from b to a."""
    _add_direction(rows, at, s1, n1)
    _add_direction(rows, at + 5 * ROW, s2, n2)
    rows[at + 10 * ROW] += s1 * s2
    rows[at + 11 * ROW] += s1 * n2
    rows[at + 12 * ROW] += n1 * s2
    rows[at + 13 * ROW] += n1 * n2


@inlined
def _add_direction(rows: Floats, at: int, s: float, n: float) -> None:
    """Add to the five rows of one direction that start at `at`: n, s, ss, sn and nn."""
    rows[at] += n
    rows[at + ROW] += s
    rows[at + 2 * ROW] += s * s
    rows[at + 3 * ROW] += s * n
    rows[at + 4 * ROW] += n * n
