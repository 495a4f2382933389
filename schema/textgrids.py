"""The tiers of the TextGrids that isolect writes for review, and reads back."""

import hashlib

WORDS, SEGMENTS, LANDMARKS = "words", "segments", "landmarks"
# A point for each word, labelled like a URL query with how it went out.
# So only what a person changed counts as a correction, whatever has been measured since.
ORIGINAL = "isolect"
# By elicitation_id, the start and end of words that only their own TextGrid places.
Spans = dict[int, dict[str, float]]


def checksum(start: float, end: float, label: str) -> str:
    """Saving in Praat keeps far more than these four decimals."""
    text = f"{start + 1e-7:.4f} {end + 1e-7:.4f} {label}"
    return hashlib.md5(text.encode(), usedforsecurity=False).hexdigest()[:8]
