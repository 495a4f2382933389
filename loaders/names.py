"""Names of varieties, participants and concepts."""

import unicodedata
from collections import Counter
from collections.abc import Sequence


def tidy_name(name: str) -> str:
    """Differences that nobody can see must not make two names."""
    visible = name.translate(dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff")))
    return unicodedata.normalize("NFC", " ".join(visible.split()))


def made_unique(names: Sequence[str], ids: Sequence[str]) -> list[str]:
    """Things that share a name are never merged: each gets its ID added."""
    counts = Counter(names)
    return [f"{name} ({id_})" if counts[name] > 1 else name for name, id_ in zip(names, ids, strict=True)]
