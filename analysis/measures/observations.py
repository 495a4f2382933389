"""What one concept contributes between a speaker and a tile of hearers, in both directions.

n is the total weight of the words that count, and s their weighted sum of distances. Rows lie at fixed
offsets of one array, so that the compiler can see that they do not overlap and vectorise across hearers.
"""

from typing import NamedTuple

import numpy as np

from isolect.analysis.arrays import Floats
from isolect.analysis.compiled import compiled, inlined
from isolect.analysis.measures.keys import Rules, read_key
from isolect.analysis.measures.lexicon import Layout
from isolect.analysis.measures.pairing import Concept, Matches, match, pairing_space, words_of
from isolect.analysis.measures.transport import Transport

TILE = 320
ROW = TILE + 8  # Rows a power of two apart would compete for the same cache lines.

# The rows of one direction; BACK is added for the direction from hearer to speaker.
S, N, WORD_SS, WORDS, WORD_SN, WORD_NN, BACK = (ROW * row for row in range(7))
N_ROWS = 12


class Scratch(NamedTuple):
    """One thread's memory."""

    rows: Floats
    nearest_of_hearer: Floats
    nearest_of_word: Floats
    matches: Matches
    problem: Transport


def scratch(most_forms: int, n_rows: int = N_ROWS) -> Scratch:
    return Scratch(
        np.zeros(n_rows * ROW), np.zeros(ROW), np.zeros(ROW * most_forms), *pairing_space(most_forms)
    )


@inlined
def words_weigh_one(rules: Rules) -> bool:
    """Then WORDS, WORD_SN and WORD_NN would repeat N, S and N."""
    return not rules.by_length


@compiled
def observe(
    layout: Layout, concept: Concept, rules: Rules, speaker: int, first: int, size: int, space: Scratch
) -> None:
    """Fill the rows for `size` hearers from `first`."""
    if rules.symmetric and not rules.by_concept and words_weigh_one(rules):
        _observe_nearest(layout, concept, rules, speaker, first, size, space)
        return
    for place in range(size):
        count = match(layout, concept, rules, speaker, first + place, space.matches, space.problem)
        _summarise(space.matches, count, rules, space.rows[place:])
        count = match(layout, concept, rules, first + place, speaker, space.matches, space.problem)
        _summarise(space.matches, count, rules, space.rows[BACK + place :])


@inlined
def _summarise(matches: Matches, count: int, rules: Rules, rows: Floats) -> None:
    s = n = ss = sn = nn = 0.0
    for i in range(count):
        weight = matches.weight[i]
        weighted = weight * matches.distance[i]
        s, n = s + weighted, n + weight
        ss, sn, nn = ss + weighted * weighted, sn + weighted * weight, nn + weight * weight
    if rules.by_concept and count > 0:
        # Shares that add up to 1 but for rounding must still count as one whole word.
        n = n if rules.by_length else 1.0
        count, ss, sn, nn = 1, s * s, s * n, n * n
    rows[S], rows[N], rows[WORDS] = s, n, count
    rows[WORD_SS], rows[WORD_SN], rows[WORD_NN] = ss, sn, nn


@compiled
def _observe_nearest(
    layout: Layout, concept: Concept, rules: Rules, speaker: int, first: int, size: int, space: Scratch
) -> None:
    """`match` for the commonest rules, over all the hearers at once. One sweep serves both directions."""
    rows, of_hearer, of_word = space.rows, space.nearest_of_hearer, space.nearest_of_word
    start, end = concept.word_starts[first], concept.word_starts[first + size]
    forms, lects, base = layout.word_form[start:end], layout.word_lect[start:end], np.uint32(first)
    for place in range(whole_vectors(size)):
        rows[S + place] = rows[N + place] = rows[WORD_SS + place] = 0.0
        rows[BACK + S + place] = rows[BACK + N + place] = rows[BACK + WORD_SS + place] = 0.0
        of_hearer[place] = np.inf
    for word in range(whole_vectors(len(forms))):
        of_word[word] = np.inf
    for spoken in range(*words_of(concept, speaker)):
        keys = concept.keys[layout.word_form[spoken] * concept.n_forms :]
        for word in range(len(forms)):
            key, place = keys[forms[word]], lects[word] - base
            of_hearer[place] = key if key < of_hearer[place] else of_hearer[place]
            of_word[word] = key if key < of_word[word] else of_word[word]
        for place in range(whole_vectors(size)):
            distance, weight = read_key(of_hearer[place], rules)
            of_hearer[place] = np.inf
            rows[S + place] += distance
            rows[N + place] += weight
            rows[WORD_SS + place] += distance * distance
    for word in range(whole_vectors(len(forms))):
        distance, weight = read_key(of_word[word], rules)
        of_word[word] = distance if weight > 0 else -1.0
    back_s, back_n, back_ss = rows[BACK + S :], rows[BACK + N :], rows[BACK + WORD_SS :]
    for word in range(len(forms)):
        distance, place = of_word[word], lects[word] - base
        if distance >= 0:
            back_s[place] += distance
            back_n[place] += 1.0
            back_ss[place] += distance * distance


@inlined
def whole_vectors(size: int) -> int:
    """Running a little past the end is faster than finishing one by one."""
    return (size + 31) // 32 * 32
