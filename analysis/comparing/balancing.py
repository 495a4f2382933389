"""What a concept would contribute if both sides were cut at random to the smaller number of forms.

The expectation is exact. Forms are drawn evenly, however many participants gave each.
"""

from isolect.analysis.arrays import Floats
from isolect.analysis.comparing.keys import NEAREST, Rules, read_key
from isolect.analysis.comparing.observations import BACK, N, S, Scratch
from isolect.analysis.comparing.pairing import Concept, key_between, words_of
from isolect.analysis.compiled import compiled, inlined
from isolect.analysis.words.lexicon import Layout


@compiled
def balance(
    layout: Layout, concept: Concept, rules: Rules, speaker: int, first: int, size: int, space: Scratch
) -> None:
    """Replace the S and N rows that `observe` has filled by their expectations under balancing.

    Only the nearest pairing depends on the numbers of forms, so the others are left as they are.
    """
    if rules.pairing != NEAREST:
        return
    rows, starts, keys = space.rows, concept.word_starts[first:], space.matches.distance
    n_spoken = concept.word_starts[speaker + 1] - concept.word_starts[speaker]
    for place in range(size):
        n_known = starts[place + 1] - starts[place]
        keep, there, back = min(n_spoken, n_known), rows[place:], rows[BACK + place :]
        if keep == 0 or (n_spoken == n_known and (keep == 1 or not rules.cognacy)):
            continue
        if keep == 1 and rules.symmetric and not rules.cognacy:
            # Both directions come to the mean over the forms of the larger side.
            larger = there if n_spoken > n_known else back
            s, n = larger[S] / max(n_spoken, n_known), larger[N] / max(n_spoken, n_known)
            there[S], there[N], back[S], back[N] = s, n, s, n
        else:
            there[S], there[N] = _cut(layout, concept, rules, speaker, first + place, keep, keys)
            back[S], back[N] = _cut(layout, concept, rules, first + place, speaker, keep, keys)


@inlined
def _cut(
    layout: Layout, concept: Concept, rules: Rules, speaker: int, hearer: int, keep: int, keys: Floats
) -> tuple[float, float]:
    """The expected s and n from a speaker to a hearer when each keeps `keep` forms. `keys` is scratch memory."""
    first_spoken, last_spoken = words_of(concept, speaker)
    first_known, last_known = words_of(concept, hearer)
    n_known, s, n = last_known - first_known, 0.0, 0.0
    for spoken in range(first_spoken, last_spoken):
        for count in range(n_known):  # An insertion sort.
            key, place = key_between(layout, concept, spoken, first_known + count), count
            while place > 0 and keys[place - 1] > key:
                keys[place] = keys[place - 1]
                place -= 1
            keys[place] = key
        # The chance that this form is kept, and that the hearer's r-th nearest is the nearest one kept.
        chance = keep / (last_spoken - first_spoken) * keep / n_known
        for r in range(n_known - keep + 1):
            distance, weight = read_key(keys[r], rules)
            s, n = s + chance * distance * weight, n + chance * weight
            chance *= (n_known - keep - r) / max(n_known - 1 - r, 1)
    return (s / n, 1.0) if rules.cognacy else (s, n)
