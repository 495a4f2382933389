"""What one concept contributes between a speaker and a tile of hearers, in both directions.

n is the total weight of the words that count, and s their weighted sum of distances. Rows lie at fixed
offsets of one array, so that the compiler can see that they do not overlap and vectorise across hearers.
"""

from typing import NamedTuple

import numpy as np

from isolect.analysis.arrays import Floats, Ids, aligned_zeros
from isolect.analysis.comparing.keys import Rules, read_key
from isolect.analysis.comparing.pairing import Concept, Matches, match, pairing_space, words_of
from isolect.analysis.comparing.transport import Transport
from isolect.analysis.compiled import compiled, inlined
from isolect.analysis.words.lexicon import VECTOR, Layout

TILE = 320  # Hearers handled at once: few enough for their rows to stay in the processor's cache.
ROW = TILE + 8  # Rows a power of two apart would compete for the same cache lines.

# Offsets of the rows of one direction. WORDS counts the words, and WORD_SS, WORD_SN and WORD_NN sum the products
# of s and n word by word. BACK is added for the direction from hearer to speaker.
S, N, WORD_SS, WORDS, WORD_SN, WORD_NN, BACK = (ROW * row for row in range(7))
N_ROWS = 12  # Six in each direction.


class Scratch(NamedTuple):
    """One thread's scratch memory."""

    rows: Floats
    gathered: Floats  # keys from one word of the speaker to the words of the hearers
    of_hearer: Floats  # the least of them by hearer
    of_word: Floats  # by layer, the least over all the speaker's words
    matches: Matches
    problem: Transport


def scratch(most_forms: int, n_rows: int = N_ROWS) -> Scratch:
    """Allocate scratch memory for lects with up to `most_forms` forms per concept."""
    lines = aligned_zeros(2 + most_forms, ROW)
    return Scratch(aligned_zeros(n_rows * ROW), lines[0], lines[1], lines[2:], *pairing_space(most_forms))


@inlined
def words_weigh_one(rules: Rules) -> bool:
    """Whether every word has weight 1. If so, WORDS, WORD_SN and WORD_NN would repeat N, S and N."""
    return not rules.by_length


@compiled
def observe(
    layout: Layout, concept: Concept, rules: Rules, speaker: int, first: int, size: int, space: Scratch
) -> None:
    """Fill `space.rows` with what a concept contributes between a speaker and `size` hearers from `first`."""
    if rules.symmetric and not rules.by_concept and words_weigh_one(rules):
        observe_nearest(layout, concept, rules, speaker, first, size, space)
        return
    for place in range(size):
        count = match(layout, concept, rules, speaker, first + place, space.matches, space.problem)
        _summarise(space.matches, count, rules, space.rows[place:])
        count = match(layout, concept, rules, first + place, speaker, space.matches, space.problem)
        _summarise(space.matches, count, rules, space.rows[BACK + place :])


@inlined
def _summarise(matches: Matches, count: int, rules: Rules, rows: Floats) -> None:
    """Add up the matches of one speaker and hearer into the first place of each row."""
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


@inlined
def observe_nearest(
    layout: Layout, concept: Concept, rules: Rules, speaker: int, first: int, size: int, space: Scratch
) -> None:
    """Do what `observe` does for the commonest rules, for all the hearers at once.

    Costs must be symmetric and each word take its nearest, so that one sweep serves both directions.
    """
    rows, gathered, of_hearer, of_word = space.rows, space.gathered, space.of_hearer, space.of_word
    size, n_layers, no_form = whole_vectors(size), len(concept.layers), np.uint32(concept.n_forms)
    for place in range(size):
        rows[S + place] = rows[N + place] = rows[WORD_SS + place] = 0.0
        rows[BACK + S + place] = rows[BACK + N + place] = rows[BACK + WORD_SS + place] = 0.0
    first_word, last_word = words_of(concept, speaker)
    for spoken in range(first_word, last_word):
        keys = concept.keys[layout.word_form[spoken] * concept.n_forms :]
        for layer in range(n_layers):
            forms, nearest = concept.layers[layer, first:], of_word[layer]
            gather(keys, forms, gathered, size)
            for place in range(size):
                key = gathered[place] if forms[place] != no_form else np.inf
                of_hearer[place] = key if (layer == 0) | (key < of_hearer[place]) else of_hearer[place]
                nearest[place] = key if (spoken == first_word) | (key < nearest[place]) else nearest[place]
        _count(of_hearer, rules, rows, size)
    for layer in range(n_layers):
        _count(of_word[layer], rules, rows[BACK:], size)


@inlined
def gather(keys: Floats, forms: Ids, gathered: Floats, size: int) -> None:
    """Copy `keys[forms[i]]` to `gathered[i]`. `size` is a whole number of vectors."""
    for first in range(0, size, VECTOR):
        for place in range(VECTOR):  # A fixed count unrolls.
            gathered[np.uint64(first + place)] = keys[forms[np.uint64(first + place)]]


@inlined
def _count(keys: Floats, rules: Rules, rows: Floats, size: int) -> None:
    """Add one word's distance and weight, as its key has them, to the rows of each hearer."""
    for place in range(size):
        distance, weight = read_key(keys[place], rules)
        rows[S + place] += distance
        rows[N + place] += weight
        rows[WORD_SS + place] += distance * distance


@inlined
def whole_vectors(size: int) -> int:
    """Round a size up to whole vectors. Running a little past the end is faster than finishing one by one."""
    return (size + VECTOR - 1) // VECTOR * VECTOR
