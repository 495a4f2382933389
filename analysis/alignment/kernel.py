"""The one alignment kernel: weighted Levenshtein, with one pair of words in each SIMD lane.

The table holds, for each two prefixes, the best total *gain* over deleting the one and inserting the other.
That leaves one addition and two minima per cell, whatever the costs. Two drivers feed it: every word of a
group against every other, and a list of pairs.
"""

from typing import NamedTuple

import numpy as np

from isolect.analysis.alignment.costs import Costs
from isolect.analysis.alignment.words import Words
from isolect.analysis.arrays import Floats, Ids, Ints, aligned_zeros
from isolect.analysis.compiled import compiled, inlined, pasted

LANES = 32


class Workspace(NamedTuple):
    """One thread's scratch memory."""

    table: Floats  # [prefix of the speaker's word, prefix of the hearer's × lane]
    profiles: Floats  # gains of one speaker's token against each position and lane
    slots: Ints  # which profile a token has, or -1


def workspace(words: Words, longest: int, n_profiles: int = 1) -> Workspace:
    """Allocate scratch memory for words of up to `longest` tokens."""
    size = longest + 1
    return Workspace(
        aligned_zeros(size, size * LANES),
        aligned_zeros(n_profiles, size * LANES),
        np.empty(len(words.parts), np.int64),
    )


@inlined
def fill_row(above: Floats, row: Floats, gains: Floats, width: int) -> None:
    """Fill one row of the table from the row above, in all lanes at once."""
    for cell in range(width * LANES):
        best = above[cell] + gains[cell]
        deleted, inserted = above[cell + LANES], row[cell]
        best = deleted if deleted < best else best
        row[cell + LANES] = inserted if inserted < best else best


@inlined
def gain(words: Words, costs: Costs, spoken: int, known: int) -> float:
    """Look up the gain of substituting one token for another. The added 1 counts the substitution."""
    if words.parts.shape[1] == 1:
        return 1.0 + float(costs.gain[spoken, known])
    total = 1.0
    for part in range(words.parts.shape[1]):
        total += costs.gain[words.parts[spoken, part], words.parts[known, part]]
    return total


@pasted
def tokens_of(words: Words, word: int) -> Ids:
    return words.tokens[words.starts[word] : words.starts[word + 1]]


@compiled
def indel_totals(words: Words, indels: Floats, totals: Floats) -> None:
    """Write to `totals` the score of deleting, or inserting, each word whole."""
    for word in range(len(totals)):
        totals[word] = 0.0
        for token in tokens_of(words, word):
            for part in range(words.parts.shape[1]):
                totals[word] += indels[words.parts[token, part]]


@compiled
def score_all_pairs(
    words: Words,
    costs: Costs,
    deleted: Floats,
    inserted: Floats,
    group: Ints,
    first: int,
    scores: Floats,
    space: Workspace,
) -> None:
    """Score every word of `group` against the LANES words from `group[first]`, into its square of `scores`.

    The group is in alphabetical order, so a word reuses the rows of the prefix that it shares with the last.
    """
    block = group[first : first + LANES]
    size = len(group)
    if costs.symmetric:  # The rest of these columns is the mirror image of later blocks.
        group = group[: first + LANES]
    width = 0
    for word in block:
        width = max(width, len(tokens_of(words, word)))
    for word in group:
        for token in tokens_of(words, word):
            space.slots[token] = -1
    # A profile is one token's gains against the whole block. `slots` says which tokens have one so far.
    n_profiles = 0
    previous = words.tokens[:0]
    for place, word in enumerate(group):
        spoken = tokens_of(words, word)
        shared = 0
        while shared < min(len(spoken), len(previous)) and spoken[shared] == previous[shared]:
            shared += 1
        for i in range(shared, len(spoken)):
            token = spoken[i]
            if space.slots[token] < 0:
                space.slots[token] = n_profiles
                _clear(space.profiles[n_profiles], width)
                for lane, known in enumerate(block):
                    _set_gains(words, costs, token, known, lane, space.profiles[n_profiles])
                n_profiles += 1
            fill_row(space.table[i], space.table[i + 1], space.profiles[space.slots[token]], width)
        # The table holds what was gained over deleting one word and inserting the other.
        ends, out = space.table[len(spoken), width * LANES :], scores[place * size + first :]
        for lane in range(len(block)):
            out[lane] = ends[lane] + deleted[word] + inserted[np.uint64(block[lane])]
        previous = spoken
    if costs.symmetric:
        for lane in range(len(block)):
            row, mirrored = scores[(first + lane) * size :], scores[first + lane :]
            for place in range(first):
                row[place] = mirrored[np.uint64(place * size)]


@compiled
def fill_pairs(words: Words, costs: Costs, spoken: Ints, known: Ints, space: Workspace) -> None:
    """Fill the table for up to LANES pairs of words."""
    height = width = 0
    for lane in range(len(spoken)):
        height = max(height, len(tokens_of(words, spoken[lane])))
        width = max(width, len(tokens_of(words, known[lane])))
    gains = space.profiles[0]
    for i in range(height):
        _clear(gains, width)
        for lane in range(len(spoken)):
            tokens = tokens_of(words, spoken[lane])
            if i < len(tokens):
                _set_gains(words, costs, tokens[i], known[lane], lane, gains)
        fill_row(space.table[i], space.table[i + 1], gains, width)


@compiled
def align_pairs(
    words: Words, costs: Costs, spoken: Ints, known: Ints, gains: Floats, lengths: Ints, columns: Ids, space: Workspace
) -> int:
    """Find each pair's gain and, if `columns` has room, its alignment and the length of that.

    Alignments are traced backwards, so they fill `columns` from its end. Returns where they start.
    """
    start = columns.shape[1]
    for last in range(len(spoken), 0, -LANES):
        first = max(last - LANES, 0)
        if not costs.positional:
            fill_pairs(words, costs, spoken[first:last], known[first:last], space)
        for pair in range(last - 1, first - 1, -1):
            a, b = tokens_of(words, spoken[pair]), tokens_of(words, known[pair])
            if costs.positional:
                gains[pair] = 0.0
                for i in range(min(len(a), len(b))):
                    forced = gain(words, costs, a[i], b[i])
                    gains[pair] += forced if forced < np.inf else 1.0  # A forbidden pair costs both its indels.
            else:
                gains[pair] = space.table[len(a), len(b) * LANES + pair - first]
            if columns.shape[1]:
                lengths[pair] = _trace(
                    a, b, len(words.parts), costs.positional, space.table, pair - first, columns, start
                )
                start -= lengths[pair]
    return int(start)


@inlined
def _trace(a: Ids, b: Ids, gap: int, positional: bool, table: Floats, lane: int, columns: Ids, end: int) -> int:
    """Trace one lane's alignment back into `columns`, ending before `end`, and return its length.

    Among equal alignments, gaps come as late as they can: words wear down from the end.
    """
    i, j, column = len(a), len(b), end
    while i > 0 or j > 0:
        if positional or i == 0 or j == 0:
            inserted, deleted = j > i, i > j
        else:
            here = table[i, j * LANES + lane]
            inserted = table[i, (j - 1) * LANES + lane] == here
            deleted = not inserted and table[i - 1, j * LANES + lane] == here
        column -= 1
        columns[0, column] = gap if inserted else a[i - 1]
        columns[1, column] = gap if deleted else b[j - 1]
        i, j = i - (not inserted), j - (not deleted)
    return end - column


@inlined
def _clear(gains: Floats, width: int) -> None:
    """Set a row of gains to 0.

    Past the end of a shorter word nothing can then be gained, so its result carries on to the last column.
    """
    for cell in range(width * LANES):
        gains[cell] = 0.0


@inlined
def _set_gains(words: Words, costs: Costs, token: int, known: int, lane: int, gains: Floats) -> None:
    """Write into one lane the gains of a speaker's token against each token of the word `known`."""
    tokens = tokens_of(words, known)
    for j in range(len(tokens)):
        gains[np.uint64(j * LANES + lane)] = gain(words, costs, token, tokens[j])
