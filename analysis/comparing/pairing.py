"""Which word of the hearer each word of the speaker is compared with. This defines every measure."""

from typing import NamedTuple

import numpy as np

from isolect.analysis.arrays import Floats, Ids, Ints
from isolect.analysis.comparing.keys import BILBAO, GABMAP, Rules, read_key
from isolect.analysis.comparing.transport import Transport, ship, transport_space
from isolect.analysis.compiled import compiled, inlined
from isolect.analysis.words.lexicon import Layout


class Concept(NamedTuple):
    """One concept's part of a layout, with the key of each pair of its forms."""

    keys: Floats
    n_forms: int
    layers: Ids
    word_starts: Ints  # by lect


class Matches(NamedTuple):
    """Pairs of words, by their places in the layout."""

    spoken: Ints
    known: Ints
    distance: Floats
    weight: Floats


def matches_space(size: int) -> Matches:
    """Allocate room for `size` matches."""
    return Matches(np.empty(size, np.int64), np.empty(size, np.int64), np.empty(size), np.empty(size))


def pairing_space(most_forms: int) -> tuple[Matches, Transport]:
    """Scratch memory for one concept of one speaker and hearer."""
    return matches_space(most_forms * (most_forms + 1)), transport_space(most_forms)


@inlined
def concept_of(layout: Layout, keys: Floats, concept: int) -> Concept:
    """Cut one concept out of a layout. `keys` starts at that concept's square."""
    n_forms = layout.form_starts[concept + 1] - layout.form_starts[concept]
    layers = layout.layers[layout.layer_starts[concept] : layout.layer_starts[concept + 1]]
    return Concept(keys, n_forms, layers, layout.word_starts[concept * layout.n_lects :])


@inlined
def words_of(concept: Concept, lect: int) -> tuple[int, int]:
    """The first of a lect's words for the concept, and the one after its last."""
    return concept.word_starts[lect], concept.word_starts[lect + 1]


@inlined
def key_between(layout: Layout, concept: Concept, spoken: int, known: int) -> float:
    """The key from the speaker's word `spoken` to the hearer's word `known`."""
    return float(concept.keys[layout.word_form[spoken] * concept.n_forms + layout.word_form[known]])


@compiled
def match(
    layout: Layout,
    concept: Concept,
    rules: Rules,
    speaker: int,
    hearer: int,
    out: Matches,
    problem: Transport,
) -> int:
    """Pair a speaker's words for one concept with a hearer's, as the rules say.

    Writes the pairs that count to `out`, and returns their number.
    """
    if rules.pairing == GABMAP:
        # Both directions solve the same problem, so that even a tie is broken alike.
        if rules.symmetric and speaker > hearer:
            count = _match_all(layout, concept, rules, hearer, speaker, _mirrored(out), problem)
        else:
            count = _match_all(layout, concept, rules, speaker, hearer, out, problem)
    else:
        count = _match_nearest(layout, concept, rules, speaker, hearer, out, 0)
        if rules.pairing == BILBAO:
            count = _match_nearest(layout, concept, rules, hearer, speaker, _mirrored(out), count)
    # So far `weight` holds the word's share and `distance` its key.
    total = 0.0
    for i in range(count):
        total += out.weight[i]
    for i in range(count):
        out.distance[i], weight = read_key(out.distance[i], rules)
        out.weight[i] *= weight
        if rules.by_concept:
            out.weight[i] /= total
    return count


@inlined
def _mirrored(matches: Matches) -> Matches:
    """View the same arrays with speaker and hearer swapped."""
    return Matches(matches.known, matches.spoken, matches.distance, matches.weight)


@inlined
def _match_nearest(
    layout: Layout, concept: Concept, rules: Rules, speaker: int, hearer: int, out: Matches, count: int
) -> int:
    """Pair each of the speaker's words with the hearer's nearest. Writes from `count`, and returns the new count."""
    for spoken in range(*words_of(concept, speaker)):
        nearest, least = -1, np.inf
        for known in range(*words_of(concept, hearer)):
            key = key_between(layout, concept, spoken, known)
            if key < least:
                nearest, least = known, key
        if read_key(least, rules)[1] > 0:
            out.spoken[count], out.known[count], out.distance[count] = spoken, nearest, least
            out.weight[count] = layout.word_copies[spoken] if rules.cognacy else 1.0
            count += 1
    return count


@compiled
def _match_all(
    layout: Layout,
    concept: Concept,
    rules: Rules,
    speaker: int,
    hearer: int,
    out: Matches,
    problem: Transport,
) -> int:
    """Pair the two lists as Gabmap does, using every word at the least total cost. Returns the number of pairs."""
    first_spoken, last_spoken = words_of(concept, speaker)
    first_known, last_known = words_of(concept, hearer)
    n_spoken, n_known = last_spoken - first_spoken, last_known - first_known
    if n_spoken == 0 or n_known == 0:
        return 0
    spoken_copies, known_copies = (
        layout.word_copies[first_spoken:last_spoken],
        layout.word_copies[first_known:last_known],
    )
    if n_spoken == 1 or n_known == 1:
        for i in range(n_spoken):
            for j in range(n_known):
                problem.flow[i, j] = spoken_copies[i] * known_copies[j]
    else:
        _set_costs(layout, concept, rules, first_spoken, first_known, n_spoken, n_known, problem.cost)
        for i in range(n_spoken):
            problem.left[0, i] = spoken_copies[i] * known_copies.sum()
        for j in range(n_known):
            problem.left[1, j] = known_copies[j] * spoken_copies.sum()
        ship(problem, n_spoken, n_known)
    count = 0
    for i in range(n_spoken):
        for j in range(n_known):
            key = key_between(layout, concept, first_spoken + i, first_known + j)
            if problem.flow[i, j] > 0 and read_key(key, rules)[1] > 0:
                out.spoken[count], out.known[count] = first_spoken + i, first_known + j
                out.distance[count], out.weight[count] = key, problem.flow[i, j]
                count += 1
    return count


@inlined
def _set_costs(
    layout: Layout,
    concept: Concept,
    rules: Rules,
    spoken: int,
    known: int,
    height: int,
    width: int,
    cost: Floats,
) -> None:
    """Fill `cost` with the distances from `height` words at `spoken` to `width` words at `known`.

    A pair that may not match costs more than all the others together, so it is the last resort.
    """
    total = 1.0
    for i in range(height):
        for j in range(width):
            distance, weight = read_key(key_between(layout, concept, spoken + i, known + j), rules)
            cost[i, j] = distance if weight > 0 else -1.0
            total += distance
    for i in range(height):
        for j in range(width):
            cost[i, j] = total if cost[i, j] < 0 else cost[i, j]
