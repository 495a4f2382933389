"""What a concept would contribute if both sides were cut at random to the smaller number of forms.

The expectation is exact. Forms are drawn evenly, however many participants gave each.
"""

from isolect.analysis.arrays import Floats
from isolect.analysis.compiled import compiled, inlined
from isolect.analysis.measures.keys import NEAREST, Rules, read_key
from isolect.analysis.measures.lexicon import Layout
from isolect.analysis.measures.observations import BACK, N, S, Scratch
from isolect.analysis.measures.pairing import Concept, key_between, words_of


@compiled
def balance(
    layout: Layout, concept: Concept, rules: Rules, speaker: int, first: int, size: int, space: Scratch
) -> None:
    """Replace the S and N rows that `observe` has filled. Only the nearest pairing depends on the numbers of forms."""
    if rules.pairing != NEAREST:
        return
    rows, starts = space.rows, concept.word_starts[first:]
    own = concept.word_starts[speaker + 1] - concept.word_starts[speaker]
    shortcuts = rules.symmetric and not rules.cognacy
    hard = not shortcuts
    if shortcuts:
        # Against a single form, both directions come to the mean over the other side's forms.
        for place in range(size):
            other = starts[place + 1] - starts[place]
            s1, n1, s2, n2 = rows[S + place], rows[N + place], rows[BACK + S + place], rows[BACK + N + place]
            part = 1.0 / max(own, other)
            s, n = (s1 if own > other else s2) * part, (n1 if own > other else n2) * part
            single = min(own, other) == 1
            rows[S + place], rows[N + place] = (s if single else s1), (n if single else n1)
            rows[BACK + S + place], rows[BACK + N + place] = (s if single else s2), (n if single else n2)
            hard |= (min(own, other) > 1) & (own != other)
    if not hard:
        return
    for place in range(size):
        other = starts[place + 1] - starts[place]
        keep = min(own, other)
        if keep > 0 and (not shortcuts or (keep > 1 and own != other)):
            keys = space.matches.distance
            rows[S + place], rows[N + place] = _cut(layout, concept, rules, speaker, first + place, keep, keys)
            rows[BACK + S + place], rows[BACK + N + place] = _cut(
                layout, concept, rules, first + place, speaker, keep, keys
            )


@inlined
def _cut(
    layout: Layout, concept: Concept, rules: Rules, speaker: int, hearer: int, keep: int, keys: Floats
) -> tuple[float, float]:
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
