"""Whether two forms of a lexicon share a cognate set."""

import numpy as np

from isolect.analysis.arrays import Flags, Ints
from isolect.analysis.compiled import compiled, inlined
from isolect.analysis.words.lexicon import CognateSets


def cognate_pairs(sets: CognateSets, forms: Ints, others: Ints) -> Flags:
    """Whether `forms[i]` shares a cognate set with `others[i]`, for each i."""
    cognate = np.zeros(len(forms), bool)
    if len(sets.ids):
        _mark_cognates(sets, forms, others, cognate)
    return cognate


@compiled
def _mark_cognates(sets: CognateSets, forms: Ints, others: Ints, cognate: Flags) -> None:
    for pair in range(len(forms)):
        cognate[pair] = are_cognate(sets, forms[pair], others[pair])


@inlined
def are_cognate(sets: CognateSets, form: int, other: int) -> bool:
    for i in range(sets.starts[form], sets.ends[form]):
        for j in range(sets.starts[other], sets.ends[other]):
            if sets.ids[i] == sets.ids[j]:
                return True
    return False
