"""Names of varieties, participants and concepts."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

import polars as pl

from isolect.schema.wording import listed


def tidy_name(name: str) -> str:
    """Differences that nobody can see must not make two names."""
    visible = name.translate(dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff")))
    return unicodedata.normalize("NFC", " ".join(visible.split()))


def name_key(name: str) -> str:
    """What is left of a name without its case, full-width letters and final period. Spellings of one name share it."""
    key = unicodedata.normalize("NFKC", name).casefold()
    return key.rstrip(". ") or key


def alike_names(names: set[str], others: set[str]) -> dict[str, str]:
    """For each name, the one other, if there is just one, that differs only in case, accents, spaces or punctuation."""
    alike: dict[str, str] = {}
    # A last part in brackets is overlooked on one side only: "Ali (north)" is not "Ali (south)".
    for own_aside, their_aside in ((False, False), (True, False), (False, True)):
        own = {name: _letters(name, own_aside) for name in names - alike.keys()}
        theirs = {name: _letters(name, their_aside) for name in others - set(alike.values())}
        counts = Counter(own.values()) + Counter(theirs.values())
        by_key = {key: name for name, key in theirs.items()}
        alike |= {name: by_key[key] for name, key in own.items() if key and key in by_key and counts[key] == 2}
    return alike


def _letters(name: str, without_aside: bool) -> str:
    return re.sub(r"\(.*\)$|[\W_]" if without_aside else r"[\W_]", "", unicodedata.normalize("NFKD", name.casefold()))


def numbered_in_order(names: Sequence[str]) -> list[str]:
    """Tell repeated names apart by their order, as in "fly (1)" and "fly (2)", which every copy of a list shares."""
    counts, seen, taken = Counter(names), Counter[str](), set(names)
    numbered = []
    for name in names:
        if counts[name] > 1:
            seen[name] += 1
            while f"{name} ({seen[name]})" in taken:
                seen[name] += 1
        numbered.append(f"{name} ({seen[name]})" if counts[name] > 1 else name)
    return numbered


def made_unique(names: Sequence[str], ids: Sequence[str]) -> list[str]:
    """Things that share a name are never merged: each gets its ID added."""
    counts = Counter(names)
    return [f"{name} ({id_})" if counts[name] > 1 else name for name, id_ in zip(names, ids, strict=True)]


def with_one_case(
    frame: pl.DataFrame,
    notes: list[str],
    roles: Sequence[tuple[str, str]] = (("concept", "variety"), ("variety", "concept")),
) -> pl.DataFrame:
    """Spell each name one way: Nose is nose, unless some variety has both.

    Each of `roles` is a column of names, with the column in which having both tells two spellings apart.
    """
    for role, other in roles:
        keys = {name: name_key(name) for name in frame[role].drop_nulls().unique()}
        if len(set(keys.values())) == len(keys):
            continue
        folded = pl.col(role).replace(keys)
        meant = frame.select(
            role, folded=folded, contrasts=pl.col(role).n_unique().over(folded, other) > 1, n=pl.len().over(role)
        ).filter(~pl.col("contrasts").any().over("folded"))
        meant = meant.sort("n", -pl.col(role).str.len_bytes().cast(pl.Int64), role).select(
            role, usual=pl.col(role).last().over("folded")
        )
        if same := dict(meant.filter(pl.col(role) != pl.col("usual")).rows()):
            notes.append(f"Read as one {role}: {listed(f'{a} = {b}' for a, b in sorted(same.items()))}.")
            frame = frame.with_columns(pl.col(role).replace(same))
    return frame
