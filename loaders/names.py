"""Names of varieties, participants and concepts."""

import unicodedata
from collections import Counter
from collections.abc import Sequence

import polars as pl

from isolect.schema.wording import listed


def tidy_name(name: str) -> str:
    """Differences that nobody can see must not make two names."""
    visible = name.translate(dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff")))
    return unicodedata.normalize("NFC", " ".join(visible.split()))


def made_unique(names: Sequence[str], ids: Sequence[str]) -> list[str]:
    """Things that share a name are never merged: each gets its ID added."""
    counts = Counter(names)
    return [f"{name} ({id_})" if counts[name] > 1 else name for name, id_ in zip(names, ids, strict=True)]


def with_one_case(
    frame: pl.DataFrame,
    notes: list[str],
    roles: Sequence[tuple[str, str]] = (("concept", "variety"), ("variety", "concept")),
) -> pl.DataFrame:
    """Nose is nose, unless some variety has both; and likewise for varieties, or any role and what tells it apart."""
    for role, other in roles:
        names = frame[role].unique()
        if names.str.to_lowercase().n_unique() == len(names):
            continue
        folded = pl.col(role).str.to_lowercase()
        meant = frame.select(
            role, folded=folded, contrasts=pl.col(role).n_unique().over(folded, other) > 1, n=pl.len().over(role)
        ).filter(~pl.col("contrasts").any().over("folded"))
        meant = meant.sort("n", role).select(role, usual=pl.col(role).last().over("folded"))
        if same := dict(meant.filter(pl.col(role) != pl.col("usual")).rows()):
            notes.append(f"Read as one {role}: {listed(f'{a} = {b}' for a, b in sorted(same.items()))}.")
            frame = frame.with_columns(pl.col(role).replace(same))
    return frame
