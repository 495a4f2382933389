"""Guessing which way round a wide sheet is: a row per concept, or a row per variety."""

import re
from difflib import SequenceMatcher
from functools import cache
from random import Random
from statistics import fmean, pvariance

from isolect.loaders.names import tidy_name
from isolect.loaders.sheets.headers import CONCEPT_LABELS, VARIETY_LABELS, heading_key
from isolect.loaders.sheets.sheet import CODE, Sheet
from isolect.schema.errors import IsolectError
from isolect.schema.swadesh import swadesh_list
from isolect.schema.wording import listed

# How many times as many known varieties, or Swadesh glosses, one side needs for that to be a sign.
_LEAD_IN_VARIETIES = 2
_LEAD_IN_GLOSSES = 3
# Forms are more alike in one direction if their mean likeness leads by this factor and so many standard errors.
_LEAD_IN_LIKENESS = 1.3
_STANDARD_ERRORS = 4
_LEAST_VARIANCE = 0.01  # A few pairs that happen to agree are no proof.
_FEWEST_PAIRS = 3
_MOST_PAIRS = 400
_DRAWS = 4 * _MOST_PAIRS  # Some draws hit an empty cell, a code or a pair already seen.
_LETTERS_COMPARED = 30


def rows_are_concepts(place: str, sheet: Sheet, labels: int, known_varieties: set[str], may_be_gabmap: bool) -> bool:
    """Decide by headings, names and the forms themselves, and refuse the sheet if they disagree or show nothing.

    What may be Gabmap's table needs no sign, since that has a row per variety.
    """
    signs = _signs(sheet, labels, known_varieties)
    reasons = {answer: reason for reason, answer in signs.items() if answer is not None}
    if len(reasons) == 1:
        return True in reasons
    if reasons:
        problem = f"by {reasons[True]} its rows are concepts, but by {reasons[False]} they are varieties"
    elif may_be_gabmap:
        return False
    else:
        problem = "nothing shows which way round it is"
    raise IsolectError(
        f"{place} has the headings {listed(filter(None, sheet.cells[0]))}. As a long table it lacks the "
        f"columns variety, concept and form; as a wide sheet, {problem}. Give --rows concepts or --rows varieties."
    )


def _signs(sheet: Sheet, labels: int, known_varieties: set[str]) -> dict[str, bool | None]:
    """Ask each kind of evidence whether the rows are concepts. None is no answer."""
    down = {tidy_name(cell) for row in sheet.cells[1:] for cell in row[:labels]}
    across = set(map(tidy_name, sheet.cells[0][labels:]))
    headings = set(map(heading_key, sheet.cells[0][:labels]))
    glosses_down, glosses_across = _n_glosses(down), _n_glosses(across)
    varieties_down, varieties_across = len(known_varieties & down), len(known_varieties & across)
    return {
        "its first heading": _sign(bool(headings & set(CONCEPT_LABELS)), bool(headings & set(VARIETY_LABELS))),
        "the study's varieties": _sign(
            varieties_across > _LEAD_IN_VARIETIES * varieties_down,
            varieties_down > _LEAD_IN_VARIETIES * varieties_across,
        ),
        "its glosses": _sign(
            glosses_down > _LEAD_IN_GLOSSES * glosses_across + 1, glosses_across > _LEAD_IN_GLOSSES * glosses_down + 1
        ),
        "which forms are alike": _alike_along_rows([row[labels:] for row in sheet.cells[1:]]),
    }


def _sign(yes: bool, no: bool) -> bool | None:
    return None if yes == no else yes


def _n_glosses(names: set[str]) -> int:
    """Count the Swadesh concepts among these names, overlooking "to" and what is in brackets."""
    return len({re.sub(r"^to | ?\(.*", "", name.lower()) for name in names} & _swadesh_glosses())


@cache
def _swadesh_glosses() -> set[str]:
    return {re.sub(r" ?\(.*", "", concept).lower() for concept, _ in swadesh_list()}


def _alike_along_rows(body: list[list[str]]) -> bool | None:
    """Whether forms resemble each other more along the rows than down the columns, as those of one concept do."""
    along, down = _sample_likeness(body)
    if min(len(along), len(down)) < _FEWEST_PAIRS:
        return None
    variance = sum(max(pvariance(sample), _LEAST_VARIANCE) / len(sample) for sample in (along, down))
    margin = _STANDARD_ERRORS * variance**0.5
    return _sign(
        fmean(along) > _LEAD_IN_LIKENESS * fmean(down) + margin, fmean(down) > _LEAD_IN_LIKENESS * fmean(along) + margin
    )


def _sample_likeness(body: list[list[str]]) -> tuple[list[float], list[float]]:
    """Measure, from 0 to 1, the likeness of random pairs of forms in one row, and of pairs in one column."""
    random = Random(1)
    along: list[float] = []
    down: list[float] = []
    height, width = len(body), len(body[0])
    seen = set()
    for _ in range(_DRAWS):
        row, column = random.randrange(height), random.randrange(width)
        in_row = (row, random.randrange(width))
        in_column = (random.randrange(height), column)
        for sample, (other_row, other_column) in ((along, in_row), (down, in_column)):
            places = frozenset([(row, column), (other_row, other_column)])
            if len(sample) >= _MOST_PAIRS or len(places) == 1 or places in seen:
                continue
            pair = (body[row][column][:_LETTERS_COMPARED], body[other_row][other_column][:_LETTERS_COMPARED])
            if all(cell and not CODE.fullmatch(cell) for cell in pair):
                seen.add(places)
                sample.append(SequenceMatcher(None, *pair).ratio())
    return along, down
