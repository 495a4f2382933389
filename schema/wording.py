"""Counts, lists and suggestions as they read in messages."""

import difflib
from collections.abc import Iterable


def counted(number: int, noun: str) -> str:
    """'1 variety', '2,000 varieties'."""
    plural = noun[:-1] + "ies" if noun.endswith("y") else noun + "s"
    return f"{number:,} {noun if number == 1 else plural}"


def listed(names: Iterable[object], most: int = 8) -> str:
    """'"a", "b" and 3 more'."""
    quoted = [f'"{name}"' for name in names]
    more = f" and {len(quoted) - most:,} more" if len(quoted) > most else ""
    return ", ".join(quoted[:most]) + more


def automatic_basis(share: float) -> str:
    if share == 1:
        return "All its cognate judgements are automatic."
    percent = "Under 1%" if share < 0.005 else "Over 99%" if share > 0.995 else f"{share:.0%}"
    return f"{percent} of its cognate judgements are automatic, and the rest an expert's."


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the likeliest of the known names, or else lists them."""
    by_case = {option.casefold(): option for option in known}
    close = difflib.get_close_matches(name.casefold(), by_case, n=1, cutoff=0.75)
    return f'Did you mean "{by_case[close[0]]}"?' if close else f"There are: {listed(by_case.values(), 24)}."


def automatic_in_file(n_forms: int) -> list[str]:
    """The note, if one is due, that a file marks some of its cognate judgements as automatic."""
    return (
        [f"The file marks {counted(n_forms, 'cognate judgement')} as automatic, and so they stay."] if n_forms else []
    )
