"""Counts, lists and suggestions as they read in messages."""

import difflib
from collections.abc import Iterable


def counted(number: int, noun: str) -> str:
    """Put a number before a noun: '1 variety', '2,000 varieties'."""
    plural = noun[:-1] + "ies" if noun.endswith("y") else noun + "s"
    return f"{number:,} {noun if number == 1 else plural}"


def listed(names: Iterable[object], most: int = 8) -> str:
    """Quote up to `most` names, and count the rest: '"a", "b" and 3 more'."""
    quoted = [f'"{name}"' for name in names]
    more = f" and {len(quoted) - most:,} more" if len(quoted) > most else ""
    return ", ".join(quoted[:most]) + more


def automatic_basis(share: float) -> str:
    """A sentence that says what share of a result's cognate judgements are automatic."""
    if share == 1:
        return "All its cognate judgements are automatic."
    # A part must not be rounded to 0% or 100%.
    if share < 0.005:
        percent = "Under 1%"
    elif share > 0.995:
        percent = "Over 99%"
    else:
        percent = f"{share:.0%}"
    return f"{percent} of its cognate judgements are automatic, and the rest an expert's."


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the likeliest of the known names, or else lists them."""
    by_case = {option.casefold(): option for option in known}
    close = difflib.get_close_matches(name.casefold(), by_case, n=1, cutoff=0.75)
    return f'Did you mean "{by_case[close[0]]}"?' if close else f"There are: {listed(by_case.values(), 24)}."


def automatic_in_file(n_forms: int) -> list[str]:
    """The note, if one is due, that a file marks some of its cognate judgements as automatic."""
    if not n_forms:
        return []
    return [f"The file marks {counted(n_forms, 'cognate judgement')} as automatic, and so they stay."]
